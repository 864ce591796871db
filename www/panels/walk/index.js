// The walk panel: a playtest of the current level. The rules are in the core.

import { html, nothing, render } from "lit-html";
import { isSameSource, store } from "../../core/store.js";
import { WorkerClient, WorkerStoppedError } from "../../core/worker-client.js";
import { getContext2d, paintPicture } from "../map/paint.js";
import { returnFocusAfterEdits } from "./focus.js";
import { getMoveForKey } from "./keys.js";
import {
  renderEndScreen,
  renderErrorScreen,
  renderLoadingScreen,
  renderStartScreen,
  renderStatusLine,
} from "./screens.js";
import "./walk.css";

/** @typedef {import("./worker.js").Api} Api */

const KEY_CONSUMER_SELECTOR = "dialog, input, select, textarea, [contenteditable]";
const TRAVEL_STEP_MS = 55;
/** Avoids starting a worker for every value of a dragged slider. */
const DEBOUNCE_MS = 150;
/** After a click ends the game, its buttons are disabled until clicks have stopped for this long. */
const CLICK_GUARD_MS = 900;
/** The view's shorter side spans `count` cells, about the field of view, within these cell sizes. */
const VIEW_CELLS = { count: 20, minSize: 24, maxSize: 44 };

const createWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

/**
 * The current walk. It outlives the panel, so that it resumes after a visit to another mode.
 * @type {ReturnType<typeof createSession> | undefined}
 */
let session;

/** @param {HTMLElement} host */
export function mountPanel(host) {
  /** @param {boolean} hasBegun */
  const attachSession = (hasBegun) => {
    if (!session?.canResume()) {
      session?.close();
      session = createSession(hasBegun);
    }
    return session.attach(host);
  };
  let detach = attachSession(false);
  let debounceTimer = 0;
  const unsubscribe = store.subscribe((state, previous) => {
    if (isSameSource(state, previous)) return;
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(() => {
      detach();
      detach = attachSession(true);
    }, DEBOUNCE_MS);
  });
  const stopReturningFocus = returnFocusAfterEdits(() => session?.focus());
  return () => {
    unsubscribe();
    stopReturningFocus();
    clearTimeout(debounceTimer);
    detach();
  };
}

/** @param {boolean} hasBegun Whether to skip the opening screen. */
function createSession(hasBegun) {
  const { recipe, seed, level } = store.state;
  /** @type {WorkerClient<Api>} */
  const client = new WorkerClient(createWorker);
  /** @type {import("#wasm").LevelInfo | undefined} */
  let facts;
  /** @type {ReturnType<Api["playMove"]> | undefined} */
  let turn;
  let errorMessage = "";
  let pendingMoveCount = 0;
  let travelTimer = 0;
  /** Whether the latest move came from a click, so that more clicks may follow. */
  let isClickGuarded = false;
  let clickGuardTimer = 0;

  const root = Object.assign(document.createElement("div"), { className: "walk" });
  const canvas = document.createElement("canvas");
  const isPlaying = () => hasBegun && !errorMessage && turn?.status.outcome === null;

  /** @param {Error} error */
  function showError(error) {
    if (error instanceof WorkerStoppedError) return;
    errorMessage = error.message;
    renderPanel();
  }

  /** @param {import("./worker.js").Move} move */
  async function playMove(move) {
    if (!facts || !root.isConnected) return;
    clearTimeout(travelTimer);
    const { theme, dark } = store.state;
    pendingMoveCount += 1;
    const result = await client
      .run((remote) => remote.playMove(move, getScreen(canvas), { theme, dark }))
      .catch(showError);
    pendingMoveCount -= 1;
    if (!result) return;
    if (turn && result.status.hitPoints < turn.status.hitPoints) flashDamage(canvas);
    const hasJustEnded = result.status.outcome && !turn?.status.outcome;
    turn = result;
    if (hasJustEnded) restartClickGuard();
    if (pendingMoveCount > 0) return;
    showPicture(canvas, turn.picture);
    renderPanel();
    if (turn.isTravelling) travelTimer = setTimeout(playMove, TRAVEL_STEP_MS, "continue travel");
  }

  function restartClickGuard() {
    clearTimeout(clickGuardTimer);
    if (!isClickGuarded || !turn?.status.outcome) return;
    clickGuardTimer = setTimeout(() => {
      isClickGuarded = false;
      renderPanel();
    }, CLICK_GUARD_MS);
  }

  /** @param {import("./worker.js").Move} move */
  function playClickedMove(move) {
    isClickGuarded = true;
    playMove(move);
  }

  /** @type {import("./screens.js").Actions} */
  const actions = {
    begin() {
      hasBegun = true;
      renderPanel();
    },
    replay: () => playMove("restart"),
    search: () => playClickedMove("search"),
    descend: () => store.edit({ level: level + 1 }),
    leave: () => store.set({ mode: "map" }),
  };

  function renderCurrentScreen() {
    if (errorMessage) return renderErrorScreen(errorMessage, actions);
    if (!facts || !turn) return renderLoadingScreen(actions);
    if (!hasBegun) return renderStartScreen(facts, actions);
    return turn.status.outcome
      ? renderEndScreen(turn.status, facts, turn.message, actions, isClickGuarded)
      : nothing;
  }

  const getFocusTarget = () => /** @type {HTMLElement | null} */ (root.querySelector("[tabindex]"));

  function focusUnlessEditing() {
    if (!document.activeElement?.closest("#sidebar")) getFocusTarget()?.focus();
  }

  function renderPanel() {
    const previousFocusTarget = getFocusTarget();
    render(
      html`${facts && turn ? renderStatusLine(turn.status, facts, actions, isPlaying()) : html`<div class="status"></div>`}
        <div class="board" role="application" aria-label="The level, as far as you have seen it"
          tabindex=${isPlaying() ? 0 : nothing} @click=${handleClick}>${canvas}</div>
        <p class="message" role="status">${isPlaying() ? turn?.message : nothing}</p>
        ${renderCurrentScreen()}`,
      root,
    );
    if (getFocusTarget() !== previousFocusTarget) focusUnlessEditing();
  }

  /** @param {MouseEvent} event */
  function handleClick({ offsetX, offsetY }) {
    playClickedMove({ travel: { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio } });
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || target.closest(KEY_CONSUMER_SELECTOR)) return;
    if (event.key === "Escape") return actions.leave();
    // The screen has the focus, not its button, where an extra Space would dismiss the end screen.
    const firstButton = target.matches(".walk .card") && target.querySelector("button");
    if (event.key === "Enter" && firstButton && !event.repeat) return firstButton.click();
    const move = getMoveForKey(event);
    if (!move || (event.key === " " && target.closest("button"))) return;
    if (turn && !hasBegun) actions.begin();
    if (!isPlaying()) return;
    event.preventDefault();
    isClickGuarded = false;
    // Auto-repeat must not queue moves faster than they are rendered.
    if (!event.repeat || pendingMoveCount === 0) playMove(move);
  }

  /** Shows the walk in `host`, and returns the function that suspends it. @param {HTMLElement} host */
  function attach(host) {
    host.append(root);
    const resizeObserver = new ResizeObserver(() => playMove("render"));
    resizeObserver.observe(canvas);
    const unsubscribe = store.subscribe((state, previous) => {
      if (state.theme !== previous.theme || state.dark !== previous.dark) playMove("render");
    });
    addEventListener("keydown", handleKeyDown);
    focusUnlessEditing();
    return () => {
      unsubscribe();
      resizeObserver.disconnect();
      removeEventListener("keydown", handleKeyDown);
      clearTimeout(travelTimer);
      root.remove();
      // A level that is still being generated has no progress to keep.
      if (!turn) client.stop();
    };
  }

  root.addEventListener("pointerdown", restartClickGuard);
  renderPanel();
  client
    .run((remote) => remote.loadLevel(recipe, seed, level))
    .then((levelFacts) => {
      facts = levelFacts;
      playMove("render");
    }, showError);

  return {
    attach,
    canResume: () =>
      Boolean(turn) && !errorMessage && isSameSource({ recipe, seed, level }, store.state),
    focus: () => getFocusTarget()?.focus(),
    close: () => client.stop(),
  };
}

/** @param {HTMLCanvasElement} canvas @returns {import("./worker.js").Screen} */
function getScreen({ clientWidth, clientHeight }) {
  const fittedCellSize = Math.min(clientWidth, clientHeight) / VIEW_CELLS.count;
  const cellSize = Math.min(Math.max(fittedCellSize, VIEW_CELLS.minSize), VIEW_CELLS.maxSize);
  const toDevicePixels = (/** @type {number} */ length) => Math.round(length * devicePixelRatio);
  return {
    width: toDevicePixels(clientWidth),
    height: toDevicePixels(clientHeight),
    scale: toDevicePixels(cellSize),
  };
}

/** @param {HTMLCanvasElement} canvas @param {import("#wasm").Picture} picture */
function showPicture(canvas, picture) {
  if (canvas.width !== picture.width) canvas.width = picture.width;
  if (canvas.height !== picture.height) canvas.height = picture.height;
  paintPicture(getContext2d(canvas, { alpha: false }), picture);
}

/** Pulses the edges red when the player loses hit points. @param {HTMLCanvasElement} canvas */
function flashDamage(canvas) {
  canvas.parentElement?.animate({ opacity: [1, 0] }, { duration: 350, pseudoElement: "::after" });
}
