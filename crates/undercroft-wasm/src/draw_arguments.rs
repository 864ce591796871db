//! Reads the arguments of drawing functions, field by field.
//!
//! Serde's errors print floating-point numbers, and the code for that is 5% of the download budget.

use undercroft::Grid;
use undercroft::draw::{Audience, Overlay, Point, Style, Theme, Viewport};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::Result;

pub(crate) fn read_grid(name: &JsValue) -> Result<Grid> {
    Argument::new("grid", name).read_choice(&[Grid::Square, Grid::Hex], Grid::name)
}

pub(crate) fn read_point(value: &JsValue) -> Result<Point> {
    let point = Argument::new("point", value);
    Ok(Point { x: point.get_field("x")?.read_f64()?, y: point.get_field("y")?.read_f64()? })
}

pub(crate) fn read_viewport(value: &JsValue) -> Result<Viewport> {
    let (Point { x, y }, viewport) = (read_point(value)?, Argument::new("viewport", value));
    let read_size = |name| viewport.get_field(name)?.read_u32(0);
    let scale = viewport.get_field("scale")?.read_f64()?;
    Ok(Viewport { x, y, scale, width: read_size("width")?, height: read_size("height")? })
}

pub(crate) fn read_style(value: &JsValue) -> Result<Style> {
    let style = Argument::new("style", value);
    style.check_keys(&["theme", "audience", "overlay", "dark"])?;
    Ok(Style {
        theme: read_choice_field(&style, "theme", &Theme::ALL, Theme::name)?.unwrap_or_default(),
        audience: read_choice_field(&style, "audience", &Audience::ALL, Audience::name)?.unwrap_or_default(),
        overlay: read_choice_field(&style, "overlay", &Overlay::ALL, Overlay::name)?,
        dark: style.get_field("dark")?.read_optional(Argument::read_bool)?.unwrap_or_default(),
    })
}

/// Reads the optional field `name` of `object` as one of `choices`.
pub(crate) fn read_choice_field<T: Copy>(
    object: &Argument,
    name: &'static str,
    choices: &[T],
    get_name: fn(T) -> &'static str,
) -> Result<Option<T>> {
    object.get_field(name)?.read_optional(|field| field.read_choice(choices, get_name))
}
