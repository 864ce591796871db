//! `undercroft link`

use std::io::{self, Write};

use undercroft::Link;
use undercroft::draw::Theme;

use crate::choice::create_choice_parser;
use crate::error::CliError;
use crate::source::Source;

const EXAMPLE: &str = "\
Example:
  undercroft link mine.dungeon --seed 42 --base https://example.org/undercroft/";

/// Print a link that opens the map in the playground
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct LinkCommand {
    #[command(flatten)]
    source: Source,
    /// Any text; needed unless the source has a seed
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Which floor of the seed, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// The theme that the link opens in
    #[arg(long, value_parser = create_choice_parser(Theme::ALL, Theme::name), ignore_case = true)]
    theme: Option<Theme>,
    /// The playground's address; without it, only the part from `#` on is printed
    #[arg(long, value_name = "URL")]
    base: Option<String>,
}

impl LinkCommand {
    pub fn run(self) -> Result<(), CliError> {
        let source = self.source.load()?;
        let Some(seed) = self.seed.as_ref().or(source.seed.as_ref()) else {
            return Err(CliError::usage("a link requires a seed, and the source has none: add `--seed`"));
        };
        // Generated first, so that a link to a failing map is never printed.
        let dungeon = source.generate(seed, self.level)?;
        let link = Link {
            level: dungeon.level(),
            theme: self.theme.map(|theme| theme.name().to_owned()).or(source.theme),
            ..Link::new(dungeon.recipe(), dungeon.seed())
        };
        let link = link.encode().map_err(CliError::input)?;
        let base = self.base.unwrap_or_default();
        let page_url = base.split('#').next().unwrap_or_default();
        Ok(writeln!(io::stdout(), "{page_url}{link}")?)
    }
}
