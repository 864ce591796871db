// Reads files off the main thread, because checking a JSON file generates its map.
import { expose } from "comlink";
import * as core from "#wasm";

/** Unlike `file.text()`, this reads UTF-16 too. @param {Blob} file @returns {Promise<string>} */
const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

const api = {
  /** @param {WebAssembly.Module} module */
  initialize: (module) => void core.initSync({ module }),

  /** @param {File} file */
  async parseFile(file) {
    core.checkFileSize(await readText(file.slice(0, core.getHeaderByteCount())), file.size);
    return core.parseFile(await readText(file));
  },
};

/** @typedef {typeof api} Api */

expose(api);
