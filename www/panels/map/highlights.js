// Highlights, on a separate canvas so that hovering never redraws the map.

import { store } from "../../core/store.js";
import { getElement } from "../../core/view.js";
import { core } from "../../core/wasm.js";
import { camera } from "./camera.js";
import { resizeToCamera } from "./canvas.js";
import { getDragRectangle } from "./design.js";
import { getContext2d, paintPicture } from "./paint.js";

/** A rectangle with more cells than this is highlighted by its perimeter only. */
const MAX_HIGHLIGHT_CELLS = 20_000;

const canvas = /** @type {HTMLCanvasElement} */ (getElement("marks"));

/** @param {ReturnType<typeof getDragRectangle>} area */
function getRectangleCells({ x, y, w, h }) {
  const cells = [];
  for (let row = 0; row < h; row++) {
    const step = w * h > MAX_HIGHLIGHT_CELLS && row > 0 && row < h - 1 ? w - 1 : 1;
    for (let column = 0; column < w; column += step) cells.push(x + column, y + row);
  }
  return Int32Array.from(cells);
}

/** Each highlight is a flat list of cell coordinates: x, y, x, y. @param {import("../../core/store.js").State} state */
function getHighlights({ hovered, selected, drawing, drag }) {
  if (drawing && drag) return [getRectangleCells(getDragRectangle(drag))];
  const offset = drag ? [drag.to.x - drag.from.x, drag.to.y - drag.from.y] : [0, 0];
  const room =
    selected &&
    (selected.cells.length > 2 * MAX_HIGHLIGHT_CELLS
      ? getRectangleCells(selected.room.bounds)
      : selected.cells);
  return [
    ...(room ? [room.map((value, index) => value + offset[index % 2])] : []),
    ...(hovered && !drag ? [Int32Array.of(hovered.cell.x, hovered.cell.y)] : []),
  ];
}

/**
 * Shades the area outside `extent`, which otherwise looks the same as rock.
 * @param {CanvasRenderingContext2D} context @param {import("#wasm").Point} extent
 */
function paintMapBounds(context, extent) {
  const { x, y, scale, width, height } = camera.viewport;
  const outside = new Path2D();
  outside.rect(0, 0, width, height);
  outside.rect(-x * scale, -y * scale, extent.x * scale, extent.y * scale);
  context.fillStyle = "#80808040";
  context.fill(outside, "evenodd");
}

function paintHighlights() {
  const { map, drawing, drag } = store.state;
  const highlights = getHighlights(store.state);
  canvas.hidden = highlights.length === 0 && !drawing;
  if (!map || canvas.hidden) return;
  resizeToCamera(canvas);
  const context = getContext2d(canvas);
  context.reset();
  if (drawing || drag) paintMapBounds(context, map.extent);
  for (const cells of highlights)
    paintPicture(context, core.renderHighlight(map.grid, cells, camera.viewport));
}

export function mountHighlights() {
  camera.subscribe(paintHighlights);
  store.subscribe((state, previous) => {
    const keys = /** @type {const} */ (["hovered", "selected", "drawing", "drag", "busy"]);
    if (keys.some((key) => state[key] !== previous[key])) paintHighlights();
  });
}
