//! Finds a short walk to a goal, by Dijkstra's algorithm over (zone, inventory).
//!
//! The shortest walk is a travelling salesman's problem in the number of keys. Past [`MAX_EXACT_WORK`] the search
//! is greedy instead: it takes the nearest key until the goal is nearer, and repeats without the keys left unused.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::{Gate, LockGraph};

/// In edges relaxed and costs allocated.
const MAX_EXACT_WORK: usize = 1 << 19;
/// More than any number of steps, so that a walk crosses as few secret edges as it can.
const SECRET_COST: u64 = 1 << 32;

/// What a walk needs to know of an edge besides its gate.
#[derive(Clone, Copy)]
pub(crate) struct EdgeWeight {
    pub length: u32,
    /// Small gates with the same value open together.
    pub door: u32,
}

/// The edges crossed, each with the zone behind it.
type Walk = Vec<(u32, u32)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Key(u32),
    SmallKey { zone: u32 },
    OpenedDoor(u32),
}

type Inventory = BTreeSet<Item>;

/// A zone reached with one inventory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    inventory_index: usize,
    zone: u32,
    /// The index of the settled state before it, and the edge from there.
    parent: Option<(usize, u32)>,
}

struct WalkSearch<'a> {
    graph: &'a LockGraph,
    weights: &'a [EdgeWeight],
    start: u32,
    goal: u32,
    /// By zone: the key to take there. A zone has at most one.
    items: Vec<Option<Item>>,
}

/// The inventories met so far, each with the lowest known cost of every zone.
#[derive(Default)]
struct CostTable {
    indices: BTreeMap<Inventory, usize>,
    rows: Vec<(Inventory, Vec<u64>)>,
}

impl CostTable {
    fn intern_inventory(&mut self, inventory: Inventory, zone_count: usize) -> usize {
        *self.indices.entry(inventory).or_insert_with_key(|inventory| {
            self.rows.push((inventory.clone(), vec![u64::MAX; zone_count]));
            self.rows.len() - 1
        })
    }
}

impl LockGraph {
    /// `weights` is indexed by edge. A key is taken on entering its zone, so a zone must be a single position.
    pub(crate) fn find_walk(&self, weights: &[EdgeWeight], start: u32, goal: u32) -> Option<Walk> {
        let mut items = vec![None; self.exits.len()];
        self.keys.iter().for_each(|&(zone, key)| items[zone as usize] = Some(Item::Key(key)));
        self.small_keys.iter().for_each(|&zone| items[zone as usize] = Some(Item::SmallKey { zone }));
        let mut search = WalkSearch { graph: self, weights, start, goal, items };
        if let Some(walk) = search.run_dijkstra(false) {
            return Some(walk);
        }
        let mut walk = search.run_dijkstra(true)?;
        while search.remove_unused_items(&walk)
            && let Some(shorter_walk) = search.run_dijkstra(true)
        {
            walk = shorter_walk;
        }
        Some(walk)
    }
}

impl WalkSearch<'_> {
    /// With `is_greedy`, it never reconsiders the way to a key, which is safe on a level that cannot be lost.
    fn run_dijkstra(&self, is_greedy: bool) -> Option<Walk> {
        let zone_count = self.items.len();
        let mut table = CostTable::default();
        let inventory_index = table.intern_inventory(Inventory::new(), zone_count);
        let mut queue = BinaryHeap::from([Reverse((0, State { inventory_index, zone: self.start, parent: None }))]);
        let (mut settled, mut relaxation_count) = (Vec::new(), 0);
        while let Some(Reverse((cost, state))) = queue.pop() {
            let (mut index, zone) = (state.inventory_index, state.zone as usize);
            if cost > table.rows[index].1[zone] {
                continue;
            }
            settled.push(state);
            if state.zone == self.goal {
                return Some(trace_walk(&settled));
            }
            if !is_greedy && relaxation_count + table.rows.len() * zone_count > MAX_EXACT_WORK {
                return None;
            }
            let add_item = |table: &mut CostTable, index: usize, item| {
                let mut inventory = table.rows[index].0.clone();
                inventory.insert(item);
                table.intern_inventory(inventory, zone_count)
            };
            if let Some(item) = self.items[zone].filter(|item| !table.rows[index].0.contains(item)) {
                index = add_item(&mut table, index, item);
                if is_greedy {
                    queue.clear();
                }
            }
            relaxation_count += self.graph.exits[zone].len();
            for &(edge, next_zone) in &self.graph.exits[zone] {
                let (gate, weight) = (self.graph.gates[edge as usize], self.weights[edge as usize]);
                let inventory = &table.rows[index].0;
                let inventory_index = match gate {
                    Gate::Locked(key) if !inventory.contains(&Item::Key(key)) => continue,
                    Gate::Small if inventory.contains(&Item::OpenedDoor(weight.door)) => index,
                    Gate::Small if !has_small_key(inventory) => continue,
                    Gate::Small => add_item(&mut table, index, Item::OpenedDoor(weight.door)),
                    _ => index,
                };
                let next_cost = cost + u64::from(weight.length) + if gate == Gate::Secret { SECRET_COST } else { 0 };
                let known_cost = &mut table.rows[inventory_index].1[next_zone as usize];
                if next_cost < *known_cost {
                    *known_cost = next_cost;
                    let parent = Some((settled.len() - 1, edge));
                    queue.push(Reverse((next_cost, State { inventory_index, zone: next_zone, parent })));
                }
            }
        }
        None
    }

    /// Keeps only the keys that `walk` uses, and returns whether it took any other.
    fn remove_unused_items(&mut self, walk: &Walk) -> bool {
        let used_items = walk.iter().filter_map(|&(edge, _)| match self.graph.gates[edge as usize] {
            Gate::Locked(key) => Some(Item::Key(key)),
            Gate::Small => Some(Item::OpenedDoor(self.weights[edge as usize].door)),
            _ => None,
        });
        let used_items: Inventory = used_items.collect();
        let mut small_key_demand = used_items.range(Item::OpenedDoor(0)..).count();
        let (mut kept_items, mut has_unused_item) = (vec![None; self.items.len()], false);
        for zone in [self.start].into_iter().chain(walk.iter().map(|&(_, zone)| zone)) {
            match self.items[zone as usize].take() {
                Some(item @ Item::SmallKey { .. }) if small_key_demand > 0 => {
                    small_key_demand -= 1;
                    kept_items[zone as usize] = Some(item);
                }
                Some(item) if used_items.contains(&item) => kept_items[zone as usize] = Some(item),
                item => has_unused_item |= item.is_some(),
            }
        }
        self.items = kept_items;
        has_unused_item
    }
}

fn has_small_key(inventory: &Inventory) -> bool {
    let first_door = Item::OpenedDoor(0);
    inventory.range(Item::SmallKey { zone: 0 }..first_door).count() > inventory.range(first_door..).count()
}

/// The walk to the last of the `settled` states.
fn trace_walk(settled: &[State]) -> Walk {
    let states = std::iter::successors(settled.last(), |state| Some(&settled[state.parent?.0]));
    let mut walk: Walk = states.filter_map(|state| Some((state.parent?.1, state.zone))).collect();
    walk.reverse();
    walk
}
