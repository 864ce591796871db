// One survey: dispatches batches of seeds and adds their results in seed order.

import { core } from "../../core/wasm-full.js";

/** @import { Subject } from "./worker.js" */

/** Long enough to amortize a message's cost, and short enough not to starve thumbnail jobs. */
const BATCH_DURATION_MS = 25;

export class SurveyRun {
  /** The seeds 1 to `completedCount` are in the report. */
  completedCount = 0;

  /** Throws if the search does not parse. @param {Subject} subject @param {string} search */
  constructor(subject, search) {
    this.subject = subject;
    this.search = search;
    this.report = new core.SurveyReport(search);
  }

  /**
   * Measures the remaining seeds up to `lastSeed`, unless `signal` aborts first.
   * @param {number} lastSeed @param {import("./pool.js").WorkerPool} pool @param {AbortSignal} signal
   */
  async extendTo(lastSeed, pool, signal) {
    let nextSeed = this.completedCount + 1;
    let batchSize = 1;
    /** @type {Promise<{ samples: Uint8Array, count: number }>[]} */
    const batches = [];

    /** @param {number} firstSeed @param {number} count */
    const measureBatch = async (firstSeed, count) => {
      const job = pool.run((worker) => worker.measureBatch(this.subject, firstSeed, count), signal);
      const { samples, milliseconds } = await job;
      batchSize = Math.ceil(count * Math.min(8, BATCH_DURATION_MS / milliseconds));
      return { samples, count };
    };

    while (this.completedCount < lastSeed) {
      // More batches than workers, so that no worker idles behind the slowest.
      while (nextSeed <= lastSeed && batches.length < 3 * pool.size) {
        const count = Math.min(batchSize, lastSeed - nextSeed + 1);
        const batch = measureBatch(nextSeed, count);
        // Only the first rejection is awaited below; the others have the same cause.
        batch.catch(() => {});
        batches.push(batch);
        nextSeed += count;
      }
      const { samples, count } = await batches[0];
      signal.throwIfAborted();
      batches.shift();
      this.report.addSamples(samples);
      this.completedCount += count;
    }
  }
}
