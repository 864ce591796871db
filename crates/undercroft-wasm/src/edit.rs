//! Recipe edits, step controls and the text editor's language services.

use undercroft::editor::{self, MoveDirection};
use undercroft::{Cell, Rect};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js, to_js_error};

/// Builds the controls of the first `max_step_count` steps. Throws if the recipe does not parse.
#[wasm_bindgen(js_name = buildControls, unchecked_return_type = "StepControls[]")]
pub fn build_controls(text: &str, max_step_count: usize) -> Result<JsValue> {
    to_js(&editor::build_controls(text, max_step_count).map_err(to_js_error)?)
}

/// Lists the steps that can be added to `text`.
#[wasm_bindgen(js_name = listAddableSteps, unchecked_return_type = "MenuEntry[]")]
pub fn list_addable_steps(text: &str) -> Result<JsValue> {
    to_js(&editor::list_addable_steps(text))
}

/// Applies `change` to `text`. The result parses; otherwise this throws, with a message for the user.
#[wasm_bindgen(js_name = applyChange, unchecked_return_type = "Edited")]
pub fn apply_change(text: &str, #[wasm_bindgen(unchecked_param_type = "Change")] change: JsValue) -> Result<JsValue> {
    // Field by field, so that an error names the invalid field.
    let change = Argument::new("change", &change);
    let read_string = |name| change.get_field(name)?.read_string();
    let read_integer = |name| change.get_field(name)?.read_i32();
    let read_line = || change.get_field("line")?.read_u32(1);
    let edited = match read_string("op")?.as_str() {
        "set" => editor::set_field(text, read_line()?, &read_string("name")?, &read_string("value")?),
        "setRange" => {
            editor::set_range(text, read_line()?, &read_string("name")?, read_integer("low")?, read_integer("high")?)
        }
        "add" => editor::add_step(text, &read_string("verb")?),
        "remove" => editor::remove_step(text, read_line()?),
        "move" => editor::move_step(
            text,
            read_line()?,
            if read_integer("by")? < 0 { MoveDirection::Up } else { MoveDirection::Down },
        ),
        "drawRoom" => editor::draw_room(
            text,
            Rect::new(read_integer("x")?, read_integer("y")?, read_integer("w")?, read_integer("h")?),
        ),
        "moveRoom" => editor::move_room(text, read_line()?, Cell::new(read_integer("dx")?, read_integer("dy")?)),
        "unpinRoom" => editor::unpin_room(text, read_line()?),
        "addFlowLine" => editor::add_flow_line(text, &read_string("verb")?),
        "addFlowRoom" => {
            editor::add_flow_room(text, &read_string("name")?, &read_string("neighbor")?, &read_string("door")?)
        }
        "joinRooms" => editor::join_rooms(text, &read_string("from")?, &read_string("to")?, &read_string("door")?),
        "renameRoom" => editor::rename_room(text, &read_string("name")?, &read_string("newName")?),
        _ => {
            let expected = "one of `set`, `setRange`, `add`, `remove`, `move`, `drawRoom`, `moveRoom`, `unpinRoom`, \
                `addFlowLine`, `addFlowRoom`, `joinRooms`, `renameRoom`";
            return Err(change.get_field("op")?.create_error(expected));
        }
    };
    to_js(&edited.map_err(JsError::from)?)
}

/// Lists the spans of `text` to colour, in order.
#[wasm_bindgen(js_name = highlightSyntax, unchecked_return_type = "Highlight[]")]
pub fn highlight_syntax(text: &str) -> Result<JsValue> {
    to_js(&editor::highlight_syntax(text))
}

/// Lists the completions of the word at `offset`.
#[wasm_bindgen(js_name = getCompletions, unchecked_return_type = "Completion")]
pub fn get_completions(text: &str, offset: usize) -> Result<JsValue> {
    to_js(&editor::get_completions(text, offset))
}

/// Returns help for the word at `offset`.
#[wasm_bindgen(js_name = getHoverInfo, unchecked_return_type = "HoverInfo | null")]
pub fn get_hover_info(text: &str, offset: usize) -> Result<JsValue> {
    to_js(&editor::get_hover_info(text, offset))
}
