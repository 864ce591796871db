import { html, render } from "lit-html";
import { renderIconButton } from "./icons.js";
import { attachToast } from "./toast.js";

/**
 * Opens a modal dialog. `mount` fills its body, and may return a cleanup function to run on close.
 * @param {string} title
 * @param {(host: HTMLElement, close: () => void) => (() => void) | undefined} mount
 */
export function openDialog(title, mount) {
  const dialog = document.createElement("dialog");
  const body = document.createElement("div");
  const close = () => dialog.close();
  body.className = "dialog-body";
  dialog.ariaLabel = title;
  dialog.setAttribute("closedby", "any");
  render(
    html`<div class="dialog-head"><h2>${title}</h2>${renderIconButton("close", "Close", close)}</div>${body}`,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
  const cleanUp = mount(body, close);
  dialog.addEventListener("close", () => {
    cleanUp?.();
    dialog.remove();
    attachToast();
  });
}
