//! A planned room's cells at an origin: the collision test, and building the room.

use super::access::update_access;
use super::plan::{RoomPlan, ShapeSpec};
use crate::dungeon::Pose;
use crate::geometry::{Cell, Grid, Rect, RunLengthSet};
use crate::level::carve::NewRoom;
use crate::level::{Level, StepResult};
use crate::schema::Mark;

pub(super) struct Outline {
    pub origin: Cell,
    /// The cells that become walkable.
    pub body: RunLengthSet,
    /// The body with its gap, and a prefab's walls.
    pub halo: RunLengthSet,
    /// The bounds that must lie within the map: the body plus one cell, and all of a prefab's art.
    pub extent: Rect,
}

impl Outline {
    /// The outline of a cave or tunnel is only `origin` until it is grown.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn new(grid: Grid, plan: &RoomPlan, origin: Cell) -> Self {
        let body = match plan.shape_spec {
            ShapeSpec::Rect { w, h } => Rect::new(origin.x, origin.y, w, h).into(),
            ShapeSpec::Round { radius } => RunLengthSet::from_circle(grid, origin, radius),
            ShapeSpec::Diamond { cells } => create_diamond(grid, origin, cells as usize),
            ShapeSpec::Grown { .. } => Rect::new(origin.x, origin.y, 1, 1).into(),
            ShapeSpec::Prefab { .. } => return Self::from_prefab(grid, plan, origin),
        };
        Self::from_body(grid, plan, origin, body)
    }

    fn from_prefab(grid: Grid, plan: &RoomPlan, origin: Cell) -> Self {
        let body = iterate_marked_cells(plan, origin, Mark::Floor)
            .chain(iterate_marked_cells(plan, origin, Mark::Doorway))
            .collect();
        let mut outline = Self::from_body(grid, plan, origin, body);
        outline.add_walls(plan);
        outline
    }

    /// Extends `halo` and `extent` to include a prefab's walls.
    pub(super) fn add_walls(&mut self, plan: &RoomPlan) {
        if let ShapeSpec::Prefab { prefab, turns, .. } = plan.shape_spec {
            let (w, h) = prefab.size(turns);
            self.extent = self.extent.union(Rect::new(self.origin.x, self.origin.y, w, h));
            self.halo = self.halo.cells().chain(iterate_marked_cells(plan, self.origin, Mark::Wall)).collect();
        }
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn from_body(grid: Grid, plan: &RoomPlan, origin: Cell, body: RunLengthSet) -> Self {
        Self { origin, extent: body.bounds().expand(1), halo: body.dilate(grid, plan.gap), body }
    }

    /// The work units charged for creating an outline of `plan`.
    pub(super) fn estimate_cost(plan: &RoomPlan) -> usize {
        let cells = match plan.shape_spec {
            ShapeSpec::Rect { h, .. } => h / 4,
            ShapeSpec::Round { radius } => radius * (radius + 8),
            ShapeSpec::Diamond { cells } => 4 * cells,
            ShapeSpec::Grown { .. } => 1,
            ShapeSpec::Prefab { prefab, .. } => 4 * prefab.size(0).0 * prefab.size(0).1,
        };
        cells as usize + 8 * plan.gap as usize
    }

    /// The work that [`Self::estimate_cost`] omits: sorting a halo's runs, and enumerating a prefab's halo.
    #[inline]
    pub(super) fn estimate_overhead(grid: Grid, plan: &RoomPlan) -> usize {
        let halo_rows = 2 * plan.gap + 1;
        (match plan.shape_spec {
            ShapeSpec::Rect { .. } if grid.row_period() == 1 => 0,
            ShapeSpec::Rect { h, .. } => 8 * h * halo_rows,
            ShapeSpec::Round { radius } => 16 * radius * halo_rows + radius * radius,
            ShapeSpec::Diamond { cells } => 8 * cells + 16 * cells.isqrt() * halo_rows,
            ShapeSpec::Grown { .. } => 8 * halo_rows,
            ShapeSpec::Prefab { prefab, .. } => {
                let (w, h) = prefab.size(0);
                (w + halo_rows) * (h + halo_rows) + 2 * prefab.mark_count() * halo_rows
            }
        }) as usize
    }

    /// The work units of one mask test, in addition to the charge for `extent.h`.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn get_test_overhead(&self) -> usize {
        self.halo.word_count() / 2 + self.halo.run_count()
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn translate_by(&mut self, offset: Cell) {
        self.origin = self.origin + offset;
        self.body.translate_by(offset);
        self.halo.translate_by(offset);
        self.extent = Rect { x: self.extent.x + offset.x, y: self.extent.y + offset.y, ..self.extent };
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn fits(&self, level: &Level, plan: &RoomPlan) -> bool {
        let [rooms, corridors] = plan.get_halo_obstacles(level);
        !level.reserved().intersects_set(&self.body)
            && level.floor().bounds().encloses(self.extent)
            && !matches!(rooms, Some(rooms) if rooms.intersects_set(&self.halo))
            && !matches!(corridors, Some(corridors) if corridors.intersects_set(&self.halo))
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn build_room(self, level: &mut Level, plan: &RoomPlan) -> StepResult {
        if level.options.preserves_access {
            update_access(level, plan, &self)?;
        }
        let Self { origin, mut body, halo, extent } = self;
        let mut pose = Pose { origin, ..Pose::default() };
        let (mut nominal_center, mut circle) = (origin, None);
        match plan.shape_spec {
            ShapeSpec::Rect { w, h } => nominal_center = Rect::new(origin.x, origin.y, w, h).center(),
            ShapeSpec::Round { radius } => circle = Some((origin, radius)),
            ShapeSpec::Prefab { turns, is_mirrored, .. } => {
                (pose.turns, pose.is_mirrored) = (turns as u8, is_mirrored);
                nominal_center = extent.center();
                body = build_walls(level, plan, origin, &body);
            }
            _ => {}
        }
        let center = if body.contains(nominal_center) {
            nominal_center
        } else {
            body.find_nearest_cell(level.grid(), nominal_center)
        };
        let room =
            NewRoom { shape: plan.shape(), name: plan.name.cloned(), center, circle, gap: plan.gap, pose, cells: body };
        level.add_room(room, &halo)
    }
}

/// A prefab's cells that have `mark`; empty for other shapes.
pub(super) fn iterate_marked_cells(plan: &RoomPlan, origin: Cell, mark: Mark) -> impl Iterator<Item = Cell> {
    let cells = match plan.shape_spec {
        ShapeSpec::Prefab { prefab, turns, is_mirrored } => Some(prefab.cells(mark, turns, is_mirrored)),
        _ => None,
    };
    cells.into_iter().flatten().map(move |cell| origin + cell)
}

/// Adds a prefab's walls and doorways, and returns the rest of its body.
fn build_walls(level: &mut Level, plan: &RoomPlan, origin: Cell, body: &RunLengthSet) -> RunLengthSet {
    level.mark_irregular_rooms();
    iterate_marked_cells(plan, origin, Mark::Wall).for_each(|wall| level.add_barrier(wall));
    for doorway in iterate_marked_cells(plan, origin, Mark::Doorway).filter(|&cell| body.contains(cell)) {
        level.add_doorway(doorway);
    }
    iterate_marked_cells(plan, origin, Mark::Floor).filter(|&cell| body.contains(cell)).collect()
}

/// The first `count` cells by distance from `origin`. Each ring is traversed in order, so an incomplete ring is one
/// contiguous arc.
fn create_diamond(grid: Grid, origin: Cell, count: usize) -> RunLengthSet {
    let sides = grid.side_count();
    let unit = |side: usize| grid.to_axial(grid.get_neighbour(Cell::default(), side % sides));
    let ring = move |radius: i32| {
        (0..sides).flat_map(move |side| {
            let (corner, along) = (unit(side), unit(side + 1) - unit(side));
            (0..radius)
                .map(move |step| Cell::new(corner.x * radius + along.x * step, corner.y * radius + along.y * step))
        })
    };
    let offsets = [Cell::default()].into_iter().chain((1..).flat_map(ring));
    offsets.take(count).map(|offset| grid.to_offset(grid.to_axial(origin) + offset)).collect()
}
