// Limits undo and redo in a text field to what was entered there since it took focus.
import { isSameDoc, store } from "../../core/store.js";

let stateAtFocus = store.state;
let undoCount = 0;
/** The field's value before typing that the store has not received. @type {string | undefined} */
let committedValue;

/** @param {EventTarget | null} field */
const getValue = (field) => /** @type {HTMLInputElement} */ (field).value;

export function trackFieldEdits() {
  addEventListener("focusin", () => {
    stateAtFocus = store.state;
    undoCount = 0;
    committedValue = undefined;
  });
  addEventListener("beforeinput", ({ target }) => {
    committedValue ??= getValue(target);
  });
  store.subscribe((state, previous) => {
    if (!isSameDoc(state, previous)) committedValue = undefined;
  });
}

/**
 * Returns the action for a shortcut in `field`, or `undefined` to leave it to the browser.
 * @param {"undo" | "redo"} command @param {Element} field
 */
export function getFieldAction(command, field) {
  const isUndo = command === "undo";
  // The browser's undo stack spans all fields, so it is used only while this one has changes.
  if (committedValue !== undefined && (!isUndo || getValue(field) !== committedValue)) return;
  return () => {
    if (isUndo ? isSameDoc(store.state, stateAtFocus) : undoCount === 0) return;
    undoCount += isUndo ? 1 : -1;
    store[command]();
  };
}
