// The survey's settings and results. They outlive the panel, so that opening a map and returning
// loses nothing.

import { core } from "../../core/wasm-full.js";
import { SurveyRun } from "./run.js";

/** @typedef {import("#wasm").Metric} Metric */

/**
 * The data and callbacks that the panel's render functions receive.
 * @typedef {object} View
 * @property {SurveySession} session
 * @property {SurveyRun} run
 * @property {boolean} isCurrent False while `run` is about to be replaced.
 * @property {import("#wasm").Summary} summary
 * @property {import("#wasm").Listing} listing
 * @property {(selection: import("#wasm").Selection) => void} select
 * @property {(choices: Partial<Pick<SurveySession, "order" | "axes" | "limit">>) => void} setOptions
 * @property {(text: string) => void} search
 */

export const GALLERY_PAGE_SIZE = 24;
const REFRESH_INTERVAL_MS = 250;
/** How long the previous results stay, dimmed, so that a quick survey replaces them without flicker. */
const STALE_TIMEOUT_MS = 750;

export class SurveySession {
  /** The seeds 1 to `seedCount` are surveyed. */
  seedCount = 1000;
  /** The search field's text, and its parse error. */
  search = { text: "", error: "" };
  /** @type {import("#wasm").Order} */
  order = { metric: null, descending: false };
  /** @type {import("#wasm").Selection} */
  selection = "matches";
  /** @type {{ x: Metric, y: Metric }} */
  axes = { x: "floor", y: "path" };
  limit = GALLERY_PAGE_SIZE;
  /** The error that ended the survey, if any. */
  errorMessage = "";
  /** Whether the survey was idle when the panel closed, and so must not resume when it opens. */
  wasStopped = false;
  /** @type {SurveyRun | null} */
  run = null;
  /** The previous run, until the new one has results or times out. @type {SurveyRun | null} */
  displayedRun = null;
  /** Called when the panel must be rendered again. */
  onChange = () => {};
  /** @type {AbortController | null} */
  #abortController = null;

  get isRunning() {
    return this.#abortController !== null;
  }

  /** Stores `text` as the search, and returns whether it is valid. @param {string} text */
  setSearch(text) {
    this.search = { text, error: core.getSearchError(text) ?? "" };
    return !this.search.error;
  }

  /**
   * Surveys `subject`, resuming the previous run if it is still current.
   * @param {import("./worker.js").Subject} subject @param {import("./pool.js").WorkerPool} pool
   */
  async start(subject, pool) {
    this.stop();
    const run = this.#getOrCreateRun(subject);
    const controller = new AbortController();
    const staleDeadline = performance.now() + STALE_TIMEOUT_MS;
    const refreshView = () => {
      if (run.completedCount > 0 || performance.now() > staleDeadline) this.#displayRun(run);
      this.onChange();
    };
    const timer = setInterval(refreshView, REFRESH_INTERVAL_MS);
    controller.signal.addEventListener("abort", () => clearInterval(timer));
    this.#abortController = controller;
    this.errorMessage = "";
    this.onChange();
    try {
      await run.extendTo(this.seedCount, pool, controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.errorMessage = /** @type {Error} */ (error).message;
    }
    if (controller.signal.aborted) return;
    this.stop();
    refreshView();
  }

  stop() {
    this.#abortController?.abort();
    this.#abortController = null;
    if (this.run?.completedCount) this.#displayRun(this.run);
  }

  /** @param {import("#wasm").Selection} selection */
  select(selection) {
    this.selection = selection;
    this.limit = GALLERY_PAGE_SIZE;
  }

  /**
   * Whether `run` matches `subject` and the current search and seed count.
   * @param {SurveyRun} run @param {import("./worker.js").Subject | undefined} subject
   */
  isCurrent(run, subject) {
    return (
      run.subject === subject &&
      run.search === this.#getValidSearch() &&
      run.completedCount <= this.seedCount
    );
  }

  #getValidSearch() {
    return this.search.error ? (this.run?.search ?? "") : this.search.text.trim();
  }

  /** @param {import("./worker.js").Subject} subject */
  #getOrCreateRun(subject) {
    const previousRun = this.run;
    if (previousRun && this.isCurrent(previousRun, subject)) return previousRun;
    if (previousRun !== this.displayedRun) previousRun?.report.free();
    this.run = new SurveyRun(subject, this.#getValidSearch());
    return this.run;
  }

  /** @param {SurveyRun} run */
  #displayRun(run) {
    if (run === this.displayedRun) return;
    this.displayedRun?.report.free();
    this.displayedRun = run;
    this.select("matches");
  }
}
