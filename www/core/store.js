// The page's state, and the undo history of the document, which is the part that a link holds.
import { core, presets, themes } from "./wasm.js";

/**
 * @import { Cell, Inspection, MapSummary, Overlay, Theme } from "#wasm"
 * @typedef {{ recipe: string, seed: string, level: number }} Source The inputs that determine a map.
 * @typedef {Source & { theme: Theme }} Doc What a link holds.
 * @typedef {{ line: number, column: number, text: string, message: string }} Problem `line` is 0 if unknown.
 * @typedef {{ kind: "edit" | "open" | "undo" | "address", gesture?: string, isRevisit?: boolean }} Cause
 *   `isRevisit` marks an address that the page itself wrote earlier.
 * @typedef {Doc & { documentId: number }} HistoryEntry
 * @typedef {{ room: NonNullable<Inspection["room"]>, cells: Int32Array }} Selection
 *
 * @typedef {object} SurveySettings
 * @property {string} search
 * @property {number} seedCount
 * @property {string} [gesture] Consecutive changes with one gesture share a history entry.
 *
 * @typedef {object} Session
 * @property {Cause} cause How the document last changed.
 * @property {number} documentId Changes when a recipe is opened, and not when it is edited.
 * @property {"map" | "survey" | "walk"} mode
 * @property {SurveySettings} survey
 * @property {"steps" | "editor"} tab
 * @property {boolean} dark
 * @property {Overlay | undefined} overlay
 * @property {boolean} legend
 * @property {number | undefined} event The 1-based index of the event being replayed.
 * @property {number | null} markedLine
 * @property {Inspection | null} hovered The cell under the pointer.
 * @property {Selection | null} selected
 * @property {boolean} drawing Whether the next drag draws a room.
 * @property {{ from: Cell, to: Cell } | null} drag A room being drawn, or the selection being moved.
 * @property {MapSummary | null} map The last good map.
 * @property {Problem | null} error Why the document has no map.
 * @property {string | null} linkError Why the address could not be opened.
 * @property {boolean} busy Whether the canvas is out of date.
 * @property {string | null} progress The progress text of a slow frame.
 * @property {boolean} cancelled Whether the user cancelled the generation of this document's map.
 *
 * @typedef {Doc & Session} State
 */

/** @type {State} */
let state = {
  recipe: presets[0].text,
  seed: core.freshSeed(),
  level: 1,
  theme: themes[0].name,
  cause: { kind: "address" },
  documentId: 0,
  mode: "map",
  survey: { search: "", seedCount: 1000 },
  tab: "steps",
  dark: false,
  overlay: undefined,
  legend: false,
  event: undefined,
  markedLine: null,
  hovered: null,
  selected: null,
  drawing: false,
  drag: null,
  map: null,
  error: null,
  linkError: null,
  busy: true,
  progress: null,
  cancelled: false,
};

/** @type {Set<(state: State, previous: State) => void>} */
const listeners = new Set();
/** State changes not yet delivered to every listener, oldest first. @type {[State, State][]} */
const notificationQueue = [];
/** @type {HistoryEntry[]} */
const undoStack = [];
/** @type {HistoryEntry[]} */
const redoStack = [];
let lastDocumentId = 0;

/** @param {Doc} doc @returns {Doc} */
const getDoc = ({ recipe, seed, level, theme }) => ({ recipe, seed, level, theme });

const createHistoryEntry = () => ({ ...getDoc(state), documentId: state.documentId });

/** @param {Source | null | undefined} a @param {Source | null | undefined} b */
export const isSameSource = (a, b) =>
  a?.recipe === b?.recipe && a?.seed.trim() === b?.seed.trim() && a?.level === b?.level;

/** @param {Doc} a @param {Doc} b */
export const isSameDoc = (a, b) => isSameSource(a, b) && a.seed === b.seed && a.theme === b.theme;

/** @param {Partial<State>} changes */
function setState(changes) {
  const previous = state;
  const keys = /** @type {(keyof State)[]} */ (Object.keys(changes));
  if (keys.every((key) => changes[key] === previous[key])) return;
  state = { ...previous, ...changes };
  // A change made by a listener is queued until every listener has received this one.
  if (notificationQueue.push([state, previous]) > 1) return;
  for (const change of notificationQueue) {
    for (const listener of listeners) {
      try {
        listener(...change);
      } catch (error) {
        // One listener's exception must not prevent the others from running.
        reportError(error);
      }
    }
  }
  notificationQueue.length = 0;
}

/** @param {Partial<Doc>} changes @param {Cause} cause */
function commitDoc(changes, cause) {
  const doc = getDoc({ ...state, ...changes });
  if (isSameDoc(doc, state)) return;
  const isSameGesture = cause.gesture !== undefined && cause.gesture === state.cause.gesture;
  if (!isSameGesture) undoStack.push(createHistoryEntry());
  redoStack.length = 0;
  const documentId = cause.kind === "edit" ? state.documentId : ++lastDocumentId;
  setState({ ...doc, documentId, cause, linkError: null });
}

/** @param {HistoryEntry[]} sourceStack @param {HistoryEntry[]} targetStack */
function restoreHistoryEntry(sourceStack, targetStack) {
  const doc = sourceStack.pop();
  if (!doc) return;
  targetStack.push(createHistoryEntry());
  setState({ ...doc, cause: { kind: "undo" } });
}

export const store = {
  get state() {
    return state;
  },
  get canUndo() {
    return undoStack.length > 0;
  },
  get canRedo() {
    return redoStack.length > 0;
  },

  /** Updates any state outside the document. @type {(changes: Partial<Session>) => void} */
  set: setState,

  /**
   * An undoable change. Consecutive changes with the same `gesture` are undone together.
   * @param {Partial<Doc>} changes @param {string} [gesture]
   */
  edit: (changes, gesture) => commitDoc(changes, { kind: "edit", gesture }),

  /** Like `edit`, but starts a new document, from a preset or a file. @param {Partial<Doc>} doc */
  open: (doc) => commitDoc(doc, { kind: "open" }),

  /** Opens `doc` from the address bar. `isInitial` clears the undo stack. @param {Doc} doc */
  navigate(doc, isInitial = false, isRevisit = false) {
    commitDoc(doc, { kind: "address", isRevisit });
    if (isInitial) undoStack.length = 0;
  },

  undo: () => restoreHistoryEntry(undoStack, redoStack),
  redo: () => restoreHistoryEntry(redoStack, undoStack),

  /** @param {(state: State, previous: State) => void} listener */
  subscribe(listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};
