//! `layout=attach`: places each room exactly `gap` cells from an earlier room, its host.

use super::candidate::Candidate;
use super::origin_constraints::OriginConstraints;
use super::scatter::ScatterSearch;
use crate::dungeon::Shape;
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepResult};
use crate::rng::Rng;

const MAX_HOSTS_PER_ROOM: u32 = 16;
const ATTEMPTS_PER_HOST: u32 = 6;
/// A host is dropped as enclosed after this many failures.
const MAX_HOST_FAILURES: u8 = 5;

const DIRECTIONS: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];

/// The indices of the rooms that may have adjacent space, each with its failure count.
#[derive(Default)]
pub(super) struct AttachSearch {
    open_hosts: Vec<(usize, u8)>,
    known_room_count: usize,
}

impl AttachSearch {
    /// Positions `candidate` against a host, or else as near to one as possible. Returns whether it fits.
    pub(super) fn find_position<'a>(
        &mut self,
        level: &mut Level,
        candidate: &mut Candidate<'a>,
        scatter: &mut ScatterSearch<'a>,
        rng: &mut Rng,
    ) -> StepResult<bool> {
        level.budget.charge(level.rooms().len() - self.known_room_count)?;
        self.open_hosts.extend((self.known_room_count..level.rooms().len()).map(|room| (room, 0)));
        self.known_room_count = level.rooms().len();
        for _ in 0..MAX_HOSTS_PER_ROOM {
            let Some((host, failure_count)) = rng.take_random(&mut self.open_hosts) else { break };
            let is_positioned = try_beside_host(level, candidate, host, scatter.constraints, rng)?;
            let failure_count = failure_count + u8::from(!is_positioned);
            self.open_hosts.extend((failure_count < MAX_HOST_FAILURES).then_some((host, failure_count)));
            if is_positioned {
                return Ok(true);
            }
        }
        let target = level
            .rooms()
            .get(rng.roll_below(level.rooms().len()))
            .map_or(level.interior().center(), |room| room.center);
        Ok(scatter.find_position(level, candidate, rng)?
            && slide_towards(level, candidate, target, scatter.constraints, rng)?)
    }
}

/// Tries `candidate` against random sides of `host`.
fn try_beside_host(
    level: &mut Level,
    candidate: &mut Candidate,
    host: usize,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    candidate.move_to(Cell::default());
    let plan = candidate.plan;
    let (host, body) = (&level.rooms()[host], candidate.outline().body.bounds());
    // Non-rectangular shapes touch only when their bounds overlap, so their search starts inside the bounds.
    let get_inset = |bounds: Rect, is_rect| if is_rect { 0 } else { bounds.w.min(bounds.h) / 3 + 1 };
    let overlap = get_inset(host.bounds(), host.shape == Shape::Rect) + get_inset(body, plan.shape() == Shape::Rect);
    let host = host.bounds().expand(plan.gap);
    let (mut direction, mut origin, mut steps_left) = (Cell::default(), Cell::default(), 0);
    constraints.try_origins(level, candidate, rng, ATTEMPTS_PER_HOST * (overlap as u32 + 1), |rng| {
        if steps_left == 0 {
            direction = DIRECTIONS[rng.roll_below(DIRECTIONS.len())];
            let roll_coordinate = |rng: &mut Rng, direction, start, length: i32, own_length: i32| match direction {
                1 => start + length - overlap,
                -1 => start - own_length + overlap,
                // The rooms overlap on this axis by at least half of the shorter length.
                _ => {
                    let shared = plan.gap + own_length.min(length - 2 * plan.gap) / 2 + 1;
                    rng.roll_between(start - own_length + shared, start + length - shared)
                }
            };
            let x = roll_coordinate(rng, direction.x, host.x, host.w, body.w);
            origin = Cell::new(x, roll_coordinate(rng, direction.y, host.y, host.h, body.h)) - body.top_left();
            steps_left = overlap;
        } else {
            origin = origin + direction;
            steps_left -= 1;
        }
        origin
    })
}

/// Moves a positioned `candidate` towards `target` until it is obstructed.
fn slide_towards(
    level: &mut Level,
    candidate: &mut Candidate,
    target: Cell,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    let (start, snap) = (candidate.outline().origin, constraints.snap);
    let (mut origin, goal) = (start, target + start - candidate.outline().body.bounds().center());
    'sliding: loop {
        let Cell { x, y } = goal - origin;
        for step in [Cell::new((x / snap).signum() * snap, 0), Cell::new(0, (y / snap).signum() * snap)] {
            if step != Cell::default()
                && constraints.allows_origin(origin + step)
                && candidate.test_fit_at(level, origin + step)?
            {
                origin = origin + step;
                continue 'sliding;
            }
        }
        // A cave that crossed an obstacle in a step of `snap` cells may lack the space to grow.
        return Ok(candidate.try_origin(level, origin, rng)? || candidate.try_origin(level, start, rng)?);
    }
}
