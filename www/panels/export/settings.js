// The export settings that outlive the panel. Printing reads them too, however it is started.

/** @import { ExportFormat, ExportOptions } from "#wasm" */

export const exportSettings = {
  /** @type {ExportFormat} */
  format: "png",
  /** @type {ExportOptions} */
  options: { audience: "master" },
  /** While the panel is open, its theme replaces the screen's theme and overlay. */
  isPanelOpen: false,
};
