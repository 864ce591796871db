import { html } from "lit-html";
import { getCurrentLink } from "../../core/address.js";
import { copyText } from "../../core/clipboard.js";
import { renderIcon, renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { runWithErrorToast } from "../../core/toast.js";
import { mountView } from "../../core/view.js";
import { openExport } from "../lazy.js";
import { toggleScheme } from "./scheme.js";

const MODES = /** @type {const} */ ([
  ["map", "Map", "Shape one map"],
  ["survey", "Survey", "See what this recipe does across thousands of seeds"],
  ["walk", "Walk", "Playtest this map"],
]);

export const copyLink = () =>
  runWithErrorToast(() =>
    copyText(getCurrentLink(), {
      label: "Link",
      dialogTitle: "Copy this link",
      confirmation: `Link copied. It opens this ${store.state.mode === "survey" ? "survey" : "very map"}.`,
    }),
  );

export function mountHeader() {
  mountView(
    "actions",
    ({ mode, dark }) => html`
      <nav class="segmented" aria-label="Mode">
        ${MODES.map(
          ([name, label, hint]) =>
            html`<button aria-pressed=${mode === name} title=${hint}
              @click=${() => store.set({ mode: name })}>${label}</button>`,
        )}
      </nav>
      <span class="desktop-only">
        ${renderIconButton(dark ? "sun" : "moon", dark ? "Switch to light" : "Switch to dark", toggleScheme)}
      </span>
      <button @click=${openExport}>${renderIcon("download")}<span class="caption">Export</span></button>
      <button class="primary" @click=${copyLink}>
        <span class="desktop-only">${renderIcon("link")}</span>Copy link
      </button>`,
  );
}
