//! Lists the rooms that the lines of a `flow` name.

use std::collections::BTreeSet;

use serde::Serialize;

use super::script::{Entry, Script};
use crate::schema::{Block, KindForm, ParamType};

/// A named room of a flow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FlowRoom {
    /// Its name, in lower case.
    pub name: String,
    /// The first line that names it.
    pub line: u32,
    /// How that line names it.
    pub origin: RoomOrigin,
}

/// How a room of a flow gets its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RoomOrigin {
    /// A `join` lists it, or it is the first room of a flow without joins.
    Listed,
    /// A `cycle` gives the name, which is fixed.
    Implied,
    /// It ends a `branch`. Branches are added last, so no `join` or `cycle` can refer to it.
    Branch,
    /// A `room` line describes it, but no line creates it.
    Undefined,
}

impl<'a> Script<'a> {
    pub(super) fn find_flow(&self) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| matches!(entry.spec.block, Block::Lines(_)))
    }

    pub(super) fn iter_flow_lines(&self) -> impl DoubleEndedIterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| entry.block_line.is_some())
    }

    /// Each name once, in the order of creation.
    pub(super) fn list_flow_rooms(&self) -> Vec<FlowRoom> {
        let (mut rooms, mut seen_names) = (Vec::new(), BTreeSet::new());
        let mut add_room = |name: String, entry: &Entry, origin| {
            if seen_names.insert(name.clone()) {
                rooms.push(FlowRoom { name, line: entry.line(), origin });
            }
        };
        let mut has_rooms = false;
        for entry in self.iter_flow_lines() {
            if entry.spec.kind_form == KindForm::NameList {
                entry.list_kinds().into_iter().for_each(|name| add_room(name, entry, RoomOrigin::Listed));
                has_rooms = true;
            } else if !entry.spec.implied_names.is_empty() {
                let names = entry.spec.implied_names.iter().filter(|name| is_implied(entry, name, has_rooms));
                names.for_each(|&name| add_room(name.to_owned(), entry, RoomOrigin::Implied));
                has_rooms = true;
            }
        }
        for entry in self.iter_flow_lines() {
            entry.iter_names(ParamType::Name).for_each(|name| add_room(name, entry, RoomOrigin::Branch));
        }
        for entry in self.iter_flow_lines() {
            for name in entry.iter_names(ParamType::Names) {
                add_room(name, entry, if has_rooms { RoomOrigin::Undefined } else { RoomOrigin::Listed });
                has_rooms = true;
            }
        }
        rooms
    }
}

/// Whether `entry` creates a room of its implied `name`. A kind's help quotes the names that the kind gives. The
/// other names are those of the first rooms, which a line creates only in an empty flow.
fn is_implied(entry: &Entry, name: &str, has_rooms: bool) -> bool {
    let (quoted_name, selected_kinds) = (format!("`{name}`"), entry.list_kinds());
    let mut naming_kinds = entry.spec.kinds.iter().filter(|kind| kind.help.contains(&quoted_name)).peekable();
    match naming_kinds.peek() {
        Some(_) => naming_kinds.any(|kind| selected_kinds.iter().any(|selected| selected == kind.name)),
        None => !has_rooms,
    }
}
