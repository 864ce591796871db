//! The lines of a `flow` block.

use super::patterns::PATTERN_KINDS;
use crate::error::Error;
use crate::schema::{KindForm, Line, Param, ParamType, Program, StepSpec};
use crate::steps::dig::room::{self, CELLS, GAP, H, MIRROR, RADIUS, TURN, W, X, Y};

pub(super) const MAX_ROOM_COUNT: usize = 2000;

pub(super) static NAMES: Param =
    Param::new("name", ParamType::Names, "The rooms that this line describes. Without it, all others.");

pub(super) static ROOM: StepSpec = StepSpec {
    verb: "room",
    help: "Describes rooms of the flow. Constant `x` and `y` anchor one.",
    kind_form: KindForm::ListedOrPrefab,
    kinds: room::KINDS,
    params: &[&NAMES, &W, &H, &RADIUS, &CELLS, &GAP, &X, &Y, &TURN, &MIRROR],
    ..StepSpec::DEFAULT
};

/// In the order of [`DOOR`]'s words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub(super) enum JoinKind {
    Plain,
    Open,
    Secret,
    Locked,
    Small,
    OneWay,
    Window,
}

pub(super) static DOOR: Param = Param::new(
    "door",
    ParamType::Word(&["plain", "open", "secret", "locked", "small", "oneway", "window"]),
    "`locked` has its own key, `small` uses up any small key, `oneway` leads from the first room to the second, and a `window` is seen through but never passed.",
)
.with_default("plain");
pub(super) static KEY: Param = Param::new(
    "key",
    ParamType::Rooms,
    "The room that holds the key. Joins that name the same room share one key; two rooms hang two doors in a row.",
);
pub(super) static LABEL: Param = Param::new("label", ParamType::Text, "What the key is called.");
pub(super) static LENGTH: Param =
    Param::number("length", [0, 20, 1000], "The cells of passage besides the door's; 0 is one shared wall.");
pub(super) static VIA: Param =
    Param::number("via", [0, 6, 1000], "Unnamed rooms on the way, with the door after the last.").with_default("0");

pub(super) static JOIN: StepSpec = StepSpec {
    verb: "join",
    help: "`join a, b, c` makes a passage between each room and the next. Naming a room creates it.",
    kind_form: KindForm::NameList,
    params: &[&DOOR, &KEY, &LABEL, &LENGTH, &VIA],
    validate: validate_join,
    ..StepSpec::DEFAULT
};

pub(super) static COUNT: Param = Param::number("count", [0, 10, 1000], "How many to add.").with_default("1");
pub(super) static CYCLE_ROOMS: Param =
    Param::number("rooms", [1, 12, 1000], "The rooms that each adds, if its shape allows so few.").with_default("3..5");
pub(super) static FROM: Param =
    Param::new("from", ParamType::Room, "The room at which it starts.").with_required_param("to");
pub(super) static TO: Param =
    Param::new("to", ParamType::Room, "The room that it leads to.").with_required_param("from");

pub(super) static CYCLE: StepSpec = StepSpec {
    verb: "cycle",
    help: "Replaces a plain join by a pattern; patterns nest. With no join yet, it starts from the rooms `entry` and `goal`.",
    kinds: PATTERN_KINDS,
    params: &[&COUNT, &CYCLE_ROOMS, &FROM, &TO],
    implied_names: &["entry", "goal", "danger", "decoy", "prize", "guard"],
    ..StepSpec::DEFAULT
};

pub(super) static BRANCH_ROOMS: Param = Param::number("rooms", [1, 6, 1000], "The rooms of each.").with_default("1..2");
pub(super) static BRANCH_NAME: Param = Param::new("name", ParamType::Name, "A name for the room at the end of each.");

pub(super) static BRANCH: StepSpec = StepSpec {
    verb: "branch",
    help: "Adds dead-end side branches, each behind one `door`.",
    params: &[&COUNT, &BRANCH_ROOMS, &BRANCH_NAME, &DOOR],
    ..StepSpec::DEFAULT
};

fn validate_join(line: &Line, _: &Program) -> Result<(), Error> {
    let Some(param) = [&KEY, &LABEL].into_iter().find(|param| line.get_written_span(param).is_some()) else {
        return Ok(());
    };
    let doors = line.get_square_value(&DOOR).filter(|_| line.get_written_span(&DOOR).is_some());
    if doors
        .is_some_and(|doors| ![JoinKind::Locked, JoinKind::Small].into_iter().any(|kind| doors.can_roll(kind as i32)))
    {
        return Err(line.get_span(param).create_error(format!("`{}` needs `door=locked` or `door=small`", param.name)));
    }
    Ok(())
}
