//! Generation, and the handle of a generated dungeon.

use std::cell::Cell;

use undercroft::Recipe;
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js_error};

thread_local! {
    /// Callers pass text, mostly the same for many seeds, and parsing it can cost more than generating a small map.
    static LAST_RECIPE: Cell<Option<Recipe>> = const { Cell::new(None) };
}

/// A dungeon in WebAssembly's memory, until `free` is called.
#[wasm_bindgen]
pub struct Dungeon(pub(crate) undercroft::Dungeon);

/// Generates the dungeon of `recipe` and `seed`. `level` counts from 1, the default.
#[wasm_bindgen]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "string")] recipe: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string | number | bigint")] seed: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] level: JsValue,
) -> Result<Dungeon> {
    let recipe = Argument::new("recipe", &recipe).read_string()?;
    let seed = Argument::new("seed", &seed).read_seed()?;
    let level = Argument::new("level", &level).read_optional(|level| level.read_u32(1))?.unwrap_or(1);
    let recipe = LAST_RECIPE.take().filter(|last| last.text() == recipe).map_or_else(|| Recipe::parse(&recipe), Ok);
    let recipe = recipe.map_err(to_js_error)?;
    let dungeon = recipe.generate_level(&seed, level);
    LAST_RECIPE.set(Some(recipe));
    dungeon.map(Dungeon).map_err(to_js_error)
}
