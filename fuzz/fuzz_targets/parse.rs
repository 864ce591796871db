//! Any text is a recipe or an error that points into it, and the editor's helpers take it too.

#![no_main]

use undercroft::editor::{self, MoveDirection};
use undercroft::{Cell, Recipe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    editor::highlight_syntax(text);
    for offset in [text.len() / 2, text.len()] {
        editor::get_completions(text, offset);
        editor::get_hover_info(text, offset);
    }
    match editor::build_controls(text, 3) {
        Ok(steps) => steps.iter().for_each(|step| try_edits(text, step)),
        Err(error) => {
            let text = text.replace("\r\n", "\n");
            let line = text.split(['\r', '\n']).nth(error.line as usize - 1).expect("a line of the text");
            let rest: String = line.chars().skip(error.column as usize - 1).collect();
            assert!(rest.starts_with(&error.text), "misplaced: {error:?}");
        }
    }
});

fn try_edits(text: &str, step: &editor::StepControls) {
    let line = step.line;
    let cleared =
        step.fields.iter().filter(|field| field.written).map(|field| editor::set_field(text, line, field.name, ""));
    let others = [
        editor::add_step(text, step.verb),
        editor::remove_step(text, line),
        editor::move_step(text, line, MoveDirection::Up),
        editor::move_step(text, line, MoveDirection::Down),
        editor::move_room(text, line, Cell::new(1, 1)),
    ];
    for edited in cleared.chain(others).flatten() {
        Recipe::parse(&edited.text).expect("an edit gives a recipe");
    }
}
