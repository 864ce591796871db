//! `room`: rolls a plan for each room, and positions it with the chosen layout.

mod access;
mod attach;
mod bsp;
mod candidate;
mod displace;
mod fixed;
mod growth;
mod origin_constraints;
mod outline;
mod plan;
mod scatter;
pub(super) mod template;

use attach::AttachSearch;
use candidate::Candidate;
#[cfg(feature = "editor")]
pub(crate) use displace::find_pinned_lines;
pub(in crate::steps) use displace::is_added_by_displacement;
pub(crate) use displace::is_displacing;
use origin_constraints::OriginConstraints;
use outline::Outline;
use plan::{RoomParams, RoomPlan, ShapeSpec};
use scatter::ScatterSearch;

use crate::error::Error;
use crate::geometry::{Cell, Grid, Rect};
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::{Kind, KindForm, Line, MAX_SIDE_LENGTH, Param, ParamType, Program, StepSpec};
use crate::steps::{Action, Step, StepContext};

/// The kinds whose cells follow from their parameters.
const CONSTANT_KINDS: &[&str] = &["rect", "round", "diamond", Param::PREFABS];
const PREFABS: &[&str] = &[Param::PREFABS];

static COUNT: Param = Param::number("count", [0, 60, 1_000_000], "How many rooms.").with_default("1");
pub(super) static W: Param = Param::number("w", [1, 30, MAX_SIDE_LENGTH - 2], "The width of the floor.")
    .with_default("5..11")
    .with_kinds(&["rect"]);
pub(super) static H: Param = Param::number("h", [1, 30, MAX_SIDE_LENGTH - 2], "The height of the floor.")
    .with_default("4..8")
    .with_kinds(&["rect"]);
pub(super) static RADIUS: Param =
    Param::number("radius", [1, 15, MAX_SIDE_LENGTH / 2 - 2], "The cells from the centre to the edge.")
        .with_default("3..5")
        .with_kinds(&["round"]);
pub(super) static CELLS: Param = Param::number("cells", [1, 300, 1_000_000], "The number of floor cells.")
    .with_default("25|41|61")
    .with_hex_default("19|37|61")
    .with_kinds(&["diamond", "cave", "tunnel"]);
pub(super) static GAP: Param =
    Param::number("gap", [0, 8, 64], "The solid cells kept round each room; 0 lets rooms touch.").with_default("1");
static LAYOUT: Param = Param::new(
    "layout",
    ParamType::Word(&["scatter", "split", "attach"]),
    "Anywhere, one to each part of a partition, or each against an earlier room.",
)
.with_default("scatter");
pub(super) static X: Param = Param::number(
    "x",
    [0, 256, MAX_SIDE_LENGTH - 1],
    "The left column of a rect or prefab; the origin of other shapes.",
)
.with_required_param("y");
pub(super) static Y: Param =
    Param::number("y", [0, 256, MAX_SIDE_LENGTH - 1], "The top row of a rect or prefab; the origin of other shapes.")
        .with_required_param("x");
static SNAP: Param =
    Param::number("snap", [1, 8, 64], "Keeps x and y to 1 plus multiples of this; 2 lines rooms up with a maze.")
        .with_default("1");
static NAME: Param =
    Param::new("name", ParamType::Name, "A name for other steps to use. A prefab's room has the prefab's.");
pub(super) static TURN: Param =
    Param::number("turn", [0, 3, 3], "Quarter turns clockwise; ignored on hex.").with_default("0").with_kinds(PREFABS);
pub(super) static MIRROR: Param =
    Param::number("mirror", [0, 1, 1], "1 flips left and right before turning; ignored on hex.")
        .with_default("0")
        .with_kinds(PREFABS);
static DISPLACE: Param = Param::number(
    "displace",
    [0, 1, 1],
    "With constant `x` and `y`, 1 moves earlier rooms out of its way. It does not become the start room.",
)
.with_kinds(CONSTANT_KINDS)
.mark_advanced();
static REPLACE: Param = Param::number(
    "replace",
    [1, 60, 1_000_000],
    "As `displace`, and it replaces the room of this number, or else another of the same name.",
)
.with_kinds(CONSTANT_KINDS)
.mark_advanced();

const SPLIT: i32 = 1;
const ATTACH: i32 = 2;

pub(super) const KINDS: &[Kind] = &[
    Kind { name: "rect", help: "A rectangle." },
    Kind { name: "round", help: "A circle." },
    Kind {
        name: "diamond",
        help: "A flood from one cell: 25 or 61 cells are a whole diamond, on hex 19 or 37 a hexagon.",
    },
    Kind { name: "cave", help: "A blob grown at random." },
    Kind { name: "tunnel", help: "A passage that winds as it grows." },
];

static SPEC: StepSpec = StepSpec {
    verb: "room",
    help: "Adds rooms. With constant `x` and `y` a room takes the free cells there; otherwise it lands whole where it fits.",
    kind_form: KindForm::ListedOrPrefab,
    kinds: KINDS,
    params: &[
        &COUNT, &W, &H, &RADIUS, &CELLS, &GAP, &LAYOUT, &X, &Y, &SNAP, &NAME, &TURN, &MIRROR, &DISPLACE, &REPLACE,
    ],
    validate,
    // Inserting a displacing room must not change the ordinals of the other lines.
    has_separate_seed: is_displacing,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run::<false>) };

/// The step without fixed origins and layouts, so that a program with only this one links neither.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &StepSpec { validate: validate_basic, ..SPEC }, action: Action::Run(run::<true>) };

fn validate_basic(line: &Line, _: &Program) -> Result<(), Error> {
    let span = [&LAYOUT, &X, &Y, &DISPLACE, &REPLACE].into_iter().find_map(|param| line.get_written_span(param));
    span.map_or(Ok(()), |span| Err(span.create_error("this parameter needs `Recipe::parse`")))
}

fn get_fixed_origin(line: &Line) -> Option<Cell> {
    Some(Cell::new(line.get_square_value(&X)?.as_constant()?, line.get_square_value(&Y)?.as_constant()?))
}

fn validate(line: &Line, _: &Program) -> Result<(), Error> {
    displace::validate(line)?;
    let moves_rooms =
        |param, default| line.get_square_value(param).is_some_and(|value| value.as_constant() != Some(default));
    match [(&LAYOUT, 0), (&SNAP, 1)].into_iter().find(|&(param, default)| moves_rooms(param, default)) {
        Some((param, _)) if get_fixed_origin(line).is_some() => Err(line.get_span(param).create_error(format!(
            "`{}` cannot move a room whose `x` and `y` are constant; remove it, or make them ranges",
            param.name
        ))),
        _ => Ok(()),
    }
}

/// `IS_BASIC` compiles out the branches that no line accepted by `validate_basic` takes.
fn run<const IS_BASIC: bool>(level: &mut Level, context: &mut StepContext) -> StepResult {
    let (count, layout_index) = (context.roll_param(&COUNT) as u32, context.roll_param(&LAYOUT));
    let constraints = OriginConstraints {
        ranges: context.find_value(&X).zip(context.find_value(&Y)),
        snap: context.roll_param(&SNAP),
    };
    let (params, origin) = (RoomParams::new(context), get_fixed_origin(context.line));
    let leaves = if !IS_BASIC && layout_index == SPLIT {
        bsp::partition_area(level, context, &params, constraints, count)?
    } else {
        Vec::new()
    };
    let mut layout = Layout {
        origin,
        attach: (layout_index == ATTACH).then(AttachSearch::default),
        scatter: ScatterSearch::new(constraints, context.seed),
    };
    level.reserve_room_capacity(count.min(4096) as usize);

    level.budget.charge_overhead(8 * (context.line.kinds.len() - 1))?;
    let dice_count = context.line.dice_count;

    let mut placed_count = 0;
    for index in 0..count {
        level.budget.charge(10)?;
        let mut rng = context.create_item_rng(index);
        let mut plan = RoomPlan::roll_plan(context, &params, &mut rng);
        let leaf = if IS_BASIC { None } else { leaves.get(index as usize).copied() };
        if let Some(leaf) = leaf {
            plan.shrink_to(leaf, &params);
        }
        level.budget.charge_overhead(dice_count * (1 + 12 * usize::from(constraints.ranges.is_some())))?;
        // An attached room is tried regardless, because its failures count against its hosts.
        if origin.is_none()
            && layout.attach.is_none()
            && leaf.is_none()
            && plan.shape_spec.find_oversize(level.interior()).is_some()
        {
            continue;
        }
        if leaf.is_none() && layout.scatter.is_known_infeasible(level, &plan)? {
            continue;
        }
        level.budget.charge(Outline::estimate_cost(&plan))?;
        level.budget.charge_overhead(Outline::estimate_overhead(level.grid(), &plan))?;
        let is_placed = layout.place_room::<IS_BASIC>(level, context, &params, plan, leaf, &mut rng)?;
        if is_placed {
            placed_count += 1;
            level.log.record_event()?;
        }
    }
    match (placed_count < count).then(|| params.find_oversize(context, level.interior())).flatten() {
        Some((w, h)) if placed_count == 0 => {
            let map = level.floor().bounds();
            level.log.add_note(&format!(
                "the smallest room of this line is {w}x{h}, which does not fit inside the outer wall of the {}x{} map; shrink it, or raise the map's `w` and `h`",
                map.w, map.h
            ));
        }
        _ => level.log.record_count(["placed", "rooms"], placed_count, count),
    }
    Ok(())
}

/// The placement state shared by the rooms of one line.
struct Layout<'a> {
    /// Set if `x` and `y` are constant.
    origin: Option<Cell>,
    /// Set for `layout=attach`.
    attach: Option<AttachSearch>,
    scatter: ScatterSearch<'a>,
}

impl<'a> Layout<'a> {
    /// Positions and builds the room of `plan`, and returns whether it fitted. `leaf` is set for `layout=split`.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn place_room<const IS_BASIC: bool>(
        &mut self,
        level: &mut Level,
        context: &StepContext,
        params: &RoomParams,
        plan: RoomPlan<'a>,
        leaf: Option<Rect>,
        rng: &mut Rng,
    ) -> StepResult<bool> {
        let Self { origin, attach, scatter } = self;
        let (origin, attach, leaf) = if IS_BASIC { (None, None, None) } else { (*origin, attach.as_mut(), leaf) };
        let constraints = scatter.constraints;
        Ok(if let Some(origin) = origin.filter(|_| is_displacing(context.line)) {
            displace::place_displacing_room(level, context, &plan, origin).map(|()| true)?
        } else if let Some(origin) = origin {
            fixed::compute_fixed_outline(level, context, &plan, origin, rng)?.build_room(level, &plan).map(|()| true)?
        } else if let Some(attach) = attach {
            Candidate::try_place(level, plan, &mut |level, candidate| {
                attach.find_position(level, candidate, scatter, rng)
            })?
        } else {
            let is_placed = match (level.grid(), plan.shape_spec) {
                // The same call, specialised: a constant grid and shape let the compiler drop the other cases.
                (Grid::Square, shape_spec @ ShapeSpec::Rect { .. }) => {
                    try_random_placement(level, Grid::Square, RoomPlan { shape_spec, ..plan }, leaf, constraints, rng)?
                }
                (grid, _) => try_random_placement(level, grid, plan, leaf, constraints, rng)?,
            };
            is_placed
                || match leaf {
                    Some(leaf) => bsp::place_with_fallback(level, plan, params, leaf, scatter, rng)?,
                    None => Candidate::try_place(level, plan, &mut |level, candidate| {
                        scatter.search_exhaustively(level, candidate, rng)
                    })?,
                }
        })
    }
}

/// Builds the room if it fits at one of a few random origins, within `leaf` if there is one.
#[cfg_attr(not(optimize_for_size), inline(always))]
fn try_random_placement(
    level: &mut Level,
    grid: Grid,
    plan: RoomPlan,
    leaf: Option<Rect>,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    let mut candidate = Candidate::new(grid, plan);
    let is_positioned = match leaf {
        Some(leaf) => bsp::try_origins_in_leaf(level, &mut candidate, leaf, constraints, rng)?,
        None => scatter::try_random_origins(level, &mut candidate, constraints, rng)?,
    };
    if is_positioned { candidate.build_room(level).map(|()| true) } else { Ok(false) }
}
