//! The lean build's subset of a scene: basic recipes, the game master's picture without overlays, and no replay.
//!
//! Anything else throws an error named `FullBuildRequired`, and the page repeats the call in the full build.
//! That includes an invalid recipe, since the diagnostics are not linked.

use undercroft::draw::{Drawing, Picture, Style, Viewport};
use undercroft::{Dungeon, Frame, Recipe};
use wasm_bindgen::JsValue;

use crate::convert::Result;

pub(super) fn parse_recipe(text: &str) -> Result<Recipe> {
    Recipe::parse_basic(text).ok_or_else(create_unsupported_error)
}

pub(super) fn render_frame(drawing: &Drawing<Dungeon>, style: Style, viewport: Viewport) -> Result<Picture> {
    drawing.render_basic_frame(style, viewport).ok_or_else(create_unsupported_error)
}

pub(super) fn replay_event(_: &Recipe, _: &Dungeon, _: u32) -> Result<Frame> {
    Err(create_unsupported_error())
}

fn create_unsupported_error() -> JsValue {
    let error = js_sys::Error::new("this recipe, style or replay event needs the full build");
    error.set_name("FullBuildRequired");
    error.into()
}
