//! Converts Rust values and errors to JavaScript.

use std::fmt::Display;

use js_sys::{Object, Reflect};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// What a binding returns: its value, or the `Error` to throw.
pub type Result<T> = std::result::Result<T, JsValue>;

/// Converts `value` to what `JSON.parse` would return: maps become objects and `None` becomes `null`.
pub fn to_js(value: &(impl Serialize + ?Sized)) -> Result<JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

/// Creates an `Error` with the fields of `source`, such as `line`. Its `message` field becomes `reason`.
pub fn to_js_error(source: impl Display + Serialize) -> JsValue {
    let error = js_sys::Error::new("");
    if let Ok(fields) = to_js(&source).and_then(JsCast::dyn_into::<Object>) {
        Object::assign(&error, &fields);
        let _ = Reflect::set(&error, &"reason".into(), &error.message());
    }
    error.set_message(&source.to_string());
    error.into()
}
