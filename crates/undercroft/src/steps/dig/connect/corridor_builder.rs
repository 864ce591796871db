//! Plans and digs one corridor after another, each of the kind, width and wiggle that it rolls.

use super::astar::{AStar, Wiggle};
use super::elbow::Elbow;
use super::route::Route;
use super::{WIDTH, WIGGLE, carve};
use crate::dungeon::Shape;
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepError, StepResult};
use crate::rng::Rng;
use crate::schema::{LineKind, Value};
use crate::steps::StepContext;

/// A corridor's start or end: a walkable cell, and the room that it represents, if any.
#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    pub cell: Cell,
    room: Option<usize>,
    bounds: Rect,
}

impl Endpoint {
    pub(super) fn from_room(level: &Level, room: usize) -> Self {
        Self { cell: level.rooms()[room].center, room: Some(room), bounds: level.rooms()[room].bounds() }
    }

    pub(super) fn from_cell(cell: Cell) -> Self {
        Self { cell, room: None, bounds: Rect::spanning(cell, cell) }
    }

    /// Whether `cell` lies within `bounds`.
    #[inline]
    pub(super) fn bounds_contain(self, cell: Cell) -> bool {
        self.bounds.contains(cell)
    }

    #[inline]
    pub(super) fn contains(self, level: &Level, cell: Cell) -> bool {
        self.bounds_contain(cell) && self.room.is_none_or(|room| level.rooms()[room].contains(cell))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CorridorKind {
    Elbow,
    Hv,
    Vh,
    Path,
    Grow,
}

/// In the order of the declaration.
const KINDS: [CorridorKind; 5] =
    [CorridorKind::Elbow, CorridorKind::Hv, CorridorKind::Vh, CorridorKind::Path, CorridorKind::Grow];

/// The minimum `wiggle` of `connect grow`, in percent.
const MIN_TUNNEL_WIGGLE: u32 = 70;

/// The rolled parameters of one corridor.
#[derive(Clone, Copy)]
pub(super) struct CorridorStyle {
    pub kind: CorridorKind,
    pub is_horizontal_first: bool,
    width: i32,
    pub wiggle: Wiggle,
}

/// The signature of `wide_routing::plan_route`.
pub(super) type WidePlanner =
    fn(&mut CorridorBuilder, &mut Level, CorridorStyle, [Endpoint; 2], bool) -> StepResult<bool>;

pub(super) struct CorridorBuilder<'a> {
    pub context: &'a StepContext<'a>,
    pub rng: Rng,
    pub route: Route,
    width: &'a Value,
    wiggle: &'a Value,
    pub astar: AStar,
    /// Set if the clearance is above 1.
    pub wide_planner: Option<WidePlanner>,
    corridor_count: u32,
}

impl<'a> CorridorBuilder<'a> {
    pub(super) fn new(context: &'a StepContext<'a>, wide_planner: Option<WidePlanner>) -> Self {
        let (width, wiggle) = (context.get_value(&WIDTH), context.get_value(&WIGGLE));
        let route = Route::default();
        Self {
            context,
            rng: context.create_item_rng(0),
            route,
            width,
            wiggle,
            astar: AStar::default(),
            wide_planner,
            corridor_count: 0,
        }
    }

    /// The number of corridors carved so far.
    pub(super) fn corridor_count(&self) -> u32 {
        self.corridor_count
    }

    /// Carves a corridor from `from` to `to`. With `requires_clearance`, `elbow` may fall back on `path`.
    #[inline]
    pub(super) fn connect_endpoints(
        &mut self,
        level: &mut Level,
        from: Endpoint,
        to: Endpoint,
        requires_clearance: bool,
    ) -> StepResult {
        level.budget.charge_overhead(self.context.line.dice_count)?;
        let style = self.roll_style();
        let is_found = if let Some(plan_route) = self.wide_planner {
            plan_route(self, level, style, [from, to], requires_clearance)?
        } else {
            let elbow = choose_elbow(level, style, from, to, requires_clearance)?;
            if let Some(elbow) = elbow.filter(|_| style.width == 1 && style.wiggle.percent == 0) {
                elbow.carve_corridor(level);
                self.corridor_count += 1;
                return level.log.record_event();
            }
            self.plan_route(level, style, elbow, from, to)?
        };
        if !is_found {
            return self.fail_enclosed(level, [from.cell, to.cell]);
        }
        self.carve_route(level, style)
    }

    /// Fails the attempt because one of `cells` is enclosed by a prefab's walls.
    pub(super) fn fail_enclosed(&self, level: &mut Level, cells: impl IntoIterator<Item = Cell>) -> StepResult {
        level.budget.charge_overhead(level.rooms().len() * (4 + self.context.program.prefabs.len()))?;
        let mut prefabs = level.rooms().iter().filter_map(|room| self.context.program.find_prefab(&room.shape));
        if let Some(error) = prefabs.find_map(|prefab| prefab.get_enclosure_error(level.grid())) {
            return Err(error.clone().into());
        }
        let mut rooms = cells.into_iter().filter_map(|cell| level.room_at(cell));
        let subject = rooms.find(|room| matches!(room.shape, Shape::Prefab(_))).map_or_else(
            || "floor behind a prefab's walls".to_owned(),
            |room| format!("the prefab `{}` at x={} y={}", room.shape.name(), room.pose.origin.x, room.pose.origin.y),
        );
        let message = format!(
            "{subject} cannot be entered, because other walls or the map's edge block its openings; move or turn it"
        );
        Err(StepError::PrefabBlocked(Box::new(self.context.line.span.create_error(message))))
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn roll_style(&mut self) -> CorridorStyle {
        let kind = if let LineKind::Listed(index) = self.context.roll_kind(&mut self.rng) {
            KINDS[*index]
        } else {
            CorridorKind::Elbow
        };
        let (width, wiggle) = (self.width.roll(&mut self.rng), self.wiggle.roll(&mut self.rng) as u32);
        let seed = self.rng.next_seed();
        let percent = if kind == CorridorKind::Grow { wiggle.max(MIN_TUNNEL_WIGGLE) } else { wiggle };
        let is_horizontal_first = (kind == CorridorKind::Hv) | (kind == CorridorKind::Elbow) & seed.roll_chance(50);
        CorridorStyle { kind, is_horizontal_first, width, wiggle: Wiggle { percent, seed } }
    }

    /// Computes `route`, along `elbow` if there is one. Returns whether a route exists.
    pub(super) fn plan_route(
        &mut self,
        level: &mut Level,
        style: CorridorStyle,
        elbow: Option<Elbow>,
        from: Endpoint,
        to: Endpoint,
    ) -> StepResult<bool> {
        let wiggle = style.wiggle;
        if let Some(elbow) = elbow.filter(|_| wiggle.percent == 0) {
            elbow.write_route(&mut self.route);
            return Ok(true);
        }
        // An elbow that wiggles still goes by its corner, unless that is too close to floor to look like one.
        let corner = elbow
            .and_then(Elbow::find_corner)
            .filter(|&corner| !level.floor().intersects_near(level.grid(), corner, 2));
        let mut is_found =
            self.astar.find_route(level, from, corner.map_or(to, Endpoint::from_cell), wiggle, &mut self.route)?;
        if let Some(corner) = corner.filter(|_| is_found) {
            let mut second_leg = Route::default();
            is_found = self.astar.find_route(level, Endpoint::from_cell(corner), to, wiggle, &mut second_leg)?;
            self.route.append_route(level.grid(), &second_leg);
        }
        Ok(is_found)
    }

    /// Carves the planned `route`.
    pub(super) fn carve_route(&mut self, level: &mut Level, style: CorridorStyle) -> StepResult {
        self.corridor_count += 1;
        let width = style.width.max(level.clearance());
        match style.kind {
            CorridorKind::Grow => carve::carve_tunnels(level, &self.route, width, &mut self.rng)?,
            _ => carve::carve_corridor(level, &self.route, width)?,
        }
        level.log.record_event()
    }
}

/// The elbow to dig, if the kind has one that can be dug.
#[cfg_attr(not(optimize_for_size), inline(always))]
pub(super) fn choose_elbow(
    level: &mut Level,
    style: CorridorStyle,
    from: Endpoint,
    to: Endpoint,
    requires_clearance: bool,
) -> StepResult<Option<Elbow>> {
    level.budget.charge(8 + level.grid().distance(from.cell, to.cell) as usize)?;
    let elbow = |is_horizontal_first| {
        Some(Elbow::new(level.grid(), from.cell, to.cell, is_horizontal_first)).filter(|elbow| elbow.can_carve(level))
    };
    Ok(match style.kind {
        CorridorKind::Path | CorridorKind::Grow => None,
        CorridorKind::Hv | CorridorKind::Vh => elbow(style.is_horizontal_first),
        CorridorKind::Elbow => {
            let (preferred, has_clearance) =
                (elbow(style.is_horizontal_first), |elbow: &Elbow| elbow.has_clearance(level, from, to));
            preferred
                .filter(has_clearance)
                .or_else(|| elbow(!style.is_horizontal_first).filter(has_clearance))
                .or(preferred.filter(|_| !requires_clearance))
        }
    })
}
