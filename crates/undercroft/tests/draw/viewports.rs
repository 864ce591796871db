//! Viewports, overlays and the legend.

use undercroft::draw::{self, Drawing, Overlay, Picture, Style, Theme, Viewport};
use undercroft::{Cell, Grid, Tile};

use crate::{generate_dungeon, render_whole_map};

const THREE_IN_A_ROW: &str = "map w=30 h=9
room x=1 y=2 w=5 h=5
room x=11 y=2 w=5 h=5
room x=21 y=2 w=5 h=5
connect hv order=sequence";

fn count_bytes(picture: &Picture) -> usize {
    let paths: usize = picture.layers.iter().map(|layer| layer.path.len()).sum();
    paths + picture.bitmap.as_ref().map_or(0, |bitmap| bitmap.image.rgba.len())
}

fn get_legend_labels(recipe: &str, overlay: Option<Overlay>) -> Vec<String> {
    let legend = Drawing::new(generate_dungeon(recipe, 1)).build_legend(Style { overlay, ..Style::default() }, 24);
    legend.into_iter().map(|entry| entry.label).collect()
}

#[test]
fn frame_size_depends_on_the_viewport_and_not_the_map() {
    for grid in ["square", "hex"] {
        let drawing = Drawing::new(generate_dungeon(&format!("map {grid} w=1500 h=1500\nnoise floor=55%\nsmooth"), 1));
        for theme in Theme::ALL {
            for scale in [0.2, 0.9, 1.0, 2.5, 5.0, 11.0, 60.0] {
                let viewport = Viewport { x: 300.3, y: 200.7, scale, width: 320, height: 240 };
                let size = count_bytes(&drawing.render_frame(Style { theme, ..Style::default() }, viewport));
                assert!((100..320 * 240 * 5).contains(&size), "{size} bytes at {scale} in {theme:?}");
            }
        }
    }
}

#[test]
fn at_scale_1_each_cell_is_a_pixel_of_its_tile_color() {
    let dungeon = generate_dungeon("room count=9\nconnect\ndoors\nwater", 1);
    let picture = render_whole_map(&dungeon, Style { theme: Theme::Tiles, ..Style::default() }, 1);
    let expected: Vec<u8> = dungeon.tiles().iter().flat_map(|&tile| draw::get_tile_color(tile).0).collect();
    assert_eq!(picture.bitmap.unwrap().image.rgba, expected);
    assert_eq!(picture.background, draw::get_tile_color(Tile::Rock));
}

#[test]
fn degenerate_viewports_give_a_picture_of_their_size() {
    let drawing = Drawing::new(generate_dungeon(&format!("{THREE_IN_A_ROW}\ndoors\nstart\nexit"), 1));
    for scale in [0.0, -3.0, 1e-9, 0.3, 7.0, 1e9, f64::NAN, f64::INFINITY] {
        for (x, side) in [(0.0, 0), (3.0, 1), (-1e12, 50), (1e12, 50), (f64::NAN, 50), (4.0, 50)] {
            for (theme, overlay) in Theme::ALL.into_iter().zip([Overlay::Solution, Overlay::Graph, Overlay::Regions]) {
                let style = Style { theme, overlay: Some(overlay), ..Style::default() };
                let picture = drawing.render_frame(style, Viewport { x, y: x, scale, width: side, height: side });
                assert_eq!((picture.width, picture.height), (side, side));
            }
        }
    }
    for (width, height) in [(0, 0), (1, 1), (0, 9), (300, 2), (160, 140)] {
        assert_eq!(drawing.render_thumbnail(Style::default(), width, height).rgba.len() as u32, width * height * 4);
    }
}

#[test]
fn the_legend_lists_what_the_map_has() {
    assert_eq!(get_legend_labels(THREE_IN_A_ROW, None), ["Floor", "Wall"]);
    assert_eq!(
        get_legend_labels(&format!("{THREE_IN_A_ROW}\ndoors\nstart\nexit\nlock\nplace altar count=2"), None),
        ["Floor", "Wall", "Start", "Exit", "Door", "Key 1", "Lock 1", "Altar"]
    );
}

#[test]
fn overlay_legends_report_their_measurements() {
    let started = format!("{THREE_IN_A_ROW}\nstart");
    assert_eq!(get_legend_labels(THREE_IN_A_ROW, Some(Overlay::Graph))[..2], ["Rooms: 3", "Links: 2"]);
    assert_eq!(get_legend_labels(THREE_IN_A_ROW, Some(Overlay::Distance))[0], "No start to measure from");
    assert_eq!(get_legend_labels(&started, Some(Overlay::Distance))[..3], ["0 steps", "12 steps", "24 steps"]);
    assert_eq!(get_legend_labels(&format!("{started}\nexit"), Some(Overlay::Solution))[0], "To the exit: 22 steps");
    assert_eq!(get_legend_labels(&THREE_IN_A_ROW.replace("connect", "#"), Some(Overlay::Regions))[0], "3 regions");
}

#[test]
fn every_overlay_is_visible_at_small_and_large_scales() {
    let dungeon = generate_dungeon(&format!("{THREE_IN_A_ROW}\nstart\nexit"), 1);
    for (theme, pixels) in Theme::ALL.into_iter().flat_map(|theme| [(theme, 2), (theme, 20)]) {
        let mut pictures = vec![render_whole_map(&dungeon, Style { theme, ..Style::default() }, pixels)];
        for overlay in Overlay::ALL {
            let picture =
                render_whole_map(&dungeon, Style { theme, overlay: Some(overlay), ..Style::default() }, pixels);
            assert!(!pictures.contains(&picture), "{overlay:?} in {theme:?} at {pixels}");
            pictures.push(picture);
        }
    }
}

#[test]
fn highlight_outlines_the_union_of_its_cells() {
    let viewport = Viewport { x: 0.0, y: 0.0, scale: 10.0, width: 99, height: 99 };
    let picture = draw::render_highlight(Grid::Square, &[Cell::new(1, 2), Cell::new(2, 2)], viewport);
    assert_eq!(picture.layers[0].path, "M80 160h160v80h-160v-80z");
    assert!(draw::render_highlight(Grid::Hex, &[], viewport).layers.is_empty());
}
