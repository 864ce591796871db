// Keeps the address bar and the document in sync, in both directions.

import { readStorage, writeStorage } from "./storage.js";
import { isSameDoc, store } from "./store.js";
import { addSurveyFields, hasSurveyChanged, readSurveyFields } from "./survey-link.js";
import { core, findPreset, themes } from "./wasm.js";

/** @import { State } from "./store.js" */

/** Safari allows 100 changes of the address in 30 seconds. */
const THROTTLE_MS = 320;

/** The change group of the current history entry. A change of the same group replaces the entry. */
let currentGroup = "";
let throttleTimer = 0;
let isAddressStale = false;
let isReading = false;
/** One action may change both the document and the survey, and gets one history entry. */
let hasPushedInThisTask = false;

/** The state of every history entry that the page wrote. A link from elsewhere has none. */
const VISITED_STATE = "visited";

/** The link to the current document. Throws if the recipe is too long for one. */
export const getCurrentLink = () => createLink(store.state);

/** @param {State} state */
function createLink(state) {
  const { recipe, seed, level, theme } = state;
  const fragment = addSurveyFields(core.encodeLink({ recipe, seed, level, theme }), state);
  return new URL(fragment, location.href).href;
}

/** The link to `state`, or the page's URL without a fragment if encoding fails. @param {State} state */
function getAddress(state) {
  try {
    return createLink(state);
  } catch {
    // The recipe is too long. Its error is displayed, and its draft is saved.
    return location.pathname + location.search;
  }
}

/** @param {"pushState" | "replaceState"} method */
function writeAddress(method) {
  isAddressStale = false;
  clearTimeout(throttleTimer);
  throttleTimer = window.setTimeout(() => {
    throttleTimer = 0;
    if (isAddressStale) writeAddress("replaceState");
  }, THROTTLE_MS);
  history[method](VISITED_STATE, "", getAddress(store.state));
  // The title distinguishes the history entries.
  document.title = `Undercroft · ${findPreset(store.state.recipe)?.name ?? "your recipe"} · ${store.state.seed}`;
}

/**
 * A new seed, level or opened recipe pushes a history entry. Consecutive tweaks share one.
 * @param {State} state @param {State} previous
 */
function handleStateChange(state, previous) {
  const { kind, gesture } = state.cause;
  if (isReading) return;
  if (isSameDoc(state, previous)) return handleSurveyChange(state, previous);
  if (kind === "address") return;
  const hasSeedOrLevelChanged = state.seed !== previous.seed || state.level !== previous.level;
  const group =
    kind === "open" ? "" : hasSeedOrLevelChanged && kind === "edit" ? (gesture ?? "") : "tweak";
  recordChange(group, previous);
}

/** @param {State} state @param {State} previous */
function handleSurveyChange(state, previous) {
  if (!hasSurveyChanged(state, previous)) return;
  if (hasPushedInThisTask) writeAddress("replaceState");
  else recordChange((state.mode === previous.mode && state.survey.gesture) || "", previous);
}

/** @param {string} group The change's group, or "" for an entry of its own. @param {State} previous */
function recordChange(group, previous) {
  if (group === "" || group !== currentGroup) {
    if (isAddressStale) history.replaceState(VISITED_STATE, "", getAddress(previous));
    writeAddress("pushState");
    hasPushedInThisTask = true;
    queueMicrotask(() => {
      hasPushedInThisTask = false;
    });
  } else if (throttleTimer) isAddressStale = true;
  else writeAddress("replaceState");
  currentGroup = group;
}

/** @param {string} address @param {boolean} isInitial */
function readAddress(address, isInitial) {
  isAddressStale = false;
  currentGroup = "";
  try {
    const link = core.decodeLink(address);
    const theme = (themes.find(({ name }) => name === link?.theme) ?? themes[0]).name;
    if (link) store.navigate({ ...link, theme }, isInitial, history.state === VISITED_STATE);
    isReading = true;
    store.set({ linkError: null, ...readSurveyFields(address, store.state) });
    isReading = false;
    writeAddress("replaceState");
  } catch (error) {
    // The address is left unchanged, so that the user can correct it.
    store.set({ linkError: /** @type {Error} */ (error).message });
  }
}

/** A reload may request an outdated address, so the latest is passed through sessionStorage. */
function saveAddressForReload() {
  if (isAddressStale) writeAddress("replaceState");
  writeStorage("address", store.state.linkError ? null : getAddress(store.state), "sessionStorage");
}

export function syncAddress() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const savedAddress =
    navigation.type === "reload" ? readStorage("address", "sessionStorage") : null;
  readAddress(String(savedAddress ?? location.href), true);
  store.subscribe(handleStateChange);
  addEventListener("popstate", () => readAddress(location.href, false));
  addEventListener("pagehide", saveAddressForReload);
}
