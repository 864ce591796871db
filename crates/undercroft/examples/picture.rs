//! Saves a hex map for players: `cargo run -p undercroft --features export --example picture`

use std::error::Error;
use std::fs;

use undercroft::Recipe;
use undercroft::draw::Audience;
use undercroft::export::{Format, Options, export};

fn main() -> Result<(), Box<dyn Error>> {
    let recipe = Recipe::parse("map hex w=40 h=30\nroom round count=7 radius=2..4\nconnect\ndoors")?;
    let options = Options { audience: Audience::Player, cell: Some(24), ..Options::default() };
    let file = export(&recipe.generate("42")?, Format::Png, &options)?.map;
    fs::write(&file.name, file.bytes)?;
    println!("wrote {}", file.name);
    Ok(())
}
