//! Edits of recipe text, and language services for an editor. Both are driven by the step declarations.
//!
//! The text is the only state: every slider, button and drag on the map is a text edit. An edit preserves comments and
//! layout, and returns either a recipe that parses or an [`EditError`].
//!
//! ```
//! let edited = undercroft::editor::set_field("room count=12 # cellars", 1, "w", "3..5")?;
//! assert_eq!(edited.text, "room count=12 w=3..5 # cellars");
//! # Ok::<(), undercroft::editor::EditError>(())
//! ```

mod anchor;
mod arrange;
mod builder;
mod complete;
mod controls;
mod describe;
mod design;
mod flow;
mod flow_rooms;
mod highlight;
mod names;
mod pin;
mod result;
mod script;
#[cfg(test)]
mod tests;
mod unused;
mod values;

pub use anchor::unpin_room;
pub use arrange::{MoveDirection, add_requirement, add_step, move_step, remove_step};
pub use complete::{Completion, CompletionItem, get_completions};
pub use controls::{Control, Field, FlowControls, MenuEntry, StepControls, build_controls, list_addable_steps};
pub use describe::{HoverInfo, format_reference, get_hover_info};
pub use design::{draw_room, list_pinned_lines, move_room};
pub use flow::{add_flow_line, add_flow_room, join_rooms};
pub use flow_rooms::{FlowRoom, RoomOrigin};
pub use highlight::{Highlight, TokenKind, highlight_syntax};
pub use names::rename_room;
pub use pin::pin_room;
pub use result::{EditError, Edited};
pub use values::{set_field, set_range};
