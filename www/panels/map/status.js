// The map's size and metrics.
import { html, nothing } from "lit-html";
import { store } from "../../core/store.js";
import { mountView } from "../../core/view.js";
import { queryMap } from "./frames.js";

/** Computing metrics blocks the worker, so the debounce delay grows with the cell count. */
const CELLS_PER_MS = 4000;
const MAX_DEBOUNCE_MS = 400;

/** @type {Record<string, string>} */
const METRIC_DESCRIPTIONS = {
  floor: "Share of all cells that is walkable",
  regions: "Parts that cannot be walked between",
  loops: "Solid islands that one can walk round",
  dead_ends: "Cells with one walkable neighbour",
  path: "Steps of the shortest walk from start to exit, fetching keys",
};

/** @type {{ map: import("#wasm").MapSummary, metrics: import("#wasm").Metrics } | undefined} */
let latestResult;

/** @param {[string, number | null]} metric */
const renderMetric = ([name, value]) =>
  html`<li title=${METRIC_DESCRIPTIONS[name] ?? nothing}>
    ${name.replace("_", " ")} <strong>${value ?? "–"}${name === "floor" ? "%" : ""}</strong>
  </li>`;

export function mountStatus() {
  const redraw = mountView("status", ({ map }) =>
    map
      ? html`<ul aria-label="Metrics" aria-busy=${latestResult?.map !== map} tabindex="0">
          <li><strong>${map.width} × ${map.height}</strong> ${map.grid === "hex" ? "hex" : ""}</li>
          ${Object.entries(latestResult?.metrics ?? {}).map(renderMetric)}
        </ul>`
      : nothing,
  );

  let debounceTimer = 0;
  store.subscribe(({ map, busy }, previous) => {
    if (busy) clearTimeout(debounceTimer);
    if (busy || !previous.busy || !map || latestResult?.map === map) return;
    const updateMetrics = async () => {
      const metrics = await queryMap((remote, source) => remote.getMetrics(source)).catch(() => {});
      if (metrics) latestResult = { map, metrics };
      redraw();
    };
    debounceTimer = window.setTimeout(
      updateMetrics,
      Math.min((map.width * map.height) / CELLS_PER_MS, MAX_DEBOUNCE_MS),
    );
  });
}
