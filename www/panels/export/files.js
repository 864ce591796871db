// Opens and downloads files.

import { store } from "../../core/store.js";
import { showToast } from "../../core/toast.js";
import { core } from "../../core/wasm-full.js";
import { WorkerClient } from "../../core/worker-client.js";

/** Long enough for any browser to have started reading it. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** @param {File} file */
export function downloadFile(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

/** Downloads the recipe, valid or not, with the seed and the level. */
export async function saveRecipe() {
  const { recipe, seed, level } = store.state;
  downloadFile(
    new File(
      [core.writeRecipeFile(recipe, seed, level)],
      `${core.getFileStem(seed, level)}.dungeon`,
    ),
  );
}

const createWorker = () =>
  new Worker(new URL("./import-worker.js", import.meta.url), { type: "module" });

/** Opens a recipe or a map's JSON, as a change that can be undone. @param {File} file */
export async function openFile(file) {
  /** @type {WorkerClient<import("./import-worker.js").Api>} */
  const client = new WorkerClient(createWorker);
  try {
    store.open(await client.run((worker) => worker.parseFile(file)));
  } catch (error) {
    throw new Error(`${file.name} was not opened: ${/** @type {Error} */ (error).message}`);
  } finally {
    client.stop();
  }
  showToast(`Opened ${file.name}`);
}

/** Shows the file picker and opens the chosen file. Resolves to false if the user cancels. */
export async function pickFile() {
  const picker = document.createElement("input");
  Object.assign(picker, { type: "file", accept: ".dungeon,.txt,.json" });
  await new Promise((resolve) => {
    picker.onchange = picker.oncancel = resolve;
    picker.click();
  });
  const file = picker.files?.[0];
  if (file) await openFile(file);
  return Boolean(file);
}
