//! Type checks for values from JavaScript. Each failure is a `TypeError` that names the argument, what it
//! must be and what it was, such as "`from.x` must be an integer from 0 to 9; got 1.5".
//!
//! A binding that users call takes `JsValue`s and reads them here: wasm-bindgen's `&str` traps on a number,
//! its `u32` truncates `1.5`, and serde's errors name Rust types.

use js_sys::{Array, Number, Object, Reflect, TypeError};
#[cfg(feature = "full")]
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::convert::Result;

/// The limit of a signed integer, such that a cell's neighbours do not overflow.
#[cfg(feature = "full")]
pub(crate) const MAX_MAGNITUDE: i32 = i32::MAX - 1;

/// A longer string is truncated in an error message.
const MAX_QUOTED_CHARS: usize = 40;

#[wasm_bindgen]
extern "C" {
    /// JavaScript formats numbers, which keeps Rust's float formatting out of the lean build.
    #[wasm_bindgen(js_name = String)]
    fn format_primitive(value: &JsValue) -> String;

    #[wasm_bindgen(js_namespace = ["Object", "prototype", "toString"], js_name = call)]
    fn get_type_tag(value: &JsValue) -> String;
}

/// An argument, or a field of one, with its name for error messages.
pub(crate) struct Argument {
    value: JsValue,
    parent_name: Option<&'static str>,
    name: &'static str,
}

impl Argument {
    pub(crate) fn new(name: &'static str, value: &JsValue) -> Self {
        Self { value: value.clone(), parent_name: None, name }
    }

    /// Reads the value with `read`, unless it is `undefined` or `null`.
    pub(crate) fn read_optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        (!self.value.is_null_or_undefined()).then(|| read(self)).transpose()
    }

    /// Returns a field of an object.
    pub(crate) fn get_field(&self, name: &'static str) -> Result<Self> {
        if !self.value.is_object() {
            return Err(self.create_error("an object"));
        }
        Ok(Self { value: Reflect::get(&self.value, &name.into())?, parent_name: Some(self.name), name })
    }

    /// Checks that the value is a plain object with no keys but `known_keys`. The entries of a `Map` or an
    /// array would be ignored silently, so those are rejected.
    pub(crate) fn check_keys(&self, known_keys: &[&str]) -> Result<()> {
        if get_type_tag(&self.value) != "[object Object]" {
            return Err(self.create_error("a plain object"));
        }
        let mut keys = Object::keys(self.value.unchecked_ref::<Object>()).into_iter().filter_map(|key| key.as_string());
        let Some(unknown_key) = keys.find(|key| !known_keys.contains(&key.as_str())) else { return Ok(()) };
        let (name, known_keys) = (self.name, known_keys.join("`, `"));
        Err(TypeError::new(&format!("`{name}` has the unknown key `{unknown_key}`; its keys are `{known_keys}`"))
            .into())
    }

    pub(crate) fn read_string(&self) -> Result<String> {
        self.value.as_string().ok_or_else(|| self.create_error("a string"))
    }

    /// Reads an integer as its digits. Beyond 2^53 a number is already rounded, and would be another seed.
    pub(crate) fn read_seed(&self) -> Result<String> {
        if self.value.is_string() || self.value.is_bigint() || Number::is_safe_integer(&self.value) {
            Ok(format_primitive(&self.value))
        } else {
            Err(self.create_error("a string, a bigint or an integer below 2^53"))
        }
    }

    pub(crate) fn read_bool(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.create_error("true or false"))
    }

    pub(crate) fn read_f64(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.create_error("a number"))
    }

    pub(crate) fn read_u32(&self, min: u32) -> Result<u32> {
        self.read_integer(min.into(), u32::MAX.into()).map(|integer| integer as u32)
    }

    #[cfg(feature = "full")]
    pub(crate) fn read_i32(&self) -> Result<i32> {
        self.read_integer((-MAX_MAGNITUDE).into(), MAX_MAGNITUDE.into()).map(|integer| integer as i32)
    }

    fn read_integer(&self, min: i64, max: i64) -> Result<i64> {
        let integer = self.value.as_f64().filter(|&number| number as i64 as f64 == number).map(|number| number as i64);
        let in_range = integer.filter(|integer| (min..=max).contains(integer));
        in_range.ok_or_else(|| self.create_error(&format!("an integer from {min} to {max}")))
    }

    /// Reads the one of `choices` whose name is the value.
    pub(crate) fn read_choice<T: Copy>(&self, choices: &[T], get_name: fn(T) -> &'static str) -> Result<T> {
        let given_name = self.value.as_string();
        choices.iter().copied().find(|&choice| given_name.as_deref() == Some(get_name(choice))).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&choice| get_name(choice)).collect();
            self.create_error(&format!("one of `{}`", names.join("`, `")))
        })
    }

    /// Deserialises the value. On failure, `expected` replaces serde's message, which names Rust types.
    #[cfg(feature = "full")]
    pub(crate) fn deserialize<T: DeserializeOwned>(&self, expected: &str) -> Result<T> {
        serde_wasm_bindgen::from_value(self.value.clone()).map_err(|_| self.create_error(expected))
    }

    /// `expected` completes "`name` must be ...".
    pub(crate) fn create_error(&self, expected: &str) -> JsValue {
        let (parent_name, dot) = self.parent_name.map_or(("", ""), |parent_name| (parent_name, "."));
        let (name, actual) = (self.name, describe_value(&self.value));
        TypeError::new(&format!("`{parent_name}{dot}{name}` must be {expected}; got {actual}")).into()
    }
}

fn describe_value(value: &JsValue) -> String {
    match value.as_string() {
        Some(text) if text.chars().nth(MAX_QUOTED_CHARS).is_some() => {
            format!("\"{}...\"", text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
        }
        Some(text) => format!("\"{text}\""),
        None if Array::is_array(value) => "an array".to_owned(),
        None if value.is_function() => "a function".to_owned(),
        None if value.is_object() => get_type_tag(value),
        None if value.is_bigint() => format_primitive(value) + "n",
        None => format_primitive(value),
    }
}
