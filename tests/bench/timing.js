// Times a job in batches, in Node or a browser. `timing.rs` is the same loop for Rust.

/** Long enough for a browser's coarse clock not to matter. */
const BATCH_MS = 10;

/**
 * Calls `run(input, seed)` with a fresh seed each time, and times only that. `prepare(seed)` makes
 * each batch's input, and `describe(result, input)` adds to its sample.
 */
export function timeBatches({ budgetMs, firstSeed }, { prepare, run, describe }) {
  const deadline = performance.now() + budgetMs;
  const samples = [];
  let seed = firstSeed;
  let batchSize = 1;
  while (samples.length === 0 || performance.now() < deadline) {
    const input = prepare?.(seed);
    const startTime = performance.now();
    let lastResult;
    for (let i = 0; i < batchSize; i++) lastResult = run(input, seed++);
    const elapsed = performance.now() - startTime;
    if (elapsed < BATCH_MS) batchSize *= 2;
    else samples.push({ ms: elapsed / batchSize, ...describe?.(lastResult, input) });
  }
  return samples;
}

export function getMedian(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}
