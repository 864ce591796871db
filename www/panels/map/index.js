// The map view: the canvas and its bars. No control covers the canvas.
import { html, nothing } from "lit-html";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { mountView } from "../../core/view.js";
import { camera } from "./camera.js";
import { canvas, mountCanvas } from "./canvas.js";
import { renderDesignBar, syncSelection } from "./design.js";
import { cancelFrame, resumeFrames, syncFrames } from "./frames.js";
import { mountHighlights } from "./highlights.js";
import { renderHoverCard, syncHover } from "./hover.js";
import { listenToCanvas } from "./input.js";
import { mountLegend } from "./legend.js";
import { mountReplay } from "./replay.js";
import { mountStatus } from "./status.js";
import { mountToolbar } from "./toolbar.js";

/** @import { State } from "../../core/store.js" */

/** @param {State} state */
function renderProgressBar({ progress, cancelled, error, map }) {
  if (error && !map) {
    return html`<div class="float bar">No map yet${error.line > 0 ? ": the recipe has an error" : ""}.</div>`;
  }
  if (progress && !cancelled) {
    return html`<div class="float bar">
      <progress aria-label="Making the map"></progress><span class="count">${progress}</span>
      <button @click=${cancelFrame}>Cancel</button>
    </div>`;
  }
  return cancelled
    ? html`<div class="float bar" role="status">
        <span>Stopped before the map was made.</span><button @click=${resumeFrames}>Try again</button>
      </div>`
    : nothing;
}

/** @param {State} state */
const renderControls = (state) => html`
  <div class="readout" aria-live="polite">${renderHoverCard(state)}</div>
  <p class="tip muted">Click a room to pin it</p>
  <div class="bars">${renderProgressBar(state)}${renderDesignBar(state)}</div>
  <div class="zoom">
    ${renderIconButton("plus", "Zoom in", camera.zoomIn)}
    ${renderIconButton("minus", "Zoom out", camera.zoomOut)}
    ${renderIconButton("fit", "Fit the map", camera.fit)}
  </div>`;

export function mountMap() {
  syncFrames();
  mountCanvas();
  mountHighlights();
  listenToCanvas();
  syncHover();
  syncSelection();
  mountToolbar();
  mountReplay();
  mountStatus();
  mountLegend();
  mountView("map-controls", renderControls);
  store.subscribe(({ drawing, cause }, previous) => {
    canvas.classList.toggle("drawing", drawing);
    if (cause !== previous.cause && cause.kind === "open") camera.fit();
  });
}
