//! `flow` ... `end`: lays out rooms so that a graph holds.
//!
//! The lines give a graph ([`graph`], [`patterns`]), which gets its keys ([`keys`]) and is checked
//! ([`feasibility`]). Its rooms get shapes ([`rooms`]) and positions ([`arrangement`]), and are carved
//! ([`blueprint`]).

mod arrangement;
mod blueprint;
mod feasibility;
mod graph;
mod keys;
mod lattice;
mod layout;
mod patterns;
mod ports;
mod rooms;
mod specs;
mod surroundings;

use blueprint::{Blueprint, Stairs};
use graph::FlowGraph;
use keys::KeyPlacement;
use lattice::Lattice;
use rooms::{Descriptions, ShapeRoller, ShapedRoom};

use crate::error::Error;
use crate::geometry::Cell;
use crate::level::{Level, StepError, StepResult};
use crate::rng::RngSeed;
use crate::schema::{Block, Kind, Line, LineKind, Param, Program, Stage, StepSpec};
use crate::steps::{Action, AfterDigging, Step, StepContext};

static W: Param = Param::number("w", [5, 30, 256], "The width of a slot, with its walls.")
    .with_default("13")
    .with_kinds(&["lattice"]);
static H: Param = Param::number("h", [5, 30, 256], "The height of a slot, with its walls.")
    .with_default("9")
    .with_kinds(&["lattice"]);

const LATTICE: LineKind = LineKind::Listed(1);
/// The rolls at a graph that cannot be lost, for each way of placing keys.
const GRAPH_TRIES: [(KeyPlacement, usize); 3] =
    [(KeyPlacement::Distant, 8), (KeyPlacement::Cautious, 8), (KeyPlacement::BesideLock, 8)];
/// The further rolls of a flow with patterns, in which they may point towards the start: a one-way door can make that
/// the direction of travel.
const REORIENTED_TRIES: usize = 16;
/// The rolls at a layout. The later ones use the smallest rooms.
const LAYOUT_TRIES: u64 = 3;

static SPEC: StepSpec = StepSpec {
    verb: "flow",
    help: "Lays out rooms so that exactly the joins up to its `end` hold, and the level cannot be lost.",
    kinds: &[
        Kind { name: "free", help: "Rooms of any size, packed closely." },
        Kind { name: "lattice", help: "One room to a slot, with doors in the middle of its sides." },
    ],
    params: &[&W, &H],
    block: Block::Lines(&[&specs::ROOM, &specs::JOIN, &specs::CYCLE, &specs::BRANCH]),
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

fn validate(line: &Line, program: &Program) -> Result<(), Error> {
    let index = program.lines.element_offset(line).expect("the line belongs to the program");
    for (other_index, other) in program.lines[..index].iter().enumerate() {
        if *other.spec == SPEC {
            return Err(line.span.create_error(format!(
                "a level has one `flow`, and this one's is on line {}; merge the two",
                other.number()
            )));
        }
        if other_index + other.body_length >= index && (other.spec.get_max_iterations)(other) > 1 {
            return Err(line.span.create_error(format!(
                "a level has one `flow`; move it out of the `{}` on line {}",
                other.spec.verb,
                other.number()
            )));
        }
    }
    let flow_names =
        || program.lines[index..=index + line.body_length].iter().flat_map(Line::iterate_listed_names).flatten();
    for connect in program.lines.iter().filter(|other| other.spec.verb == "connect") {
        for param in ["from", "to"].into_iter().filter_map(|name| connect.spec.find_param(name)) {
            if let Some(name) =
                connect.get_names(param).iter().flatten().find(|name| flow_names().any(|other| other == *name))
            {
                return Err(connect.get_span(param).create_error(format!(
                    "`{name}` is a room of the flow, whose passages are exactly its joins; add a `join` there"
                )));
            }
        }
    }
    Ok(())
}

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let slot_size = Cell::new(context.roll_param(&W), context.roll_param(&H));
    let is_lattice = *context.roll_kind(&mut context.create_item_rng(0)) == LATTICE;
    let mut blueprint =
        plan_flow(level, context, is_lattice.then_some(Lattice { slot_size, width: level.clearance() }))?;

    let last_line = context.get_body().last().unwrap_or(context.line).number();
    if level.floor().is_empty() && context.program.filter_lines(Stage::Dig).all(|line| line.number() <= last_line) {
        return blueprint.carve_into(level);
    }
    surroundings::reserve_space(level, &blueprint)?;
    let error = context.line.span.create_error(
        "no room of the flow has a free side from which the rest of the map can be reached; enlarge the map",
    );
    level.scratch.store(Box::new(AfterDigging(Box::new(move |level| {
        blueprint.carve_into(level)?;
        level.log.line = error.line;
        if level.is_connected() && !surroundings::dig_entrance(level, &blueprint)? { Err(error.into()) } else { Ok(()) }
    }))));
    Ok(())
}

/// Retries by itself, so its errors are final and the first is the one reported.
fn plan_flow(level: &mut Level, context: &StepContext, lattice: Option<Lattice>) -> StepResult<Blueprint> {
    let implicit = context.line.create_default_line(&specs::ROOM);
    let descriptions = Descriptions::new(context.get_body(), &implicit);
    let mut first_error = None;
    for attempt in 0..LAYOUT_TRIES {
        let seed = context.seed.derive(attempt);
        let (graph, stairs) = roll_winnable_graph(level, context, &descriptions, seed.derive(0))?;
        let roller = ShapeRoller {
            level,
            context,
            descriptions: &descriptions,
            lattice,
            is_smallest: attempt + 1 == LAYOUT_TRIES,
        };
        let rooms: Vec<ShapedRoom> = (0..graph.rooms.len())
            .map(|room| roller.roll_room(&graph, room, seed.derive(1)))
            .collect::<StepResult<_>>()?;
        let enlarged = rooms.iter().position(|room| room.is_enlarged);
        let result =
            arrangement::arrange_rooms(level, context, &graph, &rooms, lattice, seed.derive(2)).and_then(|layout| {
                Blueprint::new(level, &graph, &stairs, rooms, layout, lattice, seed.derive(3).create_rng())
            });
        level.budget.charge(0)?;
        match result {
            Ok(blueprint) => {
                if let Some(room) = enlarged {
                    level.log.add_note(&format!(
                        "{} was made a larger rectangle, to have space for its {} joins",
                        graph.describe_room(room),
                        graph.rooms[room].degree
                    ));
                }
                return Ok(blueprint);
            }
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(StepError::Infeasible(Box::new(first_error.expect("there was an attempt"))))
}

fn roll_winnable_graph<'a>(
    level: &Level,
    context: &StepContext<'a>,
    descriptions: &Descriptions,
    seed: RngSeed,
) -> StepResult<(FlowGraph<'a>, Stairs)> {
    let (mut last_error, mut with_secret_door) = (None, None);
    let placements = GRAPH_TRIES.into_iter().flat_map(|(placement, count)| std::iter::repeat_n(placement, count));
    let has_cycle = context.get_body().iter().any(|line| *line.spec == specs::CYCLE);
    let reoriented = std::iter::repeat_n((KeyPlacement::Cautious, true), usize::from(has_cycle) * REORIENTED_TRIES);
    for ((placement, is_reoriented), attempt) in
        placements.map(|placement| (placement, false)).chain(reoriented).zip(0..)
    {
        let seed = seed.derive(attempt);
        let mut graph = create_graph(context, descriptions, is_reoriented, seed)
            .map_err(|error| StepError::Infeasible(Box::new(error)))?;
        level.budget.charge(graph.joins.len() * (200 + graph.joins.len() / 4))?;
        graph.check_planarity().map_err(|error| StepError::Infeasible(Box::new(error)))?;
        let [start, exit] = [Stage::Start, Stage::Exit].map(|stage| find_stairs_room(context.program, &graph, stage));
        let start = start.unwrap_or(0);
        level.budget.charge(graph.place_free_keys(start, exit, placement, &mut seed.create_rng()))?;
        match graph.check_winnable(start, exit, context.line, &level.budget) {
            Ok(exit) if graph.may_avoid_secret_door(start, exit, &level.budget) => {
                with_secret_door.get_or_insert((graph, Stairs { start, exit }));
            }
            Ok(exit) => return Ok((graph, Stairs { start, exit })),
            Err(_) if is_reoriented => {}
            // The last attempt was cautious, so its fault lies in the recipe and not in the placing of keys.
            Err(error) => last_error = Some(error),
        }
    }
    with_secret_door.ok_or_else(|| StepError::Infeasible(Box::new(last_error.expect("there was an attempt"))))
}

fn create_graph<'a>(
    context: &StepContext<'a>,
    descriptions: &Descriptions,
    is_reoriented: bool,
    seed: RngSeed,
) -> Result<FlowGraph<'a>, Error> {
    let (mut graph, body) = (FlowGraph::default(), context.get_body());
    let get_capacity = |name: Option<&str>| descriptions.get_capacity(context.program, name);
    if body.iter().all(|line| *line.spec == specs::ROOM || *line.spec == specs::BRANCH) {
        // Without a join, the first name that is described creates the first room.
        let names = body.iter().flat_map(|line| line.get_names(&specs::NAMES)).flatten();
        graph.add_room(names.into_iter().next().cloned(), context.line)?;
    }
    // Branches come last, so that they need not follow the joins in the text.
    let (branches, others): (Vec<&Line>, Vec<&Line>) = body.iter().partition(|line| *line.spec == specs::BRANCH);
    for line in others.into_iter().chain(branches) {
        let mut nested = context.create_nested(line, seed);
        match line.spec {
            spec if *spec == specs::JOIN => graph.apply_join_line(&mut nested)?,
            spec if *spec == specs::CYCLE => {
                let start = find_stairs_room(context.program, &graph, Stage::Start).unwrap_or(0);
                graph.apply_cycle_line(&mut nested, start, is_reoriented, &get_capacity)?;
            }
            spec if *spec == specs::BRANCH => graph.apply_branch_line(&mut nested, &get_capacity)?,
            _ => {}
        }
    }
    graph.resolve_named_keys()?;
    descriptions.check_names(&graph, body)?;
    Ok(graph)
}

/// The flow's room that the last `start` or `exit` line names, if it names just one.
fn find_stairs_room(program: &Program, graph: &FlowGraph, stage: Stage) -> Option<usize> {
    let line = program.filter_lines(stage).last()?;
    match line.get_names(line.spec.find_param("in")?) {
        [choice] if choice.len() == 1 => graph.find_room(&choice[0]),
        _ => None,
    }
}
