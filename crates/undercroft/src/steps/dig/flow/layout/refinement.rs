//! Local improvements to a complete layout: passages are rerouted, and small branches are grown again.

use super::canvas::Canvas;
use super::growth::Grower;
use super::model::{Layout, Path, Problem};
use super::ordering::Topology;
use super::routing::{BEND_COST, find_direct_path, search_path};
use crate::geometry::{Cell, Grid, Mask, Rect};
use crate::rng::Rng;

/// The most rooms of a branch that is grown again.
const MAX_BRANCH_SIZE: usize = 20;
/// The space round the layout into which branches may grow.
const MARGIN: i32 = 8;

/// The length of a path plus a charge for its bends.
pub(super) fn rate_path(path: &Path) -> i32 {
    path.array_windows().map(|&[from, to]| Grid::Square.distance(from, to) as i32 + BEND_COST).sum::<i32>() - BEND_COST
}

/// Ignores the map and its obstacles, and may move the layout. Returns the work done.
pub(super) fn refine_layout(problem: &Problem, topology: &Topology, layout: &mut Layout, rng: &mut Rng) -> usize {
    let bounds = layout.compute_bounds(problem.width);
    let Cell { x, y } = Cell::new(MARGIN + problem.pitch, MARGIN + problem.pitch) - bounds.top_left();
    layout.translate(Cell::new(x - x.rem_euclid(problem.pitch), y - y.rem_euclid(problem.pitch)));
    // A square, so that branches are drawn to the shorter side.
    let side = bounds.w.max(bounds.h) + 2 * MARGIN + problem.pitch;
    let space = Problem { obstacles: &Mask::new(side, side), ..*problem };
    let mut canvas = Canvas::new(&space);
    assert!(canvas.add_layout(layout), "the space holds the layout");
    canvas.clear_history(None);

    let mut work = space.obstacles.words().len() / 8;
    let mut branch_roots: Vec<usize> =
        (0..problem.rooms.len()).flat_map(|room| topology.list_children(problem, room)).collect();
    let get_size = |half_edge: &usize| topology.branch_sizes[problem.get_tail(half_edge ^ 1)];
    branch_roots.retain(|half_edge| get_size(half_edge) <= MAX_BRANCH_SIZE);
    branch_roots.sort_by_key(|half_edge| std::cmp::Reverse(get_size(half_edge)));
    let mut bounds = canvas.layout.compute_bounds(problem.width);
    for half_edge in branch_roots {
        work += regrow_branch(&mut canvas, topology, half_edge, &mut bounds, rng);
    }
    for link in 0..problem.links.len() {
        work += reroute_link(&mut canvas, link);
    }
    *layout = canvas.layout;
    work
}

fn reroute_link(canvas: &mut Canvas, link: usize) -> usize {
    let is_valid = canvas.layout.has_valid_length(canvas.problem, link);
    if is_valid && canvas.layout.paths[link].len() == 2 {
        return 0;
    }
    let old = canvas.remove_path(link);
    let old_cost = if is_valid { rate_path(&old) } else { i32::MAX / 2 };
    let (mut path, mut work) = (find_direct_path(canvas, 2 * link, old_cost + 2).map(|(_, path)| path), 8);
    let detour = rate_path(&old) - Grid::Square.distance(old[0], old[old.len() - 1]) as i32;
    if path.is_none() && detour > 3 * BEND_COST {
        let visit_count;
        (path, visit_count) = search_path(canvas, 2 * link, 2 * canvas.problem.width + 4);
        work += visit_count / 2;
    }
    canvas.add_path(2 * link, path.filter(|path| rate_path(path) < old_cost).unwrap_or(old));
    canvas.clear_history(None);
    work
}

/// Keeps the new branch only if its passages are shorter or the bounds smaller. Returns the work done.
fn regrow_branch(canvas: &mut Canvas, topology: &Topology, root: usize, bounds: &mut Rect, rng: &mut Rng) -> usize {
    let problem = canvas.problem;
    let chains = topology.list_branch_chains(problem, vec![root]);
    let rooms: Vec<usize> = chains.iter().map(|chain| problem.get_tail(chain[0] ^ 1)).collect();
    let rate_passages =
        |canvas: &Canvas| chains.iter().map(|chain| rate_path(&canvas.layout.paths[chain[0] / 2])).sum::<i32>();
    let is_outermost =
        rooms.iter().any(|&room| canvas.layout.rects[room].is_some_and(|rect| !bounds.expand(-2).encloses(rect)));
    let (link, path) = (&problem.links[root / 2], &canvas.layout.paths[root / 2]);
    let is_valid = chains.iter().all(|chain| canvas.layout.has_valid_length(problem, chain[0] / 2));
    if is_valid && !is_outermost && path.len() == 2 && rate_path(path) <= link.preferred_length + problem.width + 3 {
        return 1;
    }

    let rate_bounds = |bounds: Rect| 5 * (bounds.area() as i32).isqrt();
    let old_cost = if is_valid { rate_passages(canvas) + rate_bounds(*bounds) } else { i32::MAX };
    let old: Vec<(Rect, Path)> = chains
        .iter()
        .zip(&rooms)
        .map(|(chain, &room)| (canvas.remove_room(room), canvas.remove_path(chain[0] / 2)))
        .collect();
    let rest = if is_outermost { canvas.layout.compute_bounds(problem.width) } else { *bounds };
    canvas.clear_history(Some(rest));
    let mut grower = Grower {
        canvas,
        rng,
        slack: 2,
        work: usize::from(is_outermost) * problem.rooms.len() / 8,
        protected_rooms: rooms.clone(),
    };
    let is_complete = grower.place_chains(&chains, grower.work + 40 * chains.len());
    let (work, new_bounds) = (grower.work, canvas.get_bounds().unwrap_or(rest));
    if is_complete && rate_passages(canvas) + rate_bounds(new_bounds) < old_cost {
        *bounds = new_bounds;
    } else {
        canvas.rewind_to(0);
        for ((chain, &room), (rect, path)) in chains.iter().zip(&rooms).zip(old) {
            canvas.add_room(room, rect);
            canvas.add_path(chain[0] & !1, path);
        }
    }
    canvas.clear_history(None);
    work
}
