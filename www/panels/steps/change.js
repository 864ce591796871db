import { store } from "../../core/store.js";
import { runWithErrorToast } from "../../core/toast.js";
import { builds } from "../../core/wasm.js";

/**
 * Applies `change` to the recipe's text. Returns the step's new line, or `undefined` if the core
 * rejects the change, in which case a toast shows the error.
 * @param {import("#wasm").Change} change @param {string} [gesture]
 */
export function changeRecipe(change, gesture) {
  /** @type {number | undefined} */
  let line;
  runWithErrorToast(() => {
    if (!builds.full) throw new Error("The page is still loading.");
    const edited = builds.full.core.applyChange(store.state.recipe, change);
    store.edit({ recipe: edited.text }, gesture);
    line = edited.line;
  });
  return line;
}
