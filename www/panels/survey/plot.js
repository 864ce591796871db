// The body of a chart: a list box whose options are bars or points.

import { html, nothing } from "lit-html";

/**
 * @typedef {object} Mark
 * @property {import("#wasm").Bin} bin
 * @property {string} label
 * @property {number} x Its centre, as a fraction of the plot's width.
 * @property {number} y Its centre, as a fraction of the plot's height from the top.
 * @property {string} style
 */

/** @type {Record<string, [number, number]>} */
const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {Mark[]} marks @param {(mark: Mark) => number} getCost */
const findMinBy = (marks, getCost) =>
  marks.reduce((best, mark) => (getCost(mark) < getCost(best) ? mark : best));

/** @param {Mark[]} marks @param {Mark | undefined} from @param {string} key */
function findMarkForKey(marks, from, key) {
  if (key === "Home") return marks[0];
  if (key === "End") return marks.at(-1);
  if (!(key in ARROW_DIRECTIONS)) return undefined;
  if (!from) return findMinBy(marks, (mark) => -mark.bin.maps);
  const [dx, dy] = ARROW_DIRECTIONS[key];
  const getForwardOffset = (/** @type {Mark} */ mark) =>
    (mark.x - from.x) * dx + (mark.y - from.y) * dy;
  const getLateralOffset = (/** @type {Mark} */ mark) =>
    (mark.x - from.x) * dy + (mark.y - from.y) * dx;
  const candidates = marks.filter((mark) => getForwardOffset(mark) > 0);
  if (candidates.length === 0) return from;
  return findMinBy(
    candidates,
    (mark) => getForwardOffset(mark) + 3 * Math.abs(getLateralOffset(mark)),
  );
}

/**
 * @param {object} plot
 * @param {string} plot.id
 * @param {"bars" | "points"} plot.kind
 * @param {string} plot.label
 * @param {Mark[]} plot.marks At least one.
 * @param {import("#wasm").Bin | null} plot.selected
 * @param {(bin: import("#wasm").Bin) => void} plot.select
 */
export function renderPlot({ id, kind, label, marks, selected, select }) {
  const current = marks.find(
    ({ bin }) => bin.x.low === selected?.x.low && bin.y.low === selected.y.low,
  );

  // Selects the nearest mark, so that an isolated outlier is easy to tap.
  const handleClick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    select(
      findMinBy(marks, (mark) => Math.hypot(mark.x * box.width - x, mark.y * box.height - y)).bin,
    );
  };

  const handleKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const mark = findMarkForKey(marks, current, event.key);
    if (!mark) return;
    event.preventDefault();
    select(mark.bin);
  };

  return html`<div class="plot ${kind}" role="listbox" tabindex="0" aria-label=${label}
    aria-orientation=${kind === "bars" ? "horizontal" : nothing}
    aria-activedescendant=${current ? `${id}-selected` : nothing} @click=${handleClick} @keydown=${handleKeyDown}>
    ${marks.map(
      (mark) => html`<div role="option" id=${mark === current ? `${id}-selected` : nothing}
        class=${mark.bin.matches > 0 ? "matching" : nothing} aria-selected=${mark === current}
        title=${mark.label} style=${mark.style}></div>`,
    )}
  </div>`;
}
