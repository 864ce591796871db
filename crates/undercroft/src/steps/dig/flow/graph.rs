//! The rooms, joins and keys that a flow's lines ask for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::specs::{self, JoinKind, MAX_ROOM_COUNT};
use crate::error::Error;
use crate::graph::AdjacencyList;
use crate::rng::Rng;
use crate::schema::{Line, Value};
use crate::steps::StepContext;
use crate::unicode::to_comparison_form;

pub(super) struct FlowRoom<'a> {
    pub name: Option<Arc<str>>,
    /// The line that created it.
    pub line: &'a Line,
    pub degree: usize,
}

pub(super) struct Join<'a> {
    /// In the direction of travel.
    pub rooms: [usize; 2],
    pub kind: JoinKind,
    /// For each of its locked or small doors, an index into [`FlowGraph::keys`].
    pub keys: Vec<usize>,
    pub length: Option<&'a Value>,
    pub line: &'a Line,
}

pub(super) struct FlowKey<'a> {
    /// `None` until one is chosen.
    pub room: Option<usize>,
    pub is_small: bool,
    pub label: Option<Arc<str>>,
    pub line: &'a Line,
}

#[derive(Default)]
pub(super) struct FlowGraph<'a> {
    pub rooms: Vec<FlowRoom<'a>>,
    pub joins: Vec<Join<'a>>,
    pub keys: Vec<FlowKey<'a>>,
    /// The first room of each name, by the name's comparison form.
    rooms_by_name: BTreeMap<String, usize>,
    /// The keys whose `key` names a room, as (index, name). That room may be created by a later line.
    named_keys: Vec<(usize, Arc<str>)>,
}

impl<'a> FlowGraph<'a> {
    pub(super) fn add_room(&mut self, name: Option<Arc<str>>, line: &'a Line) -> Result<usize, Error> {
        if self.rooms.len() == MAX_ROOM_COUNT {
            return Err(line
                .span
                .create_error(format!("this line takes the flow past the limit of {MAX_ROOM_COUNT} rooms")));
        }
        if let Some(name) = &name {
            self.rooms_by_name.entry(to_comparison_form(name)).or_insert(self.rooms.len());
        }
        self.rooms.push(FlowRoom { name, line, degree: 0 });
        Ok(self.rooms.len() - 1)
    }

    pub(super) fn find_room(&self, name: &str) -> Option<usize> {
        self.rooms_by_name.get(&to_comparison_form(name)).copied()
    }

    pub(super) fn find_or_add_room(&mut self, name: &Arc<str>, line: &'a Line) -> Result<usize, Error> {
        self.find_room(name).map_or_else(|| self.add_room(Some(name.clone()), line), Ok)
    }

    /// A locked or small join gets a key of its own, unless `keys` has some.
    pub(super) fn add_join(&mut self, rooms: [usize; 2], kind: JoinKind, mut keys: Vec<usize>, line: &'a Line) {
        if keys.is_empty() && matches!(kind, JoinKind::Locked | JoinKind::Small) {
            keys.push(self.add_key(None, kind, line));
        }
        rooms.iter().for_each(|&room| self.rooms[room].degree += 1);
        self.joins.push(Join { rooms, kind, keys, length: None, line });
    }

    /// The last join takes its index.
    pub(super) fn remove_join(&mut self, index: usize) -> [usize; 2] {
        let rooms = self.joins.swap_remove(index).rooms;
        rooms.iter().for_each(|&room| self.rooms[room].degree -= 1);
        rooms
    }

    pub(super) fn add_key(&mut self, room: Option<usize>, kind: JoinKind, line: &'a Line) -> usize {
        self.keys.push(FlowKey {
            room,
            is_small: kind == JoinKind::Small,
            label: line.get_text(&specs::LABEL).cloned(),
            line,
        });
        self.keys.len() - 1
    }

    /// Adds `count` rooms in a row from `from`, joined by plain doors. Returns the last, or `from` for none.
    pub(super) fn add_chain(
        &mut self,
        from: usize,
        count: usize,
        name: Option<&str>,
        line: &'a Line,
    ) -> Result<usize, Error> {
        (0..count).try_fold(from, |previous, _| {
            let room = self.add_room(name.map(Arc::from), line)?;
            self.add_join([previous, room], JoinKind::Plain, Vec::new(), line);
            Ok(room)
        })
    }

    /// Adds the rooms and passages of a `join` line.
    pub(super) fn apply_join_line(&mut self, context: &mut StepContext<'a>) -> Result<(), Error> {
        let (line, mut rng) = (context.line, context.create_item_rng(0));
        let names = line.iterate_listed_names().map(|choice| &choice[rng.roll_below(choice.len())]);
        let rooms: Vec<usize> = names.map(|name| self.find_or_add_room(name, line)).collect::<Result<_, _>>()?;
        let is_lock_implied = line.get_written_span(&specs::DOOR).is_none()
            && [&specs::KEY, &specs::LABEL].iter().any(|param| line.get_written_span(param).is_some());
        for &[from, to] in rooms.array_windows() {
            let kind = if is_lock_implied { JoinKind::Locked } else { roll_join_kind(context) };
            let (via_count, first_join) = (context.roll_param(&specs::VIA) as usize, self.joins.len());
            if from == to && via_count == 0 {
                return Err(line.kind_span.create_error(format!(
                    "{} is joined to itself; add `via=2` for a loop",
                    self.describe_room(from)
                )));
            }
            let last = self.add_chain(from, via_count, None, line)?;
            let keys = self.find_or_add_named_keys(context, kind, &mut rng);
            self.add_join([last, to], kind, keys, line);
            self.joins[first_join..].iter_mut().for_each(|join| join.length = context.find_value(&specs::LENGTH));
        }
        if self.joins.len() > 4 * MAX_ROOM_COUNT {
            return Err(line
                .span
                .create_error(format!("this line takes the flow past the limit of {} joins", 4 * MAX_ROOM_COUNT)));
        }
        Ok(())
    }

    fn find_or_add_named_keys(&mut self, context: &StepContext<'a>, kind: JoinKind, rng: &mut Rng) -> Vec<usize> {
        let mut names = context.roll_names(&specs::KEY, rng);
        names.retain(|_| matches!(kind, JoinKind::Locked | JoinKind::Small));
        let find_or_add_key = |name: Arc<str>| {
            // A small key is used up, so it is never shared.
            let is_shared = |&&(key, ref other): &&(usize, Arc<str>)| {
                *other == name && kind == JoinKind::Locked && !self.keys[key].is_small
            };
            if let Some(&(key, _)) = self.named_keys.iter().find(is_shared) {
                self.keys[key].label = self.keys[key].label.take().or(context.line.get_text(&specs::LABEL).cloned());
                return key;
            }
            let key = self.add_key(None, kind, context.line);
            self.named_keys.push((key, name));
            key
        };
        names.into_iter().map(find_or_add_key).collect()
    }

    /// Puts each key whose `key` names a room into it, once all rooms exist.
    pub(super) fn resolve_named_keys(&mut self) -> Result<(), Error> {
        for (key, name) in std::mem::take(&mut self.named_keys) {
            let span = self.keys[key].line.get_span(&specs::KEY);
            self.keys[key].room =
                Some(self.find_room(&name).ok_or_else(|| span.create_error(describe_missing_room(&name)))?);
        }
        Ok(())
    }

    /// The rooms and the joins that can be walked, whatever their doors.
    pub(super) fn create_adjacency_list(&self) -> AdjacencyList {
        let walkable = self.joins.iter().filter(|join| join.kind != JoinKind::Window);
        AdjacencyList::from_edges(self.rooms.len(), walkable.map(|join| join.rooms.map(|room| room as u32)))
    }

    /// For error messages.
    pub(super) fn describe_room(&self, room: usize) -> String {
        let FlowRoom { name, line, .. } = &self.rooms[room];
        name.as_ref().map_or_else(|| format!("an unnamed room of line {}", line.number()), |name| format!("`{name}`"))
    }

    pub(super) fn describe_join(&self, join: &Join) -> String {
        format!("between {} and {}", self.describe_room(join.rooms[0]), self.describe_room(join.rooms[1]))
    }
}

pub(super) fn roll_join_kind(context: &mut StepContext) -> JoinKind {
    JoinKind::from_repr(context.roll_param(&specs::DOOR) as usize).expect("each word is a kind")
}

pub(super) fn describe_missing_room(name: &str) -> String {
    format!("the flow has no room named `{name}`; name it in a `join`")
}
