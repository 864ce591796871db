//! Edits of recipe text, and the help that an editor shows.

mod arrange;
mod assist;
mod design;
mod flow;
mod preservation;
mod values;

use undercroft::editor::{EditError, Edited};

#[track_caller]
fn assert_edit(edit: Result<Edited, EditError>, expected_text: &str, expected_line: u32) {
    assert_eq!(edit, Ok(Edited { text: expected_text.to_owned(), line: expected_line }));
}

#[track_caller]
fn assert_edit_error(edit: Result<Edited, EditError>, expected_substring: &str) {
    let message = edit.expect_err("the edit should fail").to_string();
    assert!(message.contains(expected_substring), "`{expected_substring}` is not in: {message}");
}
