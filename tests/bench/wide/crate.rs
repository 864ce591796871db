//! Answers one request of `run.js` through the crate, counting the heap.

use std::env;
use std::hint::black_box;

use anyhow::{Context, Result, bail};
use peak_alloc::PeakAlloc;
use serde::Deserialize;
use serde_json::{Value, json};
use undercroft::draw::{Drawing, Style, Theme, Viewport};
use undercroft::export::{Format, Options, export};
use undercroft::{Dungeon, Metric, PRESETS, Recipe};
use undercroft_bench::{TimingOptions, time_batches};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(Deserialize)]
struct Request {
    recipe: String,
    action: Vec<String>,
    #[serde(flatten)]
    timing: TimingOptions,
}

fn main() -> Result<()> {
    let request: Value = serde_json::from_str(&env::args().nth(1).context("missing argument: the request as JSON")?)?;
    let response = match request.as_str() {
        Some("list") => list_declarations(),
        _ => serde_json::from_value::<Request>(request)?.measure()?,
    };
    println!("{response}");
    Ok(())
}

fn list_declarations() -> Value {
    let presets = PRESETS.iter().map(|preset| json!({ "name": preset.name, "text": preset.text }));
    json!({
        "presets": presets.collect::<Value>(),
        "metrics": Metric::ALL.map(Metric::name),
        "themes": Theme::ALL.map(Theme::name),
        "formats": Format::ALL.map(Format::name),
    })
}

impl Request {
    fn measure(&self) -> Result<Value> {
        let recipe = Recipe::parse(&self.recipe)?;
        let action: Vec<&str> = self.action.iter().map(String::as_str).collect();
        let results = if action == ["generate"] {
            self.time_action(|seed| Ok(recipe.generate(&seed.to_string()).map(discard)?))
        } else {
            let dungeon = recipe.generate("0")?;
            self.time_action(|_| run_action(&dungeon, &action))
        };
        Ok(json!({ "ms": results?, "peakBytes": HEAP.peak_usage() }))
    }

    fn time_action(&self, run: impl Fn(u64) -> Result<()>) -> Result<Vec<f64>> {
        let sample = |ms, _: &(), last: Result<()>| last.map(|()| ms);
        time_batches(self.timing, |_| (), |(), seed| run(seed), sample).into_iter().collect()
    }
}

fn run_action(dungeon: &Dungeon, action: &[&str]) -> Result<()> {
    let (start, exit) = dungeon.start().zip(dungeon.exit()).context("the recipe lacks `start` or `exit`")?;
    match *action {
        ["metric", name] => discard(dungeon.metric(Metric::from_name(name).context("unknown metric")?)),
        ["query", "distances"] => discard(dungeon.distances(start)),
        ["query", "path"] => discard(dungeon.path(start, exit)),
        ["query", "solution"] => discard(dungeon.solution()),
        ["query", "sight"] => discard(dungeon.field_of_view(start, 12)),
        ["theme", name] => {
            // As a game or the page draws it: the whole map on one screen.
            let theme = Theme::from_name(name).context("unknown theme")?;
            let style = Style { theme, ..Style::default() };
            discard(Drawing::new(dungeon).render_frame(style, Viewport::fit(dungeon, 1920, 1080)));
        }
        ["export", name] => {
            let format = Format::from_name(name).context("unknown format")?;
            discard(export(dungeon, format, &Options::default())?);
        }
        _ => bail!("unknown action {action:?}"),
    }
    Ok(())
}

fn discard<T>(result: T) {
    black_box(result);
}
