import { html, render } from "lit-html";
import { openDialog } from "./dialog.js";
import { showToast } from "./toast.js";

/**
 * Copies one line of text, or shows it selected in a dialog if the clipboard is unavailable.
 * @param {string} text @param {{ label: string, dialogTitle: string, confirmation: string }} messages
 */
export async function copyText(text, { label, dialogTitle, confirmation }) {
  try {
    await navigator.clipboard.writeText(text);
    showToast(confirmation);
  } catch {
    // Pages served over plain HTTP have no clipboard, and users can deny access to it.
    openDialog(dialogTitle, (host) => {
      render(html`<input class="wide" aria-label=${label} readonly .value=${text} />`, host);
      host.querySelector("input")?.select();
    });
  }
}
