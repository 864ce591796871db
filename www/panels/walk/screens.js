// The status line, and the screens before and after play.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { renderInlineCode } from "../../core/text.js";

/**
 * @typedef {import("#wasm").WalkStatus} Status
 * @typedef {import("#wasm").LevelInfo} Facts
 * @typedef {Record<"begin" | "replay" | "descend" | "leave" | "search", () => void>} Actions
 */

/** @param {Status} status @param {Facts} facts @param {Actions} actions @param {boolean} isPlaying */
export function renderStatusLine(status, facts, actions, isPlaying) {
  const { hitPoints, fullHitPoints, position } = status;
  /** @param {string} name @param {unknown} value */
  const renderItem = (name, value) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`;
  return html`<div class="status">
    <dl>
      ${renderItem(
        "Hit points",
        html`<span class="health ${hitPoints <= 3 ? "failing" : ""}" style="--share:${hitPoints / fullHitPoints}"></span>${hitPoints}/${fullHitPoints}`,
      )}
      ${renderItem("Keys", `${status.keys.length}/${facts.keys}`)}
      ${facts.smallKeys > 0 ? renderItem("Small keys", status.smallKeys) : nothing}
      ${renderItem("Loot", status.loot)}
      ${renderItem("Level", facts.level)}
      ${renderItem("Steps", status.steps)}
      ${renderItem("At", `${position.x}, ${position.y}`)}
    </dl>
    <button ?disabled=${!isPlaying} @click=${actions.search}>Search</button>
  </div>`;
}

/** @param {string} keys */
const renderKeycaps = (keys) => [...keys].map((key) => html`<kbd>${key}</kbd>`);

/** Renders `rows` of keys in their keyboard layout. @param {string[]} rows */
const renderKeyCluster = (...rows) =>
  html`<span class="cluster">${rows.map((row) => html`<span>${renderKeycaps(row)}</span>`)}</span>`;

/**
 * @param {string} title @param {unknown} body @param {unknown} buttons @param {Actions} actions
 * @param {boolean} isDisabled Whether the buttons ignore clicks.
 */
const renderScreen = (title, body, buttons, actions, isDisabled = false) =>
  keyed(
    title,
    html`<div class="screen">
  <section class="card" tabindex="-1" aria-labelledby="walk-title">
    <h2 id="walk-title">${title}</h2>
    ${body}
    <fieldset class="row" ?disabled=${isDisabled}>
      ${buttons}<button @click=${actions.leave}>Back to editing</button>
    </fieldset>
  </section>
</div>`,
  );

/** @param {Actions} actions */
export const renderLoadingScreen = (actions) =>
  renderScreen(
    "Digging the level",
    html`<progress aria-label="Digging"></progress>`,
    nothing,
    actions,
  );

/** @param {string} message @param {Actions} actions */
export const renderErrorScreen = (message, actions) =>
  renderScreen(
    "This level cannot be walked",
    html`<p role="alert">${renderInlineCode(message)}</p>`,
    nothing,
    actions,
  );

const TOUCH_INSTRUCTIONS = html`<ul>
  <li><b>Move</b> by tapping a cell.</li>
  <li><b>Fight</b> a monster or open a door by tapping it.</li>
  <li><b>Search</b> for traps and secret doors by tapping yourself.</li>
</ul>`;

/** @param {Facts["grid"]} grid */
function renderKeyboardInstructions(grid) {
  const clusters =
    grid === "hex"
      ? [
          renderKeyCluster("QE", "AD", "ZC"),
          renderKeyCluster("YU", "HL", "BN"),
          renderKeyCluster("↑", "←↓→"),
        ]
      : [renderKeyCluster("↑", "←↓→"), renderKeyCluster("W", "ASD"), renderKeyCluster("HJKL")];
  return html`<div class="clusters">${clusters}</div>
    <ul>
      <li><b>Move</b> with these keys, or click a cell to travel there.</li>
      <li><b>Fight</b> a monster or open a door by walking into it.</li>
      <li><b>Search</b> for traps and secret doors with <kbd>Space</kbd>.</li>
    </ul>`;
}

/** @param {Facts} facts @param {Actions} actions */
export function renderStartScreen({ grid, level, keys, smallKeys }, actions) {
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const keyCount = keys + smallKeys;
  const keyHint = `The level has ${keyCount === 1 ? "a key" : `${keyCount} keys`} to find.`;
  return renderScreen(
    `Walk level ${level}`,
    html`<p>Find the way down. ${keyCount > 0 ? keyHint : nothing}</p>
      ${isTouch ? TOUCH_INSTRUCTIONS : renderKeyboardInstructions(grid)}`,
    html`<button class="primary" @click=${actions.begin}>Start walking</button>`,
    actions,
  );
}

/**
 * @param {Status} status @param {Facts} facts @param {string} message @param {Actions} actions
 * @param {boolean} isDisabled
 */
export function renderEndScreen(
  { outcome, steps, loot, slain },
  { shortest },
  message,
  actions,
  isDisabled,
) {
  const isWon = outcome === "won";
  const scores = { Steps: steps, "Shortest way": shortest ?? "–", Loot: loot, Slain: slain };
  return renderScreen(
    isWon ? "You found the way down" : "You died",
    html`${isWon ? nothing : html`<p>${message}</p>`}
      <dl class="scores">
        ${Object.entries(scores).map(([name, n]) => html`<div><dt>${name}</dt><dd>${n}</dd></div>`)}
      </dl>`,
    isWon
      ? html`<button class="primary" @click=${actions.descend}>Next level</button>
          <button @click=${actions.replay}>Play again</button>`
      : html`<button class="primary" @click=${actions.replay}>Play again</button>
          <button @click=${actions.descend}>Next level</button>`,
    actions,
    isDisabled,
  );
}
