// Up to one worker for each core, sharing one queue of jobs.

import { core } from "../../core/wasm-full.js";
import { WorkerClient } from "../../core/worker-client.js";

/** @import { Api } from "./worker.js" */

/** A cancelled job may run this long, because finishing it is cheaper than restarting the worker. */
const GRACE_PERIOD_MS = 200;

const createWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

export class WorkerPool {
  size = 0;
  /** @type {Set<WorkerClient<Api>>} */
  #clients = new Set();
  /** @type {WorkerClient<Api>[]} */
  #idleClients = [];
  /** The jobs that wait for a worker, oldest first. @type {((client: WorkerClient<Api>) => void)[]} */
  #jobQueue = [];

  /**
   * Limits the workers to as many as can hold the largest maps of `recipe` in memory. If that
   * changes their number, running jobs are rejected.
   * @param {string} recipe
   */
  resizeFor(recipe) {
    const size = core.limitWorkerCount(recipe, navigator.hardwareConcurrency);
    if (size !== this.size) this.#restart(size);
  }

  /** A wasm memory never shrinks, so only terminating its worker frees it. @param {number} size */
  #restart(size) {
    for (const client of this.#clients) client.stop();
    this.#clients.clear();
    this.#idleClients = [];
    this.size = size;
  }

  #dispatchJobs() {
    while (
      this.#jobQueue.length > 0 &&
      (this.#idleClients.length > 0 || this.#clients.size < this.size)
    ) {
      const client = this.#idleClients.pop() ?? new WorkerClient(createWorker);
      this.#clients.add(client);
      this.#jobQueue.shift()?.(client);
    }
  }

  /**
   * Runs `job` on the next idle worker. `signal` skips it, or stops its worker after the grace period.
   * @template T
   * @param {(worker: import("comlink").Remote<Api>) => Promise<T>} job @param {AbortSignal} signal
   */
  async run(job, signal) {
    /** @type {WorkerClient<Api>} */
    const client = await new Promise((resolve) => {
      this.#jobQueue.push(resolve);
      this.#dispatchJobs();
    });
    const handleAbort = () => client.timeOutPendingCalls(GRACE_PERIOD_MS);
    signal.addEventListener("abort", handleAbort);
    try {
      signal.throwIfAborted();
      return await client.run(job);
    } catch (error) {
      // After a trap, such as running out of memory, the wasm's state cannot be trusted.
      if (!(error instanceof Error && error.name === "RuntimeError")) throw error;
      client.stop();
      throw new Error("A survey worker crashed, probably out of memory. Try a smaller map.", {
        cause: error,
      });
    } finally {
      signal.removeEventListener("abort", handleAbort);
      if (this.#clients.has(client)) this.#idleClients.push(client);
      this.#dispatchJobs();
    }
  }

  close() {
    this.#jobQueue = [];
    this.#restart(0);
  }
}
