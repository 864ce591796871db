// Drafts in localStorage. Each has its own key, so that two tabs never overwrite one shared list.
import { readStorage, readStorageByPrefix, writeStorage } from "../../core/storage.js";
import { showToast } from "../../core/toast.js";

/**
 * @typedef {object} Draft
 * @property {string} id Its storage key.
 * @property {string} recipe
 * @property {string} [seed] Missing, like `level`, in a draft of release 1.
 * @property {number} [level]
 * @property {number} time When it was saved, in milliseconds since the epoch.
 *
 * @typedef {Pick<Draft, "recipe" | "seed" | "level">} DraftSource
 */

const KEY_PREFIX = "recipe:";
/** Release 1 appended the recipe to this prefix, and stored the time as the value. */
const LEGACY_KEY_PREFIX = "draft:";

/** Drafts that storage rejected, by id. @type {Map<string, Draft>} */
const unsavedDrafts = new Map();
/** @type {Draft[] | undefined} */
let cachedDrafts;
/** @type {(() => void)[]} */
const listeners = [];

/** Calls `listener` after any tab changes a draft. @param {() => void} listener */
export const watchDrafts = (listener) => void listeners.push(listener);

function invalidateCache() {
  cachedDrafts = undefined;
  for (const listener of listeners) listener();
}

/** @param {DraftSource} source */
const serializeSource = ({ recipe, seed, level }) => JSON.stringify([recipe, seed, level]);

/** @param {DraftSource} a @param {DraftSource} b */
export const isSameDraftSource = (a, b) =>
  a.recipe === b.recipe && a.seed === b.seed && a.level === b.level;

/** @param {string} id @returns {Draft | undefined} */
export function readDraft(id) {
  const value = /** @type {Draft | null} */ (unsavedDrafts.get(id) ?? readStorage(id));
  return typeof value?.recipe === "string" ? { ...value, id } : undefined;
}

/** @returns {Draft[]} */
function readAllDrafts() {
  const storedIds = readStorageByPrefix(KEY_PREFIX).map(([suffix]) => KEY_PREFIX + suffix);
  const ids = new Set([...storedIds, ...unsavedDrafts.keys()]);
  const legacyDrafts = readStorageByPrefix(LEGACY_KEY_PREFIX).map(([recipe, time]) => ({
    id: LEGACY_KEY_PREFIX + recipe,
    recipe,
    time: Number(time),
  }));
  return [...[...ids].flatMap((id) => readDraft(id) ?? []), ...legacyDrafts];
}

/** Newest first. Drafts with equal recipe, seed and level are listed once. */
export function listDrafts() {
  cachedDrafts ??= [
    ...Map.groupBy(
      readAllDrafts().sort((a, b) => b.time - a.time),
      serializeSource,
    ).values(),
  ].map(([newest]) => newest);
  return cachedDrafts;
}

/** Stores `source`, and returns the draft's id. @param {DraftSource} source @param {string} [id] */
export function writeDraft(
  { recipe, seed, level },
  id = KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-"),
) {
  const hadUnsavedDrafts = hasUnsavedDrafts();
  unsavedDrafts.set(id, { id, recipe, seed, level, time: Date.now() });
  for (const { id: key, ...value } of unsavedDrafts.values()) {
    if (writeStorage(key, value)) unsavedDrafts.delete(key);
  }
  if (hasUnsavedDrafts() && !hadUnsavedDrafts) {
    showToast("This browser cannot store your recipe. Copy the link to keep it.");
  }
  invalidateCache();
  return id;
}

export const hasUnsavedDrafts = () => unsavedDrafts.size > 0;

/** @param {string} id */
export function removeDraft(id) {
  unsavedDrafts.delete(id);
  writeStorage(id, null);
  invalidateCache();
}

/** Removes every draft that `listDrafts` lists as `source`. @param {DraftSource} source */
export function removeEqualDrafts(source) {
  for (const draft of readAllDrafts()) {
    if (isSameDraftSource(draft, source)) removeDraft(draft.id);
  }
}

/**
 * The fields of `source` that it has, for `store.open`.
 * @param {DraftSource} source @returns {{ recipe: string } | import("../../core/store.js").Source}
 */
export const getOpenableSource = ({ recipe, seed, level = 1 }) =>
  seed === undefined ? { recipe } : { recipe, seed, level };

addEventListener("storage", invalidateCache);
