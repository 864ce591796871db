//! `undercroft survey`

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use undercroft::survey::text::{Table, format_csv_header, format_csv_line};
use undercroft::survey::{Accumulator, Order, Ranking, Row, Sample, SampleClass, SeedRange, Summary};
use undercroft::{Metric, Rule};

use crate::choice::create_choice_parser;
use crate::error::{CliError, print_to_stderr};
use crate::output::Output;
use crate::parallel::Parallelism;
use crate::source::{LoadedSource, Source};

const EXAMPLES: &str = "\
Examples:
  undercroft survey --preset classic --seeds 1..10000
  undercroft survey mine.dungeon --where \"path>=120 loops>=3\" --sort path --descending
  undercroft survey mine.dungeon --seeds 1..500000 --format csv > first.csv
  undercroft survey mine.dungeon --seeds 500001..1000000 --format csv --no-header > second.csv

Ctrl-C stops early, prints the results so far and exits with 130.";

const DEFAULT_TABLE_ROW_COUNT: usize = 20;

/// How often streamed CSV rows and the progress bar are updated.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// Measure a recipe across many seeds, and search them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Survey {
    #[command(flatten)]
    source: Source,
    /// The seeds to try, both ends included
    #[arg(long, value_name = "1..10000", default_value = "1..1000")]
    seeds: SeedRange,
    /// Which floor of each seed, from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<u32>>,
    /// List only the maps that keep these rules, written as for `require`
    #[arg(long = "where", value_name = "RULES", value_parser = parse_rules)]
    searches: Vec<Search>,
    /// List the least first [default: by seed]
    #[arg(long, value_name = "METRIC", value_parser = create_choice_parser(Metric::ALL, Metric::name))]
    #[arg(ignore_case = true)]
    sort: Option<Metric>,
    /// With --sort, list the most first
    #[arg(long, requires = "sort")]
    descending: bool,
    /// List at most this many [default: 20 in a table, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// With csv, leave out the header, so that files can be joined
    #[arg(long)]
    no_header: bool,
    #[command(flatten)]
    parallelism: Parallelism,
}

#[derive(Clone)]
struct Search(Vec<Rule>);

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Totals and the first matches, for reading
    #[default]
    Table,
    /// A row for each match
    Csv,
    /// One object with the totals and the matches
    Json,
}

#[derive(serde::Serialize)]
struct JsonReport<'a> {
    recipe: &'a str,
    level: u32,
    #[serde(flatten)]
    summary: &'a Summary,
    rows: &'a [Row],
}

fn parse_rules(text: &str) -> Result<Search, String> {
    Rule::parse_all(text).map(Search).map_err(|error| error.message)
}

impl Survey {
    pub fn run(self) -> Result<(), CliError> {
        if self.no_header && self.format != Format::Csv {
            return Err(CliError::usage("`--no-header` is for `--format csv`"));
        }
        let mut source = self.source.load()?;
        source.level = self.level.map_or(source.level, NonZero::get);

        let mut output = Output::open(None)?;
        if self.format == Format::Csv && !self.no_header {
            output.write(format_csv_header().as_bytes())?;
        }
        let (summary, rows) = self.measure_seeds(&source, &mut output)?;
        self.print_results(&source, &summary, &rows, &mut output)?;
        output.finish()?;
        match self.seeds.skip_seeds(summary.seeds) {
            Some(remaining_seeds) => {
                Err(CliError::Interrupted(format!("`--seeds {remaining_seeds}` surveys the rest")))
            }
            None => Ok(()),
        }
    }

    /// Returns the totals, and the matches that are still to be printed.
    fn measure_seeds(&self, source: &LoadedSource, output: &mut Output) -> Result<(Summary, Vec<Row>), CliError> {
        let rules = self.searches.iter().flat_map(|search| search.0.clone());
        let mut accumulator = Accumulator::new(rules.collect());
        let limit = self.limit.or((self.format == Format::Table).then_some(DEFAULT_TABLE_ROW_COUNT));
        let order = Order { metric: self.sort, descending: self.descending };
        let mut ranking = Ranking::new(order, limit.unwrap_or(usize::MAX));
        let is_streaming = self.format == Format::Csv && self.sort.is_none() && limit.is_none();

        let is_interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&is_interrupted)).map_err(CliError::input)?;

        let progress = create_progress_bar(self.seeds.count());
        let (mut pending_lines, mut seed_count, mut last_flush) = (String::new(), 0, Instant::now());
        let measure_seed = |seed| Sample::measure(&source.recipe, seed, source.level);
        let add_sample = |sample: Sample| {
            match accumulator.add_sample(&sample) {
                SampleClass::Match if is_streaming => pending_lines += &format_csv_line(&sample.row()),
                SampleClass::Match => ranking.push(sample.row()),
                _ => {}
            }
            seed_count += 1;
            if last_flush.elapsed() >= FLUSH_INTERVAL {
                progress.set_position(seed_count);
                progress.suspend(|| output.write(std::mem::take(&mut pending_lines).as_bytes()))?;
                last_flush = Instant::now();
            }
            if is_interrupted.load(Ordering::Relaxed) { Err(CliError::Interrupted(String::new())) } else { Ok(()) }
        };
        match self.parallelism.map_seeds(&source.recipe, self.seeds, measure_seed, Sample::get_heap_size, add_sample) {
            // `run` reports the interruption after printing the results so far.
            Ok(()) | Err(CliError::Interrupted(_)) => progress.suspend(|| output.write(pending_lines.as_bytes()))?,
            Err(error) => return Err(error),
        }
        Ok((accumulator.build_summary(), ranking.into_rows()))
    }

    fn print_results(
        &self,
        source: &LoadedSource,
        summary: &Summary,
        rows: &[Row],
        output: &mut Output,
    ) -> Result<(), CliError> {
        let text = match self.format {
            Format::Table => Table { summary, rows }.to_string(),
            Format::Csv => {
                if summary.failed > 0 {
                    let (failed, seeds) = (summary.failed, summary.seeds);
                    print_to_stderr(format_args!(
                        "note: {failed} of {seeds} seeds gave no map; `--format table` says why"
                    ));
                }
                rows.iter().map(format_csv_line).collect()
            }
            Format::Json => {
                let json = JsonReport { recipe: source.recipe.text(), level: source.level, summary, rows };
                serde_json::to_string(&json).map_err(CliError::input)? + "\n"
            }
        };
        output.write(text.as_bytes())
    }
}

/// It shows only on a terminal, and clears itself when dropped.
fn create_progress_bar(seeds: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} seeds, {eta} left");
    ProgressBar::new(seeds).with_style(style.expect("the template is valid"))
}
