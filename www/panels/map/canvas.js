// The canvas shows the worker's latest frame. Until the next arrives, that frame is translated and
// scaled to follow the camera, so panning never waits for the worker.
import { getElement } from "../../core/view.js";
import { camera } from "./camera.js";
import { getContext2d } from "./paint.js";

/** @typedef {{ bitmap: ImageBitmap, viewport: import("#wasm").Viewport, background: string }} Frame */

export const canvas = /** @type {HTMLCanvasElement} */ (getElement("map"));
const context = getContext2d(canvas, { alpha: false });
/** @type {Frame | undefined} */
let latestFrame;

/** Assigning a size clears a canvas, so an unchanged size is not assigned. @param {HTMLCanvasElement} surface */
export function resizeToCamera(surface) {
  const { width, height } = camera.framing;
  // Stretched by even a fraction of a pixel, the picture would blur.
  surface.style.width = `${width / devicePixelRatio}px`;
  surface.style.height = `${height / devicePixelRatio}px`;
  if (surface.width !== width || surface.height !== height)
    Object.assign(surface, { width, height });
}

function paintLatestFrame() {
  if (!latestFrame) return;
  resizeToCamera(canvas);
  const { bitmap, viewport: frameViewport, background } = latestFrame;
  const cameraViewport = camera.viewport;
  const zoom = cameraViewport.scale / frameViewport.scale;
  const [x, y] = [
    (frameViewport.x - cameraViewport.x) * cameraViewport.scale,
    (frameViewport.y - cameraViewport.y) * cameraViewport.scale,
  ].map(Math.round);
  context.fillStyle = background;
  context.fillRect(0, 0, cameraViewport.width, cameraViewport.height);
  context.drawImage(bitmap, x, y, bitmap.width * zoom, bitmap.height * zoom);
}

/** @param {Frame} frame */
export function presentFrame(frame) {
  latestFrame?.bitmap.close();
  latestFrame = frame;
  canvas.classList.add("painted");
  paintLatestFrame();
}

function measureViewport() {
  const { width, height } = getElement("viewport").getBoundingClientRect();
  // A hidden canvas measures 0, so the camera keeps its previous size.
  if (width === 0 || height === 0) return;
  camera.resize(Math.ceil(width * devicePixelRatio), Math.ceil(height * devicePixelRatio));
}

/** Moving the window to another screen can change `devicePixelRatio` without a resize. */
function watchPixelRatio() {
  const handleChange = () => {
    measureViewport();
    watchPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", handleChange, {
    once: true,
  });
}

export function mountCanvas() {
  camera.subscribe(paintLatestFrame);
  new ResizeObserver(measureViewport).observe(getElement("viewport"));
  watchPixelRatio();
}
