//! The legend. Each sample is a 3x3 map, drawn by the same code as any other.

use serde::Serialize;

use super::canvas::Canvas;
use super::overlay::OverlayData;
use super::palette::Palette;
use super::picture::{Color, Picture};
use super::scene::{DoorAppearance, Scene};
use super::style::{Style, Theme};
use super::symbol::Symbol;
use super::theme;
use super::viewport::Viewport;
use super::wall_style::WallStyle;
use super::window::TileWindow;
use crate::{Cell, Door, DoorKind, Dungeon, Grid, Rect, Tile};

const SAMPLE_CENTER: Cell = Cell::new(1, 1);
const SAMPLE_BOUNDS: Rect = Rect::new(0, 0, 3, 3);
/// Higher key numbers repeat the colours, so they are listed only with a label.
const MAX_KEY_COUNT: u32 = 8;
const MAX_ENTRY_COUNT: usize = 60;

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LegendEntry {
    /// The entry's name. It may be a thing kind or a label from the recipe, so treat it as untrusted text.
    pub label: String,
    /// The sample.
    pub picture: Picture,
}

struct Legend {
    style: Style,
    size: u32,
    entries: Vec<LegendEntry>,
}

pub(super) fn build_legend(
    dungeon: &Dungeon,
    overlay_data: Option<&OverlayData>,
    style: Style,
    size: u32,
) -> Vec<LegendEntry> {
    let mut legend = Legend { style, size, entries: Vec::new() };
    for (label, color) in
        overlay_data.iter().flat_map(|overlay_data| &overlay_data.legend).take(MAX_KEY_COUNT as usize + 1)
    {
        legend.add_entry(label, || create_filled_scene(Tile::Floor), *color);
    }
    for (label, sample) in overlay_data.iter().flat_map(|overlay_data| &overlay_data.samples) {
        legend.add_picture(label, |legend| legend.render_overlay_sample(sample));
    }
    let mut is_present = [false; 7];
    dungeon.tiles().iter().for_each(|&tile| is_present[tile as usize] = true);
    let is_ink = style.theme == Theme::Ink;
    is_present[Tile::Floor as usize] |= is_ink && is_present[Tile::Corridor as usize];
    is_present[Tile::Corridor as usize] &= !is_ink;
    for (tile, label) in
        [(Tile::Floor, "Floor"), (Tile::Corridor, "Corridor"), (Tile::Wall, "Wall"), (Tile::Water, "Water")]
    {
        if is_present[tile as usize] {
            legend.add_entry(
                label,
                || if is_ink && tile == Tile::Wall { create_wall_scene() } else { create_filled_scene(tile) },
                Color::TRANSPARENT,
            );
        }
    }
    for (symbol, _) in Symbol::iter_stairs(dungeon) {
        legend.add_entry(
            if symbol == Symbol::Start { "Start" } else { "Exit" },
            || create_symbol_scene(symbol),
            Color::TRANSPARENT,
        );
    }
    for (kind, label) in [
        (DoorAppearance::Plain, "Door"),
        (DoorAppearance::Secret, "Secret door"),
        (DoorAppearance::OneWay, "One-way door"),
        (DoorAppearance::Small, "Door for a small key"),
    ] {
        if dungeon.doors().iter().any(|door| DoorAppearance::from_kind(door.kind) == kind) {
            legend.add_entry(label, || create_door_scene(kind), Color::TRANSPARENT);
        }
    }
    if !dungeon.windows().is_empty() {
        legend.add_entry("Window", || create_door_scene(DoorAppearance::Window), Color::TRANSPARENT);
    }
    for thing in dungeon.things() {
        let symbol = Symbol::from_thing(thing);
        match thing.key {
            Some(key) if key > MAX_KEY_COUNT && thing.label.is_none() => {}
            Some(key) => {
                legend.add_entry(&thing.format_name(), || create_symbol_scene(symbol), Color::TRANSPARENT);
                legend.add_entry(
                    &format!("Lock {key}"),
                    || create_door_scene(DoorAppearance::Locked(key)),
                    Color::TRANSPARENT,
                );
            }
            None => legend.add_entry(thing.format_kind(), || create_symbol_scene(symbol), Color::TRANSPARENT),
        }
    }
    legend.entries
}

impl Legend {
    fn add_entry(&mut self, label: &str, scene: impl FnOnce() -> Scene, tint: Color) {
        self.add_picture(label, |legend| legend.render_sample(&scene(), tint));
    }

    /// Adds an entry, unless `label` is a duplicate or there are `MAX_ENTRY_COUNT` entries.
    fn add_picture(&mut self, label: &str, render: impl FnOnce(&Self) -> Picture) {
        if self.entries.len() < MAX_ENTRY_COUNT
            && !self.entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(label))
        {
            let picture = render(self);
            let mut label = String::from(label);
            label.get_mut(..1).map(str::make_ascii_uppercase);
            self.entries.push(LegendEntry { label, picture });
        }
    }

    fn render_overlay_sample(&self, sample: &OverlayData) -> Picture {
        let viewport =
            Viewport { x: 0.3, y: 0.3, scale: f64::from(self.size) / 2.4, width: self.size, height: self.size };
        let mut canvas = Canvas::new(viewport, Palette::for_style(self.style).get_tile_color(Tile::Floor));
        sample.draw_polylines(&mut canvas);
        sample.draw_badges(&mut canvas);
        canvas.picture
    }

    fn render_sample(&self, scene: &Scene, tint: Color) -> Picture {
        let margin = if self.style.theme == Theme::Ink && !scene.doors.is_empty() { 0.2 } else { 0.0 };
        let scale = f64::from(self.size) / (1.0 + 2.0 * margin);
        let top = if scene.window.is_walkable(Cell::new(1, 0)) { 1.0 - margin } else { 1.0 };
        let is_wall_sample = self.style.theme == Theme::Ink && !scene.window.is_walkable(SAMPLE_CENTER);
        let y = if is_wall_sample { 1.3 } else { top };
        let viewport = Viewport { x: 1.0 - margin, y, scale, width: self.size, height: self.size };
        let mut canvas = Canvas::new(viewport, Palette::for_style(self.style).background());
        theme::draw_terrain(
            &mut canvas,
            scene,
            self.style,
            &|_| WallStyle::Exact,
            is_wall_sample || scene.window.get_tile(SAMPLE_CENTER) == Tile::Water,
        );
        if tint != Color::TRANSPARENT {
            let mut path = canvas.create_path();
            path.add_cell(Grid::Square, SAMPLE_CENTER);
            canvas.fill_path(path, tint);
        }
        theme::draw_features(&mut canvas, scene, self.style);
        canvas.picture
    }
}

fn create_filled_scene(tile: Tile) -> Scene {
    Scene::new(TileWindow::from_area(Grid::Square, &[tile; 9], SAMPLE_BOUNDS, SAMPLE_BOUNDS))
}

fn create_wall_scene() -> Scene {
    let mut scene = create_filled_scene(Tile::Wall);
    (0..SAMPLE_BOUNDS.w).for_each(|x| scene.window.set_tile(Cell::new(x, 2), Tile::Corridor));
    scene
}

fn create_symbol_scene(symbol: Symbol) -> Scene {
    let mut scene = create_filled_scene(Tile::Floor);
    scene.add_symbol(symbol, SAMPLE_CENTER);
    scene
}

fn create_door_scene(appearance: DoorAppearance) -> Scene {
    let mut scene = create_filled_scene(Tile::Wall);
    for (y, tile) in (0..).zip([Tile::Corridor, Tile::Door, Tile::Corridor]) {
        scene.window.set_tile(Cell::new(1, y), tile);
    }
    let (flanks, sides) = ([Cell::new(0, 1), Cell::new(2, 1)], [Cell::new(1, 2), Cell::new(1, 0)]);
    scene
        .doors
        .push((Door { cell: SAMPLE_CENTER, kind: DoorKind::Plain, flanks, sides, group: None, line: 0 }, appearance));
    scene
}
