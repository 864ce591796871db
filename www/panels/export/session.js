// The state of the open export panel, and its calls to the worker.
import { isSameSource, store } from "../../core/store.js";
import { core } from "../../core/wasm-full.js";
import { WorkerClient, WorkerStoppedError } from "../../core/worker-client.js";
import { exportSettings } from "./settings.js";

/**
 * @import { ExportFormat, ExportOptions, ExportSize } from "#wasm"
 * @import { Source } from "../../core/store.js"
 */

const createWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

export class ExportSession {
  format = exportSettings.format;
  /** Includes the options that `format` ignores. @type {ExportOptions} */
  selectedOptions = { ...exportSettings.options, theme: store.state.theme };
  /** @type {ExportSize | null} */
  size = null;
  /** The object URL of the image preview. */
  previewUrl = "";
  previewText = "";
  errorMessage = "";
  /** Whether the core rejected the options. */
  hasInvalidOptions = false;
  /** Whether the preview is out of date. */
  isPreviewStale = false;
  isExporting = false;

  #redraw;
  /** @type {WorkerClient<import("./worker.js").Api>} */
  #client = new WorkerClient(createWorker);
  #formats = core.listExportFormats();
  /** @type {Source | null} */
  #source = null;
  /** Identifies the current preview, so that a change of cell size does not render it again. */
  #previewKey = "";
  #latestRequestId = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    Object.assign(exportSettings, { options: this.selectedOptions, isPanelOpen: true });
  }

  /** @param {keyof ExportOptions} option */
  supportsOption(option) {
    return this.#formats.some(
      ({ name, options }) => name === this.format && options.includes(option),
    );
  }

  /** The selected options that `format` supports. @returns {ExportOptions} */
  get options() {
    const entries = /** @type {[keyof ExportOptions, unknown][]} */ (
      Object.entries(this.selectedOptions)
    );
    return Object.fromEntries(
      entries.filter(([name, value]) => this.supportsOption(name) && value !== undefined),
    );
  }

  /** The options of the image preview. Data formats are previewed as flat tiles. */
  get previewOptions() {
    const { theme = "tiles", audience = "master", margin } = this.options;
    return { theme, margin, audience: this.format === "uvtt" ? "fog" : audience };
  }

  /** @param {Source | null} map */
  setMap(map) {
    if (map && !isSameSource(map, this.#source)) {
      this.#source = { recipe: map.recipe, seed: map.seed, level: map.level };
      this.restartWorker();
    }
    this.#redraw();
  }

  /** @param {ExportFormat} format @param {ExportOptions} changes */
  updateSettings(format, changes) {
    const cell = format === this.format ? this.selectedOptions.cell : undefined;
    this.format = format;
    this.selectedOptions = { ...this.selectedOptions, cell, ...changes };
    Object.assign(exportSettings, { format, options: this.selectedOptions });
    this.#refreshSizeAndPreview();
  }

  /** @param {(file: File) => void} onExported */
  async exportFile(onExported) {
    const source = this.#source;
    if (this.isExporting || !source) return;
    this.isExporting = true;
    await this.runAction(async () => {
      const { format, options } = this;
      onExported(await this.#client.run((remote) => remote.exportFile(source, format, options)));
    });
    this.isExporting = false;
    this.#redraw();
  }

  /** Runs `action`, and shows its error if it fails. @param {() => Promise<unknown>} action */
  async runAction(action) {
    this.errorMessage = "";
    this.#redraw();
    await action().catch((error) => {
      if (!(error instanceof WorkerStoppedError)) this.errorMessage = formatError(error);
    });
    this.#redraw();
  }

  close() {
    exportSettings.isPanelOpen = false;
    this.#client.stop();
    URL.revokeObjectURL(this.previewUrl);
  }

  /** Cancels any export in progress, because a busy worker cannot be interrupted. */
  restartWorker() {
    this.#client.stop();
    this.#previewKey = "";
    this.#refreshSizeAndPreview();
  }

  async #refreshSizeAndPreview() {
    const source = this.#source;
    if (!source) return this.#redraw();
    const requestId = ++this.#latestRequestId;
    this.isPreviewStale = true;
    this.#redraw();
    try {
      const { format, options } = this;
      const { cell = 1, margin = 0 } = options;
      if (![cell, margin].every((number) => number === number >>> 0) || cell === 0) {
        throw new Error("pixels a cell and the margin must be whole numbers, such as 70 and 0");
      }
      const size = await this.#client.run((remote) =>
        remote.getExportSize(source, format, options),
      );
      if (requestId !== this.#latestRequestId) return;
      Object.assign(this, { size, errorMessage: "", hasInvalidOptions: false });
      this.#redraw();
      await this.#refreshPreview(source);
    } catch (error) {
      if (requestId === this.#latestRequestId) {
        Object.assign(this, {
          size: null,
          errorMessage: formatError(error),
          hasInvalidOptions: true,
        });
      }
    }
    if (requestId === this.#latestRequestId) this.isPreviewStale = false;
    this.#redraw();
  }

  /** @param {Source} source */
  async #refreshPreview(source) {
    const key = JSON.stringify(this.format === "ascii" || this.previewOptions);
    if (key === this.#previewKey) return;
    this.#previewKey = key;
    if (this.format === "ascii") {
      this.previewText = await this.#client.run((remote) => remote.renderTextPreview(source));
    } else {
      const image = await this.#client.run((remote) =>
        remote.renderImagePreview(source, this.previewOptions),
      );
      URL.revokeObjectURL(this.previewUrl);
      this.previewUrl = URL.createObjectURL(image);
    }
  }
}

/** The message of `error` as a sentence. @param {unknown} error */
function formatError(error) {
  const { name, message } = /** @type {Error} */ (error);
  // WebAssembly traps when its memory cannot grow.
  if (name === "RuntimeError") return "This device ran out of memory: try fewer pixels a cell.";
  return message
    .replaceAll("`", "")
    .replace(/^(\p{Ll})(?=\p{L}*\s)/u, (first) => first.toUpperCase())
    .replace(/\.?$/, ".");
}
