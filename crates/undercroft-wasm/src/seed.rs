//! Random seeds: the only use of system entropy.

use wasm_bindgen::prelude::*;

/// Creates a random seed of up to nine digits, short enough to read out.
#[wasm_bindgen(js_name = freshSeed)]
pub fn create_random_seed() -> Result<String, JsError> {
    Ok((getrandom::u64()? % 1_000_000_000).to_string())
}
