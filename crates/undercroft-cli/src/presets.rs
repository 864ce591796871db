//! `undercroft presets`

use std::io::{self, Write};

use clap::builder::TypedValueParser;
use undercroft::{PRESETS, Preset};

use crate::choice::create_choice_parser;
use crate::error::CliError;

/// List the built-in recipes, or print one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  undercroft presets grotto > mine.dungeon")]
pub struct Presets {
    /// The preset to print
    #[arg(value_parser = create_preset_parser(), ignore_case = true)]
    name: Option<&'static Preset>,
}

impl Presets {
    pub fn run(self) -> Result<(), CliError> {
        let mut stdout = io::stdout().lock();
        match self.name {
            Some(preset) => write!(stdout, "{}", preset.text)?,
            None => PRESETS.iter().try_for_each(|preset| writeln!(stdout, "{}", preset.name))?,
        }
        Ok(stdout.flush()?)
    }
}

pub fn create_preset_parser() -> impl TypedValueParser<Value = &'static Preset> {
    create_choice_parser(PRESETS, |preset| preset.name)
}
