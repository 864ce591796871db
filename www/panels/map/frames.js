// Keeps the canvas in sync with the state. One frame is requested at a time, for the latest state.
import { LoadError } from "../../core/deploy.js";
import { isSameSource, store } from "../../core/store.js";
import { builds, loadFullBuild } from "../../core/wasm.js";
import { WorkerStoppedError } from "../../core/worker-client.js";
import { camera } from "./camera.js";
import { canvas, presentFrame } from "./canvas.js";
import { createMapClient } from "./client.js";

/**
 * @import { Remote } from "comlink"
 * @import { Problem, Source, State } from "../../core/store.js"
 * @import { Api, Progress } from "./worker.js"
 */

/** The delay before progress is shown, and between its updates. */
const PROGRESS_INTERVAL_MS = 350;
/** A call for a superseded map may last this long, because restarting the worker also takes time. */
const SUPERSEDED_CALL_TIMEOUT_MS = 500;

/** The keys that affect the frame, besides the source and the camera. @type {(keyof State)[]} */
const RENDER_KEYS = ["theme", "overlay", "dark", "event"];

/** @type {Progress | undefined} */
let latestProgress;
const client = createMapClient((progress) => {
  latestProgress = progress;
});
let isStale = false;
let isRendering = false;
let crashCount = 0;
/** Whether `state.error` belongs to the current source. An older one stays visible, to avoid flicker. */
let hasFailed = false;
/** Whether `state.map` came from the lean build, whose summaries may lack notes. */
let isSummaryLean = false;

/** @param {Source} source @returns {Source} */
const getSource = ({ recipe, seed, level }) => ({ recipe, seed: seed.trim(), level });

/** @param {State} state */
export const getStyle = ({ theme, overlay, dark }) => ({ theme, overlay, dark });

/**
 * Runs `query` on the displayed map. Queries need the full build, so this waits for it.
 * @template T @param {(remote: Remote<Api>, source: Source) => Promise<T>} query
 */
export async function queryMap(query) {
  await loadFullBuild();
  const { map, cancelled } = store.state;
  // The worker caches one map, so a query on the previous map would evict the one being generated.
  if (!map || cancelled || !(hasFailed || isSameSource(map, store.state))) {
    throw new WorkerStoppedError();
  }
  return client.run((remote) => query(remote, getSource(map)));
}

/** @param {number} startTime */
function showProgress(startTime) {
  const seconds = ((performance.now() - startTime) / 1000).toFixed(0);
  const lineLabel = latestProgress ? `Line ${latestProgress.line}` : "Working";
  const rollLabel =
    latestProgress && latestProgress.roll > 1 ? `, roll ${latestProgress.roll}` : "";
  if (!hasFailed) store.set({ error: null });
  store.set({ progress: `${lineLabel}${rollLabel} · ${seconds} s` });
}

/** @param {Problem} error */
function showError(error) {
  hasFailed = true;
  store.set({ error });
}

async function renderFrame() {
  const { state } = store;
  const target = hasFailed || state.cancelled ? state.map : state;
  if (!target) return;
  const source = getSource(target);
  let isLean = false;
  const frame = await client.run(async (remote) => {
    isLean = !builds.full;
    return remote.renderFrame(source, state.event, getStyle(state), camera.framing);
  });
  if ("error" in frame) {
    // The last good map may need a frame with a new style or camera position.
    isStale = true;
    if (isSameSource(source, store.state)) showError(frame.error);
    return;
  }
  camera.setMapExtent(frame.map.extent, frame.fittedViewport);
  presentFrame(frame);
  if (!isSameSource(frame.map, store.state.map) || isLean !== isSummaryLean) {
    isSummaryLean = isLean;
    store.set({ map: frame.map });
  }
  if (!hasFailed) store.set({ error: null });
  if (store.state.event !== undefined) store.set({ markedLine: frame.line ?? null });
}

/** A crash may be transient, so the frame is retried once. @param {Error} error */
function handleCrash(error) {
  client.stop();
  isStale = ++crashCount < 2;
  if (isStale) return;
  const message =
    error instanceof LoadError
      ? error.message
      : `The generator crashed on this map (${error.message}).`;
  showError({ line: 0, column: 0, text: "", message });
}

/** Renders frames until the canvas matches the state. */
async function requestFrame() {
  isStale = true;
  if (isRendering || camera.framing.width === 0) return;
  isRendering = true;
  store.set({ busy: true });
  while (isStale) {
    isStale = false;
    latestProgress = undefined;
    const progressTimer = setInterval(showProgress, PROGRESS_INTERVAL_MS, performance.now());
    try {
      await renderFrame();
      crashCount = 0;
    } catch (error) {
      if (!(error instanceof WorkerStoppedError)) handleCrash(/** @type {Error} */ (error));
    }
    clearInterval(progressTimer);
    store.set({ progress: null });
  }
  isRendering = false;
  store.set({ busy: false });
}

/** Cancels the pending frame, and leaves the previous one on the canvas. */
export function cancelFrame() {
  const cancelled = !hasFailed && !isSameSource(store.state, store.state.map);
  isStale = false;
  client.stop();
  store.set(cancelled ? { cancelled } : { overlay: undefined, event: undefined });
}

/**
 * Generates the map again with the full build, to complete its summary. That build is several times
 * faster, so an unfinished first map is restarted.
 */
export function switchToFullBuild() {
  if (!store.state.map) client.stop();
  requestFrame();
}

export function resumeFrames() {
  store.set({ cancelled: false });
  requestFrame();
}

export function syncFrames() {
  camera.subscribe(requestFrame);
  store.subscribe((state, previous) => {
    canvas.ariaBusy = String(store.state.busy);
    if (!isSameSource(state, previous)) {
      crashCount = 0;
      client.timeOutPendingCalls(SUPERSEDED_CALL_TIMEOUT_MS);
      hasFailed = false;
      store.set({ cancelled: false, markedLine: null });
      requestFrame();
    } else if (RENDER_KEYS.some((key) => state[key] !== previous[key])) requestFrame();
  });
}
