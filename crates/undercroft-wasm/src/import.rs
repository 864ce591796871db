//! Parses opened files, and writes recipe files.

use undercroft::import;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};

/// The number of bytes from the start of a file that `checkFileSize` needs.
#[wasm_bindgen(js_name = getHeaderByteCount)]
pub fn get_header_byte_count() -> usize {
    import::HEADER_BYTES
}

/// Throws if a file that starts with `header` and has `byte_count` bytes cannot be opened.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(header: &str, byte_count: f64) -> Result<()> {
    // The cast saturates, whereas a `usize` parameter would wrap at 4 GiB.
    Ok(import::check_file_size(header, byte_count as usize).map_err(JsError::from)?)
}

/// Parses a recipe file or a map's JSON. Throws if `text` is neither.
#[wasm_bindgen(js_name = parseFile, unchecked_return_type = "FileContents")]
pub fn parse_file(text: &str) -> Result<JsValue> {
    to_js(&import::parse_file(text).map_err(JsError::from)?)
}

/// The text of a recipe file that reopens as the same map.
#[wasm_bindgen(js_name = writeRecipeFile)]
pub fn write_recipe_file(recipe: &str, seed: &str, level: u32) -> String {
    import::write_recipe_file(recipe, seed, level)
}
