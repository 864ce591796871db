// On paper, the page is the whole map and its legend, and nothing else.
//
// No lit-html here: inside the `beforeprint` of `window.print()`, Chromium refuses to run the
// Trusted Types policy that lit-html compiles a template with.

import { store } from "../../core/store.js";
import { core } from "../../core/wasm-full.js";
import { createPictureCanvas, getContext2d, paintPicture } from "../map/paint.js";
import { exportSettings } from "./settings.js";
import "./print.css";

/** The longest canvas side that every browser allows. */
const MAX_CANVAS_SIDE = 4096;
/** The page's own title has the seed, and a PDF takes the title as its name. */
const PRINT_TITLE = "Dungeon map";

const sheet = Object.assign(document.createElement("div"), { id: "print" });
/** The title to restore after printing. @type {string | undefined} */
let screenTitle;

/** @param {string} tagName @param {(Node | string)[]} children */
function createElement(tagName, ...children) {
  const element = document.createElement(tagName);
  element.append(...children);
  return element;
}

/** @param {import("#wasm").Picture} picture */
function createMapCanvas(picture) {
  const scale = Math.min(1, MAX_CANVAS_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = getContext2d(canvas);
  context.scale(scale, scale);
  paintPicture(context, picture);
  return canvas;
}

/** The browser lays out its pages as soon as this returns, so it cannot wait for a worker. */
function renderSheet() {
  const { map, theme, overlay } = store.state;
  // The sheet hides the screen's map from here on, so a failure below prints a blank page.
  sheet.replaceChildren();
  document.body.append(sheet);
  if (!map) return;
  const style = exportSettings.isPanelOpen
    ? { theme: exportSettings.options.theme }
    : { theme, overlay };
  const scene = new core.Scene(map.recipe, map.seed, map.level, () => {});
  const { picture, legend, caption } = scene.renderPrintout({
    ...style,
    audience: exportSettings.options.audience,
  });
  scene.free();
  const entries = legend.map(({ label, picture }) =>
    createElement("li", createPictureCanvas(picture), label),
  );
  sheet.className = picture.width > picture.height ? "wide" : "tall";
  sheet.append(
    createMapCanvas(picture),
    createElement("ul", ...entries),
    createElement("p", caption),
  );
}

function setPrintTitle() {
  if (document.title !== PRINT_TITLE) screenTitle = document.title;
  document.title = PRINT_TITLE;
}

function restoreTitle() {
  if (screenTitle && document.title === PRINT_TITLE) document.title = screenTitle;
}

/** The sheet stays after `afterprint`, which Chrome on Android fires before it renders. */
export function listenForPrinting() {
  addEventListener("beforeprint", setPrintTitle);
  addEventListener("beforeprint", renderSheet);
  addEventListener("afterprint", restoreTitle);
}

export function printMap() {
  setPrintTitle();
  print();
}
