//! A partial layout on a mask, with collision tests and undo.

use super::model::{Layout, Path, Problem, extend_side, get_heading, iterate_segments};
use crate::geometry::{Cell, Mask, Rect};

enum Change {
    Room(usize),
    Link(usize),
}

pub(super) struct Canvas<'a> {
    pub problem: &'a Problem<'a>,
    pub layout: Layout,
    /// By room: its links that are not routed yet.
    pub open_link_counts: Vec<usize>,
    /// The obstacles, the rooms' rectangles and the passages.
    occupied: Mask,
    /// Each change, with the bounds of all rooms after it.
    history: Vec<(Change, Rect)>,
    /// The bounds before the first change.
    base_bounds: Option<Rect>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(problem: &'a Problem<'a>) -> Self {
        let mut open_link_counts = vec![0; problem.rooms.len()];
        problem.links.iter().flat_map(|link| link.rooms).for_each(|room| open_link_counts[room] += 1);
        let (layout, occupied) = (Layout::new(problem), problem.obstacles.clone());
        Self { problem, layout, open_link_counts, occupied, history: Vec::new(), base_bounds: None }
    }

    /// The bounds of the placed rooms.
    pub(super) fn get_bounds(&self) -> Option<Rect> {
        self.history.last().map(|&(_, bounds)| bounds).or(self.base_bounds)
    }

    /// Whether `rect` is inside the map and touches nothing.
    pub(super) fn is_free(&self, rect: Rect) -> bool {
        self.problem.interior().encloses(rect) && !self.occupied.intersects_rect(rect.expand(1))
    }

    /// As [`Self::is_free`], for cells that may touch a room on these sides.
    pub(super) fn is_free_except(&self, rect: Rect, sides: impl IntoIterator<Item = usize>) -> bool {
        let halo = sides.into_iter().fold(rect.expand(1), |halo, side| extend_side(halo, side, -1));
        !rect.is_empty() && self.problem.interior().encloses(rect) && !self.occupied.intersects_rect(halo)
    }

    pub(super) fn is_path_free(&self, path: &[Cell]) -> bool {
        iterate_segments(path, self.problem.width).enumerate().all(|(index, rect)| {
            let heading = get_heading(path[index], path[index + 1]);
            let ends = [(index == 0).then_some(heading + 2), (index + 2 == path.len()).then_some(heading)];
            self.is_free_except(rect, ends.into_iter().flatten())
        })
    }

    pub(super) fn add_room(&mut self, room: usize, rect: Rect) {
        self.occupied.fill_rect(rect);
        self.layout.rects[room] = Some(rect);
        self.history.push((Change::Room(room), self.get_bounds().map_or(rect, |bounds| bounds.union(rect))));
    }

    /// `path` runs along `half_edge`.
    pub(super) fn add_path(&mut self, half_edge: usize, mut path: Path) {
        if half_edge % 2 == 1 {
            path.reverse();
        }
        let link = half_edge / 2;
        iterate_segments(&path, self.problem.width).for_each(|rect| self.occupied.fill_rect(rect));
        self.layout.paths[link] = path;
        self.problem.links[link].rooms.iter().for_each(|&room| self.open_link_counts[room] -= 1);
        self.history.push((Change::Link(link), self.get_bounds().unwrap_or_default()));
    }

    /// Adds a valid layout. Returns `false`, and adds nothing, if it meets the map's edge or an obstacle.
    pub(super) fn add_layout(&mut self, layout: &Layout) -> bool {
        if !layout.iterate_rects(self.problem.width).all(|rect| self.is_free(rect)) {
            return false;
        }
        for (room, rect) in layout.rects.iter().enumerate() {
            rect.inspect(|&rect| self.add_room(room, rect));
        }
        for (link, path) in layout.paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            self.add_path(2 * link, path.clone());
        }
        true
    }

    pub(super) fn get_checkpoint(&self) -> usize {
        self.history.len()
    }

    pub(super) fn rewind_to(&mut self, checkpoint: usize) {
        while self.history.len() > checkpoint {
            match self.history.pop() {
                Some((Change::Room(room), _)) => _ = self.remove_room(room),
                Some((Change::Link(link), _)) => _ = self.remove_path(link),
                None => {}
            }
        }
    }

    /// Makes everything placed so far permanent.
    pub(super) fn clear_history(&mut self, bounds: Option<Rect>) {
        (self.history, self.base_bounds) = (Vec::new(), bounds);
    }

    /// The room must not be in the history.
    pub(super) fn remove_room(&mut self, room: usize) -> Rect {
        let rect = self.layout.rects[room].take().expect("the room is placed");
        self.occupied.erase_rect(rect);
        rect
    }

    /// The link must not be in the history.
    pub(super) fn remove_path(&mut self, link: usize) -> Path {
        let path = std::mem::take(&mut self.layout.paths[link]);
        iterate_segments(&path, self.problem.width).for_each(|rect| self.occupied.erase_rect(rect));
        self.problem.links[link].rooms.iter().for_each(|&room| self.open_link_counts[room] += 1);
        path
    }
}
