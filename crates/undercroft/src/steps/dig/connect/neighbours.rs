//! Nearby room pairs and their spanning tree (Kruskal), found with a spatial hash to avoid comparing all pairs.

use crate::dungeon::Room;
use crate::geometry::{Cell, Rect};
use crate::graph::UnionFind;
use crate::level::{Level, StepResult};

/// Pairs of rooms, nearest first.
#[derive(Default)]
pub(super) struct NeighbourPairs {
    /// The edges of the spanning tree.
    pub tree: Vec<[u32; 2]>,
    /// All other edges.
    pub non_tree: Vec<[u32; 2]>,
}

/// A pair sorts as one number: its distance, then two rooms of this many bits.
const ROOM_BITS: u32 = 24;

impl NeighbourPairs {
    pub(super) fn from_level(level: &mut Level) -> StepResult<Self> {
        let rooms = level.rooms();
        let Some(extent) = rooms.iter().map(|room| Rect::spanning(room.center, room.center)).reduce(Rect::union) else {
            return Ok(Self::default());
        };
        let mut neighbours =
            Self { tree: Vec::with_capacity(rooms.len()), non_tree: Vec::with_capacity(4 * rooms.len()) };
        let mut components = UnionFind::new(rooms.len());
        let mut members: Vec<u32> = (0..rooms.len() as u32).collect();
        let mut buckets = Buckets::with_adaptive_size(rooms, &members, extent);
        loop {
            let mut pairs = buckets.collect_pairs(rooms);
            level.budget.charge(8 * pairs.len() + buckets.starts.len())?;
            pairs.sort_unstable();
            for pair in pairs {
                let [a, b] = [pair >> ROOM_BITS, pair].map(|bits| bits as u32 & ((1 << ROOM_BITS) - 1));
                if components.union(a, b) { &mut neighbours.tree } else { &mut neighbours.non_tree }.push([a, b]);
            }
            if neighbours.tree.len() + 1 == rooms.len() {
                return Ok(neighbours);
            }
            // The rooms of one bucket are now connected, so one represents them at the next bucket size.
            members = buckets
                .starts
                .array_windows()
                .filter(|[start, end]| start < end)
                .map(|&[start, _]| buckets.members[start as usize])
                .collect();
            buckets = Buckets::new(rooms, &members, extent, buckets.side * 2);
        }
    }
}

/// Rooms sorted into squares by their centres.
struct Buckets {
    side: i32,
    columns: usize,
    /// Where each bucket starts in `members`, and then their end. The last row and column are empty.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Buckets {
    /// Buckets of a room or two each, even if the rooms lie in clusters.
    fn with_adaptive_size(rooms: &[Room], members: &[u32], extent: Rect) -> Self {
        let count = members.len() as u32;
        let mut side = (3 * extent.area() / 2 / count).isqrt().max(extent.w.max(extent.h) as u32 / count) as i32 + 1;
        loop {
            let buckets = Self::new(rooms, members, extent, side);
            let collision_score: u64 =
                buckets.starts.array_windows().map(|[start, end]| u64::from(end - start).pow(2)).sum();
            if collision_score <= 6 * u64::from(count) || side < 4 {
                return buckets;
            }
            side /= 2;
        }
    }

    fn new(rooms: &[Room], members: &[u32], extent: Rect, side: i32) -> Self {
        let [columns, rows] = [extent.w, extent.h].map(|length| (length - 1) / side + 2);
        let lattice = Rect::new(0, 0, columns, rows);
        let get_bucket_index = |member: u32| {
            let Cell { x, y } = rooms[member as usize].center - extent.top_left();
            lattice.index_of(Cell::new(x / side, y / side))
        };
        let mut starts = vec![0; lattice.area() as usize + 1];
        members.iter().for_each(|&member| starts[get_bucket_index(member)] += 1);
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut sorted = vec![0; members.len()];
        for &member in members {
            let start = &mut starts[get_bucket_index(member)];
            *start -= 1;
            sorted[*start as usize] = member;
        }
        Self { side, columns: columns as usize, starts, members: sorted }
    }

    /// Every two rooms in one bucket or in two that touch.
    fn collect_pairs(&self, rooms: &[Room]) -> Vec<u64> {
        let mut pairs = Vec::with_capacity(8 * self.members.len());
        let start = |bucket: usize| self.starts[bucket] as usize;
        for bucket in 0..self.starts.len() - self.columns - 2 {
            let below = bucket + self.columns;
            for index in start(bucket)..start(bucket + 1) {
                let room = &rooms[self.members[index] as usize];
                for others in [index + 1..start(bucket + 2), start(below - 1)..start(below + 2)] {
                    pairs.extend(self.members[others].iter().map(|&other| encode_pair(room, &rooms[other as usize])));
                }
            }
        }
        pairs
    }
}

/// A sort key: mainly the gap between `a` and `b`, with the distance of their centres for near ties.
#[inline]
fn encode_pair(a: &Room, b: &Room) -> u64 {
    let (one, other) = (a.bounds(), b.bounds());
    let gap_x = (one.x - other.right()).max(other.x - one.right());
    let gap_y = (one.y - other.bottom()).max(other.y - one.bottom());
    let Cell { x, y } = a.center - b.center;
    // Rooms that face each other are joined by a straight corridor.
    let corner_penalty = if gap_x >= 0 && gap_y >= 0 { 8 } else { 0 };
    let distance = 3 * (gap_x.max(0) + gap_y.max(0)) + corner_penalty + x.abs() + y.abs();
    ((distance as u64) << ROOM_BITS | u64::from(a.id.min(b.id))) << ROOM_BITS | u64::from(a.id.max(b.id))
}
