//! Queries on a scene, which only the full build has.

use std::cell::OnceCell;

use js_sys::Reflect;
use serde::Serialize;
use undercroft::draw::{LegendEntry, Printout};
use undercroft::{Cell, Origins, Rect, editor};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use super::Scene;
use crate::convert::{Result, to_js};
use crate::draw_arguments::read_style;
use crate::picture;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inspection<'a> {
    cell: Cell,
    /// The name of the thing on the cell, or else of its tile.
    what: String,
    room: Option<InspectedRoom<'a>>,
    /// The recipe line that created the cell.
    line: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InspectedRoom<'a> {
    id: u32,
    /// The number that the picture shows.
    number: u32,
    name: Option<&'a str>,
    shape: &'a str,
    line: u32,
    pinned: bool,
    bounds: Rect,
}

/// A `Printout` without its picture, whose bitmap serde skips.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PrintoutLabels {
    legend: Vec<LegendEntry>,
    caption: String,
}

/// Results that are computed on first use.
#[derive(Default)]
pub(super) struct QueryCache {
    origins: OnceCell<Origins>,
    pinned_lines: OnceCell<Vec<u32>>,
}

#[wasm_bindgen]
impl Scene {
    /// Returns the finished map's metrics.
    #[wasm_bindgen(js_name = getMetrics, unchecked_return_type = "Metrics")]
    pub fn get_metrics(&self) -> Result<JsValue> {
        to_js(&self.finished.dungeon().metrics())
    }

    /// Lists the symbols of the finished map and its overlay, `size` pixels each.
    #[wasm_bindgen(js_name = buildLegend, unchecked_return_type = "LegendEntry[]")]
    pub fn build_legend(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue,
        size: u32,
    ) -> Result<JsValue> {
        to_js(&self.finished.build_legend(read_style(&style)?, size))
    }

    /// Renders the finished map as one printed page.
    #[wasm_bindgen(js_name = renderPrintout, unchecked_return_type = "Printout")]
    pub fn render_printout(&self, #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue) -> Result<JsValue> {
        let Printout { picture, legend, caption } = self.finished.render_printout(read_style(&style)?);
        let printout = to_js(&PrintoutLabels { legend, caption })?;
        Reflect::set(&printout, &"picture".into(), &picture::picture_to_js(&picture)?)?;
        Ok(printout)
    }

    /// Renders the finished map in `width` by `height` pixels.
    #[wasm_bindgen(js_name = renderThumbnail)]
    pub fn render_thumbnail(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue,
        width: u32,
        height: u32,
    ) -> Result<ImageData> {
        picture::to_image_data(&self.finished.render_thumbnail(read_style(&style)?, width, height))
    }

    /// Describes a cell; `null` if it is out of bounds.
    #[wasm_bindgen(js_name = inspectCell, unchecked_return_type = "Inspection | null")]
    pub fn inspect_cell(&self, x: i32, y: i32) -> Result<JsValue> {
        let (dungeon, cell) = (self.get_current_drawing().dungeon(), Cell::new(x, y));
        to_js(&dungeon.describe(cell).map(|what| Inspection {
            cell,
            what,
            room: dungeon.room_at(cell).map(|room| InspectedRoom {
                id: room.id,
                number: dungeon.get_room_number(room),
                name: room.name.as_deref(),
                shape: room.shape.name(),
                line: room.line,
                pinned: self.get_pinned_lines().contains(&room.line),
                bounds: room.bounds(),
            }),
            line: self.find_source_line(cell),
        }))
    }

    /// Returns the centre of the first room that `line` created.
    #[wasm_bindgen(js_name = getRoomCenter, unchecked_return_type = "Cell | null")]
    pub fn get_room_center(&self, line: u32) -> Result<JsValue> {
        to_js(&self.finished.dungeon().rooms().iter().find(|room| room.line == line).map(|room| room.center))
    }

    /// Returns the cells of room `id` as interleaved x and y coordinates.
    #[wasm_bindgen(js_name = getRoomCells)]
    pub fn get_room_cells(&self, id: usize) -> Vec<i32> {
        let room = self.finished.dungeon().rooms().get(id);
        room.iter().flat_map(|room| room.cells()).flat_map(|cell| [cell.x, cell.y]).collect()
    }

    /// Returns the recipe, edited so that room `id` is the same for every seed.
    #[wasm_bindgen(js_name = pinRoom, unchecked_return_type = "Edited")]
    pub fn pin_room(&self, id: u32) -> Result<JsValue> {
        to_js(&editor::pin_room(self.finished.dungeon(), id).map_err(JsError::from)?)
    }
}

impl Scene {
    fn get_pinned_lines(&self) -> &[u32] {
        self.query_cache.pinned_lines.get_or_init(|| editor::list_pinned_lines(self.recipe.text()))
    }

    /// Origins are those of the finished map, so a replay has none.
    fn find_source_line(&self, cell: Cell) -> Option<u32> {
        if let Some(thing) = self.get_current_drawing().dungeon().thing_at(cell) {
            return Some(thing.line);
        }
        let origins = || self.query_cache.origins.get_or_init(|| self.recipe.origins(self.finished.dungeon()));
        self.replay_frame.is_none().then(origins)?.line(cell)
    }
}
