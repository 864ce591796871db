//! `cargo xtask bench flows [GRAPHS] [SEEDS]`: lays out room graphs, and checks each map from its cells.
//!
//! GRAPHS is a file with one graph a line, as `name: 0-1 1-2 ...`. Random graphs and nested cycles always run.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use undercroft::{Cell, Dungeon, Recipe};

/// Edgar's median milliseconds on graphs of these names. It cannot run here, so this is a stated baseline.
const EDGAR_MS: [(&str, f64); 8] = [
    ("edgar2_9", 10.8),
    ("game2_11", 22.0),
    ("thesis_13", 22.0),
    ("edgar5_15", 9.8),
    ("edgar1_17", 36.0),
    ("edgar3_17", 66.0),
    ("game1_22", 26.0),
    ("edgar4_41", 73.0),
];

type Edges = Vec<[usize; 2]>;

fn main() -> Result<()> {
    let (counts, paths): (Vec<String>, Vec<String>) =
        env::args().skip(1).partition(|word| word.parse::<usize>().is_ok());
    let seed_count = counts.first().map_or(Ok(100), |count| count.parse())?;
    println!(
        "| Graph | Rooms | Exact | Median ms | Mean ms | Times Edgar | Floor % | Least |\n|---|---|---|---|---|---|---|---|"
    );
    for path in paths {
        for line in fs::read_to_string(path)?.lines() {
            let (name, edges) = line.split_once(": ").context("a line is `name: 0-1 1-2`")?;
            let parse_edge =
                |edge: &str| edge.split_once('-').and_then(|(from, to)| Some([from.parse().ok()?, to.parse().ok()?]));
            let edges: Edges = edges.split(' ').map(parse_edge).collect::<Option<_>>().context("an edge is `0-1`")?;
            measure_flows(name, seed_count, |_| (format_joins(&edges), Some(edges.clone())));
        }
    }
    for (room_count, edge_count) in [(20, 24), (50, 60), (100, 120), (100, 200), (300, 360), (1000, 1200)] {
        let name = format!("random, {edge_count} joins");
        measure_flows(&name, (seed_count * 100 / room_count.max(100)).max(1), |seed| {
            let edges = create_planar_graph(room_count, edge_count, seed);
            (format_joins(&edges), Some(edges))
        });
    }
    for count in [4, 24, 240] {
        let body = format!("cycle parallel|shortcut|danger|lock|gambit count={count}\n");
        measure_flows(&format!("{count} cycles"), (seed_count * 24 / count.max(24)).max(1), |_| (body.clone(), None));
    }
    Ok(())
}

fn format_joins(edges: &Edges) -> String {
    edges.iter().fold(String::new(), |mut text, [from, to]| {
        _ = writeln!(text, "join r{from}, r{to}");
        text
    })
}

/// A connected random subgraph of a triangulated grid, whose rooms have up to 8 joins.
fn create_planar_graph(room_count: usize, edge_count: usize, seed: usize) -> Edges {
    let (mut rng, columns) = (SmallRng::seed_from_u64(seed as u64), room_count.isqrt());
    let mut candidates = Edges::new();
    for room in 0..room_count {
        candidates.push([room, room + columns]);
        if (room + 1) % columns != 0 {
            let diagonal = if rng.gen_bool(0.5) { [room, room + columns + 1] } else { [room + 1, room + columns] };
            candidates.extend([[room, room + 1], diagonal]);
        }
    }
    candidates.retain(|&[_, to]| to < room_count);
    candidates.shuffle(&mut rng);
    let mut components: Vec<usize> = (0..room_count).collect();
    let (mut edges, spare): (Edges, Edges) = candidates.into_iter().partition(|edge| {
        let [kept, merged] = edge.map(|room| components[room]);
        components.iter_mut().filter(|component| **component == merged).for_each(|component| *component = kept);
        kept != merged
    });
    edges.extend(spare.into_iter().take(edge_count - edges.len()));
    edges
}

/// `create_case` gives a seed's flow lines, and its graph if that is known. Parsing is not timed.
fn measure_flows(name: &str, seed_count: usize, create_case: impl Fn(usize) -> (String, Option<Edges>)) {
    let (mut times, mut shares, mut exact_count, mut room_count, mut first_error) =
        (Vec::new(), Vec::new(), 0, 0, None);
    for seed in 0..seed_count {
        let (body, edges) = create_case(seed);
        let cycle_count = || body.trim().rsplit('=').next().and_then(|count| count.parse().ok()).unwrap_or(0);
        let side = 32 * edges.as_ref().map_or_else(|| 5 * cycle_count(), Vec::len).isqrt();
        let recipe =
            Recipe::parse(&format!("map w={side} h={side}\nflow\nroom rect w=6..9 h=6\n{body}end\nstart\nexit"))
                .expect("a valid flow");
        let start_time = Instant::now();
        let result = recipe.generate(&seed.to_string());
        times.push(start_time.elapsed().as_secs_f64() * 1000.0);
        match result {
            Ok(dungeon) => {
                exact_count += usize::from(edges.is_none_or(|edges| has_exact_passages(&dungeon, edges)));
                shares.push(measure_floor_share(&dungeon));
                room_count = dungeon.rooms().len();
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    [&mut times, &mut shares].into_iter().for_each(|values| values.sort_by(f64::total_cmp));
    let get_median = |values: &[f64]| values.get(values.len() / 2).copied().unwrap_or(f64::NAN);
    let (median, mean) = (get_median(&times), times.iter().sum::<f64>() / times.len() as f64);
    let ratio = EDGAR_MS.iter().find(|(known, _)| *known == name).map(|(_, ms)| format!("{:.0}", ms / median));
    println!(
        "| {name} | {room_count} | {exact_count} of {seed_count} | {median:.2} | {mean:.2} | {} | {:.0} | {:.0} |",
        ratio.unwrap_or_default(),
        get_median(&shares),
        shares.first().copied().unwrap_or(f64::NAN)
    );
    first_error.inspect(|error| eprintln!("{name}: {error}"));
}

fn iterate_floor(dungeon: &Dungeon) -> impl Iterator<Item = Cell> {
    let cells = undercroft::Rect::new(0, 0, dungeon.width(), dungeon.height()).cells();
    cells.filter(|&cell| dungeon.is_walkable(cell))
}

/// The floor as a percentage of the rectangle round it.
fn measure_floor_share(dungeon: &Dungeon) -> f64 {
    let cells: Vec<Cell> = iterate_floor(dungeon).collect();
    let get_length =
        |get: fn(&Cell) -> i32| cells.iter().map(get).max().unwrap_or(0) - cells.iter().map(get).min().unwrap_or(0) + 1;
    100.0 * cells.len() as f64 / f64::from(get_length(|cell| cell.x) * get_length(|cell| cell.y))
}

/// Whether the floor outside rooms, joined also at corners, falls into exactly one piece for each edge.
fn has_exact_passages(dungeon: &Dungeon, mut expected: Edges) -> bool {
    let find_room = |cell| dungeon.room_at(cell).and_then(|room| room.name.as_deref()?[1..].parse::<usize>().ok());
    let mut unvisited: BTreeSet<Cell> =
        iterate_floor(dungeon).filter(|&cell| dungeon.room_at(cell).is_none()).collect();
    let mut actual: Vec<Vec<usize>> = Vec::new();
    while let Some(first) = unvisited.pop_first() {
        let (mut pending, mut rooms) = (vec![first], BTreeSet::new());
        while let Some(cell) = pending.pop() {
            rooms.extend(dungeon.grid().touching(cell).filter_map(find_room));
            pending.extend(dungeon.grid().touching(cell).filter(|other| unvisited.remove(other)));
        }
        actual.push(rooms.into_iter().collect());
    }
    expected.iter_mut().for_each(|edge| edge.sort_unstable());
    expected.sort_unstable();
    actual.sort_unstable();
    actual == expected && dungeon.regions().count() == 1
}
