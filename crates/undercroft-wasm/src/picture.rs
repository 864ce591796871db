//! Pictures, their style options, and conversions between cells and plane coordinates.

use js_sys::Reflect;
use serde::Serialize;
use undercroft::Cell;
use undercroft::draw::{self, Bitmap, Overlay, Picture, Theme};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::convert::{Result, to_js};
use crate::draw_arguments::{read_grid, read_point, read_viewport};

pub(crate) fn to_image_data(bitmap: &Bitmap) -> Result<ImageData> {
    // `ImageData` would otherwise be a view of memory that is about to be freed.
    let pixels = js_sys::Uint8ClampedArray::from(&bitmap.rgba[..]);
    ImageData::new_with_js_u8_clamped_array(&pixels, bitmap.width)
}

pub(crate) fn picture_to_js(picture: &Picture) -> Result<JsValue> {
    let value = to_js(picture)?;
    if let Some(backdrop) = &picture.bitmap {
        Reflect::set(&value, &"image".into(), &to_image_data(&backdrop.image)?.into())?;
    }
    Ok(value)
}

#[derive(Serialize)]
struct Choice {
    name: &'static str,
    label: &'static str,
}

/// Lists the themes. The first is the default.
#[wasm_bindgen(js_name = listThemes, unchecked_return_type = "{ name: Theme, label: string }[]")]
pub fn list_themes() -> Result<JsValue> {
    to_js(&Theme::ALL.map(|theme| Choice { name: theme.name(), label: theme.label() })[..])
}

/// Lists the analysis overlays.
#[wasm_bindgen(js_name = listOverlays, unchecked_return_type = "{ name: Overlay, label: string }[]")]
pub fn list_overlays() -> Result<JsValue> {
    to_js(&Overlay::ALL.map(|overlay| Choice { name: overlay.name(), label: overlay.label() })[..])
}

/// Returns the cell that contains `point`.
#[wasm_bindgen(js_name = getCellAt, unchecked_return_type = "Cell")]
pub fn get_cell_at(
    #[wasm_bindgen(unchecked_param_type = "Grid")] grid: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Point")] point: JsValue,
) -> Result<JsValue> {
    to_js(&draw::get_cell_at(read_grid(&grid)?, read_point(&point)?))
}

/// Returns the centre of a cell in plane coordinates.
#[wasm_bindgen(js_name = getCellCenter, unchecked_return_type = "Point")]
pub fn get_cell_center(
    #[wasm_bindgen(unchecked_param_type = "Grid")] grid: JsValue,
    x: i32,
    y: i32,
) -> Result<JsValue> {
    to_js(&draw::get_cell_center(read_grid(&grid)?, Cell::new(x, y)))
}

/// Renders a highlight to paint over a map. `cells` holds interleaved x and y coordinates.
#[wasm_bindgen(js_name = renderHighlight, unchecked_return_type = "Picture")]
pub fn render_highlight(
    #[wasm_bindgen(unchecked_param_type = "Grid")] grid: JsValue,
    cells: &[i32],
    #[wasm_bindgen(unchecked_param_type = "Viewport")] viewport: JsValue,
) -> Result<JsValue> {
    let cells: Vec<_> = cells.as_chunks().0.iter().map(|&[x, y]| Cell::new(x, y)).collect();
    picture_to_js(&draw::render_highlight(read_grid(&grid)?, &cells, read_viewport(&viewport)?))
}
