import { html } from "lit-html";

/** Strokes on a 20 by 20 grid. */
const PATHS = {
  browse: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z",
  chevron: "M8 5.5l4.5 4.5L8 14.5",
  close: "M5 5l10 10M15 5L5 15",
  dice: "M6 3h8a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zM7 7h.1M13 7h.1M10 10h.1M7 13h.1M13 13h.1",
  down: "M10 4v12M5.5 11.5L10 16l4.5-4.5",
  download: "M10 3v9.5M6 9l4 4 4-4M4 16.5h12",
  draw: "M9 15.5H3.5v-11h12V9M14.5 11.5v6M11.5 14.5h6",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  help: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.5M10 14h.01",
  legend: "M3.5 4h3v3h-3zM3.5 13h3v3h-3zM10 5.5h6.5M10 14.5h6.5M10 10h6.5M5 10h.01",
  link: "M8 12l4-4M9 5.5l1.2-1.2a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.2 1.2a3.9 3.9 0 0 1-5.5-5.5L5.5 9",
  minus: "M4.5 10h11",
  moon: "M16.5 11.5a6.8 6.8 0 1 1-8-8 5.8 5.8 0 0 0 8 8z",
  pause: "M7 4.5v11M13 4.5v11",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5.5",
  play: "M6.5 4l9 6-9 6z",
  plus: "M4.5 10h11M10 4.5v11",
  range: "M3 10h14M6 7l-3 3 3 3M14 7l3 3-3 3",
  redo: "M12.5 4l4 4-4 4M16 8H8a4 4 0 0 0 0 8h3",
  sun: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM10 2v2M10 16v2M2 10h2M16 10h2M4.3 4.3l1.4 1.4M14.3 14.3l1.4 1.4M4.3 15.7l1.4-1.4M14.3 5.7l1.4-1.4",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  undo: "M7.5 4l-4 4 4 4M4 8h8a4 4 0 0 1 0 8H9",
  up: "M10 16V4M5.5 8.5L10 4l4.5 4.5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const renderIcon = (name) =>
  html`<svg class="glyph" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/**
 * A button that shows only an icon.
 * @param {IconName} name @param {string} label @param {() => unknown} action
 */
export const renderIconButton = (name, label, action, disabled = false) =>
  html`<button class="icon quiet" aria-label=${label} title=${label} ?disabled=${disabled}
    @click=${() => action()}>${renderIcon(name)}</button>`;
