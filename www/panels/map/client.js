import { builds } from "../../core/wasm.js";
import { WorkerClient } from "../../core/worker-client.js";

/** @import { Api, Progress } from "./worker.js" */

const createWorker = () =>
  builds.full
    ? new Worker(new URL("./full-worker.js", import.meta.url), { type: "module" })
    : new Worker(new URL("./lean-worker.js", import.meta.url), { type: "module" });

/**
 * A client of a new map worker.
 * @param {(progress: Progress) => void} onProgress @returns {WorkerClient<Api>}
 */
export const createMapClient = (onProgress = () => {}) =>
  new WorkerClient(createWorker, onProgress);
