// The Steps and Recipe tabs, and the undo, redo and help buttons.
import { html } from "lit-html";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { getElement, mountView } from "../../core/view.js";
import { openHelp } from "../lazy.js";

const TABS = /** @type {const} */ ([
  ["steps", "Steps"],
  ["editor", "Recipe"],
]);

/** @param {KeyboardEvent} event */
function handleArrowKey({ key }) {
  if (key !== "ArrowLeft" && key !== "ArrowRight") return;
  const tab = store.state.tab === "steps" ? "editor" : "steps";
  store.set({ tab });
  getElement(`${tab}-tab`).focus();
}

export function mountTabs() {
  store.subscribe(({ tab }, previous) => {
    if (tab === previous.tab) return;
    for (const [name] of TABS) getElement(name).hidden = name !== tab;
    // On a phone the editor needs all of the sidebar. Elsewhere there is nothing to scroll.
    getElement("sidebar").scrollTop = tab === "editor" ? getElement("source").offsetHeight + 1 : 0;
  });
  mountView(
    "tabs",
    ({ tab }) => html`
      <div role="tablist" @keydown=${handleArrowKey}>
        ${TABS.map(
          ([name, label]) =>
            html`<button role="tab" id="${name}-tab" aria-controls=${name} aria-selected=${tab === name}
              @click=${() => store.set({ tab: name })}>${label}</button>`,
        )}
      </div>
      ${renderIconButton("undo", "Undo", store.undo, !store.canUndo)}
      ${renderIconButton("redo", "Redo", store.redo, !store.canRedo)}
      ${renderIconButton("help", "Help and shortcuts", openHelp)}`,
  );
}
