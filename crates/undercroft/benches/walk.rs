//! Measures one move in the default preset and in the largest.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use undercroft::draw::{Drawing, Style};
use undercroft::play::Game;
use undercroft::{Preset, Recipe};

const SEED_COUNT: u32 = 12;
const MAX_STEP_COUNT: usize = 100;
const REPEAT_COUNT: u32 = 5;

/// Microseconds for a move's rules and for its picture, along the start of the solver's route.
fn measure_move(recipe: &str) -> [f64; 2] {
    let recipe = Recipe::parse(recipe).expect("presets parse");
    let (mut total, mut move_count) = ([Duration::ZERO; 2], 0);
    for seed in 1..=SEED_COUNT {
        let dungeon = Arc::new(recipe.generate(&seed.to_string()).expect("presets generate"));
        let route = dungeon.solution().expect("presets have a way down");
        let drawing = Drawing::new(dungeon.clone());
        let mut game = Game::new(dungeon).expect("presets can be walked");
        let mut best = [Duration::MAX; 2];
        for repeat in 0..REPEAT_COUNT {
            game.restart_level();
            let mut elapsed = [Duration::ZERO; 2];
            for &cell in route.iter().take(MAX_STEP_COUNT) {
                while game.status().position != cell && game.status().outcome.is_none() {
                    let start_time = Instant::now();
                    game.start_travel(cell);
                    let move_end_time = Instant::now();
                    black_box(drawing.render_walk_frame(
                        Style::default(),
                        game.compute_viewport(1280, 720, 36.0),
                        &game,
                    ));
                    elapsed = [elapsed[0] + (move_end_time - start_time), elapsed[1] + move_end_time.elapsed()];
                    move_count += u32::from(repeat == 0);
                }
            }
            best = [best[0].min(elapsed[0]), best[1].min(elapsed[1])];
        }
        total = [total[0] + best[0], total[1] + best[1]];
    }
    total.map(|time| time.as_secs_f64() * 1e6 / f64::from(move_count))
}

fn main() {
    println!("microseconds a move   classic      vast   ratio");
    for grid in ["square", "hex"] {
        let [classic, vast] = ["classic", "vast"].map(|name| {
            let text = Preset::named(name).expect("it is a preset").text;
            measure_move(&text.replace("\nmap", &format!("\nmap {grid}")))
        });
        for (part, (classic, vast)) in ["rules", "picture"].iter().zip(classic.iter().zip(vast)) {
            println!("{:<19} {classic:>9.1} {vast:>9.1} {:>7.2}", format!("{grid}, {part}"), vast / classic);
        }
    }
}
