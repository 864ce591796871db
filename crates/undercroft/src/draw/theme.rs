//! Dispatches a scene to its theme, in two passes so that overlays can be drawn between them.

use super::canvas::Canvas;
use super::palette::Palette;
use super::plane::Edge;
use super::scene::Scene;
use super::style::{Style, Theme};
use super::wall_style::WallStyle;
use super::{doorway, glyphs, icons, ink, markers, tiles};

/// `is_decorated` adds detail that is illegible or too costly at small scales.
pub(super) fn draw_terrain(
    canvas: &mut Canvas,
    scene: &Scene,
    style: Style,
    get_wall_style: &dyn Fn(Edge) -> WallStyle,
    is_decorated: bool,
) {
    let palette = Palette::for_style(style);
    match style.theme {
        Theme::Ink => ink::draw_terrain(canvas, &scene.window, get_wall_style, palette, is_decorated),
        Theme::Tiles => tiles::draw_terrain(canvas, &scene.window, palette, is_decorated),
        Theme::Glyphs => glyphs::draw_terrain(canvas, scene),
    }
}

/// Draws doors, windows, stairs, things and room numbers.
pub(super) fn draw_features(canvas: &mut Canvas, scene: &Scene, style: Style) {
    markers::draw_large_things(canvas, scene, style);
    draw_basic_features(canvas, scene, style);
    markers::draw_markers(canvas, scene, style);
}

/// As [`draw_features`], without the symbols of `markers`.
pub(super) fn draw_basic_features(canvas: &mut Canvas, scene: &Scene, style: Style) {
    let palette = Palette::for_style(style);
    match style.theme {
        Theme::Ink => doorway::draw_doors(canvas, scene, palette),
        Theme::Tiles => tiles::draw_doors(canvas, scene, palette),
        Theme::Glyphs => return glyphs::draw_features(canvas, scene, palette),
    }
    icons::draw_icons(canvas, scene);
    if style.theme == Theme::Ink {
        icons::draw_room_numbers(canvas, scene, palette);
    }
}
