//! The parameters `x y w h`, which restrict `noise`, `wander` and `maze` to a part of the map.

use crate::geometry::{Cell, Mask, Rect};
use crate::level::{Level, StepResult};
use crate::schema::{MAX_SIDE_LENGTH, Param};
use crate::steps::StepContext;

pub(super) static X: Param =
    Param::number("x", [0, 256, MAX_SIDE_LENGTH - 1], "The left edge of the area to work in.").with_required_param("y");
pub(super) static Y: Param =
    Param::number("y", [0, 256, MAX_SIDE_LENGTH - 1], "The top edge of the area to work in.").with_required_param("x");
pub(super) static W: Param =
    Param::number("w", [1, 256, MAX_SIDE_LENGTH], "The area's width; without it, up to the map's edge.");
pub(super) static H: Param =
    Param::number("h", [1, 256, MAX_SIDE_LENGTH], "The area's height; without it, down to the map's edge.");

/// A line's area, inside a window of the map.
pub(super) struct Area {
    /// In map coordinates.
    pub bounds: Rect,
    pub window: Rect,
    /// The free cells of the area, relative to the window.
    pub free: Mask,
}

pub(super) fn roll_area(level: &mut Level, context: &mut StepContext) -> StepResult<Area> {
    let [x, y] = [&X, &Y].map(|param| context.roll_optional(param).unwrap_or(0));
    let [w, h] = [&W, &H].map(|param| context.roll_optional(param).unwrap_or(MAX_SIDE_LENGTH));
    let map = level.floor().bounds();
    let area = Rect::new(x, y, w, h).intersection(map);
    if area.is_empty() {
        return context
            .fail_attempt(format!("the area at x={x} y={y} is off the {}x{} map; lower `x` or `y`", map.w, map.h));
    }
    let window = level.floor().compute_window(area);
    let mut free = Mask::new(window.w, window.h);
    level.budget.charge_mask_passes(&free, 2)?;
    free.fill_rect(area.intersection(level.interior()).translate(Cell::default() - window.top_left()));
    free.difference_with(&level.reserved().crop(window));
    free.difference_with(&level.corridors().crop(window));
    Ok(Area { bounds: area, window, free })
}
