// Thumbnails of the selected maps: the matches, or those of a bar, point or recipe line.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { copyText } from "../../core/clipboard.js";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { downloadFile } from "../export/files.js";
import { describeBin } from "./charts.js";
import { formatCount, formatInteger, getTroublePhrases } from "./format.js";
import { GALLERY_PAGE_SIZE } from "./session.js";

/** @typedef {import("./session.js").View} View */

/**
 * The gallery's title, and the metrics to show under each map.
 * @param {View} view
 * @returns {{ title: string, metrics: import("#wasm").Metric[] }}
 */
function describeSelection({ session: { selection }, listing: { bin, selected }, run, summary }) {
  const maps = formatCount(selected, "map");
  if (selection === "matches") {
    const title = run.search ? `${maps} ${selected === 1 ? "matches" : "match"}` : maps;
    const searchedHistograms = summary.histograms.filter(({ metric }) =>
      run.search.includes(metric),
    );
    return { title, metrics: searchedHistograms.map(({ metric }) => metric) };
  }
  if ("trouble" in selection) {
    const [kind, line] = selection.trouble;
    return {
      title: `${formatCount(selected, "seed")} ${getTroublePhrases().get(kind)} at line ${line}`,
      metrics: [],
    };
  }
  const [[x], [y]] = selection.bin;
  if (!bin) return { title: maps, metrics: [] };
  return { title: `${maps} with ${describeBin(bin, x, y)}`, metrics: [x, y] };
}

/** A note if the gallery lists fewer maps than its title counts, or maps that do not match. @param {View} view */
function describeSubset({ listing: { selected, available, bin } }) {
  const isComplete = available === selected;
  if (bin?.matches)
    return isComplete ? "" : `Showing the ${formatInteger(available)} that the search finds.`;
  const examples = isComplete ? "" : `Showing ${formatCount(available, "example")}.`;
  return bin ? `None match the search. ${examples}` : examples;
}

/** @param {import("#wasm").Row} row @param {import("#wasm").Metric[]} metrics */
function renderCard(row, metrics) {
  const openMap = () => {
    store.edit({ seed: row.seed });
    store.set({ mode: "map" });
  };
  const values = metrics.flatMap((name) => (row[name] === null ? [] : `${name} ${row[name]}`));
  return html`<li><button class="map-card" title="Open this map" @click=${openMap}
    aria-current=${row.seed === store.state.seed ? "true" : nothing}>
    <canvas data-seed=${row.seed}></canvas>
    <span class="label">
      <b><span class="visually-hidden">Open seed</span> ${row.seed}</b>
      <span class="muted">${values.join(" · ")}</span>
    </span>
  </button></li>`;
}

/** @param {View} view */
function renderSortMenu({ session: { order }, summary, setOptions }) {
  const metrics = summary.histograms.map(({ metric }) => metric);
  /** @type {[string, import("#wasm").Order][]} */
  const orders = [["By seed", { metric: null, descending: false }]];
  for (const metric of metrics) {
    orders.push([`Most ${metric}`, { metric, descending: true }]);
    orders.push([`Least ${metric}`, { metric, descending: false }]);
  }
  return html`<select aria-label="Sort"
    @change=${(/** @type {{ target: HTMLSelectElement }} */ { target }) =>
      setOptions({ order: orders[target.selectedIndex][1], limit: GALLERY_PAGE_SIZE })}>
    ${orders.map(
      ([label, { metric, descending }]) =>
        html`<option .selected=${metric === order.metric && descending === order.descending}>${label}</option>`,
    )}
  </select>`;
}

/** Both export every seed that the gallery can list, in its order. @param {View} view */
function renderExportButtons({ session, run, isCurrent }) {
  const copySeeds = () =>
    copyText(run.report.formatSeeds(session.selection, session.order), {
      label: "Seeds",
      dialogTitle: "Copy these seeds",
      confirmation: "Seeds copied.",
    });
  const downloadCsv = () => {
    const csv = run.report.formatCsv(session.selection, session.order);
    downloadFile(new File([csv], "survey.csv", { type: "text/csv" }));
  };
  return html`<button class="link" ?disabled=${!isCurrent} @click=${copySeeds}>Copy seeds</button>
    <button class="link" ?disabled=${!isCurrent} @click=${downloadCsv}>Download CSV</button>`;
}

/** The current map's aspect ratio, clamped. */
function getAspectRatio() {
  const { x, y } = store.state.map?.extent ?? { x: 1, y: 1 };
  return Math.min(Math.max(x / y, 0.8), 3.5);
}

/** @param {View} view */
export function renderGallery(view) {
  const { session, listing, select, setOptions } = view;
  const { title, metrics } = describeSelection(view);
  const { search } = listing;
  const displayedMetrics = new Set(
    session.order.metric ? [session.order.metric, ...metrics] : metrics,
  );
  return html`<section class="maps" aria-label="Gallery" style="--aspect:${getAspectRatio()}">
    <header>
      <h2 aria-live=${session.isRunning ? "off" : "polite"}>${title}</h2>
      ${session.selection === "matches" ? nothing : renderIconButton("close", "Clear the selection", () => select("matches"))}
      ${renderSortMenu(view)}
    </header>
    <p class="muted">
      ${session.selection === "matches" ? html`<span class="hint">Click a bar or a dot to see its maps, and a map to open it.</span>` : describeSubset(view)}
      ${search ? html`<button class="link" @click=${() => view.search(search)}>Search for these</button>` : nothing}
      ${listing.available > 0 ? renderExportButtons(view) : nothing}
    </p>
    <ul>
      ${repeat(
        listing.rows,
        (row) => row.seed,
        (row) => renderCard(row, displayedMetrics.size > 0 ? [...displayedMetrics] : ["path"]),
      )}
      ${
        listing.rows.length < listing.available
          ? html`<li class="more"><button @click=${() => setOptions({ limit: session.limit + GALLERY_PAGE_SIZE })}>Show more</button></li>`
          : nothing
      }
    </ul>
    ${listing.selected === 0 ? html`<p class="empty muted">${describeEmptyGallery(view)}</p>` : nothing}
  </section>`;
}

/** @param {View} view */
function describeEmptyGallery({ session, summary }) {
  if (session.isRunning) return "Nothing yet. Still looking…";
  if (summary.failed === summary.seeds) return "No seed gave a map.";
  return "No map matches. Loosen the search, or try more seeds.";
}
