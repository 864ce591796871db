// Replays the map's generation, event by event.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { renderRecipeLine } from "../../core/text.js";
import { getInputValue, mountView } from "../../core/view.js";
import { clamp } from "./camera.js";

/** A replay lasts about this long, unless it has too few events to fill the time. */
const DURATION_MS = 9000;
const MAX_EVENT_DURATION_MS = 450;

/** The pending animation frame's id while playing, and otherwise 0. */
let animationFrameId = 0;
let redraw = () => {};

const getEventCount = () => store.state.map?.events ?? 0;

function pauseReplay() {
  cancelAnimationFrame(animationFrameId);
  animationFrameId = 0;
  redraw();
}

function playReplay() {
  const { event = getEventCount() } = store.state;
  const firstEvent = event >= getEventCount() ? 1 : event;
  const startTime = performance.now();
  const advanceReplay = () => {
    const eventDurationMs = Math.min(DURATION_MS / getEventCount(), MAX_EVENT_DURATION_MS);
    const targetEvent = Math.min(
      firstEvent + Math.floor((performance.now() - startTime) / eventDurationMs),
      getEventCount(),
    );
    animationFrameId = requestAnimationFrame(advanceReplay);
    if (!store.state.busy) store.set({ event: targetEvent });
    if (store.state.event === getEventCount()) pauseReplay();
  };
  store.set({ event: firstEvent, selected: null, drawing: false });
  advanceReplay();
  redraw();
}

/** @param {number} event */
function seekToEvent(event) {
  pauseReplay();
  store.set({ event: clamp(event, 1, getEventCount()) });
}

export const replay = {
  toggle() {
    if (animationFrameId) pauseReplay();
    else if (getEventCount() > 0) playReplay();
  },
  close: () => store.set({ event: undefined }),
};

/** @param {import("../../core/store.js").State} state */
function renderReplayBar({ event, map, markedLine }) {
  if (event === undefined || !map) return nothing;
  const displayedEvent = Math.min(event, map.events);
  return html`<div class="replay" role="group" aria-label="Replay">
    ${renderIconButton(animationFrameId ? "pause" : "play", animationFrameId ? "Pause" : "Play", replay.toggle)}
    <div class="slider" style="--low: 0; --high: ${(displayedEvent - 1) / (map.events - 1 || 1)}">
      <input type="range" aria-label="Moment" min="1" max=${map.events} .value=${live(String(displayedEvent))}
        @input=${(/** @type {Event} */ input) => seekToEvent(Number(getInputValue(input)))} />
    </div>
    <span class="count muted">${displayedEvent} of ${map.events}</span>
    ${renderIconButton("close", "End replay", replay.close)}
    <p class="one-line">${markedLine ? renderRecipeLine(map.recipe, markedLine) : nothing}</p>
  </div>`;
}

export function mountReplay() {
  redraw = mountView("replay", renderReplayBar);
  store.subscribe(({ event, mode, cause }, previous) => {
    if (previous.event === undefined) return;
    if (mode !== "map" || (cause !== previous.cause && cause.kind === "open")) replay.close();
    if (event !== undefined) return;
    pauseReplay();
    store.set({ markedLine: null });
  });
}
