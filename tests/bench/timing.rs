//! Times a job in batches. `timing.js` is the same loop for JavaScript.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Deserialize;

/// Long enough that the clock's resolution is negligible.
const MIN_BATCH_DURATION: Duration = Duration::from_millis(5);

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
pub struct TimingOptions {
    /// Batches are started until this much time has gone; there is always one.
    budget_ms: u64,
    first_seed: u64,
}

/// Calls `run` with a new seed each time. Only `run` and the dropping of its results are timed. `prepare` creates each
/// batch's input; `create_sample` receives the milliseconds per run and the last result.
pub fn time_batches<Input, Output, Sample>(
    timing: TimingOptions,
    mut prepare: impl FnMut(u64) -> Input,
    mut run: impl FnMut(&Input, u64) -> Output,
    mut create_sample: impl FnMut(f64, &Input, Output) -> Sample,
) -> Vec<Sample> {
    let deadline = Instant::now() + Duration::from_millis(timing.budget_ms);
    let (mut samples, mut seed, mut run_count) = (Vec::new(), timing.first_seed, 1);
    loop {
        let input = prepare(seed);
        let start_time = Instant::now();
        for seed in seed + 1..seed + run_count {
            black_box(run(black_box(&input), seed));
        }
        let last_output = black_box(run(black_box(&input), seed));
        let elapsed = start_time.elapsed();
        seed += run_count;
        if elapsed < MIN_BATCH_DURATION {
            run_count *= 2;
            continue;
        }
        samples.push(create_sample(elapsed.as_secs_f64() * 1000.0 / run_count as f64, &input, last_output));
        if Instant::now() >= deadline {
            return samples;
        }
    }
}
