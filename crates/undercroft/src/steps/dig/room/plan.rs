//! The rolled shape, size and name of a room, without a position.

use std::sync::Arc;

use super::{CELLS, GAP, H, MIRROR, NAME, RADIUS, TURN, W};
use crate::dungeon::Shape;
use crate::geometry::{Grid, Mask, Rect};
use crate::level::Level;
use crate::rng::{Rng, RngSeed};
use crate::schema::{LineKind, Prefab, Value};
use crate::steps::StepContext;

/// A line's values, looked up once for all its rooms.
pub(super) struct RoomParams<'a> {
    w: &'a Value,
    h: &'a Value,
    radius: &'a Value,
    cells: &'a Value,
    gap: &'a Value,
    names: &'a [Arc<str>],
}

impl<'a> RoomParams<'a> {
    pub(super) fn new(context: &StepContext<'a>) -> Self {
        let [w, h, radius, cells, gap] = [&W, &H, &RADIUS, &CELLS, &GAP].map(|param| context.get_value(param));
        Self { w, h, radius, cells, gap, names: context.line.get_names(&NAME).first().map_or(&[], Vec::as_slice) }
    }

    /// The size of a smallest room of the line, if all of its rooms exceed `interior`.
    pub(super) fn find_oversize(&self, context: &StepContext, interior: Rect) -> Option<(i32, i32)> {
        let smallest =
            context.line.kinds.iter().map(|kind| ShapeSpec::new(context, kind, self, |value| value.bounds().0));
        smallest.map(|shape_spec| shape_spec.find_oversize(interior)).min().flatten()
    }

    pub(super) fn get_max_gap(&self) -> i32 {
        self.gap.bounds().1
    }

    /// The width and height into which the line's every kind fits at its smallest.
    pub(super) fn compute_min_extent(&self, context: &StepContext) -> (i32, i32) {
        let extents = context
            .line
            .kinds
            .iter()
            .map(|kind| ShapeSpec::new(context, kind, self, |value| value.bounds().0).estimate_size());
        extents.fold((1, 1), |(max_w, max_h), (w, h)| (max_w.max(w), max_h.max(h)))
    }
}

#[derive(Clone, Copy)]
pub(super) enum ShapeSpec<'a> {
    Rect {
        w: i32,
        h: i32,
    },
    Round {
        radius: i32,
    },
    Diamond {
        cells: i32,
    },
    /// A cave or a tunnel.
    Grown {
        cells: i32,
        is_tunnel: bool,
    },
    Prefab {
        prefab: &'a Prefab,
        turns: i32,
        is_mirrored: bool,
    },
}

impl<'a> ShapeSpec<'a> {
    #[inline]
    pub(super) fn new(
        context: &StepContext<'a>,
        kind: &LineKind,
        params: &RoomParams,
        mut choose: impl FnMut(&Value) -> i32,
    ) -> Self {
        match *kind {
            LineKind::Listed(0) => Self::Rect { w: choose(params.w), h: choose(params.h) },
            LineKind::Listed(1) => Self::Round { radius: choose(params.radius) },
            LineKind::Listed(2) => Self::Diamond { cells: choose(params.cells) },
            LineKind::Prefab(index) => {
                // Hexagons have no quarter turn.
                let [turns, mirror] = [&TURN, &MIRROR]
                    .map(|param| choose(context.get_value(param)) * i32::from(context.grid == Grid::Square));
                Self::Prefab { prefab: &context.program.prefabs[index], turns, is_mirrored: mirror == 1 }
            }
            _ => Self::Grown { cells: choose(params.cells), is_tunnel: *kind == LineKind::Listed(4) },
        }
    }

    /// The preferred radius of free cells around the origin of a cave or tunnel.
    pub(super) fn get_preferred_clearance(self) -> i32 {
        if let Self::Grown { cells, .. } = self { (cells / 3).isqrt() } else { 0 }
    }

    /// The minimum width and height, if these exceed the `interior` of the map.
    #[inline]
    pub(super) fn find_oversize(self, interior: Rect) -> Option<(i32, i32)> {
        let ((w, h), limit) = match self {
            Self::Rect { .. } | Self::Round { .. } => (self.estimate_size(), interior),
            // Its walls may lie on the outer ring.
            Self::Prefab { .. } => (self.estimate_size(), interior.expand(1)),
            Self::Diamond { cells } if cells as u32 > interior.area() => return Some(self.estimate_size()),
            Self::Diamond { .. } | Self::Grown { .. } => return None,
        };
        (w > limit.w || h > limit.h).then_some((w, h))
    }

    /// The approximate width and height.
    fn estimate_size(self) -> (i32, i32) {
        match self {
            Self::Rect { w, h } => (w, h),
            Self::Round { radius } => (2 * radius + 1, 2 * radius + 1),
            Self::Diamond { cells } | Self::Grown { cells, .. } => ((2 * cells).isqrt(), (2 * cells).isqrt()),
            Self::Prefab { prefab, turns, .. } => prefab.size(turns),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct RoomPlan<'a> {
    pub shape_spec: ShapeSpec<'a>,
    pub gap: i32,
    pub name: Option<&'a Arc<str>>,
}

impl<'a> RoomPlan<'a> {
    #[inline]
    pub(super) fn roll_plan(context: &StepContext<'a>, params: &RoomParams<'a>, rng: &mut Rng) -> Self {
        let (kind, gap) = (context.roll_kind(rng), params.gap.roll(rng));
        let name = params.names.get(rng.roll_below(params.names.len()));
        let shape_spec = ShapeSpec::new(context, kind, params, |value| value.roll(rng));
        let prefab_name = if let ShapeSpec::Prefab { prefab, .. } = shape_spec { Some(&prefab.name) } else { None };
        Self { shape_spec, gap, name: name.or(prefab_name) }
    }

    pub(super) fn shape(&self) -> Shape {
        match self.shape_spec {
            ShapeSpec::Rect { .. } => Shape::Rect,
            ShapeSpec::Round { .. } => Shape::Round,
            ShapeSpec::Diamond { .. } => Shape::Diamond,
            ShapeSpec::Grown { is_tunnel: false, .. } => Shape::Cave,
            ShapeSpec::Grown { is_tunnel: true, .. } => Shape::Tunnel,
            ShapeSpec::Prefab { prefab, .. } => Shape::Prefab(prefab.name.clone()),
        }
    }

    /// Shrinks the plan to fit `rect`, but only to a size that `params` can roll.
    #[inline]
    pub(super) fn shrink_to(&mut self, rect: Rect, params: &RoomParams) {
        let shrink = |size: &mut i32, value: &Value, limit: i32| {
            *size = value.find_max_at_most(limit.min(*size)).unwrap_or(*size)
        };
        let side = rect.w.min(rect.h);
        match &mut self.shape_spec {
            ShapeSpec::Rect { w, h } => {
                shrink(w, params.w, rect.w);
                shrink(h, params.h, rect.h);
            }
            ShapeSpec::Round { radius } => shrink(radius, params.radius, (side - 1) / 2),
            ShapeSpec::Diamond { cells } => shrink(cells, params.cells, side * side / 2 + 1),
            ShapeSpec::Grown { cells, .. } => shrink(cells, params.cells, rect.w * rect.h * 2 / 3),
            ShapeSpec::Prefab { .. } => {}
        }
    }

    /// The masks that the halo must not intersect. The body is tested against `Level::reserved`.
    #[inline]
    pub(super) fn get_halo_obstacles<'level>(&self, level: &'level Level) -> [Option<&'level Mask>; 2] {
        let exceeds_reservation = self.gap > level.min_gap() || matches!(self.shape_spec, ShapeSpec::Prefab { .. });
        [exceeds_reservation.then_some(level.room_cells()), level.has_corridors().then_some(level.corridors())]
    }

    /// A shape discriminant, and two values that are monotonic in the size.
    fn get_size_key(&self) -> (u64, i32, i32) {
        match self.shape_spec {
            ShapeSpec::Rect { w, h } => (0, w, h),
            ShapeSpec::Round { radius } => (1, radius, 0),
            ShapeSpec::Diamond { cells } => (2, cells, 0),
            ShapeSpec::Grown { cells, .. } => (3, cells, 0),
            ShapeSpec::Prefab { prefab, turns, is_mirrored } => {
                (RngSeed::from_text(&prefab.name).derive_at(turns, is_mirrored.into()).bits(), 0, 0)
            }
        }
    }

    /// Whether this plan needs all the space that `other` needs, and so fits nowhere that `other` does not.
    pub(super) fn dominates(&self, other: &Self) -> bool {
        // `get_size_key` would hash the prefabs' names.
        match (self.shape_spec, other.shape_spec) {
            (
                ShapeSpec::Prefab { prefab, turns, is_mirrored },
                ShapeSpec::Prefab { prefab: p, turns: t, is_mirrored: m },
            ) => {
                return std::ptr::eq(prefab, p) && (turns, is_mirrored) == (t, m) && self.gap >= other.gap;
            }
            (ShapeSpec::Prefab { .. }, _) | (_, ShapeSpec::Prefab { .. }) => return false,
            _ => {}
        }
        let (this, that) = (self.get_size_key(), other.get_size_key());
        this.0 == that.0 && this.1 >= that.1 && this.2 >= that.2 && self.gap >= other.gap
    }

    /// Equal for plans that need the same space.
    pub(super) fn compute_hash(&self) -> RngSeed {
        let (kind, first, second) = self.get_size_key();
        RngSeed::default().derive(kind).derive_at(first, second).derive(self.gap as u64)
    }
}
