//! `prefab NAME` ... `end`. The parser reads the art and `room` places it, so nothing runs here.

use crate::schema::{Block, Kind, KindForm, Stage, StepSpec};
use crate::steps::{Action, Step};

static SPEC: StepSpec = StepSpec {
    verb: "prefab",
    help: "Draws a room for `room NAME` to place: `.` floor, `#` wall that nothing may dig, `+` doorway, space untouched. After `connect`, a doorway that leads nowhere is walled up.",
    stage: Stage::Structure,
    kind_form: KindForm::AnyWord,
    kinds: &[Kind { name: "vault", help: "Any word names the prefab." }],
    block: Block::Art,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::None };
