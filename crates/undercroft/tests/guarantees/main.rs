//! The generator's guarantees, checked from outside by an oracle that shares no code with it.
//!
//! Quick by default. For a soak test, set the number of seeds per preset, of random recipes and of random flows:
//!
//! ```sh
//! SOAK_SEEDS=10000 SOAK_RECIPES=100000 SOAK_FLOWS=100000 cargo test --release -p undercroft --test guarantees
//! ```

mod aimed_steps;
mod clearance;
mod flow_strategy;
mod furnished_flows;
mod known_failure_modes;
mod known_values;
mod limits;
mod locality;
mod oracle;
mod parsing;
mod placement;
mod presets;
mod random_flows;
mod random_recipes;
mod recipe_strategy;

use undercroft::{Dungeon, Error, Recipe, Tile};

const GRIDS: [&str; 2] = ["square", "hex"];

/// The number in the environment variable `variable`, or else `default`.
fn get_case_count(variable: &str, default: u32) -> u32 {
    std::env::var(variable).map_or(default, |text| text.parse().expect("a whole number"))
}

fn try_generate(recipe: &str, seed: impl ToString) -> Result<Dungeon, Error> {
    Recipe::parse(recipe)?.generate(&seed.to_string())
}

/// Generates a map, and panics unless it passes the oracle.
#[track_caller]
fn generate_checked(recipe: &str, seed: impl ToString) -> Dungeon {
    let seed = seed.to_string();
    let result = try_generate(recipe, &seed)
        .map_err(|error| error.to_string())
        .and_then(|dungeon| oracle::check_invariants(&dungeon).map(|()| dungeon));
    result.unwrap_or_else(|failure| panic!("{failure}\nseed {seed} of\n{recipe}"))
}

#[track_caller]
fn expect_error(recipe: &str) -> Error {
    match try_generate(recipe, 1) {
        Ok(_) => panic!("accepted:\n{recipe}"),
        Err(error) => error,
    }
}

/// The map's tiles and features, without the line numbers, which depend on formatting.
fn snapshot_contents(dungeon: &Dungeon) -> (Vec<Tile>, String) {
    let rooms = dungeon.rooms().iter();
    let rooms: Vec<_> = rooms.map(|room| (&room.name, oracle::collect_room_cells(room))).collect();
    let stairs = (dungeon.start(), dungeon.exit());
    let doors: Vec<_> = dungeon.doors().iter().map(|door| (door.cell, door.kind)).collect();
    let things: Vec<_> = dungeon.things().iter().map(|thing| (thing.cell, &thing.kind, thing.key)).collect();
    let rest = (rooms, doors, things, stairs);
    (dungeon.tiles().to_vec(), format!("{rest:?}"))
}
