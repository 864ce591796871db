//! Rendering guarantees: a picture matches the map, leaks no secret, and its cost depends only on the viewport.

mod outlines;
mod redaction;
mod viewports;

use undercroft::draw::{Drawing, Picture, Style, Viewport};
use undercroft::{Dungeon, Recipe};

fn generate_dungeon(recipe: &str, seed: u32) -> Dungeon {
    let recipe = Recipe::parse(recipe).unwrap_or_else(|error| panic!("{error}"));
    recipe.generate(&seed.to_string()).unwrap_or_else(|error| panic!("{error}"))
}

fn render_whole_map(dungeon: &Dungeon, style: Style, pixels_per_cell: u32) -> Picture {
    Drawing::new(dungeon).render_frame(style, Viewport::for_whole_map(dungeon, pixels_per_cell, 0))
}
