//! The presets.

use serde::Serialize;
use undercroft::PRESETS;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Preset {
    name: &'static str,
    summary: &'static str,
    /// Its recipe.
    text: &'static str,
}

/// Lists the built-in recipes. The first is the default.
#[wasm_bindgen(js_name = presets, unchecked_return_type = "Preset[]")]
pub fn list_presets() -> Result<JsValue> {
    let presets =
        PRESETS.iter().map(|preset| Preset { name: preset.name, summary: preset.summary(), text: preset.text });
    to_js(&presets.collect::<Vec<_>>())
}
