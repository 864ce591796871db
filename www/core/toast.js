import { render } from "lit-html";
import { renderInlineCode } from "./text.js";
import { getElement } from "./view.js";

const host = getElement("toast");
let hideTimer = 0;

/** Moves the toast into the open modal dialog, which would otherwise cover it, or back to the body. */
export function attachToast() {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (host.parentNode !== parent) parent.append(host);
}

/** Shows `message` for a duration proportional to its length. @param {string} message */
export function showToast(message) {
  attachToast();
  render(renderInlineCode(message), host);
  host.className = "shown";
  clearTimeout(hideTimer);
  hideTimer = window.setTimeout(
    () => {
      render("", host);
      host.className = "";
    },
    1800 + 45 * message.length,
  );
}

/** Runs `action`, and shows any error that it throws as a toast. @param {() => unknown} action */
export async function runWithErrorToast(action) {
  try {
    await action();
  } catch (error) {
    const { reason, message } = /** @type {Error & { reason?: string }} */ (error);
    showToast(reason ?? message);
  }
}
