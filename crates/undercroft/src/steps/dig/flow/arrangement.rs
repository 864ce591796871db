//! Poses a flow as a layout problem on the level, and explains a failure.

use super::graph::{FlowGraph, Join};
use super::lattice::Lattice;
use super::layout::model::{LATTICE_PITCH, Layout, Link, Problem, RoomBox};
use super::layout::{LayoutError, compute_layout};
use super::rooms::ShapedRoom;
use super::specs::{self, JoinKind};
use crate::error::Error;
use crate::geometry::{Cell, Mask, Rect};
use crate::level::Level;
use crate::rng::{Rng, RngSeed};
use crate::schema::{MAX_SIDE_LENGTH, Program, Stage};
use crate::steps::StepContext;

/// The cells of a passage without `length`: mostly a shared wall or a short corridor.
const PREFERRED_LENGTHS: [i32; 8] = [1, 1, 1, 1, 2, 3, 3, 4];

pub(super) fn arrange_rooms(
    level: &Level,
    context: &StepContext,
    graph: &FlowGraph,
    rooms: &[ShapedRoom],
    lattice: Option<Lattice>,
    seed: RngSeed,
) -> Result<Layout, Error> {
    let mut rng = seed.create_rng();
    let lock_targets = list_lock_targets(context.program, graph);
    let links = graph.joins.iter().map(|join| create_link(graph, join, &lock_targets, lattice, &mut rng));
    let links: Vec<Link> = links.collect::<Result<_, _>>()?;
    let mut obstacles = level.room_cells().clone();
    [Some(level.corridors()), level.barriers()].into_iter().flatten().for_each(|mask| obstacles.union_with(mask));
    let obstacles = if let Some(lattice) = lattice { lattice.create_model_obstacles(&obstacles) } else { obstacles };
    let convert_room = |room: &ShapedRoom| {
        if lattice.is_some() { Lattice::create_model_room(&room.room_box) } else { room.room_box.clone() }
    };
    let boxes: Vec<RoomBox> = rooms.iter().map(convert_room).collect();
    check_anchors(context, graph, rooms, &boxes, &obstacles)?;

    let (width, pitch) = if lattice.is_some() { (1, LATTICE_PITCH) } else { (level.clearance(), 1) };
    let (result, work) =
        compute_layout(&Problem { rooms: &boxes, links: &links, width, pitch, obstacles: &obstacles }, rng.next_seed());
    level.budget.charge_deferred(work as u64);
    let mut layout = result.map_err(|error| explain_failure(level, context, graph, rooms, lattice, &error))?;
    if let Some(lattice) = lattice {
        let boxes: Vec<&RoomBox> = rooms.iter().map(|room| &room.room_box).collect();
        lattice.expand_layout(&mut layout, &boxes, links.iter().map(|link| link.rooms));
    }
    Ok(layout)
}

/// The flow's rooms that a `lock in=` may close.
fn list_lock_targets(program: &Program, graph: &FlowGraph) -> Vec<usize> {
    let locks = program.filter_lines(Stage::Lock);
    let names = locks.filter_map(|line| Some(line.get_names(line.spec.find_param("in")?))).flatten().flatten();
    names.filter_map(|name| graph.find_room(name)).collect()
}

fn create_link(
    graph: &FlowGraph,
    join: &Join,
    lock_targets: &[usize],
    lattice: Option<Lattice>,
    rng: &mut Rng,
) -> Result<Link, Error> {
    // Doors in a row may not touch.
    let min_length = (2 * join.keys.len() as i32 - 1).max(1);
    let (rooms, is_sight_line) = (join.rooms, join.kind == JoinKind::Window);
    let Some(length) = join.length else {
        // A lock can replace only a plain door, so it needs a cell of its own beside any other.
        let entered_rooms = match join.kind {
            JoinKind::Plain | JoinKind::Open | JoinKind::Window => &[],
            JoinKind::OneWay => &rooms[1..],
            JoinKind::Secret | JoinKind::Locked | JoinKind::Small => &rooms[..],
        };
        let min_length =
            min_length + 2 * entered_rooms.iter().filter(|room| lock_targets.contains(room)).count() as i32;
        // A long passage would give away a secret door, and hide what is behind a window.
        let is_short = lattice.is_some() || is_sight_line || join.kind == JoinKind::Secret;
        let preferred_length =
            PREFERRED_LENGTHS[if is_short { 0 } else { rng.roll_below(PREFERRED_LENGTHS.len()) }].max(min_length);
        return Ok(Link { rooms, lengths: min_length..=i32::MAX, preferred_length, is_sight_line });
    };
    let ((min, max), span) = (length.bounds(), join.line.get_span(&specs::LENGTH));
    if lattice.is_some() {
        return Err(span.create_error("the slots of a lattice decide the lengths of its passages; remove `length`"));
    }
    if max + 1 < min_length {
        return Err(span.create_error(format!(
            "the {} doors {} need a `length` of at least {}",
            join.keys.len(),
            graph.describe_join(join),
            min_length - 1
        )));
    }
    let preferred_length = (length.roll(rng) + 1).max(min_length);
    // Alternatives such as `2|9` have gaps, so the rolled one must hold exactly.
    let lengths =
        if length.terms.len() > 1 { preferred_length..=preferred_length } else { (min + 1).max(min_length)..=max + 1 };
    Ok(Link { rooms, lengths, preferred_length, is_sight_line })
}

fn check_anchors(
    context: &StepContext,
    graph: &FlowGraph,
    rooms: &[ShapedRoom],
    boxes: &[RoomBox],
    obstacles: &Mask,
) -> Result<(), Error> {
    let mut anchored: Vec<(usize, Rect)> = Vec::new();
    for (index, rect) in
        boxes.iter().enumerate().filter_map(|(index, room)| Some((index, room.create_rect(room.anchor?))))
    {
        let reason = match anchored.iter().find(|(_, other)| !other.intersection(rect.expand(1)).is_empty()) {
            Some(&(other, _)) => format!("touches {} of line {}", graph.describe_room(other), rooms[other].line),
            None if !obstacles.bounds().expand(-1).encloses(rect) => "does not fit inside the map".to_owned(),
            None if obstacles.intersects_rect(rect.expand(1)) => {
                "touches a room or corridor of an earlier step".to_owned()
            }
            None => {
                anchored.push((index, rect));
                continue;
            }
        };
        let message = format!("{} {reason} at its `x` and `y`; move it", graph.describe_room(index));
        return Err(context.program.find_line(rooms[index].line).span.create_error(message));
    }
    Ok(())
}

fn explain_failure(
    level: &Level,
    context: &StepContext,
    graph: &FlowGraph,
    rooms: &[ShapedRoom],
    lattice: Option<Lattice>,
    error: &LayoutError,
) -> Error {
    let (map, anchored) =
        (level.floor().bounds(), (0..rooms.len()).filter(|&room| rooms[room].room_box.anchor.is_some()));
    let anchor_names: Vec<String> = anchored.take(8).map(|room| graph.describe_room(room)).collect();
    let message = match *error {
        LayoutError::Length(link) if graph.joins[link].length.is_none() => {
            let join = &graph.joins[link];
            return join.line.span.create_error(format!(
                "no layout was found in which the passage {} has space for {} doors in a row; put a room between them",
                graph.describe_join(join),
                join.keys.len()
            ));
        }
        LayoutError::Length(link) => {
            let join = &graph.joins[link];
            let message = format!(
                "no layout was found in which the passage {} has this `length`; allow a range, such as `length=0..8`",
                graph.describe_join(join)
            );
            return join.line.get_span(&specs::LENGTH).create_error(message);
        }
        _ if !anchor_names.is_empty() => format!(
            "no layout of the flow's {} rooms was found round the anchored {}; move the anchors apart or away from the map's edge, or enlarge the {}x{} map",
            rooms.len(),
            anchor_names.join(", "),
            map.w,
            map.h
        ),
        LayoutError::TooSmall(interior) => {
            // A square with a margin, so that it also suits the layouts of other seeds.
            let size = lattice.map_or(interior + Cell::new(2, 2), |lattice| lattice.get_map_size(interior));
            let side = size.x.max(size.y) * 9 / 8;
            let advice = if side <= MAX_SIDE_LENGTH {
                format!("`map w={side} h={side}` works")
            } else {
                "use fewer or smaller rooms".to_owned()
            };
            format!("the {}x{} map is too small for the flow's {} rooms; {advice}", map.w, map.h, rooms.len())
        }
        LayoutError::Blocked => format!(
            "earlier steps leave no space for the flow's {} rooms; move `flow` above them, or enlarge the map",
            rooms.len()
        ),
    };
    context.line.span.create_error(message)
}
