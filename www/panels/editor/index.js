// The recipe's text editor. The store owns the text and its undo history.

import { defaultKeymap } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { store } from "../../core/store.js";
import { markedLineField, markLine, showDiagnostics } from "./decorations.js";
import { recipeLanguage } from "./language.js";
import "./editor.css";

/** Annotates a change from the store, so that it is not echoed back as an edit. */
const fromStore = Annotation.define();

/**
 * @param {HTMLElement} host
 * @returns {() => void} the cleanup function
 */
export function mountPanel(host) {
  const view = new EditorView({
    parent: host,
    doc: store.state.recipe,
    extensions: [
      lineNumbers(),
      highlightSpecialChars(),
      recipeLanguage,
      markedLineField,
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.editorAttributes.of({ class: "recipe-editor" }),
      EditorView.contentAttributes.of({ "aria-label": "Recipe", tabindex: "0" }),
      EditorView.domEventHandlers({ beforeinput: handleHistoryInput }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(fromStore))) {
          store.edit({ recipe: state.doc.toString() }, getTypingGesture());
        }
      }),
    ],
  });

  // An error's notice takes height from the editor, and must not cover the line being typed.
  const resizeObserver = new ResizeObserver(() => {
    if (view.hasFocus) view.dispatch({ scrollIntoView: true });
  });
  resizeObserver.observe(host);

  showDiagnostics(view, store.state.error, getCurrentNotes());
  markLine(view, store.state.markedLine);
  const unsubscribe = store.subscribe((state, previous) => {
    if (state.recipe !== previous.recipe) replaceText(view, state.recipe);
    if (state.error !== previous.error || state.map !== previous.map) {
      showDiagnostics(view, state.error, getCurrentNotes());
    }
    if (state.markedLine !== previous.markedLine) markLine(view, state.markedLine);
  });

  return () => {
    unsubscribe();
    resizeObserver.disconnect();
    view.destroy();
  };
}

/** Keystrokes less than this far apart are undone together. */
const UNDO_GROUP_TIMEOUT_MS = 1500;
let undoGroupCount = 0;
let lastInputTime = 0;

function getTypingGesture() {
  if (performance.now() - lastInputTime > UNDO_GROUP_TIMEOUT_MS) undoGroupCount++;
  lastInputTime = performance.now();
  return `typing ${undoGroupCount}`;
}

/** The last good map's notes, if their line numbers refer to the current text. */
function getCurrentNotes() {
  const { map, recipe } = store.state;
  return map?.recipe === recipe ? map.notes : [];
}

/**
 * The browser's Edit menu and shake-to-undo dispatch input events, not key events.
 * @param {InputEvent} event
 */
function handleHistoryInput({ inputType }) {
  if (inputType === "historyUndo") store.undo();
  if (inputType === "historyRedo") store.redo();
  return inputType.startsWith("history");
}

/**
 * Replaces only what differs, so that the cursor and the scroll position stay.
 * @param {EditorView} view
 * @param {string} recipe
 */
function replaceText(view, recipe) {
  const oldText = view.state.doc.toString();
  const text = view.state.toText(recipe).toString();
  if (text === oldText) return;
  const minLength = Math.min(oldText.length, text.length);
  let prefixLength = 0;
  while (prefixLength < minLength && oldText[prefixLength] === text[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (
    prefixLength + suffixLength < minLength &&
    oldText.at(-1 - suffixLength) === text.at(-1 - suffixLength)
  )
    suffixLength++;
  view.dispatch({
    changes: {
      from: prefixLength,
      to: oldText.length - suffixLength,
      insert: text.slice(prefixLength, text.length - suffixLength),
    },
    annotations: fromStore.of(true),
  });
}
