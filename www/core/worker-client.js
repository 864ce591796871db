import { proxy, wrap } from "comlink";
import { LoadError, reloadIfRedeployed } from "./deploy.js";
import { builds, loadFullBuild } from "./wasm.js";

/** @import { Remote } from "comlink" */

/** Rejects the pending calls of a worker that is stopped on purpose. */
export class WorkerStoppedError extends Error {
  message = "The map changed before that was done.";
}

/**
 * Calls a worker, which is started on demand, and again after it crashes or is stopped. It runs the
 * full wasm build once that has loaded, and the lean build until then.
 * @template {{ initialize(module: WebAssembly.Module, onProgress: any): void }} Api
 */
export class WorkerClient {
  /** @type {{ worker: Worker, remote: Remote<Api>, isLean: boolean } | undefined} */
  #instance;
  /** @type {Set<{ startTime: number, reject: (reason: Error) => void, result: Promise<unknown> }>} */
  #pendingCalls = new Set();
  #createWorker;
  #onProgress;

  /**
   * @param {() => Worker} createWorker Vite bundles a worker only from a literal `new Worker(new URL(…))`.
   * @param {Parameters<Api["initialize"]>[1]} [onProgress] Passed to the worker's `initialize`.
   */
  constructor(createWorker, onProgress) {
    this.#createWorker = createWorker;
    this.#onProgress = onProgress;
  }

  #startWorker() {
    const worker = this.#createWorker();
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      // An event without a message means that the script failed to load.
      if (!event.message) reloadIfRedeployed();
      if (this.#instance?.worker !== worker) return;
      this.stop(event.message ? new Error(event.message) : new LoadError());
    });
    const remote = /** @type {any} */ (wrap(worker));
    const { wasmModule } = builds.full ?? builds.lean;
    remote.initialize(wasmModule, this.#onProgress && proxy(this.#onProgress));
    return { worker, remote, isLean: !builds.full };
  }

  /**
   * Runs `task`. If the lean build cannot parse its recipe, loads the full build and runs it again.
   * @template T @param {(remote: Remote<Api>) => Promise<T>} task @returns {Promise<T>}
   */
  async run(task) {
    if (this.#instance?.isLean && builds.full) this.#drainWorker(this.#instance.worker);
    this.#instance ??= this.#startWorker();
    const { remote, isLean } = this.#instance;
    try {
      return await this.#trackCall(task(remote));
    } catch (error) {
      if (!isLean || /** @type {Error} */ (error).name !== "FullBuildRequired") throw error;
    }
    await this.#trackCall(loadFullBuild());
    return this.run(task);
  }

  /** Settles as `promise` does, unless `stop` rejects it first. @template T @param {Promise<T>} promise */
  async #trackCall(promise) {
    /** @type {PromiseWithResolvers<never>} */
    const { promise: stopped, reject } = Promise.withResolvers();
    const call = { startTime: performance.now(), reject, result: Promise.race([promise, stopped]) };
    this.#pendingCalls.add(call);
    try {
      return await call.result;
    } finally {
      this.#pendingCalls.delete(call);
    }
  }

  /** Sends `worker` no more calls, and terminates it after the pending ones. @param {Worker} worker */
  #drainWorker(worker) {
    this.#instance = undefined;
    const results = [...this.#pendingCalls].map(({ result }) => result);
    Promise.allSettled(results).then(() => worker.terminate());
  }

  /** Stops the worker if a call that is now pending lasts `timeoutMs` in total. @param {number} timeoutMs */
  timeOutPendingCalls(timeoutMs) {
    for (const call of this.#pendingCalls) {
      const remainingMs = call.startTime + timeoutMs - performance.now();
      setTimeout(() => this.#pendingCalls.has(call) && this.stop(), remainingMs);
    }
  }

  /** Terminates the worker, which frees its memory, and rejects the pending calls. @param {Error} reason */
  stop(reason = new WorkerStoppedError()) {
    this.#instance?.worker.terminate();
    this.#instance = undefined;
    for (const { reject } of this.#pendingCalls) reject(reason);
    this.#pendingCalls.clear();
  }
}
