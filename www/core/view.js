import { render } from "lit-html";
import { store } from "./store.js";

/** An element of index.html. @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The value of the field that is `event`'s target. @param {Event} event */
export const getInputValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * Renders `template` into the element `id` on every state change. Returns a function that
 * schedules a render, for changes outside the store.
 * @param {string} id
 * @param {(state: import("./store.js").State) => unknown} template
 */
export function mountView(id, template) {
  let isRenderQueued = false;
  const redraw = () => {
    if (isRenderQueued) return;
    isRenderQueued = true;
    queueMicrotask(() => {
      isRenderQueued = false;
      render(template(store.state), getElement(id));
    });
  };
  store.subscribe(redraw);
  redraw();
  return redraw;
}
