//! Every export format, read back by independent parsers.

mod audiences;
mod flow_symbols;
mod pictures;
mod room_fields;
mod text;
mod tiled_maps;
mod uvtt;

use undercroft::export::{Export, Format, Options, export};
use undercroft::{Cell, Dungeon, Recipe};

const SPECIAL_CHARACTERS: &str = "<b>\"&=1+1 ]]>--></svg>'龍\t/../x";

/// A map with every kind of tile, door and room, and text that needs escaping.
fn generate_sample(grid: &str, seed: &str) -> Dungeon {
    let recipe = format!(
        "# {SPECIAL_CHARACTERS}\r\nmap {grid} w=47 h=36
room w=6 h=5 name=hall
room rect|round|diamond|cave count=8 w=4..7 h=4..6 radius=2..4 cells=25..40
connect path loops=40%
doors secret=30%
water cover=10%
start
exit
lock
place monster count=4
place trap count=2
place altar
require locks=1 doors>=5"
    );
    generate_dungeon(&recipe, seed)
}

/// A flow with every kind of join. `map_parameters` is appended to its `map` line.
fn generate_crypt(map_parameters: &str, seed: u32) -> Dungeon {
    let recipe = format!(
        r#"map {map_parameters} w=60 h=48
flow
  join gate, guard, hall, gallery, ossuary, guard
  join hall, tomb door=locked key=ossuary label="Bone <key>"
  join tomb, treasury door=secret
  join tomb, gate door=oneway
  join gallery, cell door=small
  join guard, tomb door=window
end
start
exit in=tomb"#
    );
    generate_dungeon(&recipe, &seed.to_string())
}

fn generate_dungeon(recipe: &str, seed: &str) -> Dungeon {
    Recipe::parse(recipe).unwrap().generate(seed).unwrap()
}

fn generate_samples() -> [Dungeon; 2] {
    ["square", "hex"].map(|grid| generate_sample(grid, SPECIAL_CHARACTERS))
}

fn create_options(cell: u32) -> Options {
    Options { cell: Some(cell), ..Options::default() }
}

fn export_files(dungeon: &Dungeon, format: Format, cell: u32) -> Export {
    export(dungeon, format, &create_options(cell)).unwrap()
}

fn iter_cells(dungeon: &Dungeon) -> impl Iterator<Item = Cell> + use<> {
    let width = dungeon.width();
    (0..dungeon.height()).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
}

/// A decoded PNG.
struct Image {
    width: u32,
    height: u32,
    rgba: Vec<[u8; 4]>,
    text: Vec<String>,
}

impl Image {
    fn decode(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        let chunks = reader.info().utf8_text.iter();
        Self {
            width: frame.width,
            height: frame.height,
            rgba: pixels.as_chunks().0.to_vec(),
            text: chunks.map(|chunk| chunk.get_text().unwrap()).collect(),
        }
    }

    fn get_pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width);
        self.rgba[(y * self.width + x) as usize]
    }
}
