// An LRU cache of wasm dungeons, so that users need not free them.
//
// The garbage collector cannot free them: its finalizers wait until a loop over a million seeds has ended.
// So only the most recently used dungeons keep their handle, and any other is regenerated on demand.

/** @import { Dungeon as Handle } from "../pkg/full/undercroft.js" */

/** The cache's capacity in cells: two maps of the maximum size. */
const MAX_TOTAL_WEIGHT = 2 * 4096 * 4096;
/** The minimum weight of an entry, which limits the cache to 32 entries. */
const MIN_WEIGHT = MAX_TOTAL_WEIGHT / 32;

/** The entries with a live handle, least recently used first. @type {Set<CachedHandle>} */
const liveEntries = new Set();
let totalWeight = 0;

export class CachedHandle {
  /** @type {Handle | undefined} */
  #handle;
  #weight = 0;
  #createHandle;

  /** @param {() => Handle} createHandle Must return the same dungeon on every call. */
  constructor(createHandle) {
    this.#createHandle = createHandle;
  }

  /** Valid until the `handle` of another entry is read. */
  get handle() {
    if (!this.#handle) {
      this.#handle = this.#createHandle();
      this.#weight = Math.max(this.#handle.width * this.#handle.height, MIN_WEIGHT);
      totalWeight += this.#weight;
      for (const oldest of liveEntries) {
        if (totalWeight <= MAX_TOTAL_WEIGHT) break;
        oldest.#freeHandle();
      }
    }
    liveEntries.delete(this);
    liveEntries.add(this);
    return this.#handle;
  }

  #freeHandle() {
    liveEntries.delete(this);
    totalWeight -= this.#weight;
    this.#handle?.free();
    this.#handle = undefined;
  }
}
