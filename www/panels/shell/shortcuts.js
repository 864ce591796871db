// Keyboard shortcuts. The help lists them.

import { store } from "../../core/store.js";
import { getElement } from "../../core/view.js";
import { themes } from "../../core/wasm.js";
import { openExport, openGallery, openHelp } from "../lazy.js";
import { camera } from "../map/camera.js";
import { design } from "../map/design.js";
import { replay } from "../map/replay.js";
import { overlays } from "../map/toolbar.js";
import { getFieldAction, trackFieldEdits } from "./field-undo.js";
import { copyLink } from "./header.js";
import { randomizeSeed } from "./source.js";

/** @template T @param {T[]} choices @param {T} current */
const getNextChoice = (choices, current) =>
  choices[(choices.indexOf(current) + 1) % choices.length];
/** @template T @param {{ name: T }[]} choices */
const getNames = (choices) => choices.map(({ name }) => name);

const cycleTheme = () => store.edit({ theme: getNextChoice(getNames(themes), store.state.theme) });
const cycleOverlay = () =>
  store.set({ overlay: getNextChoice([undefined, ...getNames(overlays)], store.state.overlay) });

/** @type {Record<keyof typeof import("./shortcut-labels.js").SHORTCUT_LABELS, () => unknown>} */
const ACTIONS = {
  N: () => randomizeSeed(),
  B: () => openGallery(),
  E: () => store.set({ tab: getNextChoice(["steps", "editor"], store.state.tab) }),
  C: () => copyLink(),
  X: () => openExport(),
  T: cycleTheme,
  O: cycleOverlay,
  L: () => store.set({ legend: !store.state.legend }),
  R: () => replay.toggle(),
  "+": camera.zoomIn,
  "-": camera.zoomOut,
  F: () => camera.fit(),
  M: () => getElement("map").focus(),
  D: () => design.toggleDrawing(),
  P: () => design.pinRoom(),
  Delete: () => design.removeRoom(),
  Escape: () => design.cancel() || replay.close(),
  "?": () => openHelp(),
};

/** The same key on other keyboards, or without Shift. @type {Record<string, string>} */
const ALIASES = { "=": "+", backspace: "delete" };
const REPEATABLE_KEYS = /^[zy+=-]$/i;
const TEXT_FIELD_SELECTOR = "input:not([type=range], [type=checkbox]), textarea, [contenteditable]";

/** @param {KeyboardEvent} event */
function findAction({ key: rawKey, ctrlKey, metaKey, altKey, shiftKey, target }) {
  if (!(target instanceof Element) || altKey || document.querySelector("dialog[open]")) return;
  const key = rawKey.toLowerCase();
  const textField = target.closest(TEXT_FIELD_SELECTOR);
  if (ctrlKey || metaKey) {
    if (key !== "z" && key !== "y") return;
    const command = key === "y" || shiftKey ? "redo" : "undo";
    if (!textField || target.closest(".cm-content")) return store[command];
    // Text that is not part of the document keeps the browser's own undo.
    return target.closest("#sidebar") ? getFieldAction(command, textField) : undefined;
  }
  if (textField || target.closest("select") || store.state.mode !== "map") return;
  return Object.entries(ACTIONS).find(
    ([name]) => name.toLowerCase() === (ALIASES[key] ?? key),
  )?.[1];
}

export function listenForShortcuts() {
  trackFieldEdits();
  addEventListener("keydown", (event) => {
    const action = event.defaultPrevented ? undefined : findAction(event);
    if (!action) return;
    event.preventDefault();
    // On auto-repeat, N would flood the history and the toggles would flicker.
    if (!event.repeat || REPEATABLE_KEYS.test(event.key)) action();
  });
}
