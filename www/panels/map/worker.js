// Generates and paints maps off the main thread. Every call passes its source, so the worker can be
// replaced at any time.
import { expose, transfer } from "comlink";
import { paintPicture } from "./paint.js";

/**
 * @import { Cell, RecipeError, Scene, Style } from "#wasm"
 * @import { Problem, Source } from "../../core/store.js"
 * @typedef {{ line: number, roll: number }} Progress
 */

const PROGRESS_INTERVAL_MS = 100;
const MARGIN_RATIO = 0.02;

const canvas = new OffscreenCanvas(1, 1);
const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
  canvas.getContext("2d", { alpha: false })
);
/** @type {{ source: Source, scene: Scene } | undefined} */
let cache;
/** @type {(progress: Progress) => void} */
let reportProgress;
/** @type {{ initSync: (options: { module: WebAssembly.Module }) => void, Scene: typeof Scene }} */
let wasm;

/** @param {Source} source */
function generateScene({ recipe, seed, level }) {
  let lastReportTime = 0;
  let maxLine = 0;
  return new wasm.Scene(recipe, seed, level, (line, roll) => {
    // Repeats and rerolls may revisit a line a million times, so those reports are throttled.
    if (line <= maxLine && performance.now() - lastReportTime < PROGRESS_INTERVAL_MS) return;
    maxLine = Math.max(maxLine, line);
    lastReportTime = performance.now();
    reportProgress({ line, roll });
  });
}

/** If generation throws, the previous scene stays cached. @param {Source} source */
function getScene(source) {
  const { recipe, seed, level } = cache?.source ?? {};
  if (!cache || recipe !== source.recipe || seed !== source.seed || level !== source.level) {
    const scene = generateScene(source);
    cache?.scene.free();
    cache = { source, scene };
  }
  return cache.scene;
}

/** Comlink drops an error's custom fields, so they are returned as data. Rethrows other errors. @param {unknown} thrown */
function serializeRecipeError(thrown) {
  const isRecipeError = thrown instanceof Error && "line" in thrown;
  if (!isRecipeError || thrown.name === "FullBuildRequired") throw thrown;
  const { line, column, text, reason } = /** @type {RecipeError} */ (thrown);
  return { error: /** @type {Problem} */ ({ line, column, text, message: reason }) };
}

/** The viewport that fits the whole map, with a margin. @param {Scene} scene @param {number} width @param {number} height */
function fitViewport(scene, width, height) {
  const margin = Math.floor(Math.min(width, height) * MARGIN_RATIO);
  const { x, y, scale } = scene.fitViewport(width - 2 * margin, height - 2 * margin);
  return { x: x - margin / scale, y: y - margin / scale, scale, width, height };
}

const api = {
  /** @param {WebAssembly.Module} module @param {typeof reportProgress} onProgress */
  initialize(module, onProgress) {
    wasm.initSync({ module });
    reportProgress = onProgress;
  },

  /**
   * @param {Source} source
   * @param {number | undefined} event The replay event to show, or `undefined` for the finished map.
   * @param {Style} style
   * @param {import("./camera.js").Framing} framing
   */
  renderFrame(source, event, style, { width, height, position }) {
    let scene;
    try {
      scene = getScene(source);
    } catch (thrown) {
      return serializeRecipeError(thrown);
    }
    const line = scene.seekEvent(event);
    const fittedViewport = fitViewport(scene, width, height);
    const viewport = { ...fittedViewport, ...position };
    const picture = scene.renderPicture(style, viewport);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    paintPicture(context, picture);
    const bitmap = canvas.transferToImageBitmap();
    const { background } = picture;
    return transfer(
      { map: scene.getSummary(), line, fittedViewport, viewport, bitmap, background },
      [bitmap],
    );
  },

  /** @param {Source} source */
  getMetrics: (source) => getScene(source).getMetrics(),

  /** @param {Source} source @param {Style} style @param {number} size */
  renderLegend: (source, style, size) => getScene(source).buildLegend(style, size),

  /** @param {Source} source @param {Cell} cell */
  inspectCell: (source, cell) => getScene(source).inspectCell(cell.x, cell.y),

  /** @param {Source} source @param {number} line */
  getRoomCenter: (source, line) => getScene(source).getRoomCenter(line),

  /** @param {Source} source @param {number} id */
  getRoomCells: (source, id) => getScene(source).getRoomCells(id),

  /** @param {Source} source @param {number} id */
  pinRoom: (source, id) => getScene(source).pinRoom(id),
};

/** @typedef {typeof api} Api */

/** @param {typeof wasm} build */
export function exposeApi(build) {
  wasm = build;
  expose(api);
}
