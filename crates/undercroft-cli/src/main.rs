//! The `undercroft` command: arguments, files and messages around the core.

mod atomic_file;
mod choice;
mod error;
mod generate;
mod link;
mod output;
mod parallel;
mod presets;
mod source;
mod survey;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  undercroft generate --preset classic --seed 42
  undercroft presets grotto > mine.dungeon
  undercroft generate mine.dungeon --seed 42 -o map.png
  undercroft survey mine.dungeon --seeds 1..10000 --where \"path>=120\"

Exit status: 0, or 1 for a bad recipe, link or file, or 2 for bad usage.";

/// Dungeons from a short text recipe and a seed, the same on every machine.
#[derive(Parser)]
#[command(name = "undercroft", version, after_help = EXAMPLES)]
enum Command {
    Generate(generate::Generate),
    Survey(survey::Survey),
    Link(link::LinkCommand),
    Presets(presets::Presets),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Generate(generate) => generate.run(),
        Command::Survey(survey) => survey.run(),
        Command::Link(link) => link.run(),
        Command::Presets(presets) => presets.run(),
    };
    result.map_or_else(error::CliError::print_error, |()| ExitCode::SUCCESS)
}
