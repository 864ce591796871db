// Mouse, touch and keys on the canvas.

import { store } from "../../core/store.js";
import { core } from "../../core/wasm.js";
import { camera, clamp } from "./camera.js";
import { canvas } from "./canvas.js";
import { design } from "./design.js";
import { getCursorCell, setCursorCell } from "./hover.js";

/** @import { Point } from "#wasm" */

/** A press that moves less than this, in CSS pixels, is a click. */
const DRAG_THRESHOLD = 5;
const KEY_PAN_DISTANCE = 80;
/** @type {Record<string, [number, number]>} */
const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The position of each pressed pointer, by id. @type {Map<number, Point>} */
const pointers = new Map();
let isDragging = false;

/** @param {MouseEvent} event @returns {Point} */
const getEventPixel = ({ offsetX, offsetY }) => ({
  x: offsetX * devicePixelRatio,
  y: offsetY * devicePixelRatio,
});

/** @param {Point} pixel */
const getCellAt = (pixel) =>
  core.getCellAt(store.state.map?.grid ?? "square", camera.toPlane(pixel));

/** @param {Point} a @param {Point} b */
const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {PointerEvent} event */
function handlePointerDown(event) {
  if (event.button > 1) return;
  canvas.setPointerCapture(event.pointerId);
  const pixel = getEventPixel(event);
  pointers.set(event.pointerId, pixel);
  isDragging = pointers.size > 1;
  store.set({ drag: null });
  const cell = getCellAt(pixel);
  if (!isDragging && event.button === 0 && design.isDragTarget(cell)) design.dragTo(cell);
}

/** @param {PointerEvent} event */
function handlePointerMove(event) {
  const to = getEventPixel(event);
  const from = pointers.get(event.pointerId);
  if (!from) {
    canvas.classList.toggle("grabs", design.isDragTarget(getCellAt(to)));
    return setCursorCell(getCellAt(to));
  }
  isDragging ||= getDistance(from, to) > DRAG_THRESHOLD * devicePixelRatio;
  if (!isDragging) return;
  const otherPointer = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pointers.set(event.pointerId, to);
  if (store.state.drag) return design.dragTo(getCellAt(to));
  setCursorCell(null);
  camera.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  if (otherPointer) {
    const midpoint = { x: (to.x + otherPointer.x) / 2, y: (to.y + otherPointer.y) / 2 };
    camera.zoomBy(
      getDistance(to, otherPointer) / Math.max(getDistance(from, otherPointer), 1),
      midpoint,
    );
  }
}

/** @param {PointerEvent} event */
function handlePointerUp(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (event.type === "pointerup" && isDragging) return design.endDrag();
  store.set({ drag: null });
  if (event.type === "pointercancel" || store.state.drawing) return;
  const cell = getCellAt(getEventPixel(event));
  setCursorCell(cell);
  design.selectRoom(cell);
}

/** @param {WheelEvent} event */
function handleWheel(event) {
  event.preventDefault();
  // A trackpad pinch dispatches wheel events with small deltas and `ctrlKey` set.
  const zoomExponent = clamp(event.deltaY * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5);
  camera.zoomBy(Math.exp(-zoomExponent), getEventPixel(event));
}

/** @param {number} dx @param {number} dy */
function moveCursor(dx, dy) {
  const { map, drag } = store.state;
  if (!map) return;
  const { x, y } = getCursorCell() ?? getCellAt({ x: canvas.width / 2, y: canvas.height / 2 });
  const cell = { x: clamp(x + dx, 0, map.width - 1), y: clamp(y + dy, 0, map.height - 1) };
  setCursorCell(cell);
  if (drag) design.dragTo(cell);
  camera.scrollIntoView(core.getCellCenter(map.grid, cell.x, cell.y));
}

function handleEnterKey() {
  const cell = getCursorCell();
  if (!cell) moveCursor(0, 0);
  else if (!store.state.drawing) design.selectRoom(cell);
  else if (store.state.drag) design.endDrag();
  else design.dragTo(cell);
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  const arrow = ARROW_DIRECTIONS[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || event.key === "Enter")) return;
  event.preventDefault();
  const panDistance = -KEY_PAN_DISTANCE * devicePixelRatio;
  if (!arrow) handleEnterKey();
  else if (event.shiftKey) camera.pan(arrow[0] * panDistance, arrow[1] * panDistance);
  else if (store.state.selected?.room.pinned) design.moveRoom(...arrow);
  else moveCursor(...arrow);
}

export function listenToCanvas() {
  canvas.addEventListener("pointerdown", handlePointerDown);
  canvas.addEventListener("pointermove", handlePointerMove);
  canvas.addEventListener("pointerup", handlePointerUp);
  canvas.addEventListener("pointercancel", handlePointerUp);
  // A touch fires `pointerleave` on release, but the tapped cell's card must stay visible.
  canvas.addEventListener(
    "pointerleave",
    (event) => event.pointerType !== "touch" && setCursorCell(null),
  );
  canvas.addEventListener("blur", () => setCursorCell(null));
  canvas.addEventListener("wheel", handleWheel, { passive: false });
  canvas.addEventListener("keydown", handleKeyDown);
}
