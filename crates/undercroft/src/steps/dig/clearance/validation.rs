//! Reports the rooms and prefabs that are too narrow for the body.

use std::collections::BTreeSet;

use crate::dungeon::{Room, Shape};
use crate::geometry::{Body, Cell, Grid, Mask};
use crate::graph::Regions;
use crate::level::{Level, StepError, StepResult};
use crate::schema::{Mark, Prefab, Program};

/// Whether the room's outline is random, so that it is widened instead of rejected.
pub(super) fn is_grown(room: &Room) -> bool {
    matches!(room.shape, Shape::Cave | Shape::Tunnel)
}

pub(in crate::steps::dig) fn check_room_sizes(level: &Level, program: &Program) -> StepResult {
    let (body, size, mut checked_prefabs) = (level.body(), level.clearance(), BTreeSet::new());
    for room in level.rooms().iter().filter(|room| !is_grown(room)) {
        let create_error = |message| Box::new(program.find_line(room.line).span.create_error(message));
        if checked_prefabs.insert(room.shape.name())
            && let Some(prefab) = program.find_prefab(&room.shape)
            && let Some(defect) = find_prefab_defect(prefab, body)
        {
            let name = &prefab.name;
            let message = format!("the prefab `{name}` is too narrow for `clearance={size}`: {defect}");
            return Err(StepError::Infeasible(create_error(message)));
        }
        level.budget.charge(room.area() as usize)?;
        if !room.cells().any(|position| body.get_rect(position).cells().all(|cell| room.contains(cell))) {
            return Err(StepError::Failed(create_error(format!(
                "{} is too narrow for `clearance={size}`: it has no {size}x{size} block of floor; make it larger",
                describe_room(room)
            ))));
        }
    }
    Ok(())
}

/// Fails if walls that may not be dug keep the body out of a room, or split the positions of one region.
pub(super) fn check_connectivity(level: &Level, program: &Program) -> StepResult {
    level.charge_mask_passes(64)?;
    let (body, size) = (level.body(), level.clearance());
    let regions = Regions::label_by_sides(level.floor(), Grid::Square);
    let components = Regions::label_by_sides(&body.find_positions(level.floor()), Grid::Square);
    let areas = components.compute_areas();
    let mut first_components = vec![None; regions.count() as usize];
    let isolated_position = components.runs().find_map(|(run, component)| {
        let position = run.rect().top_left();
        let (first, first_position) =
            *first_components[regions.at(position)? as usize].get_or_insert((component, position));
        let is_smaller = areas[component as usize] < areas[first as usize];
        (first != component).then_some(if is_smaller { position } else { first_position })
    });
    let is_covered = |room: &&Room| room.cells().any(|cell| body.can_cover(level.floor(), cell));
    let uncovered_room = || level.rooms().iter().find(|room| !is_covered(room)).map(|room| room.center);
    let Some(cell) = isolated_position.or_else(uncovered_room) else { return Ok(()) };

    let rooms = level.rooms().iter();
    let nearest =
        rooms.min_by_key(|room| (!matches!(room.shape, Shape::Prefab(_)), Grid::Square.distance(room.center, cell)));
    let room = nearest.expect("only rooms have walls that may not be dug");
    let message = format!(
        "the way to x={} y={} is too narrow for `clearance={size}`, and the walls near {} cannot be dug; widen its openings, or raise its `gap`",
        cell.x,
        cell.y,
        describe_room(room)
    );
    Err(program.find_line(room.line).span.create_error(message).into())
}

fn describe_room(room: &Room) -> String {
    let (bounds, Cell { x, y }) = (room.bounds(), room.pose.origin);
    match (&room.shape, &room.name) {
        (Shape::Prefab(name), _) => format!("the prefab `{name}` at x={x} y={y}"),
        (_, Some(name)) => format!("the {}x{} room `{name}` at x={x} y={y}", bounds.w, bounds.h),
        (_, None) => format!("the {}x{} room at x={x} y={y}", bounds.w, bounds.h),
    }
}

/// What in the art blocks the body wherever the prefab is placed, with the remedy.
fn find_prefab_defect(prefab: &Prefab, body: Body) -> Option<String> {
    let (size, (width, height)) = (body.size, prefab.size(0));
    let margin = Cell::new(size + 1, size + 1);
    let iterate_cells = |mark| prefab.cells(mark, 0, false).map(move |cell| cell + margin);
    let mut floor = Mask::new(width + 2 * margin.x, height + 2 * margin.y);
    iterate_cells(Mark::Floor).for_each(|cell| floor.insert(cell));
    let mut passable = floor.create_from_rect(floor.bounds().expand(-1));
    iterate_cells(Mark::Wall).for_each(|wall| _ = passable.remove(wall));

    let Some(position) = body.find_positions(&floor).cells().next() else {
        return Some(format!("it has no {size}x{size} block of `.`; make it larger"));
    };
    if let Some(doorway) = iterate_cells(Mark::Doorway).find(|&cell| !body.can_cover(&passable, cell)) {
        let Cell { x, y } = doorway - margin + Cell::new(1, 1);
        return Some(format!(
            "the doorway in row {y}, column {x} of its art does not admit the body; draw {size} `+` in a row, with floor behind them"
        ));
    }
    iterate_cells(Mark::Doorway).for_each(|cell| floor.insert(cell));
    let label = |mask: &Mask| Regions::label_by_sides(mask, Grid::Square);
    if label(&body.find_positions(&floor)).count() > label(&floor).count() {
        return Some(format!("a passage inside it is narrower than {size} cells; widen it"));
    }
    // Region 0 is the margin around the art.
    let is_open = |mask: &Mask| label(mask).at(position) == Some(0);
    (is_open(&passable) && !is_open(&body.find_positions(&passable)))
        .then(|| format!("every gap in its walls is narrower than {size} cells; widen one"))
}
