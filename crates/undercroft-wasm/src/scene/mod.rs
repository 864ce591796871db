//! The map on the playground's canvas: its pictures and its replay.

#[cfg_attr(feature = "full", path = "full.rs")]
#[cfg_attr(not(feature = "full"), path = "lean.rs")]
mod build;
#[cfg(feature = "full")]
pub(crate) mod queries;

use js_sys::Function;
use serde::Serialize;
use undercroft::draw::{self, Drawing, Point, Viewport};
use undercroft::{Dungeon, Grid, Note, Recipe};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js, to_js_error};
use crate::draw_arguments::{read_style, read_viewport};
use crate::picture;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MapSummary<'a> {
    recipe: &'a str,
    seed: &'a str,
    level: u32,
    grid: Grid,
    width: i32,
    height: i32,
    /// The map's size in plane coordinates.
    extent: Point,
    /// The number of events in its replay.
    events: u32,
    notes: &'a [Note],
}

/// The state of the map after one generation event.
struct ReplayFrame {
    event: u32,
    line: u32,
    drawing: Drawing<Dungeon>,
}

/// A generated map, with its replay position and cached query results.
#[wasm_bindgen]
pub struct Scene {
    recipe: Recipe,
    finished: Drawing<Dungeon>,
    replay_frame: Option<ReplayFrame>,
    #[cfg(feature = "full")]
    query_cache: queries::QueryCache,
}

#[wasm_bindgen]
impl Scene {
    /// Generates the map, calling `on_progress` before each step.
    #[wasm_bindgen(constructor)]
    pub fn new(
        recipe: &str,
        seed: &str,
        level: u32,
        #[wasm_bindgen(unchecked_param_type = "(line: number, roll: number) => void")] on_progress: &Function,
    ) -> Result<Scene> {
        let recipe = build::parse_recipe(recipe)?;
        let dungeon = recipe.generate_with_progress(seed, level, &mut |progress| {
            // Progress is informational, so an exception in `on_progress` does not abort generation.
            let _ = on_progress.call2(&JsValue::NULL, &progress.line.into(), &progress.roll.into());
        });
        Ok(Scene {
            recipe,
            finished: Drawing::new(dungeon.map_err(to_js_error)?),
            replay_frame: None,
            #[cfg(feature = "full")]
            query_cache: Default::default(),
        })
    }

    /// Returns the properties that the page needs for every map.
    #[wasm_bindgen(js_name = getSummary, unchecked_return_type = "MapSummary")]
    pub fn get_summary(&self) -> Result<JsValue> {
        let dungeon = self.finished.dungeon();
        to_js(&MapSummary {
            recipe: dungeon.recipe(),
            seed: dungeon.seed(),
            level: dungeon.level(),
            grid: dungeon.grid(),
            width: dungeon.width(),
            height: dungeon.height(),
            extent: draw::get_map_extent(dungeon),
            events: dungeon.events(),
            notes: dungeon.notes(),
        })
    }

    /// Selects the state after `event`, or without one the finished map. Returns the event's recipe line.
    #[wasm_bindgen(js_name = seekEvent)]
    pub fn seek_event(&mut self, event: Option<u32>) -> Result<Option<u32>> {
        if event != self.replay_frame.as_ref().map(|frame| frame.event) {
            self.replay_frame = event.map(|event| self.build_replay_frame(event)).transpose()?;
        }
        Ok(self.replay_frame.as_ref().map(|frame| frame.line))
    }

    /// Returns the viewport that shows the whole map in `width` by `height` pixels.
    #[wasm_bindgen(js_name = fitViewport, unchecked_return_type = "Viewport")]
    pub fn fit_viewport(&self, width: u32, height: u32) -> Result<JsValue> {
        to_js(&Viewport::fit(self.finished.dungeon(), width, height))
    }

    /// Renders the selected state.
    #[wasm_bindgen(js_name = renderPicture, unchecked_return_type = "Picture")]
    pub fn render_picture(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Viewport")] viewport: JsValue,
    ) -> Result<JsValue> {
        let (style, viewport) = (read_style(&style)?, read_viewport(&viewport)?);
        picture::picture_to_js(&build::render_frame(self.get_current_drawing(), style, viewport)?)
    }
}

impl Scene {
    fn build_replay_frame(&self, event: u32) -> Result<ReplayFrame> {
        let frame = build::replay_event(&self.recipe, self.finished.dungeon(), event)?;
        Ok(ReplayFrame { event, line: frame.line, drawing: Drawing::new(frame.dungeon) })
    }

    fn get_current_drawing(&self) -> &Drawing<Dungeon> {
        self.replay_frame.as_ref().map_or(&self.finished, |frame| &frame.drawing)
    }
}
