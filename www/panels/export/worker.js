// Exports files off the main thread. Every call names its source, so a restart loses no state.
import { expose } from "comlink";
import * as core from "#wasm";

/**
 * @import { ExportFormat, ExportOptions } from "#wasm"
 * @import { Source } from "../../core/store.js"
 */

/** The longer side of a preview, in pixels. */
const PREVIEW_SIZE = 1100;
const MAX_PREVIEW_ROWS = 200;
const MAX_PREVIEW_COLUMNS = 400;

/** @type {{ key: string, dungeon: core.Dungeon } | undefined} */
let cache;

/** @param {Source} source */
function getDungeon({ recipe, seed, level }) {
  const key = JSON.stringify([recipe, seed, level]);
  if (cache?.key !== key) cache = { key, dungeon: core.generate(recipe, seed, level) };
  return cache.dungeon;
}

/** @param {core.ExportedFile} file */
const toFile = ({ bytes, name, mediaType }) => new File([bytes], name, { type: mediaType });

const api = {
  /** @param {WebAssembly.Module} module */
  initialize: (module) => void core.initSync({ module }),

  /** @param {Source} source @param {ExportFormat} format @param {ExportOptions} options */
  getExportSize: (source, format, options) => getDungeon(source).getExportSize(format, options),

  /** @param {Source} source @param {ExportOptions} options */
  renderImagePreview(source, options) {
    const dungeon = getDungeon(source);
    const longerSide = Math.max(dungeon.width, dungeon.height) + 2 * (options.margin ?? 0);
    const cell = Math.ceil(PREVIEW_SIZE / longerSide);
    return toFile(dungeon.export("png", { ...options, cell }));
  },

  /** @param {Source} source */
  renderTextPreview(source) {
    const rows = getDungeon(source).toAscii().split("\n", MAX_PREVIEW_ROWS);
    return rows.map((row) => row.slice(0, MAX_PREVIEW_COLUMNS)).join("\n");
  },

  /** @param {Source} source @param {ExportFormat} format @param {ExportOptions} options */
  exportFile: (source, format, options) => toFile(getDungeon(source).exportBundle(format, options)),
};

/** @typedef {typeof api} Api */

expose(api);
