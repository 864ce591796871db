//! Every preset, on both grids, generates a connected, solvable level for every seed.

use rayon::prelude::*;
use undercroft::{Metric, PRESETS, Recipe};

use crate::{GRIDS, get_case_count, oracle, try_generate};

/// Larger presets get fewer seeds, in proportion.
const BASELINE_CELL_COUNT: u64 = 128 * 128;

/// The same recipe with its `map` line changed to that grid.
pub fn replace_grid(recipe: &str, grid: &str) -> String {
    let mut lines: Vec<String> = recipe.lines().map(String::from).collect();
    let map = lines.iter_mut().find(|line| line.starts_with("map")).expect("a `map` line");
    let size = map.split(' ').skip(1).filter(|word| !GRIDS.contains(word));
    *map = format!("map {grid} {}", size.collect::<Vec<_>>().join(" "));
    lines.join("\n")
}

fn check_level(recipe: &Recipe, seed: u64) -> oracle::CheckResult {
    let level = 1 + u32::from(seed.is_multiple_of(8));
    let dungeon = recipe.generate_level(&seed.to_string(), level).map_err(|error| error.to_string())?;
    oracle::check_invariants(&dungeon)?;
    match [Metric::Regions, Metric::Path].map(|metric| dungeon.metric(metric)) {
        [Some(1), Some(1..)] => Ok(()),
        [regions, path] => Err(format!("regions {regions:?}, path {path:?}")),
    }
}

fn check_presets(grid: &str) {
    let max_seed_count = u64::from(get_case_count("SOAK_SEEDS", 40));
    let failures = PRESETS.iter().filter_map(|preset| {
        let text = replace_grid(preset.text, grid);
        let recipe = Recipe::parse(&text).expect(preset.name);
        let cell_count = try_generate(&text, 1).map_or(1, |dungeon| dungeon.tiles().len() as u64);
        let seed_count = (max_seed_count * BASELINE_CELL_COUNT / cell_count).clamp(1, max_seed_count);
        (1..=seed_count).into_par_iter().find_map_first(|seed| {
            let failure = check_level(&recipe, seed).err()?;
            Some(format!("{}, seed {seed}: {failure}", preset.name))
        })
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn invariants_hold_on_square_grids() {
    check_presets("square");
}

#[test]
fn invariants_hold_on_hex_grids() {
    check_presets("hex");
}
