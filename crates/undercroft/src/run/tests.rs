//! The extension points of the parser and the run loop, through a block that exists only here.

use std::sync::LazyLock;

use crate::geometry::Cell;
use crate::level::{Level, StepResult};
use crate::recipe::Recipe;
use crate::schema::{Block, Param, ParamType, Stage, StepSpec};
use crate::steps::{Action, STEPS, Step, StepContext};

static TEXT: Param = Param::new("text", ParamType::Text, "");
static X: Param = Param::number("x", [0, 9, 9], "").with_default("1");
static MARK: StepSpec = StepSpec { verb: "mark", stage: Stage::Edit, params: &[&TEXT, &X], ..StepSpec::DEFAULT };
static PATCH: StepSpec =
    StepSpec { verb: "patch", stage: Stage::Edit, block: Block::Lines(&[&MARK]), ..StepSpec::DEFAULT };
static PATCH_STEP: Step = Step { spec: &PATCH, action: Action::Run(carve_marks) };
static TEST_STEPS: LazyLock<Vec<&Step>> = LazyLock::new(|| [STEPS, &[&PATCH_STEP]].concat());

fn carve_marks(level: &mut Level, context: &mut StepContext) -> StepResult {
    for line in context.program.lines.iter().filter(|line| *line.spec == MARK) {
        level.carve_corridor(Cell::new(line.get_square_value(&X).unwrap().bounds().0, 1));
    }
    Ok(())
}

#[test]
fn edits_run_after_require() {
    let text = "patch\n  mark text=\"x=7 # text\" x=2 # x=8\n  MARK text = “a \"b\" #” x=4\nend\nroom x=5 y=5\nrequire regions=1";
    let dungeon = Recipe::parse_with_steps(text, &TEST_STEPS).unwrap().generate("1").unwrap();
    let carved: Vec<i32> = (0..10).filter(|&x| dungeon.is_walkable(Cell::new(x, 1))).collect();
    assert_eq!(carved, [2, 4]);
    assert_eq!((dungeon.metrics().regions, dungeon.rerolls()), (3, 0));
}

#[test]
fn a_block_has_its_own_verbs() {
    let cases = [
        ("mark", "`mark` is only allowed between `patch` and its `end`"),
        ("patch\nroom\nend", "`room` is not allowed inside `patch`"),
        ("patch\nmark text=\"open\nend", "not quoted text"),
    ];
    for (text, expected) in cases {
        let message = Recipe::parse_with_steps(text, &TEST_STEPS).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_quote_in_a_name_does_not_hide_a_comment() {
    let dungeon = Recipe::parse("room name=\"a #b\" count=5").unwrap().generate("1").unwrap();
    assert_eq!(dungeon.rooms().iter().map(|room| room.name.as_deref()).collect::<Vec<_>>(), [Some("\"a")]);
}
