//! The native contenders. Each makes a finished map whose tiles can be read.
//!
//! `run.js` passes one request as JSON and reads the samples. To profile a recipe, do the same:
//!
//! ```text
//! perf record target/release/peers '{"contender": "undercroft", "recipe": "maze",
//!     "width": 64, "height": 56, "budgetMs": 3000, "firstSeed": 1}'
//! ```

use std::env;
use std::hint::black_box;

use anyhow::{Context, Result, bail};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use mapgen::{MapBuilder, MapFilter};
use rand::SeedableRng;
use rand::rngs::{SmallRng, StdRng};
use serde::{Deserialize, Serialize};
use terrain_forge::{Algorithm, Grid, Tile, algorithms as forge};
use undercroft::{Dungeon, Recipe};
use undercroft_bench::{TimingOptions, time_batches};

const CELLS_PER_ROOM: usize = 200;

#[derive(Deserialize)]
struct Request {
    contender: String,
    recipe: String,
    width: usize,
    height: usize,
    #[serde(flatten)]
    timing: TimingOptions,
}

#[derive(Serialize)]
struct Sample {
    ms: f64,
    rooms: usize,
    floor: f64,
}

fn main() -> Result<()> {
    let request: Request = serde_json::from_str(&env::args().nth(1).context("missing argument: the request as JSON")?)?;
    println!("{}", serde_json::to_string(&request.measure()?)?);
    Ok(())
}

impl Request {
    fn measure(&self) -> Result<Vec<Sample>> {
        let cave =
            forge::CellularAutomata::new(forge::CellularConfig { initial_floor_chance: 0.55, ..Default::default() });
        let count_no_rooms = |_: &Grid| 0;
        Ok(match self.contender.as_str() {
            "undercroft" => self.measure_undercroft()?,
            "undercroft distances" => {
                self.measure_distance_field(|map| map.dungeon.distances(map.dungeon.start().unwrap()))?
            }
            "bracket-pathfinding" => self
                .measure_distance_field(|map| DijkstraMap::new(self.width, self.height, &[map.start], map, f32::MAX))?,
            "terrain-forge cave" => self.measure_forge(&[&cave], count_no_rooms),
            "terrain-forge cave, filled" => self.measure_forge(&[&cave, &KeepLargest], count_no_rooms),
            "terrain-forge GlassSeam" => {
                let all = forge::GlassSeamConfig { coverage_threshold: 1.0, ..Default::default() };
                self.measure_forge(&[&cave, &forge::GlassSeam::new(all)], count_no_rooms)
            }
            "terrain-forge SimpleRooms" => {
                // It does not say how many it placed, so it is credited with all.
                let max_rooms = self.width * self.height / CELLS_PER_ROOM;
                let config = forge::SimpleRoomsConfig { max_rooms, ..Default::default() };
                self.measure_forge(&[&forge::SimpleRooms::new(config)], |_| max_rooms)
            }
            "terrain-forge Bsp" => {
                let config = forge::BspConfig { min_room_size: 8, max_depth: usize::MAX, room_padding: 1 };
                self.measure_forge(&[&forge::Bsp::new(config)], count_open_areas)
            }
            "terrain-forge maze" => self.measure_forge(&[&forge::Maze::default()], count_no_rooms),
            "terrain-forge drunkard" => {
                let config = forge::DrunkardConfig { floor_percent: 0.4, max_iterations: usize::MAX };
                self.measure_forge(&[&forge::DrunkardWalk::new(config)], count_no_rooms)
            }
            "mapgen cave, 15 passes" => {
                self.measure_mapgen([mapgen::NoiseGenerator::new(0.45), mapgen::CellularAutomata::new()])
            }
            "mapgen BspInterior" => self.measure_mapgen([mapgen::BspInterior::new()]),
            "mapgen drunkard" => self.measure_mapgen([mapgen::DrunkardsWalk::winding_passages()]),
            "irrgarten" => self.measure_irrgarten(),
            other => bail!("unknown contender `{other}`"),
        })
    }

    /// `count_rooms_and_floor` returns a map's room count and floor cell count.
    fn measure_generator<Map>(
        &self,
        mut generate_map: impl FnMut(u64) -> Map,
        count_rooms_and_floor: impl Fn(&Map) -> (usize, usize),
    ) -> Vec<Sample> {
        let sample = |ms, _: &(), map| self.create_sample(ms, count_rooms_and_floor(&map));
        time_batches(self.timing, |_| (), |(), seed| generate_map(seed), sample)
    }

    fn create_sample(&self, ms: f64, (rooms, floor): (usize, usize)) -> Sample {
        Sample { ms, rooms, floor: floor as f64 / (self.width * self.height) as f64 }
    }

    fn measure_undercroft(&self) -> Result<Vec<Sample>> {
        let recipe = Recipe::parse(&self.recipe)?;
        let generate_map = |seed: u64| {
            let dungeon = recipe.generate(&seed.to_string()).unwrap();
            black_box(dungeon.tiles());
            dungeon
        };
        Ok(self.measure_generator(generate_map, count_rooms_and_floor))
    }

    fn measure_distance_field<Field>(&self, measure: impl Fn(&PathfindingMap) -> Field) -> Result<Vec<Sample>> {
        let recipe = Recipe::parse(&self.recipe)?;
        Ok(time_batches(
            self.timing,
            |seed| PathfindingMap::new(recipe.generate(&seed.to_string()).unwrap()),
            |map, _| measure(map),
            |ms, map, _| self.create_sample(ms, count_rooms_and_floor(&map.dungeon)),
        ))
    }

    fn measure_forge(&self, steps: &[&dyn Algorithm<Tile>], rooms: impl Fn(&Grid) -> usize) -> Vec<Sample> {
        let generate_map = |seed| {
            let mut grid = Grid::new(self.width, self.height);
            steps.iter().for_each(|step| step.generate(&mut grid, seed));
            grid
        };
        self.measure_generator(generate_map, |grid| (rooms(grid), grid.count(Tile::is_floor)))
    }

    fn measure_mapgen<const N: usize>(&self, filters: [Box<dyn MapFilter>; N]) -> Vec<Sample> {
        let mut builder = MapBuilder::new(self.width, self.height);
        for filter in filters {
            builder.with(filter);
        }
        self.measure_generator(
            |seed| builder.build_with_rng(&mut StdRng::seed_from_u64(seed)),
            |map| (map.rooms.len(), map.walkables.iter().filter(|&&floor| floor).count()),
        )
    }

    fn measure_irrgarten(&self) -> Vec<Sample> {
        // It takes odd sides only; rounding down is in its favour.
        let (width, height) = ((self.width - 1) | 1, (self.height - 1) | 1);
        let generate_map = |seed| {
            let maze = irrgarten::Maze::new(width, height).unwrap();
            maze.generate(&mut SmallRng::seed_from_u64(seed))
        };
        self.measure_generator(generate_map, |maze| (0, maze.iter().flatten().filter(|&&tile| tile == 0).count()))
    }
}

fn count_rooms_and_floor(dungeon: &Dungeon) -> (usize, usize) {
    (dungeon.rooms().len(), dungeon.tiles().iter().filter(|tile| tile.is_walkable()).count())
}

/// Counts the rooms of a map that has no list of them: its separate areas at least 3 cells wide.
fn count_open_areas(grid: &Grid) -> usize {
    let mut inner: Grid = Grid::new(grid.width(), grid.height());
    for (x, y, tile) in grid.iter() {
        if tile.is_floor() && grid.neighbors_8(x, y).all(|cell| grid[cell].is_floor()) {
            inner[(x, y)] = Tile::Floor;
        }
    }
    inner.flood_regions().len()
}

/// Connects a cave by filling in all but its largest region.
struct KeepLargest;

impl Algorithm<Tile> for KeepLargest {
    fn generate(&self, grid: &mut Grid, _seed: u64) {
        let mut regions = grid.flood_regions();
        regions.sort_by_key(Vec::len);
        regions.pop();
        regions.into_iter().flatten().for_each(|cell| grid[cell] = Tile::Wall);
    }

    fn name(&self) -> &'static str {
        "KeepLargest"
    }
}

/// One of our maps, also in the form that bracket-pathfinding reads fastest.
struct PathfindingMap {
    dungeon: Dungeon,
    walkable: Vec<bool>,
    width: usize,
    start: usize,
}

impl PathfindingMap {
    fn new(dungeon: Dungeon) -> Self {
        let walkable = dungeon.tiles().iter().map(|tile| tile.is_walkable()).collect();
        let (width, start) = (dungeon.width(), dungeon.start().unwrap());
        Self { walkable, width: width as usize, start: (start.y * width + start.x) as usize, dungeon }
    }
}

impl BaseMap for PathfindingMap {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        for next in [index - 1, index + 1, index - self.width, index + self.width] {
            if self.walkable[next] {
                exits.push((next, 1.0));
            }
        }
        exits
    }
}
