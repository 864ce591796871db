//! A room's cells without a position, for a step that lays rooms out itself.

use super::growth::grow_cells;
use super::outline::{Outline, iterate_marked_cells};
use super::plan::{RoomParams, RoomPlan, ShapeSpec};
use crate::dungeon::{Pose, Shape};
use crate::geometry::{Cell, Grid, Rect, RunLengthSet};
use crate::level::carve::NewRoom;
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::{MAX_SIDE_LENGTH, Mark};
use crate::steps::StepContext;

pub(in crate::steps::dig) struct RoomTemplate {
    /// At the origin (0, 0).
    pub room: NewRoom,
    /// A prefab's marks; empty for other shapes.
    pub walls: RunLengthSet,
    pub doorways: RunLengthSet,
}

impl RoomTemplate {
    /// Rolls a room of the context's line, which has the size parameters of `room`. With `is_smallest`, every
    /// size is its minimum. A cave is wide enough for the level's clearance, and connected by square steps.
    pub(in crate::steps::dig) fn roll(
        level: &Level,
        context: &StepContext,
        is_smallest: bool,
        rng: &mut Rng,
    ) -> StepResult<Self> {
        let (grid, origin, params) = (context.grid, Cell::default(), RoomParams::new(context));
        let mut plan = RoomPlan::roll_plan(context, &params, rng);
        if is_smallest && !matches!(plan.shape_spec, ShapeSpec::Prefab { .. }) {
            plan.shape_spec = ShapeSpec::new(context, context.roll_kind(rng), &params, |value| value.bounds().0);
        }
        level.budget.charge(100 + Outline::estimate_cost(&plan) + Outline::estimate_overhead(grid, &plan))?;
        let collect_marks = |mark| iterate_marked_cells(&plan, origin, mark).collect::<RunLengthSet>();
        let mut pose = Pose::default();
        let (cells, circle) = match plan.shape_spec {
            ShapeSpec::Rect { w, h } => (Rect::new(0, 0, w, h).into(), None),
            ShapeSpec::Round { radius } => (RunLengthSet::from_circle(grid, origin, radius), Some((origin, radius))),
            ShapeSpec::Diamond { .. } => (Outline::new(grid, &plan, origin).body, None),
            ShapeSpec::Grown { cells, .. } => (grow_in_empty_space(level, &plan, cells, rng)?, None),
            ShapeSpec::Prefab { turns, is_mirrored, .. } => {
                (pose.turns, pose.is_mirrored) = (turns as u8, is_mirrored);
                (collect_marks(Mark::Floor), None)
            }
        };
        let center = cells.find_nearest_cell(grid, cells.bounds().center());
        let room = NewRoom {
            shape: plan.shape(),
            name: plan.name.cloned(),
            center,
            circle,
            gap: plan.gap.max(1),
            pose,
            cells,
        };
        Ok(Self { room, walls: collect_marks(Mark::Wall), doorways: collect_marks(Mark::Doorway) })
    }

    pub(in crate::steps::dig) fn from_size(size: Cell) -> Self {
        let rect = Rect::new(0, 0, size.x, size.y);
        let room = NewRoom {
            shape: Shape::Rect,
            name: None,
            center: rect.center(),
            circle: None,
            gap: 1,
            pose: Pose::default(),
            cells: rect.into(),
        };
        Self { room, walls: RunLengthSet::default(), doorways: RunLengthSet::default() }
    }

    /// On hex, an odd number of rows would shear a regular shape. Its mirror image moves by that number intact.
    pub(in crate::steps::dig) fn create_odd_row_cells(&self, grid: Grid) -> Option<RunLengthSet> {
        let (cells, bounds) = (&self.room.cells, self.room.cells.bounds());
        let is_regular = grid.row_period() > 1 && matches!(self.room.shape, Shape::Round | Shape::Diamond);
        is_regular.then(|| cells.cells().map(|Cell { x, y }| Cell::new(2 * bounds.x + bounds.w - 1 - x, y)).collect())
    }

    pub(in crate::steps::dig) fn translate_by(&mut self, grid: Grid, offset: Cell) {
        if let Some(cells) = self.create_odd_row_cells(grid).filter(|_| offset.y % 2 != 0) {
            (self.room.center, self.room.cells) = (cells.find_nearest_cell(grid, self.room.center), cells);
        }
        let room = &mut self.room;
        (room.center, room.pose.origin) = (room.center + offset, room.pose.origin + offset);
        room.circle = room.circle.map(|(center, radius)| (center + offset, radius));
        [&mut room.cells, &mut self.walls, &mut self.doorways].into_iter().for_each(|cells| cells.translate_by(offset));
    }
}

fn grow_in_empty_space(level: &Level, plan: &RoomPlan, cell_count: i32, rng: &mut Rng) -> StepResult<RunLengthSet> {
    let side = (3 * cell_count.isqrt() + 4).min(MAX_SIDE_LENGTH);
    level.budget.charge(40 * cell_count as usize)?;
    let mut space = Level::default();
    space.initialize(Grid::Square, side, side)?;
    let (center, width) = (space.interior().center(), level.clearance());
    let cells = grow_cells(&mut space, plan, center, rng)?.into_iter().map(|cell| cell - center);
    Ok(cells.flat_map(|Cell { x, y }| Rect::new(x, y, width, width).cells()).collect())
}
