//! Prints the cells visible from the solution path, and the nearest monster's first step towards the player: `cargo
//! run -p undercroft --example explore`

use std::collections::HashSet;
use std::error::Error;

use undercroft::{Cell, PRESETS, Recipe};

const VIEW_RADIUS: u32 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let dungeon = Recipe::parse(PRESETS[0].text)?.generate("42")?;
    let solution = dungeon.solution().ok_or("this recipe has no start and exit")?;

    let seen: HashSet<Cell> = solution.iter().flat_map(|&cell| dungeon.field_of_view(cell, VIEW_RADIUS)).collect();
    for y in 0..dungeon.height() {
        let get_glyph = |cell| match (solution.contains(&cell), seen.contains(&cell)) {
            (true, _) => '*',
            (_, true) => dungeon.tile(cell).glyph(),
            _ => ' ',
        };
        println!("{}", (0..dungeon.width()).map(|x| get_glyph(Cell::new(x, y))).collect::<String>());
    }

    // One distance field serves every monster: each moves to the neighbour with the lowest distance.
    let player_distances = dungeon.distances(solution[0]);
    let get_distance = |cell: &Cell| player_distances.get(*cell).unwrap_or(u32::MAX);
    let monsters = dungeon.things().iter().filter(|thing| &*thing.kind == "monster");
    if let Some(nearest) = monsters.map(|monster| monster.cell).min_by_key(get_distance) {
        let next = dungeon.grid().neighbours(nearest).min_by_key(get_distance);
        println!("The nearest monster is {} steps away and moves to {next:?}", get_distance(&nearest));
    }
    Ok(())
}
