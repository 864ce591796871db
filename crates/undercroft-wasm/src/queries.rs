//! Queries on a dungeon. `js/api.d.ts` documents these for the npm package.

use undercroft::{Cell, Metric, Tile};
use wasm_bindgen::prelude::*;

use crate::{
    argument::{Argument, MAX_MAGNITUDE},
    convert::{Result, to_js},
    dungeon::Dungeon,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Cell")]
    pub type JsCell;

    #[wasm_bindgen(method, getter, catch)]
    fn x(this: &JsCell) -> Result<JsValue>;

    #[wasm_bindgen(method, getter, catch)]
    fn y(this: &JsCell) -> Result<JsValue>;
}

/// Reads the argument `name`. Games call this per cell, so a valid one is read by getters, which need no
/// conversion of key strings.
fn read_cell(name: &'static str, cell: &JsCell) -> Result<Cell> {
    let read_coordinate = |value: Result<JsValue>| {
        value.ok()?.as_f64().filter(|&number| number.fract() == 0.0 && number.abs() <= MAX_MAGNITUDE.into())
    };
    if let (Some(x), Some(y)) = (read_coordinate(cell.x()), read_coordinate(cell.y())) {
        return Ok(Cell::new(x as i32, y as i32));
    }
    let cell = Argument::new(name, cell);
    Ok(Cell::new(cell.get_field("x")?.read_i32()?, cell.get_field("y")?.read_i32()?))
}

/// Throws the `TypeError` for an invalid `cell`, on behalf of the calls that are answered in JavaScript.
#[wasm_bindgen(js_name = checkCell)]
pub fn check_cell(cell: &JsCell) -> Result<()> {
    read_cell("cell", cell).map(drop)
}

/// For each tile number, 1 if it is walkable and 0 if not.
#[wasm_bindgen(js_name = getWalkableTable)]
pub fn get_walkable_table() -> Vec<u8> {
    Tile::ALL.map(|tile| u8::from(tile.is_walkable())).to_vec()
}

#[wasm_bindgen]
impl Dungeon {
    /// The recipe's text.
    #[wasm_bindgen(getter)]
    pub fn recipe(&self) -> String {
        self.0.recipe().to_owned()
    }

    /// The floor, from 1.
    #[wasm_bindgen(getter)]
    pub fn level(&self) -> u32 {
        self.0.level()
    }

    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> String {
        self.0.seed().into()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Grid")]
    pub fn grid(&self) -> String {
        self.0.grid().name().into()
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> i32 {
        self.0.width()
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> i32 {
        self.0.height()
    }

    pub fn tiles(&self) -> Vec<u8> {
        self.0.tiles().iter().map(|&tile| tile as u8).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Room[]")]
    pub fn rooms(&self) -> Result<JsValue> {
        to_js(&self.0.serialize_rooms())
    }

    #[wasm_bindgen(unchecked_return_type = "Door[]")]
    pub fn doors(&self) -> Result<JsValue> {
        to_js(&self.0.serialize_doors())
    }

    #[wasm_bindgen(unchecked_return_type = "Cell[]")]
    pub fn windows(&self) -> Result<JsValue> {
        to_js(self.0.windows())
    }

    #[wasm_bindgen(unchecked_return_type = "Thing[]")]
    pub fn things(&self) -> Result<JsValue> {
        to_js(self.0.things())
    }

    #[wasm_bindgen(unchecked_return_type = "Cell | null")]
    pub fn start(&self) -> Result<JsValue> {
        to_js(&self.0.start())
    }

    #[wasm_bindgen(unchecked_return_type = "Cell | null")]
    pub fn exit(&self) -> Result<JsValue> {
        to_js(&self.0.exit())
    }

    #[wasm_bindgen(unchecked_return_type = "Note[]")]
    pub fn notes(&self) -> Result<JsValue> {
        to_js(self.0.notes())
    }

    #[wasm_bindgen(unchecked_return_type = "Metrics")]
    pub fn metrics(&self) -> Result<JsValue> {
        to_js(&self.0.metrics())
    }

    pub fn metric(&self, #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue) -> Result<Option<u32>> {
        // As in a recipe, the letter case does not matter.
        let metric = name.as_string().and_then(|name| Metric::from_name(&name));
        let metric = metric.map_or_else(|| Argument::new("name", &name).read_choice(&Metric::ALL, Metric::name), Ok)?;
        Ok(self.0.metric(metric))
    }

    #[wasm_bindgen(js_name = roomAt)]
    pub fn room_at(&self, cell: JsCell) -> Result<Option<u32>> {
        Ok(self.0.room_at(read_cell("cell", &cell)?).map(|room| room.id))
    }

    #[wasm_bindgen(unchecked_return_type = "Cell[]")]
    pub fn neighbours(&self, cell: JsCell) -> Result<JsValue> {
        to_js(&self.0.grid().neighbours(read_cell("cell", &cell)?).collect::<Vec<_>>())
    }

    #[wasm_bindgen(unchecked_return_type = "Cell[] | null")]
    pub fn path(&self, from: JsCell, to: JsCell) -> Result<JsValue> {
        to_js(&self.0.path(read_cell("from", &from)?, read_cell("to", &to)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Cell[] | null")]
    pub fn solution(&self) -> Result<JsValue> {
        to_js(&self.0.solution())
    }

    /// In row-major order, with -1 for unreachable cells.
    pub fn distances(&self, from: JsCell) -> Result<Vec<i32>> {
        let distances = self.0.distances(read_cell("from", &from)?);
        Ok(distances.iter().map(|steps| steps.map_or(-1, u32::cast_signed)).collect())
    }

    #[wasm_bindgen(js_name = fieldOfView, unchecked_return_type = "Cell[]")]
    pub fn field_of_view(
        &self,
        from: JsCell,
        #[wasm_bindgen(unchecked_param_type = "number")] radius: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.field_of_view(read_cell("from", &from)?, Argument::new("radius", &radius).read_u32(0)?))
    }

    #[wasm_bindgen(js_name = toAscii)]
    pub fn to_ascii(&self) -> String {
        self.0.to_ascii()
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}
