//! Creates and names the files of an export.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use xxhash_rust::xxh64::xxh64;

use super::tiled::{self, Lattice};
use super::{ExportError, Format, Options, SecretDoors, Size, png, size, svg, uvtt};
use crate::Dungeon;
use crate::draw::{Audience, Style, Viewport, redact_dungeon};

/// A file's contents, with a name to suggest for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// A file name without a directory, valid on every platform.
    pub name: String,
    /// Its media (MIME) type.
    pub media_type: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// The files of one export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The map, which may be saved under any name.
    pub map: File,
    /// The tileset image, which a Tiled map expects in its own directory under exactly this name.
    pub tileset: Option<File>,
}

/// Writes `dungeon` in `format`.
///
/// ```
/// use undercroft::export::{Format, Options, export};
///
/// let dungeon = undercroft::Recipe::parse("room count=6\nconnect")?.generate("42")?;
/// let options = Options { cell: Some(10), ..Options::default() };
/// let picture = export(&dungeon, Format::Png, &options)?.map;
/// assert_eq!(picture.name, "dungeon-42.png");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export(dungeon: &Dungeon, format: Format, options: &Options) -> Result<Export, ExportError> {
    let audience = options.resolve_audience(format)?;
    // Only this explicit option reads the unredacted dungeon.
    let portal_source = (options.secret_doors == SecretDoors::Portal).then_some(dungeon);
    let dungeon = &*redact_dungeon(dungeon, audience);
    let style = Style { theme: options.theme, audience, ..Style::default() };
    let get_size = || size::resolve_size(dungeon, format, options);
    let get_viewport = |margin| {
        get_size().map(|Size { cell, width, height }| Viewport {
            width,
            height,
            ..Viewport::for_whole_map(dungeon, cell, margin)
        })
    };

    let mut tileset = None;
    let mut write_tiled = |write: fn(&Dungeon, Lattice) -> Vec<u8>| {
        let lattice = Lattice::new(dungeon.grid(), get_size()?.cell);
        tileset = Some(tiled::render_tileset(lattice));
        Ok(write(dungeon, lattice))
    };
    let bytes = match format {
        Format::Ascii => dungeon.to_ascii().into_bytes(),
        Format::Json => (dungeon.to_json() + "\n").into_bytes(),
        Format::Svg => svg::render_svg(dungeon, style, get_viewport(options.margin)?),
        Format::Png => png::render_png(dungeon, style, get_viewport(options.margin)?),
        Format::Tmj => write_tiled(tiled::write_tmj)?,
        Format::Tmx => write_tiled(tiled::write_tmx)?,
        Format::Uvtt => {
            let image = png::render_png(dungeon, style, get_viewport(0)?);
            uvtt::write_uvtt(portal_source.unwrap_or(dungeon), options.theme, get_size()?, &image)
        }
    };

    let name = get_file_name(dungeon, format, audience);
    Ok(Export { map: File { name, media_type: format.media_type(), bytes }, tileset })
}

/// A redacted `dungeon` has no seed, so a digest of what it shows keeps the names of different maps
/// apart: Foundry overwrites an uploaded picture of the same name.
fn get_file_name(dungeon: &Dungeon, format: Format, audience: Audience) -> String {
    let extension = format.extensions()[0];
    if audience == Audience::Master {
        return format!("{}.{extension}", get_file_stem(dungeon.seed(), dungeon.level()));
    }
    let digest = format!("{:08x}", xxh64(dungeon.to_ascii().as_bytes(), 0) as u32);
    format!("{}-{}.{extension}", get_file_stem(&digest, dungeon.level()), audience.name())
}

/// The file name without its extension: `dungeon-42`, `dungeon-42-level-2`.
pub fn get_file_stem(seed: &str, level: u32) -> String {
    const MAX_SEED_LENGTH: usize = 40;
    let seed: String = seed.chars().take(MAX_SEED_LENGTH).collect();
    let words = seed.split(|c: char| !c.is_alphanumeric());
    let mut stem = String::from("dungeon");
    for word in words.filter(|word| !word.is_empty()) {
        stem.extend(["-", word]);
    }
    if level > 1 {
        stem += &format!("-level-{level}");
    }
    stem
}

impl Export {
    /// One file to download: the map, or a zip of the map and its tileset.
    pub fn into_bundle(self) -> File {
        let Some(tileset) = self.tileset else {
            return self.map;
        };
        File {
            name: format!("{}.zip", self.map.name.replace('.', "-")),
            media_type: "application/zip",
            bytes: write_zip([self.map, tileset]).expect("writing to memory cannot fail"),
        }
    }
}

fn write_zip(files: [File; 2]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for file in files {
        let (mut entry, entry_config) =
            archive.new_file(&file.name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = entry_config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}
