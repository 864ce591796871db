// The part of the map that the canvas shows. Lengths are in device pixels. Positions are in the
// core's plane coordinates, where a cell is one unit wide.

/**
 * @import { Point, Viewport } from "#wasm"
 * @typedef {Pick<Viewport, "x" | "y" | "scale">} Position
 * @typedef {{ width: number, height: number, position?: Position }} Framing
 */

/** In CSS pixels. */
const MAX_CELL_SIZE = 140;
/** The zoom factor of one button or key press. */
const ZOOM_STEP = 1.5;

/** Without a position, the whole map is shown, whatever its size. @type {Framing} */
let framing = { width: 0, height: 0 };
/** @type {Position} */
let fittedPosition = { x: 0, y: 0, scale: 1 };
/** @type {Point} */
let extent = { x: 0, y: 0 };
/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {number} value @param {number} min @param {number} max */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @param {Partial<Framing>} changes */
function updateFraming(changes) {
  framing = { ...framing, ...changes };
  for (const listener of listeners) listener();
}

/** Clamps `position` so that the view's centre stays inside the map. @param {Position} position */
function moveTo({ x, y, scale }) {
  const [halfWidth, halfHeight] = [framing.width / 2 / scale, framing.height / 2 / scale];
  const position = {
    x: clamp(x, -halfWidth, extent.x - halfWidth),
    y: clamp(y, -halfHeight, extent.y - halfHeight),
    scale,
  };
  updateFraming({ position });
}

export const camera = {
  get framing() {
    return framing;
  },

  /** @returns {Viewport} */
  get viewport() {
    const { x, y, scale } = framing.position ?? fittedPosition;
    return { x, y, scale, width: framing.width, height: framing.height };
  },

  /** @param {() => void} listener */
  subscribe: (listener) => void listeners.add(listener),

  /** @param {number} width @param {number} height */
  resize: (width, height) => updateFraming({ width, height }),

  /** Fits the map if `size` has changed. @param {Point} size @param {Position} fitted */
  setMapExtent(size, fitted) {
    const isResized = size.x !== extent.x || size.y !== extent.y;
    extent = size;
    fittedPosition = fitted;
    if (isResized) camera.fit();
  },

  fit() {
    if (framing.position) updateFraming({ position: undefined });
  },

  /** @param {Point} pixel @returns {Point} */
  toPlane(pixel) {
    const { x, y, scale } = camera.viewport;
    return { x: x + pixel.x / scale, y: y + pixel.y / scale };
  },

  /** Pans by `dx` and `dy` pixels. @param {number} dx @param {number} dy */
  pan: (dx, dy) => moveTo({ ...camera.toPlane({ x: -dx, y: -dy }), scale: camera.viewport.scale }),

  /** @param {number} factor @param {Point} anchor The pixel that stays fixed. */
  zoomBy(factor, anchor = { x: framing.width / 2, y: framing.height / 2 }) {
    const maxScale = Math.max(MAX_CELL_SIZE * devicePixelRatio, fittedPosition.scale);
    const scale = clamp(camera.viewport.scale * factor, fittedPosition.scale / 2, maxScale);
    const { x, y } = camera.toPlane(anchor);
    moveTo({ x: x - anchor.x / scale, y: y - anchor.y / scale, scale });
  },

  zoomIn: () => camera.zoomBy(ZOOM_STEP),
  zoomOut: () => camera.zoomBy(1 / ZOOM_STEP),

  /** Pans the minimum distance that shows the cell at `center`. @param {Point} center */
  scrollIntoView(center) {
    const { x, y, scale, width, height } = camera.viewport;
    const [pixelX, pixelY] = [(center.x - x) * scale, (center.y - y) * scale];
    const dx = clamp(pixelX, scale / 2, width - scale / 2) - pixelX;
    const dy = clamp(pixelY, scale / 2, height - scale / 2) - pixelY;
    if (dx !== 0 || dy !== 0) camera.pan(dx, dy);
  },
};
