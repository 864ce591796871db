// Renders the gallery's canvases. An old thumbnail stays until its replacement is ready.

/** @import { RenderSettings, Thumbnail } from "./worker.js" */

export class ThumbnailRenderer {
  /** The latest request for each canvas. @type {Map<HTMLCanvasElement, ThumbnailRequest>} */
  #requests = new Map();
  #pool;

  /** @typedef {{ key: string, seed: string, cancel: AbortController }} ThumbnailRequest */

  /** @param {import("./pool.js").WorkerPool} pool */
  constructor(pool) {
    this.#pool = pool;
  }

  /** Redraws whichever canvases are out of date. @param {HTMLElement} host @param {RenderSettings} settings */
  refresh(host, settings) {
    for (const [canvas, request] of this.#requests) {
      if (canvas.isConnected) continue;
      request.cancel.abort();
      this.#requests.delete(canvas);
    }
    const canvases = [...host.querySelectorAll("canvas")];
    if (canvases.length === 0) return;
    const width = Math.round(canvases[0].clientWidth * devicePixelRatio);
    const height = Math.round(canvases[0].clientHeight * devicePixelRatio);
    const key = JSON.stringify([settings, width, height]);
    for (const canvas of canvases) {
      const seed = canvas.dataset.seed ?? "";
      const previous = this.#requests.get(canvas);
      if (previous?.key === key && previous.seed === seed) continue;
      previous?.cancel.abort();
      const controller = new AbortController();
      this.#requests.set(canvas, { key, seed, cancel: controller });
      this.#drawThumbnail(canvas, { ...settings, seed, width, height }, controller.signal);
    }
  }

  /** @param {HTMLCanvasElement} canvas @param {Thumbnail} thumbnail @param {AbortSignal} signal */
  async #drawThumbnail(canvas, thumbnail, signal) {
    canvas.dataset.state = "waiting";
    canvas.removeAttribute("title");
    const job = this.#pool.run((worker) => worker.renderThumbnail(thumbnail), signal);
    const image = await job.catch((/** @type {Error} */ error) => {
      if (!signal.aborted) canvas.title = error.message;
    });
    // During a drag, an outdated thumbnail is shown rather than none.
    if (signal.aborted && (!image || canvas.dataset.state !== "waiting")) return;
    canvas.width = thumbnail.width;
    canvas.height = thumbnail.height;
    if (image) canvas.getContext("2d")?.putImageData(image, 0, 0);
    if (!signal.aborted) canvas.dataset.state = image ? "drawn" : "failed";
  }
}
