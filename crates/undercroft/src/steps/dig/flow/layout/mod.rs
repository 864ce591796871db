//! Lays out a connected planar graph of rooms so that passages neither cross nor touch.
//!
//! Two methods complement each other. [`growth`] places room against room, and suits most flows. Where it
//! fails, the topology-shape-metrics method ([`embedding`], [`orthogonal`], [`expansion`], [`compaction`])
//! lays out any planar graph, and [`refinement`] improves the result locally.

mod canvas;
mod compaction;
mod embedding;
mod expansion;
mod growth;
pub(super) mod model;
mod ordering;
mod orthogonal;
mod rectangulation;
mod refinement;
mod routing;

use canvas::Canvas;
use growth::Grower;
use model::{Layout, Problem, RoomBox};
use ordering::Topology;
use orthogonal::Shape;

use crate::geometry::{Cell, Rect};
use crate::rng::{Rng, RngSeed};

/// Ordering the loops for growth is quadratic, and growth rarely closes this many.
const MAX_GROWN_LOOPS: usize = 12;
/// The work that one attempt at growth may spend on each link.
const GROWTH_WORK_PER_LINK: usize = 70;
/// Refinement runs between them.
const COMPACTION_ROUNDS: usize = 2;
/// The quality at which the search ends early; see [`rate_layout`].
const TARGET_QUALITY: i32 = 32;
/// From this many rooms, layouts vary too little between attempts to halve in area.
const MIN_LOW_VARIANCE_ROOM_COUNT: usize = 16;

pub(super) enum LayoutError {
    /// The smallest layout found needs an interior of this size.
    TooSmall(Cell),
    /// No layout gave this link an allowed length.
    Length(usize),
    /// A layout exists, but none was found that keeps to the anchors and avoids the obstacles.
    Blocked,
}

/// Also returns the work done, in cell visits.
pub(super) fn compute_layout(problem: &Problem, seed: RngSeed) -> (Result<Layout, LayoutError>, usize) {
    let topology = Topology::new(problem);
    let is_movable = problem.obstacles.is_empty() && problem.rooms.iter().all(|room| room.anchor.is_none());
    let mut search = Search { problem, topology, is_movable, best: None, error: LayoutError::Blocked, work: 0 };
    let loop_count = problem.links.len() + 1 - problem.rooms.len();
    let can_grow = loop_count <= MAX_GROWN_LOOPS || !is_movable && loop_count <= 8 * MAX_GROWN_LOOPS;
    // Large graphs vary little between attempts.
    let comparison_count = (400 / problem.rooms.len()).clamp(2, 4);
    let attempt_count = (4000 / problem.rooms.len()).clamp(4, 16);
    let interior = problem.interior();
    let footprint: i64 = problem.rooms.iter().map(|room| i64::from(room.size.x + 1) * i64::from(room.size.y + 1)).sum();
    let can_fit = footprint <= i64::from(interior.w + 1) * i64::from(interior.h + 1);
    for attempt in 0..attempt_count {
        let create_rng = |method: u64| seed.derive(attempt as u64).derive(method).create_rng();
        if can_fit && can_grow && (attempt == 0 || loop_count <= 2 && problem.rooms.len() < 50 || search.best.is_none())
        {
            search.try_growth(attempt as i32, &mut create_rng(0));
        }
        if !search.has_quality(TARGET_QUALITY) && !problem.links.is_empty() {
            search.try_topology(attempt % 2 == 0, &mut create_rng(1));
        }
        if search.has_quality(TARGET_QUALITY) || search.best.is_some() && attempt + 1 >= comparison_count {
            break;
        }
        // Further attempts would only delay the error.
        if let (None, LayoutError::TooSmall(size)) = (&search.best, &search.error) {
            let is_oversized = i64::from(size.x) * i64::from(size.y) > 2 * i64::from(interior.area());
            if !can_fit || is_oversized && problem.rooms.len() >= MIN_LOW_VARIANCE_ROOM_COUNT && attempt >= 3 {
                break;
            }
        }
    }
    let mut result = search.best.map(|(_, layout)| layout).ok_or(search.error);
    if let (Ok(layout), true) = (&mut result, is_movable) {
        layout.translate(compute_centering(problem, layout.compute_bounds(problem.width)));
    }
    (result, 16 * search.work)
}

/// The percentage of its bounds that the rooms fill, less a charge for long and bent passages.
fn rate_layout(problem: &Problem, layout: &Layout) -> i32 {
    let room_area: u64 = layout.rects.iter().flatten().map(|rect| u64::from(rect.area())).sum();
    let density = 100 * room_area / u64::from(layout.compute_bounds(problem.width).area());
    let excess = problem.links.iter().zip(&layout.paths).map(|(link, path)| {
        let excess = (refinement::rate_path(path) - problem.width - link.preferred_length).max(0);
        // One corridor round half the map looks worse than several that are a little long.
        excess * if link.is_sight_line { 4 } else { 1 + i32::from(excess > 16) }
    });
    density as i32 - 2 * problem.pitch.min(2) * excess.sum::<i32>() / problem.links.len().max(1) as i32
}

/// The offset that centres `bounds` on the map, and keeps a lattice on its slots.
fn compute_centering(problem: &Problem, bounds: Rect) -> Cell {
    let (interior, pitch) = (problem.interior(), problem.pitch);
    // On a lattice, the outermost feature may be a passage, which starts 1 inside its slot.
    let center_axis = |start: i32, length: i32, available: i32, inset: i32| {
        1 + (available - length + inset) / 2 / pitch * pitch + inset - start
    };
    let get_inset = |start: i32| i32::from(pitch > 1 && start.rem_euclid(pitch) == 2);
    Cell::new(
        center_axis(bounds.x, bounds.w, interior.w, get_inset(bounds.x)),
        center_axis(bounds.y, bounds.h, interior.h, get_inset(bounds.y)),
    )
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    topology: Topology,
    /// Whether nothing ties the layout to a position.
    is_movable: bool,
    /// With its quality.
    best: Option<(i32, Layout)>,
    error: LayoutError,
    work: usize,
}

impl<'a> Search<'a> {
    fn has_quality(&self, quality: i32) -> bool {
        self.best.as_ref().is_some_and(|(best, _)| *best >= quality)
    }

    fn accept_layout(&mut self, layout: Layout) {
        let quality = rate_layout(self.problem, &layout);
        if !self.has_quality(quality) {
            self.best = Some((quality, layout));
        }
    }

    fn create_canvas(&mut self) -> Canvas<'a> {
        self.work += self.problem.obstacles.words().len() / 16;
        Canvas::new(self.problem)
    }

    fn try_growth(&mut self, attempt: i32, rng: &mut Rng) {
        let (problem, mut canvas) = (self.problem, self.create_canvas());
        for (room, room_box) in problem.rooms.iter().enumerate() {
            room_box.anchor.inspect(|&anchor| canvas.add_room(room, room_box.create_rect(anchor)));
        }
        let anchor_count = canvas.get_checkpoint();
        if anchor_count == 0 {
            let core: Vec<usize> = (0..problem.rooms.len()).filter(|&room| self.topology.is_core[room]).collect();
            let root = *core
                .iter()
                .max_by_key(|&&room| self.topology.half_edges[room].len() + rng.roll_below(3))
                .expect("the core has a room");
            let Some(rect) = find_root_position(&canvas, &problem.rooms[root], attempt, rng) else { return };
            canvas.add_room(root, rect);
        }
        let mut is_placed: Vec<bool> = canvas.layout.rects.iter().map(Option::is_some).collect();
        let mut chains = self.topology.list_core_chains(problem, &mut is_placed, rng);
        let core: Vec<usize> = (0..is_placed.len()).filter(|&room| is_placed[room]).collect();
        let mut roots: Vec<usize> = core.iter().flat_map(|&room| self.topology.list_children(problem, room)).collect();
        roots.sort_by_key(|half_edge| std::cmp::Reverse(self.topology.branch_sizes[problem.get_tail(half_edge ^ 1)]));
        chains.extend(self.topology.list_branch_chains(problem, roots));
        // Anchors may be any distance apart.
        let slack = if anchor_count > 1 { 8 + 4 * attempt } else { 2 * attempt };
        let mut grower =
            Grower { canvas: &mut canvas, rng, slack, work: 0, protected_rooms: (0..problem.rooms.len()).collect() };
        let is_complete = grower.place_chains(
            &chains,
            GROWTH_WORK_PER_LINK * problem.links.len() * if self.is_movable && attempt < 2 { 1 } else { 5 },
        );
        self.work += grower.work + core.len() * core.len() / 8;
        if is_complete {
            self.accept_layout(canvas.layout);
        }
    }

    /// Unless it `follows_map`'s proportions, the drawing is the same on every map, so its size is one that works.
    fn try_topology(&mut self, follows_map: bool, rng: &mut Rng) {
        let (problem, interior) = (self.problem, self.problem.interior());
        let (mut shape, work) = Shape::compute(problem, rng);
        shape.match_ports(problem);
        let mut layout = expansion::expand_shape(problem, &shape);
        let bounds = layout.compute_bounds(problem.width);
        if follows_map && interior.w != interior.h && (bounds.w > bounds.h) != (interior.w > interior.h) {
            shape.rotate_clockwise();
            shape.match_ports(problem);
            layout = expansion::expand_shape(problem, &shape);
        }
        self.work += work / 2 + 40 * problem.links.len();
        if problem.pitch > 1 {
            layout.translate(Cell::new(2, 2));
        }
        for round in 0..COMPACTION_ROUNDS {
            self.work += compaction::compact_layout(problem, &mut layout, rng.roll_below(2)) / 2;
            if round + 1 < COMPACTION_ROUNDS {
                self.work += refinement::refine_layout(problem, &self.topology, &mut layout, rng);
            }
        }

        let bounds = layout.compute_bounds(problem.width);
        if let Some(link) = (0..problem.links.len()).find(|&link| !layout.has_valid_length(problem, link)) {
            if !matches!(self.error, LayoutError::TooSmall(_)) {
                self.error = LayoutError::Length(link);
            }
        } else if bounds.w <= interior.w && bounds.h <= interior.h {
            let mut canvas = self.create_canvas();
            if self.position_layout(&mut canvas, layout, rng) {
                self.accept_layout(canvas.layout);
            }
        } else if !follows_map
            && !matches!(self.error, LayoutError::TooSmall(size) if size.x.max(size.y) <= bounds.w.max(bounds.h))
        {
            // On a lattice, an outermost passage needs its whole slot.
            let margin = 2 * i32::from(problem.pitch > 1);
            self.error = LayoutError::TooSmall(Cell::new(bounds.w + margin, bounds.h + margin));
        }
    }

    /// Moves the layout onto its anchors, or else to a free position, and adds it to the canvas.
    fn position_layout(&mut self, canvas: &mut Canvas, mut layout: Layout, rng: &mut Rng) -> bool {
        const POSITION_TRIES: usize = 24;
        let (problem, bounds) = (self.problem, layout.compute_bounds(self.problem.width));
        let interior = problem.interior();
        let anchored = problem.rooms.iter().zip(&layout.rects);
        let offsets: Vec<Cell> = anchored.filter_map(|(room, rect)| Some(room.anchor? - (*rect)?.top_left())).collect();
        if offsets.iter().any(|&offset| offset != offsets[0]) {
            return false;
        }
        layout.translate(offsets.first().copied().unwrap_or_else(|| compute_centering(problem, bounds)));
        for _ in 0..if offsets.is_empty() && !self.is_movable { POSITION_TRIES } else { 1 } {
            if canvas.add_layout(&layout) {
                return true;
            }
            let origins = Rect { w: interior.w - bounds.w + 1, h: interior.h - bounds.h + 1, ..interior };
            let Cell { x, y } = rng.roll_cell_in(origins) - layout.compute_bounds(problem.width).top_left();
            layout.translate(Cell::new(x / problem.pitch * problem.pitch, y / problem.pitch * problem.pitch));
        }
        false
    }
}

/// A free position for the first room: the middle of the map, or further off in later attempts.
fn find_root_position(canvas: &Canvas, room: &RoomBox, attempt: i32, rng: &mut Rng) -> Option<Rect> {
    const TRIES: i32 = 64;
    let (problem, interior) = (canvas.problem, canvas.problem.interior());
    let centered =
        room.create_rect(Cell::new(1, 1)).translate(compute_centering(problem, room.create_rect(Cell::new(1, 1))));
    let mut candidates = (attempt..attempt + TRIES).map(|spread| {
        let mut roll_offset = |length: i32| {
            rng.roll_between(-length, length) * spread.min(TRIES / 2) / TRIES / problem.pitch * problem.pitch
        };
        centered.translate(Cell::new(roll_offset(interior.w), roll_offset(interior.h)))
    });
    candidates.find(|&rect| canvas.is_free(rect))
}
