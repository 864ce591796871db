// The percentage of seeds that failed, fell short or needed a reroll, by recipe line.

import { html, nothing } from "lit-html";
import { getLineText, renderInlineCode } from "../../core/text.js";
import { formatPercentage, getTroublePhrases } from "./format.js";

/** @param {import("./session.js").View} view */
export function renderIssues(view) {
  const { summary } = view;
  return html`<div class="issues">
    <ul class="totals" aria-label="Shares of all seeds">
      ${[...getTroublePhrases()].map(
        ([kind, phrase]) => html`<li class=${summary[kind] > 0 ? kind : nothing}>
          <b>${formatPercentage(summary[kind], summary.seeds)}</b> ${phrase}
        </li>`,
      )}
    </ul>
    ${summary.troubles.map((issue) => renderIssue(issue, view))}
  </div>`;
}

/** @param {import("#wasm").Trouble} trouble @param {import("./session.js").View} view */
function renderIssue({ kind, line, seeds, message }, { session, summary, run, select }) {
  /** @type {import("#wasm").Selection} */
  const selection = { trouble: [kind, line] };
  const isSelected = JSON.stringify(selection) === JSON.stringify(session.selection);
  return html`<button class="issue ${kind}" aria-pressed=${isSelected}
    @click=${() => select(isSelected ? "matches" : selection)}>
    <span><b>${formatPercentage(seeds, summary.seeds)}</b> ${getTroublePhrases().get(kind)} at line ${line}</span>
    <code>${getLineText(run.subject.recipe, line)}</code>
    ${message ? html`<span class="muted">For example: ${renderInlineCode(message)}</span>` : nothing}
  </button>`;
}
