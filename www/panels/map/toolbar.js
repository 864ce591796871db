import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderIcon } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { getInputValue, mountView } from "../../core/view.js";
import { core, themes } from "../../core/wasm.js";
import { design } from "./design.js";
import { replay } from "./replay.js";

export const overlays = core.listOverlays();

/**
 * Renders a labelled `<select>` of `choices`.
 * @template {string} T
 * @param {string} id @param {string} caption
 * @param {{ name: T, label: string }[]} choices @param {T} current @param {(name: T) => void} onChange
 */
const renderMenu = (id, caption, choices, current, onChange) =>
  html`<label for=${id} class="caption muted">${caption}</label>
    <select id=${id} @change=${(/** @type {Event} */ event) => onChange(/** @type {T} */ (getInputValue(event)))}>
      ${choices.map(
        ({ name, label }) =>
          html`<option value=${name} .selected=${live(name === current)}>${label}</option>`,
      )}
    </select>`;

/**
 * @param {import("../../core/icons.js").IconName} name @param {string} caption @param {string} hint
 * @param {boolean} isPressed @param {() => void} action
 */
const renderToggleButton = (name, caption, hint, isPressed, action) =>
  html`<button class="quiet" aria-pressed=${isPressed} title=${hint} @click=${() => action()}>
    ${renderIcon(name)}<span class="caption">${caption}</span>
  </button>`;

export function mountToolbar() {
  mountView("toolbar", ({ theme, overlay, legend, drawing, event }) => {
    const isReplaying = event !== undefined;
    return html`
      <div class="menus">
        ${renderMenu("theme", "Theme", themes, theme, (name) => store.edit({ theme: name }))}
        ${renderMenu("overlay", "Overlay", [{ name: "", label: "No overlay" }, ...overlays], overlay ?? "", (name) => store.set({ overlay: name || undefined }))}
      </div>
      <div class="tools">
        ${renderToggleButton("draw", "Draw room", "Drag out a room of your own (D)", drawing, design.toggleDrawing)}
        ${renderToggleButton("play", "Replay", "Watch the map being made (R)", isReplaying, isReplaying ? replay.close : replay.toggle)}
        ${renderToggleButton("legend", "Legend", "What the symbols mean (L)", legend, () => store.set({ legend: !legend }))}
      </div>`;
  });
}
