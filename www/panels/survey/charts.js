// A histogram of each metric, and a scatter plot of any two.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatCount, formatInteger, formatSpan } from "./format.js";
import { renderPlot } from "./plot.js";

/**
 * @typedef {import("#wasm").Bin} Bin
 * @typedef {import("#wasm").Histogram} Histogram
 * @typedef {import("#wasm").Metric} Metric
 * @typedef {import("./session.js").View} View
 */

/** The centre and size of `span`, as fractions of the axis length. */
function getAxisPosition(
  /** @type {import("#wasm").Span} */ span,
  /** @type {Histogram} */ { range },
) {
  const length = range.high - range.low + 1;
  const size = (span.high - span.low + 1) / length;
  return { centre: (span.low - range.low) / length + size / 2, size };
}

/** The label of a bar or a point. @param {Bin} bin @param {Metric} x @param {Metric} y */
export const describeBin = (bin, x, y) =>
  `${x} ${formatSpan(bin.x)}${x === y ? "" : `, ${y} ${formatSpan(bin.y)}`}`;

/** The `selected` and `select` properties for a plot of `x` and `y`. */
function getSelectionProps(
  /** @type {View} */ view,
  /** @type {Metric} */ x,
  /** @type {Metric} */ y,
) {
  const { selection } = view.session;
  const isSelectionInPlot =
    typeof selection === "object" &&
    "bin" in selection &&
    selection.bin[0][0] === x &&
    selection.bin[1][0] === y;
  return {
    selected: isSelectionInPlot ? view.listing.bin : null,
    select: (/** @type {Bin} */ bin) =>
      view.select({
        bin: [
          [x, bin.x.low],
          [y, bin.y.low],
        ],
      }),
  };
}

/** @param {Histogram} histogram */
const hasVariance = ({ range }) => range.low < range.high;

/** @param {Histogram} histogram @param {View} view */
function renderHistogram(histogram, view) {
  const { metric, help, mean, bars } = histogram;
  const maxMapCount = Math.max(...bars.map((bar) => bar.maps));
  const marks = bars
    .filter((bin) => bin.maps > 0)
    .map((bin) => {
      const { centre, size } = getAxisPosition(bin.x, histogram);
      return {
        bin,
        label: `${describeBin(bin, metric, metric)}: ${formatCount(bin.maps, "map")}`,
        x: centre,
        y: 0.5,
        style: `--x:${centre};--width:${size};--size:${bin.maps / maxMapCount};--matches:${bin.matches / bin.maps}`,
      };
    });
  const isConstant = !hasVariance(histogram);
  const average = isConstant || mean >= 100 ? formatInteger(Math.round(mean)) : mean.toFixed(1);
  return html`<figure class="chart ${isConstant ? "constant" : ""}">
    <figcaption title=${help}>
      <code>${metric}</code>
      <span class="muted">${isConstant ? "always" : "mean"} <b>${average}</b></span>
    </figcaption>
    ${renderPlot({
      id: `histogram-${metric}`,
      kind: "bars",
      label: `Histogram of ${metric}`,
      marks,
      ...getSelectionProps(view, metric, metric),
    })}
    ${isConstant ? nothing : renderAxisLabels(histogram, "across")}
  </figure>`;
}

/** @param {Histogram} histogram @param {"across" | "up"} orientation */
const renderAxisLabels = (
  { range },
  orientation,
) => html`<div class="ends ${orientation} muted" aria-hidden="true">
  <span>${formatInteger(range.low)}</span>
  ${range.high > range.low ? html`<span>${formatInteger(range.high)}</span>` : nothing}
</div>`;

/** Metrics that vary come first, because constant ones are less informative. @param {View} view */
export function renderCharts(view) {
  const histograms = view.summary.histograms;
  const renderRow = (/** @type {Histogram[]} */ rowHistograms) =>
    html`<div class="histograms">${repeat(
      rowHistograms,
      (histogram) => histogram.metric,
      (histogram) => renderHistogram(histogram, view),
    )}</div>`;
  return [
    renderRow(histograms.filter(hasVariance)),
    renderScatterPlot(view),
    renderRow(histograms.filter((histogram) => !hasVariance(histogram))),
  ];
}

/** @param {View} view */
function renderScatterPlot(view) {
  const { session, summary, run } = view;
  const histograms = summary.histograms;
  // A recipe without an exit has no path to plot.
  const findHistogram = (/** @type {Metric} */ metric) =>
    histograms.find((histogram) => histogram.metric === metric) ??
    histograms.find((histogram) => histogram.metric === "dead_ends");
  const [xHistogram, yHistogram] = [findHistogram(session.axes.x), findHistogram(session.axes.y)];
  if (!xHistogram || !yHistogram) return nothing;

  const points = run.report.buildScatterPlot(xHistogram.metric, yHistogram.metric);
  const maxMapCount = Math.max(...points.map((point) => point.maps));
  const marks = points.map((bin) => {
    const [x, y] = [
      getAxisPosition(bin.x, xHistogram).centre,
      1 - getAxisPosition(bin.y, yHistogram).centre,
    ];
    return {
      bin,
      label: `${describeBin(bin, xHistogram.metric, yHistogram.metric)}: ${formatCount(bin.maps, "map")}`,
      x,
      y,
      style: `--x:${x};--y:${y};--size:${Math.sqrt(bin.maps / maxMapCount)}`,
    };
  });

  /** @param {"x" | "y"} name @param {string} label @param {Metric} selectedMetric */
  const renderAxisMenu = (name, label, selectedMetric) => html`<select aria-label=${label}
    @change=${(/** @type {{ target: { value: Metric } }} */ { target }) =>
      view.setOptions({ axes: { ...session.axes, [name]: target.value } })}>
    ${histograms.map(({ metric }) => html`<option .selected=${metric === selectedMetric}>${metric}</option>`)}
  </select>`;

  return html`<figure class="chart scatter" style="--bins:${Math.max(xHistogram.bars.length, yHistogram.bars.length)}">
    <figcaption>
      ${renderAxisMenu("y", "Vertical axis", yHistogram.metric)} <span class="muted">against</span>
      ${renderAxisMenu("x", "Horizontal axis", xHistogram.metric)}
    </figcaption>
    ${renderAxisLabels(yHistogram, "up")}
    ${renderPlot({
      id: "scatter",
      kind: "points",
      label: `Scatter plot of ${yHistogram.metric} against ${xHistogram.metric}`,
      marks,
      ...getSelectionProps(view, xHistogram.metric, yHistogram.metric),
    })}
    ${renderAxisLabels(xHistogram, "across")}
  </figure>`;
}
