import { html, nothing } from "lit-html";
import { store } from "../../core/store.js";
import { mountView } from "../../core/view.js";
import { getStyle, queryMap } from "./frames.js";
import { createPictureCanvas } from "./paint.js";

const SWATCH_SIZE = 22;

/** @type {{ label: string, swatch: HTMLCanvasElement }[]} */
let entries = [];

/** @param {import("../../core/store.js").State} state */
const renderLegend = ({ legend }) =>
  legend
    ? html`<ul aria-label="Key to the map" tabindex="0">
        ${entries.map(({ label, swatch }) => html`<li>${swatch}${label}</li>`)}
      </ul>`
    : nothing;

export function mountLegend() {
  const redraw = mountView("legend", renderLegend);
  let wasLegendOpen = false;
  store.subscribe(async (state, previous) => {
    // An overlay needs the legend, so selecting one opens it, and clearing it restores the earlier state.
    if (state.overlay && !previous.overlay) {
      wasLegendOpen = state.legend;
      store.set({ legend: true });
    }
    if (!state.overlay && previous.overlay) store.set({ legend: wasLegendOpen && state.legend });
    const keys = /** @type {const} */ (["legend", "map", "theme", "overlay", "dark"]);
    if (!state.legend || keys.every((key) => state[key] === previous[key])) return;
    const size = Math.round(SWATCH_SIZE * devicePixelRatio);
    const legendEntries = await queryMap((remote, source) =>
      remote.renderLegend(source, getStyle(state), size),
    ).catch(() => {});
    if (legendEntries)
      entries = legendEntries.map(({ label, picture }) => ({
        label,
        swatch: createPictureCanvas(picture),
      }));
    redraw();
  });
}
