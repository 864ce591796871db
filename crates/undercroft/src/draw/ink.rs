//! The theme `ink`: line art with hatching.
//!
//! Shade, hatching and walls are painted first and the floor over them, so the floor's edge is the outline and
//! nothing needs clipping. Layers above the floor are translucent, and invisible where they overlap a wall.

use super::canvas::Canvas;
use super::cells::add_grid_lines;
use super::decoration_rng::{DecorationRng, Purpose};
use super::hatch::Hatching;
use super::icons::ICON_INK;
use super::outline::{add_outlines, build_outlines};
use super::palette::Palette;
use super::path_builder::PathBuilder;
use super::picture::{Color, rgb};
use super::plane::{Edge, FastClamp, Point, get_cell_center, vec2};
use super::wall_style::WallStyle;
use super::window::TileWindow;
use crate::Tile;

/// In cells, outwards from the floor.
const WALL_THICKNESS: f64 = 0.19;
/// The width of the shade under the hatching, in cells.
const SHADE_WIDTH: f64 = 0.65;
/// The offset of the walls' drop shadow, in cells.
const SHADOW_OFFSET: Point = vec2(0.13, 0.17);
const WATER_COLOR: Color = rgb(0x2f93bd);

pub(super) fn draw_terrain(
    canvas: &mut Canvas,
    window: &TileWindow,
    get_wall_style: &dyn Fn(Edge) -> WallStyle,
    palette: &Palette,
    is_decorated: bool,
) {
    let subdivisions = if is_decorated { (canvas.viewport.scale / 9.0).fast_clamp(2.0, 8.0) as u32 } else { 1 };
    let walls = build_outlines(window, &|cell| window.is_walkable(cell), get_wall_style);
    let [mut shade, mut wall_fill, mut floor, mut shadow] = [(); 4].map(|()| canvas.create_path());
    let thickness = WALL_THICKNESS.max(canvas.pixels_to_plane(2.5).min(0.24));
    for wall in &walls {
        let polygon = wall.to_polygon(subdivisions);
        // A pillar is omitted from both layers, so it is filled with the wall colour.
        if !wall.is_pillar() {
            shade.add_polygon(&offset_polygon(&wall.to_polygon(1), SHADE_WIDTH));
            wall_fill.add_polygon(&offset_polygon(&polygon, thickness));
        }
        floor.add_polygon(&polygon);
        if is_decorated {
            add_shadow(&mut shadow, &polygon);
        }
    }
    canvas.fill_path(
        shade,
        palette.background().blend_with(palette.ink.with_opacity(if is_decorated { 10 } else { 17 })),
    );
    if is_decorated {
        let mut hatching = canvas.create_path();
        let thin_stroke = canvas.plan_thin_stroke(canvas.pixels_to_plane(0.95).max(0.045));
        Hatching::new(canvas.viewport.scale, thin_stroke).add_strokes(&mut hatching, window, &walls);
        canvas.stroke_hairline(hatching, palette.get_hatching_color(), thin_stroke.width);
    }
    canvas.fill_path(wall_fill, palette.ink);
    canvas.fill_path(floor, palette.get_tile_color(Tile::Floor));
    draw_water(canvas, window, get_wall_style, subdivisions, is_decorated);
    canvas.fill_path(shadow, ICON_INK.with_opacity(15));
    if canvas.viewport.scale >= 7.0 {
        let mut grid = canvas.create_path();
        add_grid_lines(&mut grid, window, &|cell| window.is_walkable(cell));
        canvas.stroke_hairline(
            grid,
            palette.ink.with_opacity((6 + canvas.viewport.scale as u32 / 2).min(22)),
            canvas.pixels_to_plane(1.0).max(0.022),
        );
    }
    if is_decorated {
        draw_debris(canvas, window, palette);
    }
}

/// The closed `polygon` with every side moved outwards by `distance`. Filling it is several times cheaper than
/// stroking `polygon` with a wide line.
fn offset_polygon(polygon: &[Point], distance: f64) -> Vec<Point> {
    let get_normal = |&[from, to]: &[Point; 2]| (from - to).normalize().perpendicular();
    let mut previous_normal = get_normal(polygon.last_chunk().expect("a closed polygon has at least 2 points"));
    let mut points = Vec::with_capacity(polygon.len() * 2);
    for side in polygon.array_windows() {
        let normal = get_normal(side);
        let (bisector, cosine) = ((previous_normal + normal).normalize(), previous_normal.dot(normal));
        let mut push_vertex = |direction: Point| points.push(side[0] + direction * distance);
        if cosine > 0.75 {
            push_vertex(bisector);
        } else if previous_normal.perpendicular().dot(normal) > 0.0 {
            [previous_normal, (previous_normal + bisector).normalize(), (bisector + normal).normalize(), normal]
                .into_iter()
                .for_each(push_vertex);
        } else {
            push_vertex(bisector * (1.0 / bisector.dot(normal).max(0.7)));
        }
        previous_normal = normal;
    }
    points
}

/// Adds a band along each run of `polygon`'s sides that faces away from the light.
fn add_shadow(path: &mut PathBuilder, polygon: &[Point]) {
    let mut band: Vec<Point> = Vec::new();
    for (index, &point) in polygon.iter().enumerate() {
        band.push(point);
        let is_shaded =
            polygon.get(index + 1).is_some_and(|&next| (next - point).perpendicular().dot(SHADOW_OFFSET) > 0.0);
        if !is_shaded {
            if band.len() > 1 {
                for band_index in (0..band.len()).rev() {
                    band.push(band[band_index] + SHADOW_OFFSET);
                }
                path.add_polygon(&band);
            }
            band.clear();
        }
    }
}

fn draw_water(
    canvas: &mut Canvas,
    window: &TileWindow,
    get_wall_style: &dyn Fn(Edge) -> WallStyle,
    subdivisions: u32,
    is_decorated: bool,
) {
    let is_water = |cell| window.get_tile(cell) == Tile::Water;
    let get_shore_style = |edge: Edge| {
        if window.is_walkable(edge.get_opposite_cell(window.grid)) { WallStyle::Rough } else { get_wall_style(edge) }
    };
    let pools = add_outlines(canvas.create_path(), window, &is_water, &get_shore_style, subdivisions);
    if pools.is_empty() {
        return;
    }
    canvas.fill_path(pools.clone(), WATER_COLOR.with_opacity(26));
    canvas.stroke_hairline(pools, WATER_COLOR.blend_with(ICON_INK.with_opacity(55)).with_opacity(65), 0.05);
    if is_decorated {
        let is_deep = |cell| is_water(cell) && window.grid.neighbours(cell).all(is_water);
        canvas.fill_path(
            add_outlines(canvas.create_path(), window, &is_deep, &|_| WallStyle::Rough, subdivisions),
            WATER_COLOR.with_opacity(14),
        );
        let mut ripples = canvas.create_path();
        let ripple = ripples.compile_stamp("M-27 0Q-18 9-9-3Q0 9 9-3Q18 9 27 0", 0.01);
        for cell in window.area.cells().filter(|&cell| is_water(cell)) {
            let mut rng = DecorationRng::new(Purpose::Ripple, cell.x, cell.y);
            if rng.next_fraction() > 0.55 {
                ripples.add_stamp(
                    &ripple,
                    get_cell_center(window.grid, cell) + vec2(rng.next_offset(0.08), rng.next_offset(0.2)),
                );
            }
        }
        canvas.stroke_hairline(ripples, WATER_COLOR.with_opacity(85), 0.04);
    }
}

/// Draws pebbles and cracks, at an opacity low enough not to be mistaken for things.
fn draw_debris(canvas: &mut Canvas, window: &TileWindow, palette: &Palette) {
    const DEBRIS_PATHS: [&str; 5] = [
        "M-9-2L-3-8L6-6L9 2L2 7L-6 5ZM15 9L19 8L20 12L16 13Z",
        "M-22-12L-9-7L-5 3L9 7L16 17M-5 3L-11 11",
        "M-12 4L-10 5M3-8L5-8M9 9L11 8",
        "M20-14L9-9L7 0L-6 4L-17 3",
        "M-5-3L1-6L6-1L2 5L-4 4ZM-15 9L-13 10",
    ];
    let mut path = canvas.create_path();
    let stamps = DEBRIS_PATHS.map(|path_data| path.compile_stamp(path_data, 0.01));
    for cell in window.area.cells().filter(|&cell| window.get_tile(cell) == Tile::Floor) {
        let mut rng = DecorationRng::new(Purpose::Debris, cell.x, cell.y);
        if let Some(stamp) = stamps.get((rng.next_fraction() * 64.0) as usize) {
            path.add_stamp(stamp, get_cell_center(window.grid, cell) + rng.next_jitter(0.18));
        }
    }
    canvas.stroke_hairline(path, palette.ink.with_opacity(45), 0.03);
}
