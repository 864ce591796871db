//! Overlays. Each is computed once, as a tint per cell and a set of polylines.

use std::collections::HashMap;

use super::canvas::Canvas;
use super::cells::fill_cells;
use super::graph_overlay::{Badge, SMALL_LINK_COLOR, build_graph_overlay, draw_badge};
use super::icons::ICON_INK;
use super::palette::{EXIT, get_categorical_color, get_key_color};
use super::path_builder::PathBuilder;
use super::picture::{Color, rgb};
use super::plane::{Point, get_cell_center, vec2};
use super::style::Overlay;
use super::window::TileWindow;
use crate::{Cell, Dungeon, Rect, Room, Tile};

/// From near to far. Lightness decreases monotonically, so it is readable in greyscale.
const HEATMAP_STOPS: [Color; 5] = [rgb(0xfde725), rgb(0x5ec962), rgb(0x12a5a8), rgb(0x2f66e0), rgb(0x7d1fc4)];
const HEATMAP_BAND_COUNT: u32 = 17;
const TINT_OPACITY: u32 = 62;
const REGION_COLOR_COUNT: u32 = 8;

#[derive(Default)]
pub(super) struct OverlayData {
    /// For each cell in row-major order, its index in `colors` plus 1, or 0 for no tint. May be empty.
    pub tints: Vec<u8>,
    pub colors: Vec<Color>,
    pub polyline_sets: Vec<PolylineSet>,
    pub badges: Vec<(Badge, Point)>,
    pub legend: Vec<(String, Color)>,
    /// Further legend entries, each an overlay of the legend's sample map.
    pub samples: Vec<(&'static str, OverlayData)>,
}

/// Polylines and dots of one colour.
pub(super) struct PolylineSet {
    pub color: Color,
    pub lines: Vec<Vec<Point>>,
    pub dots: Vec<Point>,
    /// Whether it is emphasised at small scales.
    pub is_bold: bool,
    /// The distance between dashes, in cells. At small scales lines are solid.
    pub dash_period: Option<f64>,
}

impl OverlayData {
    pub fn new(dungeon: &Dungeon, overlay: Overlay) -> Self {
        match overlay {
            Overlay::Distance => build_distance_overlay(dungeon),
            Overlay::Regions => build_regions_overlay(dungeon),
            Overlay::Solution => build_solution_overlay(dungeon),
            Overlay::Graph => build_graph_overlay(dungeon),
            Overlay::Classes => build_classes_overlay(dungeon),
        }
    }

    /// Tints each of `cells` with the given index in `colors`. For a duplicate cell, the last index applies.
    pub fn from_tints(dungeon: &Dungeon, colors: &[Color], cells: impl Iterator<Item = (Cell, u32)>) -> Self {
        let mut tints = vec![0; dungeon.tiles().len()];
        cells.for_each(|(cell, tint)| tints[dungeon.floor.bounds().index_of(cell)] = tint as u8 + 1);
        let colors = colors.iter().map(|color| color.with_opacity(TINT_OPACITY)).collect();
        Self { tints, colors, ..Self::default() }
    }

    fn from_message(message: &str) -> Self {
        Self { legend: vec![(message.into(), Color::TRANSPARENT)], ..Self::default() }
    }

    fn with_legend(mut self, tints: impl IntoIterator<Item = (String, u32)>) -> Self {
        self.legend.extend(tints.into_iter().map(|(label, tint)| (label, self.colors[tint as usize])));
        self
    }

    /// With polylines, the tints are used only in bitmap rendering.
    pub fn has_cell_tints(&self) -> bool {
        !self.tints.is_empty() && self.polyline_sets.is_empty()
    }

    pub fn draw_tints(&self, canvas: &mut Canvas, window: &TileWindow, map_bounds: Rect) {
        if self.has_cell_tints() {
            let tint = |cell: Cell| usize::from(self.tints[map_bounds.index_of(cell)]).checked_sub(1);
            fill_cells(canvas, window, &self.colors, &tint);
        }
    }

    pub fn draw_badges(&self, canvas: &mut Canvas) {
        for &(badge, center) in &self.badges {
            let (pixel, size) = (canvas.viewport.to_pixels(center), canvas.viewport.size());
            let margin = (canvas.viewport.scale * 2.0).max(20.0);
            if (-margin..size.x + margin).contains(&pixel.x) && (-margin..size.y + margin).contains(&pixel.y) {
                draw_badge(canvas, badge, center);
            }
        }
    }

    pub fn draw_polylines(&self, canvas: &mut Canvas) {
        let is_small_scale = canvas.viewport.scale < 3.0;
        // Skipping shorter segments bounds the cost of a large map at a small scale.
        let min_length = canvas.pixels_to_plane(3.0);
        let top_left = canvas.viewport.to_plane(vec2(0.0, 0.0)) - vec2(1.0, 1.0);
        let bottom_right = canvas.viewport.to_plane(canvas.viewport.size()) + vec2(1.0, 1.0);
        let is_in_view = |a: Point, b: Point| {
            a.x.max(b.x) > top_left.x
                && a.x.min(b.x) < bottom_right.x
                && a.y.max(b.y) > top_left.y
                && a.y.min(b.y) < bottom_right.y
        };
        for set in &self.polyline_sets {
            let (mut strokes, mut dots) = (canvas.create_path(), canvas.create_path());
            for line in &set.lines {
                let (mut from, mut is_connected) = (line[0], false);
                for &to in &line[1..] {
                    if (to - from).length() < min_length {
                        continue;
                    }
                    let is_visible = is_in_view(from, to);
                    match set.dash_period.filter(|_| !is_small_scale) {
                        _ if !is_visible => {}
                        Some(period) => add_dashes(&mut strokes, from, to, period.max(canvas.pixels_to_plane(6.0))),
                        None if is_connected => strokes.line_to(to),
                        None => strokes.add_line(from, to),
                    }
                    (from, is_connected) = (to, is_visible);
                }
            }
            let is_faint = is_small_scale && !set.is_bold;
            if !is_faint {
                let radius = canvas.pixels_to_plane(if set.is_bold { 5.0 } else { 2.0 }).max(0.7);
                set.dots.iter().filter(|&&dot| is_in_view(dot, dot)).for_each(|&dot| dots.add_circle(dot, radius));
            }
            let width = canvas.pixels_to_plane(if is_faint { 1.0 } else { 2.5 }).max(0.2);
            if is_small_scale && set.is_bold {
                canvas.stroke_path(strokes.clone(), ICON_INK, 2.0 * width);
                canvas.stroke_path(dots.clone(), ICON_INK, width);
            }
            canvas.stroke_path(strokes, set.color, width);
            canvas.fill_path(dots, set.color.blend_with(rgb(0xffffff).with_opacity(45)));
        }
    }
}

fn add_dashes(path: &mut PathBuilder, from: Point, to: Point, period: f64) {
    let dash_count = ((to - from).length() / period).ceil();
    for index in 0..dash_count as u32 {
        let [start, end] = [0.3, 0.7].map(|fraction| from.lerp(to, (f64::from(index) + fraction) / dash_count));
        path.add_line(start, end);
    }
}

fn format_count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn build_distance_overlay(dungeon: &Dungeon) -> OverlayData {
    let Some(start) = dungeon.start() else { return OverlayData::from_message("No start to measure from") };
    let distances = dungeon.distances(start);
    let (max_distance, last_band) = (u64::from(distances.longest().max(1)), HEATMAP_BAND_COUNT - 1);
    let band_colors = (0..HEATMAP_BAND_COUNT).map(|band| {
        let stop = band as usize / 4;
        HEATMAP_STOPS[stop].blend_with(HEATMAP_STOPS[(stop + 1).min(4)].with_opacity(band % 4 * 25))
    });
    let band = |steps| ((u64::from(steps) * u64::from(last_band) + max_distance / 2) / max_distance) as u32;
    let cells = dungeon.floor.cells().filter_map(|cell| Some((cell, band(distances.get(cell)?))));
    OverlayData::from_tints(dungeon, &band_colors.collect::<Vec<_>>(), cells).with_legend(
        [0, last_band / 2, last_band]
            .map(|band| (format_count(max_distance * u64::from(band) / u64::from(last_band), "step"), band)),
    )
}

fn build_regions_overlay(dungeon: &Dungeon) -> OverlayData {
    let regions = dungeon.regions();
    let colors: Vec<_> = (1..=REGION_COLOR_COUNT).map(get_categorical_color).collect();
    let label = format_count(regions.count().into(), "region");
    let cells = regions
        .runs()
        .flat_map(|(run, region)| run.rect().cells().map(move |cell| (cell, region % REGION_COLOR_COUNT)));
    OverlayData::from_tints(dungeon, &colors, cells).with_legend([(label, 0)])
}

fn build_classes_overlay(dungeon: &Dungeon) -> OverlayData {
    let corridors = dungeon.floor.cells().filter(|&cell| matches!(dungeon.tile(cell), Tile::Corridor | Tile::Door));
    let is_edge = |room: &Room, cell| !dungeon.grid().touching(cell).all(|near| room.contains(near));
    let rooms =
        dungeon.rooms().iter().flat_map(|room| room.cells().map(move |cell| (cell, is_edge(room, cell).into())));
    let cells = corridors.map(|cell| (cell, 2)).chain(rooms);
    let labels = ["Room interior", "Room edge", "Corridor"].map(String::from);
    OverlayData::from_tints(
        dungeon,
        &[get_categorical_color(7), get_categorical_color(5), get_categorical_color(0)],
        cells,
    )
    .with_legend(labels.into_iter().zip(0..))
}

/// One path segment to each key that the solution fetches, in that key's colour, and a last one to the exit.
fn build_solution_overlay(dungeon: &Dungeon) -> OverlayData {
    let Some(solution) = dungeon.solution() else { return OverlayData::from_message("No way from a start to an exit") };
    let mut remaining_keys: HashMap<_, _> = dungeon.iterate_keys().map(|thing| (thing.cell, thing)).collect();
    let goals = solution.iter().enumerate().filter_map(|(index, cell)| {
        let key = remaining_keys.remove(cell)?;
        Some((index, key.key.map_or(SMALL_LINK_COLOR, get_key_color), format!("To {}", key.format_name())))
    });
    let exit = (solution.len() - 1, EXIT, "To the exit".into());
    let (mut overlay_data, mut start_index) = (OverlayData::default(), 0);
    for (segment_index, (end_index, color, label)) in goals.chain([exit]).enumerate() {
        // Segments are offset, so that they do not overlap where the path backtracks.
        let offset = vec2(0.2, 0.2) * [0.0, 1.0, -1.0][segment_index % 3];
        let cells = solution[start_index..=end_index].iter();
        overlay_data.polyline_sets.push(PolylineSet {
            color,
            lines: vec![cells.map(|&cell| get_cell_center(dungeon.grid(), cell) + offset).collect()],
            dots: vec![get_cell_center(dungeon.grid(), solution[end_index])],
            is_bold: true,
            dash_period: None,
        });
        let step_count = (end_index - start_index) as u64;
        overlay_data.legend.push((format!("{label}: {}", format_count(step_count, "step")), color));
        start_index = end_index;
    }
    overlay_data
}
