// The survey's toolbar: seed count, search and progress.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { SEED_COUNTS } from "../../core/survey-link.js";
import { renderInlineCode } from "../../core/text.js";
import { getInputValue } from "../../core/view.js";
import { formatCount, formatInteger, formatPercentage } from "./format.js";

/**
 * @typedef {object} Actions
 * @property {(last: number) => void} setSeedCount
 * @property {(text: string) => void} setSearch
 * @property {() => void} addRequirement
 * @property {() => void} toggleRunning Stops or continues.
 */

/**
 * @param {import("./session.js").SurveySession} session
 * @param {boolean} isRunning Also true while a start is scheduled.
 * @param {import("#wasm").Summary | undefined} summary Of the current run, once it has results.
 * @param {Actions} actions
 */
export function renderToolbar(session, isRunning, summary, actions) {
  const { seedCount, search } = session;
  const completedCount = summary?.seeds ?? 0;
  const isFinished = completedCount === seedCount && !isRunning;
  // Require derives `tries` from the match rate, so it needs a match or a final result.
  const hasMatchRate = summary !== undefined && (summary.matches > 0 || !isRunning);
  const canRequire = hasMatchRate && search.text.trim() !== "" && !search.error;
  const statusText = isFinished
    ? `${formatCount(completedCount, "seed")} surveyed`
    : `${isRunning ? "Surveying" : "Stopped at"} ${formatInteger(completedCount)} of ${formatInteger(seedCount)}`;
  return html`<div class="toolbar">
    <select aria-label="How many to survey"
      @change=${(/** @type {Event} */ event) => actions.setSeedCount(Number(getInputValue(event)))}>
      ${SEED_COUNTS.map(
        (count) =>
          html`<option value=${count} .selected=${count === seedCount}>${formatCount(count, "seed")}</option>`,
      )}
    </select>
    <div class="search">
      <input type="search" aria-label="Search" placeholder="Search: path>=120 loops>=3"
        spellcheck="false" autocapitalize="off" autocomplete="off" .value=${live(search.text)}
        aria-invalid=${Boolean(search.error)} aria-describedby="search-error"
        @input=${(/** @type {Event} */ event) => actions.setSearch(getInputValue(event))}>
      <button ?disabled=${!canRequire} @click=${actions.addRequirement}
        title="Add this search to the recipe as a require line, so that every map satisfies it">Require</button>
      <div id="search-error" aria-live="polite">${search.error ? html`<p class="notice error">${renderInlineCode(search.error)}</p>` : nothing}</div>
    </div>
    <div class="state">
      <span role="status" aria-live=${isRunning ? "off" : "polite"}>
        ${statusText}${summary && session.run?.search ? html` · <b>${formatPercentage(summary.matches, completedCount)} match</b>` : nothing}
      </span>
      ${isFinished ? nothing : html`<button @click=${actions.toggleRunning}>${isRunning ? "Stop" : "Continue"}</button>`}
    </div>
    <progress aria-label="Survey" class=${isFinished ? "finished" : nothing} max=${seedCount} .value=${completedCount}></progress>
  </div>`;
}
