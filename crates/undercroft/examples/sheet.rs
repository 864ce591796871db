//! Draws the first seeds of a preset or a recipe file on one contact sheet, for tuning by eye.
//!
//! ```sh
//! cargo run --features export --example sheet -- classic sheet.png [SEEDS] [PIXELS_A_CELL] [THEME]
//! ```
//!
//! Seeds count from 1 in row-major order. The slot of a seed that fails stays dark.

use std::error::Error;
use std::io::Cursor;
use std::{env, fs};

use undercroft::draw::Theme;
use undercroft::export::{Format, Options, export};
use undercroft::{Preset, Recipe};

const USAGE: &str = "usage: sheet PRESET|FILE OUT.png [SEEDS] [PIXELS_A_CELL] [THEME]";
const GUTTER: usize = 4;

/// Three bytes a pixel.
struct Image {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let get_argument = |index| env::args().nth(index);
    let (source, output_path) = get_argument(1).zip(get_argument(2)).ok_or(USAGE)?;
    let seed_count: usize = get_argument(3).map_or(Ok(30), |count| count.parse())?;
    let cell = get_argument(4).map_or(Ok(5), |pixels| pixels.parse())?;
    let theme = get_argument(5).map_or(Some(Theme::Ink), |name| Theme::from_name(&name)).ok_or(USAGE)?;
    let recipe = match Preset::named(&source) {
        Some(preset) => Recipe::parse(preset.text)?,
        None => Recipe::parse(&fs::read_to_string(&source)?)?,
    };

    let options = Options { theme, cell: Some(cell), ..Options::default() };
    let maps = (1..=seed_count)
        .map(|seed| render_seed(&recipe, seed, &options).inspect_err(|error| eprintln!("seed {seed}: {error}")).ok());
    let sheet = arrange_in_grid(&maps.collect::<Vec<_>>());

    let mut encoder = png::Encoder::new(fs::File::create(output_path)?, sheet.width as u32, sheet.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&sheet.rgb)?)
}

fn render_seed(recipe: &Recipe, seed: usize, options: &Options) -> Result<Image, Box<dyn Error>> {
    let dungeon = recipe.generate(&seed.to_string())?;
    for note in dungeon.notes() {
        eprintln!("seed {seed}: line {}: {}", note.line, note.message);
    }
    let file = export(&dungeon, Format::Png, options)?.map;
    let mut reader = png::Decoder::new(Cursor::new(file.bytes)).read_info()?;
    let mut rgb = vec![0; reader.output_buffer_size().ok_or("the map is too large")?];
    let frame = reader.next_frame(&mut rgb)?;
    Ok(Image { width: frame.width as usize, height: frame.height as usize, rgb })
}

fn arrange_in_grid(maps: &[Option<Image>]) -> Image {
    let get_stride = |side: fn(&Image) -> usize| maps.iter().flatten().map(side).max().unwrap_or(0) + GUTTER;
    let (x_stride, y_stride) = (get_stride(|map| map.width), get_stride(|map| map.height));
    let columns = (maps.len() as f64).sqrt().ceil().max(1.0) as usize;
    let (width, height) = (columns * x_stride, maps.len().div_ceil(columns) * y_stride);
    let mut rgb = vec![0x30; width * height * 3];
    for (index, map) in maps.iter().enumerate() {
        let Some(map) = map else { continue };
        let top_left_index = index / columns * y_stride * width + index % columns * x_stride;
        for (y, row) in map.rgb.chunks(map.width * 3).enumerate() {
            rgb[(top_left_index + y * width) * 3..][..row.len()].copy_from_slice(row);
        }
    }
    Image { width, height, rgb }
}
