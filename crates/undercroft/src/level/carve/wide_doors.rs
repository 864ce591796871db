//! Finds where a door as wide as the level's clearance fits.
//!
//! ```text
//! #....#      #....#
//! #....#      #....#
//! #....#  ->  ##++##
//! #....#      #....#
//! #....#      #....#
//! ```

use crate::geometry::{Body, Cell, Grid, Mask, Rect};
use crate::graph::Regions;
use crate::level::Level;

/// The number of door positions per crossing that are tested for connectivity.
const MAX_CANDIDATES: usize = 3;

/// The top left cell of the door nearest the middle of `crossing`, a line of floor between two walls. A whole body
/// fits before and behind the door, and filling the rest of `crossing` disconnects nothing.
pub(crate) fn find_wide_door_cell(level: &Level, crossing: Rect) -> Option<Cell> {
    let size = level.clearance();
    let has_door = |rect: Rect| level.door_cells().is_some_and(|doors| doors.intersects_rect(rect));
    let slack = crossing.w.max(crossing.h) - size;
    if slack < 0 || has_door(crossing.expand(if slack == 0 { 1 } else { size })) || !has_two_sides(level, crossing) {
        return None;
    }
    let offsets = (0..=slack).map(|index| slack / 2 + if index % 2 == 0 { -index / 2 } else { index / 2 + 1 });
    let candidates = offsets.filter_map(|offset| {
        let Rect { x, y, .. } = crossing;
        let (door, passage) = if crossing.h == 1 {
            (Rect::new(x + offset, y, size, 1), Rect::new(x + offset, y - size, size, 2 * size + 1))
        } else {
            (Rect::new(x, y + offset, 1, size), Rect::new(x - size, y + offset, 2 * size + 1, size))
        };
        (passage.cells().all(|cell| level.floor().contains(cell)) && !has_door(passage)).then_some(door)
    });
    let mut candidates = candidates.take(MAX_CANDIDATES);
    candidates.find(|&door| slack == 0 || preserves_connectivity(level, crossing, door)).map(Rect::top_left)
}

/// Whether the floor that touches `crossing` is one run on each side. A third run, even one that touches only a corner,
/// would be a way round a lock.
fn has_two_sides(level: &Level, crossing: Rect) -> bool {
    let ring = crossing.expand(1);
    let (sides, step) = if crossing.h == 1 {
        ([ring.y, ring.y + 2].map(|y| Rect { y, h: 1, ..ring }), Cell::new(1, 0))
    } else {
        ([ring.x, ring.x + 2].map(|x| Rect { x, w: 1, ..ring }), Cell::new(0, 1))
    };
    sides.into_iter().all(|side| {
        let is_floor = |cell| side.contains(cell) && level.floor().contains(cell);
        side.cells().filter(|&cell| is_floor(cell) && !is_floor(cell - step)).count() == 1
    })
}

/// Whether narrowing `crossing` to `door` keeps the nearby positions connected, for one cell and for the body.
fn preserves_connectivity(level: &Level, crossing: Rect, door: Rect) -> bool {
    let window = crossing.expand(level.clearance() + 1);
    // The margin is the empty outer ring that labelling requires.
    let offset = Cell::new(1, 1) - window.top_left();
    let mut before = Mask::new(window.w + 2, window.h + 2);
    window.cells().filter(|&cell| level.floor().contains(cell)).for_each(|cell| before.insert(cell + offset));
    let mut after = before.clone();
    after.erase_rect(crossing.translate(offset));
    after.fill_rect(door.translate(offset));
    level.budget.charge_deferred(4 * u64::from(window.area()));
    [Body { size: 1 }, level.body()].into_iter().all(|body| {
        let [before, after] =
            [&before, &after].map(|floor| Regions::label_by_sides(&body.find_positions(floor), Grid::Square));
        let mut successors = vec![None; before.count() as usize];
        after.runs().all(|(run, region)| {
            let original = before.at(run.rect().top_left()).expect("filling cells adds no position");
            *successors[original as usize].get_or_insert(region) == region
        })
    })
}
