//! `connect`: chooses the pairs to connect. [`CorridorBuilder`] routes and carves each corridor.

mod astar;
mod carve;
mod components;
mod corridor_builder;
mod elbow;
mod loops;
mod neighbours;
mod route;
mod walk_estimator;
mod wide_routing;

use corridor_builder::{CorridorBuilder, Endpoint, WidePlanner};
use elbow::Elbow;
use neighbours::NeighbourPairs;
use walk_estimator::WalkEstimator;

use crate::error::Error;
use crate::geometry::Mask;
use crate::graph::{Regions, UnionFind};
use crate::level::{Level, StepResult};
use crate::schema::{Kind, Line, Param, ParamType, Program, StepSpec};
use crate::steps::{Action, Step, StepContext};

static ORDER: Param =
    Param::new("order", ParamType::Word(&["nearest", "sequence"]), "Join near neighbours, or each room to the next.")
        .with_default("nearest");
static LOOPS: Param =
    Param::new("loops", ParamType::Share, "Adds this share of the corridors again, as short cuts that save real walking. 100 cells of maze or cave count as a corridor.").with_default("0%");
static WIDTH: Param = Param::number("width", [1, 4, 9], "The width of corridors in cells.").with_default("1");
static WIGGLE: Param =
    Param::new("wiggle", ParamType::Share, "How far corridors stray from the straight way.").with_default("0%");
static FROM: Param =
    Param::new("from", ParamType::Room, "Join only this room to the one named by `to`.").with_required_param("to");
static TO: Param = Param::new("to", ParamType::Room, "The room that `from` is joined to.").with_required_param("from");

const SEQUENCE: i32 = 1;
/// A connected maze or cave needs no corridor, so for `loops` this many of its cells count as one.
const CELLS_PER_LINK: u32 = 100;

static SPEC: StepSpec = StepSpec {
    verb: "connect",
    help: "Joins all rooms, mazes and cave pockets into one, or just two named rooms.",
    kinds: &[
        Kind {
            name: "elbow",
            help: "`hv` or `vh` by a coin, unless that scrapes a wall or crosses a room and the other does not. If both do, near neighbours get a `path`.",
        },
        Kind { name: "hv", help: "From centre to centre: across, then up or down." },
        Kind { name: "vh", help: "From centre to centre: up or down, then across." },
        Kind { name: "path", help: "The shortest way through rock that keeps clear of other rooms and corridors." },
        Kind { name: "grow", help: "Winding `tunnel` rooms in place of corridors." },
    ],
    params: &[&ORDER, &LOOPS, &WIDTH, &WIGGLE, &FROM, &TO],
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step {
    spec: &SPEC,
    action: Action::Run(|level, context| {
        run(level, context, (level.clearance() > 1).then_some(wide_routing::plan_route))
    }),
};

/// The step without routing for a clearance, so that a program with only this one does not link it.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &SPEC, action: Action::Run(|level, context| run(level, context, None)) };

fn validate(line: &Line, _: &Program) -> Result<(), Error> {
    let has_loops = line.get_square_value(&LOOPS).is_some_and(|loops| loops.bounds().1 > 0);
    if has_loops && line.get_written_span(&FROM).is_some() {
        return Err(line.get_span(&LOOPS).create_error(
            "`from` and `to` dig one corridor, so `loops` must be 0%; set `loops` on a separate `connect`",
        ));
    }
    Ok(())
}

fn run(level: &mut Level, context: &mut StepContext, wide_planner: Option<WidePlanner>) -> StepResult {
    let (order, loops) = (context.roll_param(&ORDER), context.roll_param(&LOOPS) as u32);
    let (from, to) = (context.find_room(level, &FROM)?, context.find_room(level, &TO)?);
    let mut builder = CorridorBuilder::new(context, wide_planner);
    if let (Some(from), Some(to)) = (from, to) {
        return builder.connect_endpoints(
            level,
            Endpoint::from_room(level, from),
            Endpoint::from_room(level, to),
            false,
        );
    }

    // Unclipped rooms in solid rock start disconnected and are each connected, so no region labelling is needed.
    let needs_labelling = level.has_cave() || level.has_corridors() || level.has_irregular_rooms();
    let non_room_floor = needs_labelling.then(|| find_non_room_floor(level)).transpose()?.flatten();
    let neighbours =
        (order != SEQUENCE || loops > 0).then(|| NeighbourPairs::from_level(level)).transpose()?.unwrap_or_default();
    let sequence = (1..level.rooms().len() as u32).map(|room| [room - 1, room]).filter(|_| order == SEQUENCE);
    let tree = neighbours.tree.iter().copied().filter(|_| order != SEQUENCE);
    let mut connected_rooms =
        (needs_labelling && order != SEQUENCE).then(|| group_connected_rooms(level)).transpose()?;
    for pair in sequence.clone() {
        let [from, to] = pair.map(|room| Endpoint::from_room(level, room as usize));
        builder.connect_endpoints(level, from, to, false)?;
    }
    for pair in tree.clone() {
        let [from, to] = pair.map(|room| Endpoint::from_room(level, room as usize));
        // A maze or cave between two rooms joins them better than a corridor through it would.
        let elbow = |is_horizontal_first| Elbow::new(level.grid(), from.cell, to.cell, is_horizontal_first);
        let is_obstructed = non_room_floor.as_ref().is_some_and(|non_room_floor| {
            elbow(true).intersects(non_room_floor) || elbow(false).intersects(non_room_floor)
        });
        if !is_obstructed
            && connected_rooms.as_mut().is_none_or(|connected_rooms| connected_rooms.union(pair[0], pair[1]))
        {
            builder.connect_endpoints(level, from, to, true)?;
        }
    }
    if needs_labelling {
        components::connect_components(level, &mut builder)?;
    }
    level.mark_connected();
    let non_room_link_count =
        non_room_floor.as_ref().map_or(0, |non_room_floor| non_room_floor.count() / CELLS_PER_LINK);
    let link_count = builder.corridor_count().max(neighbours.tree.len() as u32).max(non_room_link_count);
    let target_count = ((link_count * loops + 50) / 100).max(u32::from(loops > 0 && link_count > 1));
    if target_count > 0 {
        let estimator = WalkEstimator::new(level.rooms().len(), sequence.chain(tree));
        let pairs =
            if order == SEQUENCE { [neighbours.tree, neighbours.non_tree].concat() } else { neighbours.non_tree };
        loops::add_loops(level, &mut builder, estimator, &pairs, non_room_floor.is_some(), target_count)?;
    }
    Ok(())
}

/// The floor outside rooms and their doorways, if there is any.
fn find_non_room_floor(level: &mut Level) -> StepResult<Option<Mask>> {
    level.charge_mask_passes(2)?;
    let mut non_room_floor = level.floor().clone();
    non_room_floor.difference_with(level.room_cells());
    for &(doorway, _) in level.doorways() {
        non_room_floor.remove(doorway);
    }
    Ok((!non_room_floor.is_empty()).then_some(non_room_floor))
}

/// Groups the rooms whose centres lie in one region.
fn group_connected_rooms(level: &mut Level) -> StepResult<UnionFind> {
    let mut connected_rooms = UnionFind::new(level.rooms().len());
    if level.rooms().len() > 1 {
        level.charge_mask_passes(32)?;
        let regions = Regions::label_by_sides(level.floor(), level.grid());
        let mut first_rooms = vec![None; regions.count() as usize];
        for (room, region) in level.rooms().iter().filter_map(|room| Some((room.id, regions.at(room.center)?))) {
            connected_rooms.union(room, *first_rooms[region as usize].get_or_insert(room));
        }
    }
    Ok(connected_rooms)
}
