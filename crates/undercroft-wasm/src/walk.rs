//! Walk mode: one playable level.

use std::sync::Arc;

use serde::Serialize;
use undercroft::draw::{self, Drawing, Point, Viewport};
use undercroft::play::Game;
use undercroft::{Dungeon, Grid, Metric};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js};
use crate::draw_arguments::read_style;
use crate::picture;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LevelInfo {
    grid: Grid,
    level: u32,
    keys: u32,
    small_keys: u32,
    shortest: Option<u32>,
}

/// A level, and the current attempt at it.
#[wasm_bindgen]
pub struct Walk {
    game: Game,
    drawing: Drawing<Arc<Dungeon>>,
}

#[wasm_bindgen]
impl Walk {
    #[wasm_bindgen(constructor)]
    pub fn new(dungeon: crate::dungeon::Dungeon) -> Result<Self> {
        let dungeon = Arc::new(dungeon.0);
        Ok(Self { game: Game::new(dungeon.clone()).map_err(JsError::from)?, drawing: Drawing::new(dungeon) })
    }

    #[wasm_bindgen(js_name = getLevelInfo, unchecked_return_type = "LevelInfo")]
    pub fn get_level_info(&self) -> Result<JsValue> {
        let dungeon = self.game.dungeon();
        to_js(&LevelInfo {
            grid: dungeon.grid(),
            level: dungeon.level(),
            keys: self.game.count_keys(),
            small_keys: self.game.count_small_keys(),
            shortest: dungeon.metric(Metric::Path),
        })
    }

    #[wasm_bindgen(js_name = restartLevel)]
    pub fn restart_level(&mut self) {
        self.game.restart_level();
    }

    #[wasm_bindgen(js_name = movePlayer)]
    pub fn move_player(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: JsValue,
    ) -> Result<()> {
        self.game.move_player(
            Argument::new("direction", &direction).deserialize("a compass direction, such as `north_east`")?,
        );
        Ok(())
    }

    #[wasm_bindgen(js_name = searchNearby)]
    pub fn search_nearby(&mut self) {
        self.game.search_nearby();
    }

    /// Starts travel to the cell under the pixel at `x`, `y`.
    #[wasm_bindgen(js_name = startTravel)]
    pub fn start_travel(
        &mut self,
        x: f64,
        y: f64,
        #[wasm_bindgen(unchecked_param_type = "WalkScreen")] screen: JsValue,
    ) -> Result<()> {
        let point = self.compute_viewport(screen)?.to_plane(Point { x, y });
        self.game.start_travel(draw::get_cell_at(self.game.dungeon().grid(), point));
        Ok(())
    }

    #[wasm_bindgen(js_name = continueTravel)]
    pub fn continue_travel(&mut self) {
        self.game.continue_travel();
    }

    #[wasm_bindgen(js_name = isTravelling)]
    pub fn is_travelling(&self) -> bool {
        self.game.is_travelling()
    }

    #[wasm_bindgen(js_name = getStatus, unchecked_return_type = "WalkStatus")]
    pub fn get_status(&self) -> Result<JsValue> {
        to_js(self.game.status())
    }

    /// Describes the events of the last move.
    #[wasm_bindgen(js_name = getMessage)]
    pub fn get_message(&self) -> String {
        self.game.describe_events()
    }

    #[wasm_bindgen(js_name = renderPicture, unchecked_return_type = "Picture")]
    pub fn render_picture(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue,
        #[wasm_bindgen(unchecked_param_type = "WalkScreen")] screen: JsValue,
    ) -> Result<JsValue> {
        picture::picture_to_js(&self.drawing.render_walk_frame(
            read_style(&style)?,
            self.compute_viewport(screen)?,
            &self.game,
        ))
    }

    fn compute_viewport(&self, screen: JsValue) -> Result<Viewport> {
        let screen = Argument::new("screen", &screen);
        let (width, height) = (screen.get_field("width")?.read_u32(0)?, screen.get_field("height")?.read_u32(0)?);
        let scale = screen.get_field("scale")?.read_f64()?;
        Ok(self.game.compute_viewport(width, height, scale))
    }
}
