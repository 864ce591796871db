// Saves every recipe that is not a preset as a draft. A document writes only to the draft that it
// is bound to, and an edit never binds it to an existing one.

import { BEFORE_RELOAD_EVENT } from "../../core/deploy.js";
import { store } from "../../core/store.js";
import { showToast } from "../../core/toast.js";
import { findPreset } from "../../core/wasm.js";
import {
  hasUnsavedDrafts,
  isSameDraftSource,
  listDrafts,
  readDraft,
  removeDraft,
  writeDraft,
} from "./repository.js";
import { isRewrite, isSubsequence } from "./revision.js";

/**
 * @import { Source, State } from "../../core/store.js"
 *
 * @typedef {object} Binding
 * @property {string} id The draft's id.
 * @property {Source} saved What this tab last wrote to the draft or read from it.
 * @property {Source} [baseline] The draft before the current run of deletions and undos. Missing
 *   while the draft is only the remainder of a preset or another draft, which holds all of its text.
 */

/** By `documentId`. @type {Map<number, Binding>} */
const bindings = new Map();

/** @param {State} state @param {string} id @param {Source} [baseline] */
function bindDraft(state, id, baseline) {
  bindings.set(state.documentId, { id, saved: state, baseline });
}

/**
 * Returns the binding of `state`'s document, after accounting for changes that it did not make.
 * A deleted draft is unbound. If the draft was changed, the version shown here becomes a new one.
 * @param {State} state
 */
function refreshBinding({ documentId }) {
  const binding = bindings.get(documentId);
  const stored = binding && readDraft(binding.id);
  if (!stored) bindings.delete(documentId);
  else if (!isSameDraftSource(stored, binding.saved)) binding.id = writeDraft(binding.saved);
  return bindings.get(documentId);
}

/** Binds a document that was opened from a link, a file, a menu or the history. @param {State} state */
function bindOpenedDocument(state) {
  const { recipe, cause } = state;
  if (findPreset(recipe) || recipe.trim() === "") return;
  const candidates = listDrafts().filter((draft) => draft.recipe === recipe);
  const existing = candidates.find((draft) => isSameDraftSource(draft, state));
  if (existing) return bindDraft(state, existing.id, state);
  const legacy = candidates.find(({ seed }) => seed === undefined);
  // A history entry without a draft is a deleted draft or an earlier version of one.
  if (cause.isRevisit && !legacy) return;
  bindDraft(state, writeDraft(state), state);
  if (legacy && !hasUnsavedDrafts()) removeDraft(legacy.id);
}

/** Unbinds a draft, without the deletions since its baseline. @param {State} state @param {Binding} binding */
function releaseDraft({ documentId }, { id, saved, baseline }) {
  if (!baseline) removeDraft(id);
  else if (!isSameDraftSource(baseline, saved)) writeDraft(baseline, id);
  bindings.delete(documentId);
}

/** Saves an edit, undo or redo within one document. @param {State} state @param {State} previous */
function saveRevision(state, previous) {
  const { recipe } = state;
  const binding = refreshBinding(state);
  const isUndo = state.cause.kind === "undo";
  const isBlank = recipe.trim() === "";
  if (!binding) {
    // An undo or a new seed must not restore a deleted draft.
    if (isUndo || isBlank || findPreset(recipe) || recipe === previous.recipe) return;
    // Deleting from a preset loses nothing either.
    const isRemainder = findPreset(previous.recipe) && isSubsequence(recipe, previous.recipe);
    return bindDraft(state, writeDraft(state), isRemainder ? undefined : state);
  }
  const { id, saved } = binding;
  const { gesture } = state.cause;
  // A remainder is provisional only during the gesture that created it, such as a held Backspace.
  if (gesture === undefined || gesture !== previous.cause.gesture) binding.baseline ??= saved;
  const { baseline } = binding;
  if (isBlank || (isUndo && findPreset(recipe))) return releaseDraft(state, binding);
  // A slider may pass through a preset's value.
  if (findPreset(recipe)) return;
  const isDeletion = recipe !== saved.recipe && isSubsequence(recipe, saved.recipe);
  const keepsBaseline = isUndo || isDeletion;
  const reference = keepsBaseline ? baseline : saved;
  if (reference && isRewrite(reference.recipe, recipe)) {
    if (keepsBaseline) releaseDraft(state, binding);
    if (!isUndo) bindDraft(state, writeDraft(state), isDeletion ? undefined : state);
  } else {
    // An undo of a deletion restores text that the baseline may lack.
    const isRestored = isUndo && baseline && isSubsequence(baseline.recipe, recipe);
    bindDraft(state, writeDraft(state, id), keepsBaseline && !isRestored ? baseline : state);
  }
}

/** @param {State} state @param {State} previous */
function handleChange(state, previous) {
  if (state.documentId === previous.documentId) {
    if (!isSameDraftSource(state, previous)) saveRevision(state, previous);
    return;
  }
  const previousBinding = refreshBinding(previous);
  if (state.cause.kind === "undo") return;
  // Back and Forward between the seeds of one draft stay in that draft.
  if (state.cause.isRevisit && previousBinding?.saved.recipe === state.recipe) {
    bindings.set(state.documentId, previousBinding);
  } else bindOpenedDocument(state);
}

export function startAutosave() {
  bindOpenedDocument(store.state);
  store.subscribe(handleChange);
  for (const type of ["storage", "pagehide"]) {
    addEventListener(type, () => refreshBinding(store.state));
  }
  addEventListener(BEFORE_RELOAD_EVENT, (event) => {
    if (!hasUnsavedDrafts()) return;
    event.preventDefault();
    showToast("Undercroft was updated. Copy the link to each recipe that you need, then reload.");
  });
}
