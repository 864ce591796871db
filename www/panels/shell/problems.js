// Notices for the link's error, the recipe's error and the map's notes.
import { html, nothing } from "lit-html";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { getLineText, renderInlineCode } from "../../core/text.js";
import { mountView } from "../../core/view.js";

/** @import { Problem, State } from "../../core/store.js" */

/** @param {number} line */
const renderLineButton = (line) =>
  html`<button class="link" title="Show it in the recipe"
    @click=${() => store.set({ tab: "editor", markedLine: line })}>Line ${line}</button>`;

/** The error's line, with the offending text marked. @param {string} recipe @param {Problem} error */
function renderExcerpt(recipe, { line, column, text }) {
  const characters = [...getLineText(recipe, line)];
  const start = Math.max(column - 1, 0);
  const end = start + [...text].length;
  /** @param {number} from @param {number} to */
  const sliceLine = (from, to) => characters.slice(Math.max(from, 0), to).join("");
  return html`<code class="excerpt">${sliceLine(start - 40, start)}<mark>${sliceLine(start, end)}</mark>${sliceLine(end, end + 40)}</code>`;
}

/** @param {State} state */
function renderErrorNotice({ recipe, error, map, tab }) {
  if (!error) return nothing;
  return html`<div class="notice error">
    <p>${error.line > 0 ? renderLineButton(error.line) : nothing} ${renderInlineCode(error.message)}</p>
    ${error.line > 0 && tab === "steps" ? renderExcerpt(recipe, error) : nothing}
    ${map ? html`<p class="aside">The map shown is the last good one.</p>` : nothing}
  </div>`;
}

/** @param {string} message */
const renderLinkNotice = (message) =>
  html`<div class="notice error banner">
    <p><strong>The link could not be opened, so this is another map.</strong> <span class="sentence">${renderInlineCode(message)}</span></p>
    ${renderIconButton("close", "Dismiss", () => store.set({ linkError: null }))}
  </div>`;

/** @param {State} state */
function renderNotes({ map, error, cancelled }) {
  if (!map || error || cancelled || map.notes.length === 0) return nothing;
  return html`<ul class="notice" aria-label="Notes">
    ${map.notes.map(({ line, message }) => html`<li>${renderLineButton(line)} ${renderInlineCode(message)}</li>`)}
  </ul>`;
}

export function mountProblems() {
  mountView(
    "problems",
    (state) => html`
      <div role="alert">${state.linkError ? renderLinkNotice(state.linkError) : nothing}${renderErrorNotice(state)}</div>
      ${renderNotes(state)}`,
  );
}
