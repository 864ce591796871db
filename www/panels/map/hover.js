// The cell under the pointer or the keyboard cursor, and the recipe line that produced it.
import { html, nothing } from "lit-html";
import { store } from "../../core/store.js";
import { renderRecipeLine } from "../../core/text.js";
import { queryMap } from "./frames.js";

/** @import { Cell, Inspection } from "#wasm" */

/** @type {Cell | null} */
let cursorCell = null;
let isQueryPending = false;

export const getCursorCell = () => cursorCell;

/** @param {Inspection | null} hovered */
function showInspection(hovered) {
  store.set({ hovered });
  if (store.state.event === undefined) store.set({ markedLine: hovered?.line ?? null });
}

/** Keeps at most one query pending, so that fast pointer movement builds no queue. */
async function inspectCursorCell() {
  if (isQueryPending) return;
  isQueryPending = true;
  const [cell, { map }] = [cursorCell, store.state];
  const inspection =
    cell && (await queryMap((remote, source) => remote.inspectCell(source, cell)).catch(() => {}));
  isQueryPending = false;
  showInspection(inspection ?? null);
  if (cursorCell !== cell || (cell && map !== store.state.map)) inspectCursorCell();
}

/** @param {Cell | null} cell */
export function setCursorCell(cell) {
  if (cell?.x === cursorCell?.x && cell?.y === cursorCell?.y) return;
  cursorCell = cell;
  inspectCursorCell();
}

/** @param {NonNullable<Inspection["room"]>} room */
export const formatRoomTitle = ({ number, name, shape }) => `Room ${number} · ${name ?? shape}`;

/** @param {import("../../core/store.js").State} state */
export function renderHoverCard({ hovered, map }) {
  if (!hovered || !map) return nothing;
  const { cell, what, room, line } = hovered;
  return html`<div class="hovered">
    <p class="one-line">
      <strong>${cell.x}, ${cell.y}</strong>
      <span>${what}</span>
      ${room ? html`<span>${formatRoomTitle(room)}</span>` : nothing}
    </p>
    ${line ? html`<p class="one-line">${renderRecipeLine(map.recipe, line)}</p>` : nothing}
  </div>`;
}

export function syncHover() {
  store.subscribe(({ map }, previous) => {
    if (cursorCell && map !== previous.map) inspectCursorCell();
  });
}
