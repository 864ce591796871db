//! The full build's versions of the calls in `lean.rs`.

use undercroft::draw::{Drawing, Picture, Style, Viewport};
use undercroft::{Dungeon, Frame, Recipe};

use crate::convert::{Result, to_js_error};

pub(super) fn parse_recipe(text: &str) -> Result<Recipe> {
    Recipe::parse(text).map_err(to_js_error)
}

pub(super) fn render_frame(drawing: &Drawing<Dungeon>, style: Style, viewport: Viewport) -> Result<Picture> {
    Ok(drawing.render_frame(style, viewport))
}

pub(super) fn replay_event(recipe: &Recipe, dungeon: &Dungeon, event: u32) -> Result<Frame> {
    Ok(recipe.replay(dungeon, event))
}
