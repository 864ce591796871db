// Designing on the map: draw, select, pin, move and remove rooms. Each is an edit of the text.
import { html, nothing } from "lit-html";
import { renderIcon, renderIconButton } from "../../core/icons.js";
import { isSameSource, store } from "../../core/store.js";
import { runWithErrorToast, showToast } from "../../core/toast.js";
import { changeRecipe } from "../steps/change.js";
import { canvas } from "./canvas.js";
import { queryMap } from "./frames.js";
import { formatRoomTitle } from "./hover.js";

/**
 * @import { Cell } from "#wasm"
 * @import { State } from "../../core/store.js"
 */

/** The line of the room to select once the edited map is generated. @type {number | undefined} */
let pendingRoomLine;

/** The rectangle between two corners. @param {{ from: Cell, to: Cell }} drag */
export const getDragRectangle = ({ from, to }) => ({
  x: Math.min(from.x, to.x),
  y: Math.min(from.y, to.y),
  w: Math.abs(to.x - from.x) + 1,
  h: Math.abs(to.y - from.y) + 1,
});

/** A room's line number is valid only while the map matches the recipe. Otherwise shows a toast. */
function checkMapIsCurrent() {
  const isCurrent = isSameSource(store.state, store.state.map);
  if (!isCurrent) showToast("The map is behind the recipe. Mend the recipe, or undo, first.");
  return isCurrent;
}

/** @param {Cell} cell */
const queryRoomAt = (cell) =>
  queryMap(async (remote, source) => {
    const room = (await remote.inspectCell(source, cell))?.room;
    return room ? { room, cells: await remote.getRoomCells(source, room.id) } : null;
  }).catch(() => null);

export const design = {
  /** @param {Cell} cell */
  async selectRoom(cell) {
    if (store.state.event === undefined) store.set({ selected: await queryRoomAt(cell) });
  },

  toggleDrawing() {
    store.set({ drawing: !store.state.drawing, drag: null, selected: null, event: undefined });
    canvas.focus();
  },

  /** Whether a drag from the cell draws or moves a room, instead of panning. @param {Cell} cell */
  isDragTarget({ x, y }) {
    const { drawing, selected } = store.state;
    if (drawing) return true;
    if (!selected?.room.pinned) return false;
    return selected.cells.some((value, i, all) => i % 2 === 0 && value === x && all[i + 1] === y);
  },

  /** @param {Cell} cell */
  dragTo: (cell) => store.set({ drag: { from: store.state.drag?.from ?? cell, to: cell } }),

  endDrag() {
    const { drag, drawing } = store.state;
    store.set({ drag: null });
    if (!drag) return;
    if (!drawing) return design.moveRoom(drag.to.x - drag.from.x, drag.to.y - drag.from.y);
    pendingRoomLine = changeRecipe({ op: "drawRoom", ...getDragRectangle(drag) });
    if (pendingRoomLine) store.set({ drawing: false });
  },

  /** @param {number} dx @param {number} dy */
  moveRoom(dx, dy) {
    const { selected } = store.state;
    if (!selected?.room.pinned || (dx === 0 && dy === 0)) return;
    // Key presses can arrive faster than maps are generated.
    const line = pendingRoomLine ?? (checkMapIsCurrent() && selected.room.line);
    if (!line) return;
    const movedLine = changeRecipe({ op: "moveRoom", line, dx, dy });
    if (!isSameSource(store.state, store.state.map)) pendingRoomLine = movedLine;
  },

  pinRoom: () =>
    runWithErrorToast(async () => {
      const { selected, recipe } = store.state;
      if (!selected) return showToast("Select a room first: click it, or press Enter on it.");
      if (selected.room.pinned || !checkMapIsCurrent()) return;
      const { text, line } = await queryMap((remote, source) =>
        remote.pinRoom(source, selected.room.id),
      );
      if (recipe !== store.state.recipe) return;
      store.edit({ recipe: text });
      pendingRoomLine = line;
      canvas.focus();
      showToast("Pinned. This room now stays, whatever the seed.");
    }),

  removeRoom() {
    const room = store.state.selected?.room;
    if (room?.pinned && checkMapIsCurrent()) changeRecipe({ op: "unpinRoom", line: room.line });
  },

  /** Returns whether there was anything to cancel. */
  cancel() {
    const { drawing, selected } = store.state;
    store.set({ drawing: false, drag: null, selected: null });
    return drawing || selected !== null;
  },
};

/** @param {State} state */
export function renderDesignBar({ drawing, drag, selected }) {
  if (drawing) {
    const size = drag && getDragRectangle(drag);
    return html`<div class="float bar">
      <span>${size ? `${size.w} × ${size.h} at ${size.x}, ${size.y}` : "Drag on the map to draw a room"}</span>
      ${renderIconButton("close", "Stop drawing", design.cancel)}
    </div>`;
  }
  if (!selected) return nothing;
  return html`<div class="float bar" role="group" aria-label="Selected room">
    <strong>${formatRoomTitle(selected.room)}</strong>
    ${
      selected.room.pinned
        ? html`<span class="muted">Pinned: drag to move</span>
          ${renderIconButton("trash", "Remove room", design.removeRoom)}`
        : html`<button title="Keep this room while the rest rerolls (P)" @click=${design.pinRoom}>
          ${renderIcon("pin")}Pin room</button>`
    }
    ${renderIconButton("close", "Deselect", design.cancel)}
  </div>`;
}

/** Keeps a pinned room selected across new seeds and this module's edits. Other changes deselect it. */
export function syncSelection() {
  store.subscribe(async (state, previous) => {
    if (state.error && !previous.error) pendingRoomLine = undefined;
    if (isSameSource(state.map, previous.map)) return;
    const room = state.selected?.room;
    const isRetained = room?.pinned && state.map?.recipe === previous.map?.recipe;
    const line = pendingRoomLine ?? (isRetained && room.line);
    if (!line) return store.set({ selected: null });
    const cell = await queryMap((remote, source) => remote.getRoomCenter(source, line)).catch(
      () => null,
    );
    const selected = cell && (await queryRoomAt(cell));
    if (!isSameSource(store.state, state.map)) return;
    pendingRoomLine = undefined;
    store.set({ selected });
  });
}
