//! Gives each room of a flow a shape, from the `room` line that describes it.

use std::collections::BTreeMap;

use super::graph::{FlowGraph, describe_missing_room};
use super::lattice::Lattice;
use super::layout::model::RoomBox;
use super::ports::compute_room_box;
use super::specs;
use crate::dungeon::Shape;
use crate::error::Error;
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepError, StepResult};
use crate::rng::{Rng, RngSeed};
use crate::schema::{Line, LineKind, Mark, Program};
use crate::steps::StepContext;
use crate::steps::dig::room::template::RoomTemplate;
use crate::steps::dig::room::{H, W, X, Y};
use crate::unicode::to_comparison_form;

/// The rolls at a shape with enough ports, before a rectangle is enlarged instead.
const SHAPE_TRIES: u32 = 16;
/// More joins than this at a room make long passages, so patterns and branches stop here.
const COMFORTABLE_DEGREE: usize = 4;

pub(super) struct ShapedRoom {
    pub template: RoomTemplate,
    /// In the template's coordinates.
    pub rect: Rect,
    pub room_box: RoomBox,
    /// The line that describes it, or else the one that created it.
    pub line: u32,
    /// Whether no shape of its line had enough ports.
    pub is_enlarged: bool,
}

/// A flow's `room` lines. A later line overrides an earlier one.
pub(super) struct Descriptions<'a> {
    by_name: BTreeMap<String, &'a Line>,
    default: &'a Line,
}

impl<'a> Descriptions<'a> {
    pub(super) fn new(body: &'a [Line], implicit: &'a Line) -> Self {
        let mut descriptions = Self { by_name: BTreeMap::new(), default: implicit };
        for line in body.iter().filter(|line| *line.spec == specs::ROOM) {
            match line.get_names(&specs::NAMES) {
                [] => descriptions.default = line,
                names => {
                    descriptions.by_name.extend(names.iter().flatten().map(|name| (to_comparison_form(name), line)))
                }
            }
        }
        descriptions
    }

    fn get_line(&self, name: Option<&str>) -> &'a Line {
        name.filter(|_| !self.by_name.is_empty())
            .and_then(|name| self.by_name.get(&to_comparison_form(name)))
            .unwrap_or(&self.default)
    }

    /// The most joins that patterns and branches give to the room of this name.
    pub(super) fn get_capacity(&self, program: &Program, name: Option<&str>) -> usize {
        let count_doorways = |kind: &LineKind| match kind {
            LineKind::Prefab(index) => program.prefabs[*index].cells(Mark::Doorway, 0, false).count(),
            _ => 0,
        };
        let capacities = self
            .get_line(name)
            .kinds
            .iter()
            .map(count_doorways)
            .map(|count| if count == 0 { COMFORTABLE_DEGREE } else { count });
        capacities.max().unwrap_or(0).min(COMFORTABLE_DEGREE)
    }

    /// A name that no line creates is probably a typing error.
    pub(super) fn check_names(&self, graph: &FlowGraph, body: &[Line]) -> Result<(), Error> {
        let can_create = |name: &str| {
            let has_name = |line: &Line| {
                line.iterate_listed_names()
                    .chain(line.get_names(&specs::BRANCH_NAME))
                    .flatten()
                    .any(|other| **other == *name)
            };
            body.iter().any(|line| has_name(line) || line.spec.implied_names.contains(&name))
        };
        match self.by_name.iter().find(|(name, _)| graph.find_room(name).is_none() && !can_create(name)) {
            Some((name, line)) => Err(line.get_span(&specs::NAMES).create_error(describe_missing_room(name))),
            None => Ok(()),
        }
    }
}

pub(super) struct ShapeRoller<'a> {
    pub level: &'a Level,
    pub context: &'a StepContext<'a>,
    pub descriptions: &'a Descriptions<'a>,
    pub lattice: Option<Lattice>,
    pub is_smallest: bool,
}

impl ShapeRoller<'_> {
    pub(super) fn roll_room(&self, graph: &FlowGraph, index: usize, seed: RngSeed) -> StepResult<ShapedRoom> {
        let (room, width) = (&graph.rooms[index], self.level.clearance());
        let line = self.descriptions.get_line(room.name.as_deref());
        let mut context = self.context.create_nested(line, seed.derive(index as u64));
        let mut rng = context.create_item_rng(0);
        let fail = |reason: String| StepError::Infeasible(Box::new(line.kind_span.create_error(reason)));
        if self.lattice.is_some() && room.degree > 4 {
            let message = format!(
                "{} has {} joins, but a slot of a lattice has four sides; remove some",
                graph.describe_room(index),
                room.degree
            );
            return Err(StepError::Infeasible(Box::new(room.line.span.create_error(message))));
        }

        let count_ports = |shaped: &ShapedRoom| shaped.room_box.count_ports(width).iter().sum::<usize>();
        let mut shaped = self.roll_shape(&context, &mut rng)?;
        for _ in 1..SHAPE_TRIES {
            if count_ports(&shaped) >= room.degree.max(usize::from(self.lattice.is_some())) {
                break;
            }
            shaped = self.roll_shape(&context, &mut rng)?;
        }
        let (port_count, name) = (count_ports(&shaped), graph.describe_room(index));
        match (&shaped.template.room.shape, self.lattice) {
            _ if port_count >= room.degree.max(usize::from(self.lattice.is_some())) => {}
            (shape, Some(lattice)) => return Err(fail(lattice.explain_misfit(&name, shape, room.degree))),
            (Shape::Prefab(prefab), None) => {
                let passages = if width > 1 { format!(" that a body of {width} cells can use") } else { String::new() };
                return Err(fail(format!(
                    "{name} has {} joins, but the prefab `{prefab}` has {port_count} doorways{passages}; draw more with `+`, each with a straight way out",
                    room.degree
                )));
            }
            (_, None) => {
                let min_side = room.degree.div_ceil(4) as i32 * (width + 1) + 1;
                let bounds = shaped.template.room.cells.bounds();
                shaped = ShapedRoom {
                    is_enlarged: true,
                    ..self.reduce_template(
                        RoomTemplate::from_size(Cell::new(bounds.w.max(min_side), bounds.h.max(min_side))),
                        line,
                    )
                };
            }
        }
        if let (Some(x), Some(y)) = (context.roll_optional(&X), context.roll_optional(&Y)) {
            shaped.room_box.anchor = Some(
                self.lattice
                    .map_or(Cell::new(x, y) + shaped.rect.top_left(), |lattice| lattice.get_anchor(Cell::new(x, y))),
            );
        }
        shaped.template.room.name = room.name.clone().or(shaped.template.room.name.take());
        shaped.line = if line.number() == self.context.line.number() { room.line } else { line }.number();
        Ok(shaped)
    }

    fn roll_shape(&self, context: &StepContext, rng: &mut Rng) -> StepResult<ShapedRoom> {
        let mut template = RoomTemplate::roll(self.level, context, self.is_smallest, rng)?;
        if let (Some(lattice), Shape::Rect) = (self.lattice, &template.room.shape) {
            // A size that is not written fills the slot.
            let (bounds, full) = (template.room.cells.bounds(), lattice.get_room_size());
            let choose = |param, rolled: i32, full: i32| {
                if context.line.get_written_span(param).is_some() { rolled.min(full) } else { full }
            };
            template = RoomTemplate::from_size(Cell::new(choose(&W, bounds.w, full.x), choose(&H, bounds.h, full.y)));
        }
        self.level.budget.charge(template.room.cells.run_count() * template.room.cells.bounds().w as usize * 4)?;
        Ok(self.reduce_template(template, context.line))
    }

    fn reduce_template(&self, template: RoomTemplate, line: &Line) -> ShapedRoom {
        let (rect, mut room_box) = compute_room_box(&template, self.level.grid(), self.level.clearance());
        self.lattice.inspect(|lattice| lattice.keep_central_ports(&mut room_box));
        ShapedRoom { template, rect, room_box, line: line.number(), is_enlarged: false }
    }
}
