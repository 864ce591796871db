//! Places rooms one against another, with backtracking. It gives tight, hand-drawn looking layouts and works
//! round anchors and obstacles, but can fail on graphs with many loops.

use super::canvas::Canvas;
use super::model::{Link, Path, extend_side, get_coordinate, get_port_point, get_unit, scale_cell};
use super::ordering::Chain;
use super::routing::{find_direct_path, search_path};
use crate::geometry::{Cell, Grid, Rect};
use crate::rng::Rng;

/// The positions tried for a room, and how many valid ones are compared.
const MAX_SAMPLES: usize = 40;
const COMPARED_SAMPLES: usize = 6;
/// The tries at a loop before earlier chains are undone.
const LOOP_TRIES: usize = 6;
/// What the passage that closes a loop may cost beyond its preferred length, in cells.
const MAX_CLOSING_COST: i32 = 16;
/// The free depth in front of a side that counts as space for another room.
const EXIT_DEPTH: i32 = 6;

pub(super) struct Grower<'a, 'b> {
    pub canvas: &'b mut Canvas<'a>,
    pub rng: &'b mut Rng,
    /// How much longer than necessary a passage may be, in cells.
    pub slack: i32,
    /// About one unit for each position tried.
    pub work: usize,
    /// The rooms that must keep space for their open links.
    pub protected_rooms: Vec<usize>,
}

/// Where the rest of a loop must return to.
#[derive(Clone, Copy)]
struct Target {
    center: Cell,
    /// The ideal distance of this room's centre from it.
    distance: i32,
    /// The half-edge that closes the loop, if this room is its last.
    closing_half_edge: Option<usize>,
}

struct Candidate {
    cost: i32,
    rect: Rect,
    path: [Cell; 2],
}

impl Grower<'_, '_> {
    /// Places all chains in order. After a failure it undoes some, more each time, until `max_work` is spent.
    pub(super) fn place_chains(&mut self, chains: &[Chain], max_work: usize) -> bool {
        let (mut checkpoints, mut furthest, mut failure_count) = (Vec::new(), 0, 0);
        while let Some(chain) = chains.get(checkpoints.len()) {
            let checkpoint = self.canvas.get_checkpoint();
            if self.place_chain(chain) {
                checkpoints.push(checkpoint);
                continue;
            }
            (furthest, failure_count) =
                if checkpoints.len() > furthest { (checkpoints.len(), 1) } else { (furthest, failure_count + 1) };
            if self.work > max_work {
                return false;
            }
            let undo_count = 1 + self.rng.roll_below(2 * failure_count);
            let kept_count = checkpoints.len().saturating_sub(undo_count);
            self.canvas.rewind_to(checkpoints.get(kept_count).copied().unwrap_or(checkpoint));
            checkpoints.truncate(kept_count);
        }
        true
    }

    /// Changes nothing if it fails.
    fn place_chain(&mut self, chain: &[usize]) -> bool {
        let (problem, checkpoint) = (self.canvas.problem, self.canvas.get_checkpoint());
        let (&last, leading) = chain.split_last().expect("a chain has a half-edge");
        let end = self.canvas.layout.rects[problem.get_tail(last ^ 1)];
        for attempt in 0..if leading.is_empty() { 1 } else { LOOP_TRIES } {
            let is_placed = match end {
                None => self.attach_room(last, None),
                Some(end) => {
                    self.attach_loop_rooms(chain, end.center())
                        && self.close_loop(last, leading.is_empty() || 2 * attempt >= LOOP_TRIES)
                }
            };
            if is_placed && self.has_space_for_open_links() {
                return true;
            }
            self.canvas.rewind_to(checkpoint);
        }
        false
    }

    fn attach_loop_rooms(&mut self, chain: &[usize], end: Cell) -> bool {
        let problem = self.canvas.problem;
        let get_span = |&half_edge: &usize| {
            let size = problem.rooms[problem.get_tail(half_edge)].size;
            (size.x + size.y) / 2 + problem.links[half_edge / 2].preferred_length
        };
        let start = self.canvas.layout.rects[problem.get_tail(chain[0])].expect("a chain starts at a placed room");
        let (mut outward, mut remaining) =
            (Grid::Square.distance(start.center(), end) as i32, chain.iter().map(get_span).sum::<i32>());
        chain.array_windows().enumerate().all(|(index, &[half_edge, next])| {
            // The loop moves away from its end for as long as it can still return with some turns.
            (outward, remaining) = (outward + get_span(&half_edge), remaining - get_span(&half_edge));
            let distance = outward.min(remaining);
            let distance = distance.min(get_span(&next) + 2 * distance / 3);
            let closing_half_edge = (index + 2 == chain.len()).then_some(next);
            self.attach_room(half_edge, Some(Target { center: end, distance, closing_half_edge }))
        })
    }

    fn close_loop(&mut self, half_edge: usize, may_search: bool) -> bool {
        let problem = self.canvas.problem;
        let link = &problem.links[half_edge / 2];
        let max_cost = link.preferred_length + MAX_CLOSING_COST + 3 * self.slack;
        let mut path = find_direct_path(self.canvas, half_edge, max_cost).map(|(_, path)| path);
        self.work += 8;
        if path.is_none() && may_search && self.slack > 0 {
            let visit_count;
            (path, visit_count) = search_path(self.canvas, half_edge, 2 * problem.width + self.slack);
            self.work += visit_count / 2;
        }
        path.map(|path| self.canvas.add_path(half_edge, path)).is_some()
    }

    /// Places the room at the head of `half_edge` against the one at its tail.
    fn attach_room(&mut self, half_edge: usize, target: Option<Target>) -> bool {
        let room = self.canvas.problem.get_tail(half_edge ^ 1);
        let mut best: Option<Candidate> = None;
        let mut valid_count = 0;
        for sample in 0..MAX_SAMPLES {
            self.work += 1;
            let Some(mut candidate) = self.sample_candidate(half_edge, sample) else { continue };
            // Each term is computed only if the candidate can still win.
            let limit = best.as_ref().map_or(i32::MAX / 2, |best| best.cost);
            candidate.cost += self.rate_position(candidate.rect, target);
            if candidate.cost < limit {
                candidate.cost += self.rate_exits(room, candidate.rect);
            }
            if let Some(closing) = target.and_then(|target| target.closing_half_edge).filter(|_| candidate.cost < limit)
            {
                candidate.cost += self.rate_closing(half_edge, &candidate, closing, limit - candidate.cost);
            }
            if candidate.cost < limit {
                best = Some(candidate);
            }
            valid_count += 1;
            if valid_count >= COMPARED_SAMPLES * if target.is_some() { 2 } else { 1 } {
                break;
            }
        }
        let Some(Candidate { rect, path, .. }) = best else { return false };
        self.canvas.add_room(room, rect);
        self.canvas.add_path(half_edge, Path::from(path));
        true
    }

    /// Early samples are centred and of the preferred length; later ones are freer.
    fn sample_candidate(&mut self, half_edge: usize, sample: usize) -> Option<Candidate> {
        let problem = self.canvas.problem;
        let (link, width) = (&problem.links[half_edge / 2], problem.width);
        let [parent, child] = [half_edge, half_edge ^ 1].map(|end| problem.get_tail(end));
        let (side, mut cost) = (if sample < 4 { sample } else { self.rng.roll_below(4) }, 0);
        let mut choose_port = |room: usize, side: usize| {
            let room = &problem.rooms[room];
            let is_central = sample < 4 || self.rng.roll_chance(40);
            let port = if is_central {
                *room.ports[side].get(room.ports[side].len() / 2)?
            } else {
                *room.ports[side].get(self.rng.roll_below(room.ports[side].len()))?
            };
            let eccentricity = room.get_eccentricity(side, port.offset, width);
            let is_in_corner = port.offset == 0 || port.offset + width == get_coordinate(room.size, side + 1);
            cost += 3 * eccentricity.min(1) + port.depth + if is_in_corner { 6 } else { 0 };
            Some(port)
        };
        let (parent_port, child_port) = (choose_port(parent, side)?, choose_port(child, (side + 2) % 4)?);
        let depth = parent_port.depth + child_port.depth;
        let min_length = (1 + depth).max(*link.lengths.start());
        let max_length = (link.preferred_length.max(min_length) + 4 + self.slack).min(*link.lengths.end());
        let length = if sample < 4 || self.rng.roll_chance(40) {
            link.preferred_length.max(min_length)
        } else {
            self.rng.roll_between(min_length, max_length.max(min_length))
        };
        let gap = (length - depth + problem.pitch - 2) / problem.pitch * problem.pitch + 1;
        if gap + depth > max_length {
            return None;
        }
        let start = get_port_point(self.canvas.layout.rects[parent]?, side, parent_port.offset, width);
        let end = start + scale_cell(get_unit(side), gap + width);
        let at_origin = problem.rooms[child].create_rect(Cell::default());
        let rect = at_origin.translate(end - get_port_point(at_origin, (side + 2) % 4, child_port.offset, width));
        cost += 2 * (gap + depth - link.preferred_length).abs() * problem.pitch;
        (self.canvas.is_free(rect) && self.canvas.is_path_free(&[start, end])).then_some(Candidate {
            cost,
            rect,
            path: [start, end],
        })
    }

    fn rate_position(&mut self, rect: Rect, target: Option<Target>) -> i32 {
        let (canvas, interior) = (&self.canvas, self.canvas.problem.interior());
        // The growth of the bounds, as a share of the map's sides so that the layout takes the map's proportions.
        let before = canvas.get_bounds().unwrap_or(rect);
        let measure_bounds = |bounds: Rect| {
            let (w, h) = (
                i64::from(bounds.w * (interior.w + interior.h) / interior.w),
                i64::from(bounds.h * (interior.w + interior.h) / interior.h),
            );
            (w * w + h * h).isqrt() as i32
        };
        let growth = measure_bounds(before.union(rect)) - measure_bounds(before);
        let detour = target
            .map_or(0, |target| (Grid::Square.distance(rect.center(), target.center) as i32 - target.distance).abs());
        canvas.problem.pitch.min(2) * (growth + 2 * detour) + self.rng.roll_between(0, 7)
    }

    /// The cost of having too few free sides for the room's other links.
    fn rate_exits(&mut self, room: usize, rect: Rect) -> i32 {
        let required_count = (self.canvas.open_link_counts[room] - 1).min(3);
        self.work += required_count;
        30 * (required_count - count_free_sides(self.canvas, room, rect, required_count)) as i32
    }

    /// The cost of the passage that closes a loop from this position.
    fn rate_closing(&mut self, half_edge: usize, candidate: &Candidate, closing: usize, limit: i32) -> i32 {
        let checkpoint = self.canvas.get_checkpoint();
        self.canvas.add_room(self.canvas.problem.get_tail(closing), candidate.rect);
        self.canvas.add_path(half_edge, Path::from(candidate.path));
        let cost = find_direct_path(self.canvas, closing, (limit / 3).min(33)).map_or(100, |(cost, _)| 3 * cost);
        self.canvas.rewind_to(checkpoint);
        self.work += 8;
        cost
    }

    /// Rejects a placement early, while undoing it is cheap, if it shuts in a room that needs more passages.
    fn has_space_for_open_links(&mut self) -> bool {
        let canvas = &self.canvas;
        let open_rooms = self.protected_rooms.iter().map(|&room| (room, canvas.open_link_counts[room]));
        let mut placed = open_rooms
            .filter_map(|(room, count)| Some((room, canvas.layout.rects[room].filter(|_| count > 0)?, count)));
        self.work += self.protected_rooms.len() / 32;
        placed.all(|(room, rect, count)| {
            self.work += 1;
            let required_count = count.min(3) - usize::from(count == 3);
            // A link to a placed room needs a passage, not space for a room.
            let is_between_placed = |link: &&Link| {
                link.rooms.contains(&room) && link.rooms.iter().all(|&end| canvas.layout.rects[end].is_some())
            };
            count_free_sides(canvas, room, rect, required_count) == required_count
                || canvas
                    .problem
                    .links
                    .iter()
                    .zip(&canvas.layout.paths)
                    .any(|(link, path)| path.is_empty() && is_between_placed(&link))
        })
    }
}

/// The sides of a room, up to `limit`, in front of which there is space for a small room.
fn count_free_sides(canvas: &Canvas, room: usize, rect: Rect, limit: usize) -> usize {
    let (problem, width) = (canvas.problem, canvas.problem.width);
    let (depth, margin) = if problem.pitch > 1 { (problem.pitch, 0) } else { (EXIT_DEPTH, 1) };
    let is_side_free = |&side: &usize| {
        let ports = &problem.rooms[room].ports[side];
        [ports.first(), ports.last()].into_iter().flatten().any(|port| {
            let outside = get_port_point(rect, side, port.offset, width) + scale_cell(get_unit(side), width);
            let passage = extend_side(Rect::new(outside.x, outside.y, width, width), side, depth - 1);
            canvas.is_free_except(extend_side(extend_side(passage, side + 1, margin), side + 3, margin), [side + 2])
        })
    };
    (0..4).filter(is_side_free).take(limit).count()
}
