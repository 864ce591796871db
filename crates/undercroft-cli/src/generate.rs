//! `undercroft generate`

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use undercroft::draw::{Audience, Theme};
use undercroft::export::{Export, File, Format, Options, SecretDoors, Setting, export};
use undercroft::survey::SeedRange;

use crate::choice::create_choice_parser;
use crate::error::{CliError, print_to_stderr};
use crate::output::Output;
use crate::parallel::Parallelism;
use crate::source::{LoadedSource, Source};

const EXAMPLES: &str = "\
Examples:
  undercroft generate --preset classic --seed 42
  undercroft generate mine.dungeon --seed 42 --audience player --cell 70 -o map.png
  undercroft generate mine.dungeon --seed 42 -o map.tmx
  undercroft generate mine.dungeon --seeds 1..100 --format json > maps.jsonl
  undercroft generate mine.dungeon --seeds 1..20 -o 'map-{seed}.svg'
  undercroft generate --link 'https://example.org/#seed=42' -o map.uvtt";

/// Replaced by each of `--seeds` in the `-o` file name.
const SEED_PLACEHOLDER: &str = "{seed}";

/// Make a map, and print or save it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    source: Source,
    /// Any text [default: the source's seed, or a fresh one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// A map for each number, both ends included; json is then one map a line
    #[arg(long, value_name = "1..100", conflicts_with = "seed")]
    seeds: Option<SeedRange>,
    /// Which floor of the seed, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// [default: by the ending of the -o file, or ascii]
    #[arg(long, value_parser = create_choice_parser(Format::ALL, Format::name), ignore_case = true)]
    format: Option<Format>,
    /// Write to a file; with --seeds, `{seed}` in its name gives each map its own
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    parallelism: Parallelism,

    /// For svg, png and uvtt [default: the link's, or ink]
    #[arg(long, value_parser = create_choice_parser(Theme::ALL, Theme::name), ignore_case = true)]
    #[arg(help_heading = "Pictures")]
    theme: Option<Theme>,
    /// For svg, png and uvtt: player omits secrets and secret rooms, handout all things too; fog has every
    /// room, for fog of war [default: master, or fog for uvtt]
    #[arg(long, value_parser = create_choice_parser(Audience::ALL, Audience::name), ignore_case = true)]
    #[arg(help_heading = "Pictures")]
    audience: Option<Audience>,
    /// Pixels a cell [default: 70 for png, 100 for uvtt, otherwise 32; fewer for a large map]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help_heading = "Pictures")]
    cell: Option<u32>,
    /// For svg and png: background round the map [default: 0]
    #[arg(long, value_name = "CELLS", help_heading = "Pictures")]
    margin: Option<u32>,
    /// For uvtt: what a secret door becomes; players can see a portal [default: wall]
    #[arg(long, value_parser = create_choice_parser(SecretDoors::ALL, SecretDoors::name), ignore_case = true)]
    #[arg(help_heading = "Pictures")]
    secret_doors: Option<SecretDoors>,
}

/// One map, ready to be written.
struct GeneratedMap {
    seed: String,
    notes: Vec<String>,
    files: Export,
}

impl GeneratedMap {
    fn get_heap_size(&self) -> usize {
        let files = std::iter::once(&self.files.map).chain(&self.files.tileset);
        files.map(|file| file.bytes.capacity()).chain(self.notes.iter().map(String::capacity)).sum()
    }
}

impl Generate {
    pub fn run(mut self) -> Result<(), CliError> {
        self.output.take_if(|path| path == Path::new("-"));
        let format = self.resolve_format()?;
        self.check_usage(format)?;
        let source = self.source.load()?;
        let Some(seeds) = self.seeds else {
            let generated = self.generate_map(&source, format, source.resolve_seed(self.seed.clone()))?;
            return self.save_map(generated, self.output.as_deref());
        };

        if let Some(pattern) = self.get_output_pattern() {
            return self.generate_batch(&source, format, seeds, |generated| {
                let path = pattern.replace(SEED_PLACEHOLDER, &generated.seed);
                self.save_map(generated, Some(path.as_ref()))
            });
        }
        let mut output = Output::open(self.output.as_deref())?;
        self.generate_batch(&source, format, seeds, |generated| {
            generated.notes.iter().for_each(print_to_stderr);
            if format == Format::Ascii {
                output.write(format!("seed {}\n", generated.seed).as_bytes())?;
            }
            output.write(&generated.files.map.bytes)
        })?;
        output.finish()
    }

    /// Generates maps in parallel and passes them to `write` in seed order, up to the first failure.
    fn generate_batch(
        &self,
        source: &LoadedSource,
        format: Format,
        seeds: SeedRange,
        mut write: impl FnMut(GeneratedMap) -> Result<(), CliError> + Send,
    ) -> Result<(), CliError> {
        self.parallelism.map_seeds(
            &source.recipe,
            seeds,
            |seed| self.generate_map(source, format, seed.to_string()),
            |result| result.as_ref().map_or(0, GeneratedMap::get_heap_size),
            |result| write(result?),
        )
    }

    /// `--format` if given, else the format of the `-o` file's extension, else the default.
    fn resolve_format(&self) -> Result<Format, CliError> {
        let file_name = self.output.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        // `Path::extension` finds none in `.png`.
        let (None, Some((_, extension))) = (self.format, file_name.rsplit_once('.')) else {
            return Ok(self.format.unwrap_or_default());
        };
        let has_extension = |format: &Format| format.extensions().contains(&extension.to_lowercase().as_str());
        Format::ALL.into_iter().find(has_extension).ok_or_else(|| {
            let known_extensions = Format::ALL.map(Format::extensions).concat().join(", .");
            CliError::usage(format_args!(
                "`-o {file_name}` has the unknown extension `.{extension}`; use one of .{known_extensions}, or add `--format`"
            ))
        })
    }

    fn get_output_pattern(&self) -> Option<&str> {
        let name = self.output.as_ref()?.to_str()?;
        name.contains(SEED_PLACEHOLDER).then_some(name)
    }

    fn check_usage(&self, format: Format) -> Result<(), CliError> {
        let setting_flags = [
            (Setting::Theme, "--theme", self.theme.is_some()),
            // A uvtt takes every audience but `master`, which is checked below.
            (Setting::Audience, "--audience", self.audience.is_some() && format != Format::Uvtt),
            (Setting::Cell, "--cell", self.cell.is_some()),
            (Setting::Margin, "--margin", self.margin.is_some()),
            (Setting::SecretDoors, "--secret-doors", self.secret_doors.is_some()),
        ];
        let inapplicable_flag =
            setting_flags.iter().find(|(setting, _, is_given)| *is_given && !format.settings().contains(setting));
        let canonicalize = |path: &Option<PathBuf>| fs::canonicalize(path.as_ref()?).ok();
        let is_concatenable = matches!(format, Format::Ascii | Format::Json);

        let message = if let Some((_, flag, _)) = inapplicable_flag {
            format!("`{flag}` does nothing for {format}: drop it, or choose another `--format`")
        } else if format == Format::Uvtt && self.audience == Some(Audience::Master) {
            "a uvtt is shown to players, so it has no `--audience master`; use fog, player or handout".to_owned()
        } else if self.seeds.is_some() && !is_concatenable && self.get_output_pattern().is_none() {
            format!("each {format} needs its own file: add `-o 'map-{SEED_PLACEHOLDER}.{format}'`")
        } else if self.seeds.is_none() && self.get_output_pattern().is_some() {
            format!("`{SEED_PLACEHOLDER}` in a name goes with `--seeds`: add that, or write the name out")
        } else if format == Format::Png && self.output.is_none() && io::stdout().is_terminal() {
            "png is binary, and standard output is a terminal: add `-o map.png`".to_owned()
        } else if canonicalize(&self.output).is_some_and(|path| Some(path) == canonicalize(&self.source.file)) {
            "`-o` would overwrite the recipe: choose another name".to_owned()
        } else {
            return Ok(());
        };
        Err(CliError::Usage(message))
    }

    fn generate_map(&self, source: &LoadedSource, format: Format, seed: String) -> Result<GeneratedMap, CliError> {
        let dungeon = source.generate(&seed, self.level)?;
        let linked_theme = source.theme.as_deref().and_then(Theme::from_name);
        let options = Options {
            theme: self.theme.or(linked_theme).unwrap_or_default(),
            audience: self.audience.unwrap_or_default(),
            cell: self.cell,
            margin: self.margin.unwrap_or_default(),
            secret_doors: self.secret_doors.unwrap_or_default(),
        };
        let seed_prefix = self.seeds.as_ref().map(|_| format!("seed {seed}, "));
        let seed_prefix = seed_prefix.unwrap_or_default();
        let notes = dungeon.notes().iter();
        Ok(GeneratedMap {
            notes: notes.map(|note| format!("note: {seed_prefix}line {}: {}", note.line, note.message)).collect(),
            files: export(&dungeon, format, &options).map_err(CliError::input)?,
            seed,
        })
    }

    fn save_map(&self, generated: GeneratedMap, path: Option<&Path>) -> Result<(), CliError> {
        generated.notes.iter().for_each(print_to_stderr);
        let mut output = Output::open(path)?;
        output.write(&generated.files.map.bytes)?;
        match (generated.files.tileset, path.filter(|_| output.is_file())) {
            (Some(tileset), Some(path)) => save_tileset(&tileset, path)?,
            (Some(tileset), None) => {
                print_to_stderr(format_args!("note: the map needs {}, which `-o FILE` writes beside it", tileset.name))
            }
            (None, _) => {}
        }
        output.finish()
    }
}

fn save_tileset(tileset: &File, map: &Path) -> Result<(), CliError> {
    let path = map.with_file_name(&tileset.name);
    match fs::read(&path) {
        Ok(existing) if existing == tileset.bytes => {}
        // The tileset is a template that users are meant to edit.
        Ok(_) => print_to_stderr(format_args!("note: kept your own {}", path.display())),
        Err(_) => {
            let mut output = Output::open(Some(&path))?;
            output.write(&tileset.bytes)?;
            output.finish()?;
        }
    }
    Ok(())
}
