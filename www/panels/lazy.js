// Lazily loaded panels and dialogs.

import { BEFORE_RELOAD_EVENT } from "../core/deploy.js";
import { openDialog } from "../core/dialog.js";
import { readStorage, writeStorage } from "../core/storage.js";
import { store } from "../core/store.js";
import { runWithErrorToast } from "../core/toast.js";
import { getElement } from "../core/view.js";
import { awaitWithFullBuild } from "../core/wasm.js";
import { switchToFullBuild } from "./map/frames.js";

/** @typedef {{ mountPanel: (host: HTMLElement, close?: () => void) => () => void }} Panel */

/** @type {Record<string, () => Promise<Panel>>} */
const PANEL_LOADERS = {
  editor: () => import("./editor/index.js"),
  export: () => import("./export/index.js"),
  survey: () => import("./survey/index.js"),
  walk: () => import("./walk/index.js"),
};

/** Each loads a dialog's module, and returns the function that opens it. */
const DIALOG_LOADERS = {
  gallery: async () => (await import("./shell/gallery.js")).openGallery,
  help: async () => (await import("./shell/help.js")).openHelp,
  export: async () => {
    const { mountPanel } = await awaitWithFullBuild(PANEL_LOADERS.export());
    return () => openDialog("Export", mountPanel);
  },
};

/** @typedef {keyof typeof DIALOG_LOADERS} DialogName */

/** The dialog that was requested last and has not opened. @type {DialogName | undefined} */
let pendingDialog;

/** @param {DialogName} name */
function requestDialog(name) {
  pendingDialog = name;
  return runWithErrorToast(async () => {
    const open = await DIALOG_LOADERS[name]();
    // Several clicks during a slow download open one dialog.
    if (pendingDialog !== name) return;
    pendingDialog = undefined;
    open();
  });
}

export const openGallery = () => requestDialog("gallery");
export const openHelp = () => requestDialog("help");
export const openExport = () => requestDialog("export");

/** Carries the mode, the tab and the requested dialog across the reload that a deploy causes. */
function preserveViewAcrossReload() {
  addEventListener(BEFORE_RELOAD_EVENT, ({ defaultPrevented }) => {
    const { mode, tab } = store.state;
    const dialog =
      pendingDialog ?? (document.querySelector("dialog .export") ? "export" : undefined);
    if (!defaultPrevented) writeStorage("view", { mode, tab, dialog }, "sessionStorage");
  });
  const view =
    /** @type {Pick<typeof store.state, "mode" | "tab"> & { dialog?: DialogName } | null} */ (
      readStorage("view", "sessionStorage")
    );
  if (!view) return;
  writeStorage("view", null, "sessionStorage");
  store.set({ mode: view.mode, tab: view.tab });
  if (view.dialog) requestDialog(view.dialog);
}

/** @type {(() => void) | undefined} */
let unmountMode;

/** @param {import("../core/store.js").State["mode"]} mode */
async function enterMode(mode) {
  unmountMode?.();
  unmountMode = undefined;
  // A new host element, so that no mode inherits the previous mode's DOM.
  const host = Object.assign(document.createElement("div"), { id: "mode", hidden: mode === "map" });
  getElement("mode").replaceWith(host);
  getElement("map-view").hidden = mode !== "map";
  document.body.dataset.mode = mode;
  if (mode === "map") return;
  const panel = await awaitWithFullBuild(PANEL_LOADERS[mode]());
  if (host.isConnected) unmountMode = panel.mountPanel(host);
}

/** These need the full build, which must not compete with the first map for the network. */
function loadDeferredModules() {
  const unsubscribe = store.subscribe(({ map, error, progress }) => {
    if (!map && !error && !progress) return;
    unsubscribe();
    // A link may open the survey. It is mounted only now, because a hidden canvas renders no first map.
    if (store.state.mode === "survey" && getElement("mode").hidden)
      runWithErrorToast(() => enterMode("survey"));
    runWithErrorToast(async () => {
      const [{ mountSteps }, { listenForPrinting }] = await Promise.all([
        awaitWithFullBuild(import("./steps/steps.js")),
        import("./export/print.js"),
      ]);
      mountSteps();
      listenForPrinting();
      switchToFullBuild();
    });
  });
}

export function mountPanels() {
  loadDeferredModules();
  const unsubscribe = store.subscribe(({ tab }) => {
    if (tab !== "editor") return;
    unsubscribe();
    runWithErrorToast(async () =>
      (await awaitWithFullBuild(PANEL_LOADERS.editor())).mountPanel(getElement("editor")),
    );
  });
  store.subscribe(({ mode }, previous) => {
    if (mode !== previous.mode) runWithErrorToast(() => enterMode(mode));
  });
  preserveViewAcrossReload();
}
