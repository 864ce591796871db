//! Checks that a flow can be drawn and cannot be lost, and explains why not.

use super::graph::FlowGraph;
use super::keys::DoorRules;
use super::specs::JoinKind;
use crate::error::Error;
use crate::graph::{MAX_IRREVERSIBLE_LOCKS, MAX_SMALL_DOORS, StateSpace, UnionFind, find_embedding};
use crate::level::Budget;
use crate::schema::Line;

const ACTUAL_RULES: DoorRules = DoorRules { has_secret_doors: true, pairs_small_keys: false };
/// The longest route that an error lists in full.
const MAX_LISTED_ROOMS: usize = 12;

impl FlowGraph<'_> {
    fn is_planar_without(&self, join_count: usize, dropped: &[usize]) -> bool {
        let kept = (0..join_count).filter(|index| !dropped.contains(index));
        find_embedding(self.rooms.len(), &kept.map(|index| self.joins[index].rooms).collect::<Vec<_>>()).is_some()
    }

    pub(super) fn check_planarity(&self) -> Result<(), Error> {
        /// Each search for a join to drop tests the whole graph.
        const MAX_SEARCH_WORK: usize = 40_000;
        let join_count = self.joins.len();
        if self.is_planar_without(join_count, &[]) {
            return Ok(());
        }
        // The first join at which the flow stops being planar, unless dropping a single other one is enough.
        let indices: Vec<usize> = (0..join_count).collect();
        let first = indices.partition_point(|&index| self.is_planar_without(index + 1, &[]));
        let single = (0..=first)
            .rev()
            .take(1 + MAX_SEARCH_WORK / join_count)
            .find(|&index| self.is_planar_without(join_count, &[index]));
        let join = &self.joins[single.unwrap_or(first)];
        Err(join.line.span.create_error(format!(
            "the flow is not planar, so its passages would have to cross; drop the join {}{}",
            self.describe_join(join),
            if single.is_some() { "" } else { " and at least one more" }
        )))
    }

    /// Returns the exit room: `exit`, or else the deepest room that can be reached from every state.
    pub(super) fn check_winnable(
        &self,
        start: usize,
        exit: Option<usize>,
        flow_line: &Line,
        budget: &Budget,
    ) -> Result<usize, Error> {
        self.check_reachable(start)?;
        let graph = self.create_lock_graph(ACTUAL_RULES);
        let states = graph.search_states(start as u32).ok_or_else(|| {
            flow_line.span.create_error(format!(
                "the flow has too many locks to prove that it cannot be lost; the limit is {MAX_SMALL_DOORS} small doors or, with a one-way door that has no way back, {MAX_IRREVERSIBLE_LOCKS} keys with each small one counted twice"
            ))
        })?;
        budget.charge_deferred(8 * states.work as u64);
        if let Some(room) = (0..self.rooms.len()).find(|&room| !states.is_reachable(room as u32)) {
            let message = format!(
                "{} cannot be reached with the keys that a player can get before it; move a key",
                self.describe_room(room)
            );
            return Err(self.rooms[room].line.span.create_error(message));
        }
        if let Some(key) = self.keys.iter().find(|key| key.room.is_none()) {
            return Err(key.line.span.create_error("no room was found for this door's key; name one with `key`"));
        }
        let exit = exit.unwrap_or_else(|| self.choose_exit(start, &states));
        states.find_stranding_route(exit as u32).map_or(Ok(exit), |route| Err(self.explain_stranding(&route, exit)))
    }

    /// Whether a player can come to need a secret door, although other joins lead to the exit. Another roll of the
    /// keys or patterns may then do without it.
    pub(super) fn may_avoid_secret_door(&self, start: usize, exit: usize, budget: &Budget) -> bool {
        if self.joins.iter().all(|join| join.kind != JoinKind::Secret) {
            return false;
        }
        let visible = self.joins.iter().filter(|join| !matches!(join.kind, JoinKind::Secret | JoinKind::Window));
        let mut components = UnionFind::new(self.rooms.len());
        visible.for_each(|join| _ = components.union(join.rooms[0] as u32, join.rooms[1] as u32));
        let labels = components.into_labels().0;
        let graph = self.create_lock_graph(DoorRules { has_secret_doors: false, ..ACTUAL_RULES });
        labels[start] == labels[exit]
            && graph.search_states(start as u32).is_some_and(|states| {
                budget.charge_deferred(8 * states.work as u64);
                !states.is_always_reachable(exit as u32)
            })
    }

    fn choose_exit(&self, start: usize, states: &StateSpace) -> usize {
        let exploration =
            self.create_lock_graph(DoorRules { has_secret_doors: false, pairs_small_keys: true }).explore(start as u32);
        let distances = self.create_adjacency_list().compute_distances(start as u32);
        let goal = self.find_room("goal");
        let rank_room = |&room: &usize| {
            let arrival = exploration.arrivals[room];
            let is_side_room = *self.rooms[room].line.spec == super::specs::BRANCH
                || self.keys.iter().any(|key| key.room == Some(room));
            let is_locked_in = arrival.is_some_and(|arrival| arrival.highest_key > 0);
            (
                states.is_always_reachable(room as u32),
                room != start,
                arrival.is_some(),
                Some(room) == goal,
                !is_side_room,
                is_locked_in,
                distances[room],
            )
        };
        (0..self.rooms.len()).max_by_key(rank_room).unwrap_or(start)
    }

    /// Whether an ideal player reaches every room.
    fn check_reachable(&self, start: usize) -> Result<(), Error> {
        let arrivals = self.create_lock_graph(ACTUAL_RULES).explore(start as u32).arrivals;
        let is_reached = |room: usize| arrivals[room].is_some();
        let Some(room) = (0..self.rooms.len()).find(|&room| !is_reached(room)) else { return Ok(()) };
        let frontier = || self.joins.iter().filter(|join| is_reached(join.rooms[0]) != is_reached(join.rooms[1]));
        let find_missing_key =
            |keys: &[usize]| keys.iter().filter_map(|&key| self.keys[key].room).find(|&room| !is_reached(room));
        let start_name = self.describe_room(start);
        if let Some((join, key_room)) = frontier().find_map(|join| Some((join, find_missing_key(&join.keys)?))) {
            return Err(join.line.span.create_error(format!(
                "the key to the door {} lies in {}, which cannot be reached from {start_name} while that door is locked; move the key in front of its door",
                self.describe_join(join),
                self.describe_room(key_room)
            )));
        }
        let Some(join) = frontier().min_by_key(|join| join.kind == JoinKind::Window) else {
            let message = format!("no joins lead from {start_name} to {}; add one", self.describe_room(room));
            return Err(self.rooms[room].line.span.create_error(message));
        };
        let behind = self.describe_room(join.rooms[usize::from(is_reached(join.rooms[0]))]);
        let obstacle = if join.kind == JoinKind::Window {
            "is a window, which cannot be passed"
        } else {
            "is one-way in the other direction"
        };
        Err(join.line.span.create_error(format!(
            "{behind} cannot be reached from {start_name}: the join {} {obstacle}; add another join",
            self.describe_join(join)
        )))
    }

    fn explain_stranding(&self, route: &[u32], exit: usize) -> Error {
        let rooms: Vec<usize> =
            route.iter().map(|&zone| zone as usize).filter(|&zone| zone < self.rooms.len()).collect();
        let find_culprit = |&[from, to]: &[usize; 2]| {
            self.joins.iter().find(|join| match join.kind {
                JoinKind::OneWay => join.rooms == [from, to],
                JoinKind::Small => join.rooms == [from, to] || join.rooms == [to, from],
                _ => false,
            })
        };
        let culprit = rooms
            .array_windows()
            .rev()
            .find_map(find_culprit)
            .or(self.joins.iter().find(|join| join.kind == JoinKind::Small));
        let mut names: Vec<String> = rooms.iter().map(|&room| self.describe_room(room)).collect();
        if names.len() > MAX_LISTED_ROOMS {
            names.splice(1..names.len() + 2 - MAX_LISTED_ROOMS, ["...".to_owned()]);
        }
        let cause = match culprit {
            Some(join) if join.kind == JoinKind::OneWay => {
                format!("the one-way door {} can strand the player; add a way back", self.describe_join(join))
            }
            Some(join) => format!(
                "a small key spent on the door {} can strand the player; move a key, or add a way round",
                self.describe_join(join)
            ),
            None => "the player can be stranded".to_owned(),
        };
        let line = culprit.map_or(self.rooms[exit].line, |join| join.line);
        line.span.create_error(format!(
            "{cause}. After the route {}, the exit in {} cannot be reached",
            names.join(", "),
            self.describe_room(exit)
        ))
    }
}
