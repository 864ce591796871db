//! Where a recipe comes from: a file, standard input, a preset or a link.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use undercroft::import::{self, FileError};
use undercroft::{Dungeon, Link, Preset, Recipe};

use crate::error::{CliError, print_to_stderr};
use crate::presets;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Source {
    /// A recipe file, or a map exported as JSON; `-` reads standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// A built-in recipe
    #[arg(long, value_name = "NAME", value_parser = presets::create_preset_parser(), ignore_case = true)]
    preset: Option<&'static Preset>,
    /// A link from the playground; quote it, since it holds `&`
    #[arg(long, value_name = "URL")]
    link: Option<String>,
}

/// A parsed recipe, with the seed, level and theme that its source specified.
pub struct LoadedSource {
    /// The source's name in error messages.
    name: String,
    pub recipe: Recipe,
    pub seed: Option<String>,
    pub level: u32,
    pub theme: Option<String>,
}

impl Source {
    pub fn load(&self) -> Result<LoadedSource, CliError> {
        match (&self.file, self.preset, &self.link) {
            (Some(path), ..) => LoadedSource::from_file(path),
            (_, Some(preset), _) => LoadedSource::new(preset.name, preset.text),
            (_, _, url) => {
                let link = Link::parse(url.as_deref().unwrap_or_default()).map_err(CliError::input)?;
                Ok(LoadedSource {
                    level: link.level,
                    seed: Some(link.seed),
                    theme: link.theme,
                    ..LoadedSource::new("link", &link.recipe)?
                })
            }
        }
    }
}

impl LoadedSource {
    fn new(name: &str, text: &str) -> Result<Self, CliError> {
        Ok(Self {
            name: name.to_owned(),
            recipe: Recipe::parse(text).map_err(|error| CliError::from_recipe_error(name, text, &error))?,
            seed: None,
            level: 1,
            theme: None,
        })
    }

    fn from_file(path: &Path) -> Result<Self, CliError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "stdin".into() } else { path.to_string_lossy() };
        let text = if is_stdin { read_text(io::stdin()) } else { File::open(path).and_then(read_text) };
        let text = text.map_err(|error| {
            let hint = Preset::named(&name).map(|preset| format!("; did you mean `--preset {}`?", preset.name));
            CliError::input(format_args!("cannot read {name}: {error}{}", hint.unwrap_or_default()))
        })?;
        let contents = import::parse_file(&text).map_err(|error| match error {
            FileError::NotRecipe(error) => CliError::from_recipe_error(&name, &text, &error),
            error => CliError::input(format_args!("{name}: {error}")),
        })?;
        Ok(Self { seed: contents.seed, level: contents.level.unwrap_or(1), ..Self::new(&name, &contents.recipe)? })
    }

    /// `requested_seed`, or else the source's seed, or else a random one, which is printed to standard error.
    pub fn resolve_seed(&self, requested_seed: Option<String>) -> String {
        requested_seed.or_else(|| self.seed.clone()).unwrap_or_else(|| {
            let seed = fastrand::u32(1..1_000_000_000).to_string();
            print_to_stderr(format_args!("seed {seed}"));
            seed
        })
    }

    /// Generates a map at `level`, or else at the source's level.
    pub fn generate(&self, seed: &str, level: Option<u32>) -> Result<Dungeon, CliError> {
        let dungeon = self.recipe.generate_level(seed, level.unwrap_or(self.level));
        dungeon.map_err(|mut error| {
            error.message += &format!(" (seed {seed})");
            CliError::from_recipe_error(&self.name, self.recipe.text(), &error)
        })
    }
}

/// Stops at the limit, so that an endless input is refused as promptly as a long one.
fn read_text(mut input: impl Read) -> io::Result<String> {
    let decode = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let mut bytes = Vec::new();
    input.by_ref().take(import::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    let header = decode(&bytes);
    let limit = import::get_byte_limit(&header).map_err(io::Error::other)?;
    // After the end of input, a terminal would wait for a second Ctrl-D.
    if bytes.len() == import::HEADER_BYTES {
        input.take(limit as u64).read_to_end(&mut bytes)?;
    }
    import::check_file_size(&header, bytes.len()).map_err(io::Error::other)?;
    Ok(decode(&bytes))
}
