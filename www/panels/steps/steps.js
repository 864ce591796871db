// The recipe as a list of cards, one per step, built from the core's declarations.
import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { openDialog } from "../../core/dialog.js";
import { renderIcon, renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { renderInlineCode, stripBackticks } from "../../core/text.js";
import { showToast } from "../../core/toast.js";
import { getElement, mountView } from "../../core/view.js";
import { core } from "../../core/wasm-full.js";
import { changeRecipe } from "./change.js";
import { renderFieldRow } from "./fields.js";
import { renderFlowActions, renderRoomList } from "./flow.js";
import "./steps.css";

/**
 * @import { Change, Field, StepControls } from "#wasm"
 * @typedef {StepControls & { key: string }} Card `key` is stable across edits to other steps.
 */

/** A longer recipe is easier to work on as text. */
const MAX_CARDS = 200;
/** Cards are expanded, from the top, until about this many sliders are visible. */
const INITIAL_SLIDER_COUNT = 5;

/** @type {Card[]} */
let cards = [];
let isRecipeValid = true;
const expandedKeys = new Set();
const allOptionsKeys = new Set();
/** By card key, the last hovered or focused parameter. @type {Map<string, string>} */
const helpFieldNames = new Map();
/** Incremented whenever any variable above changes. */
let version = 0;
let redraw = () => {};

function invalidateView() {
  version++;
  redraw();
}

/** @param {import("../../core/store.js").State} state */
function readCards({ recipe, cause }) {
  if (cause.kind === "open") cards = [];
  const previousCards = cards;
  try {
    const counts = new Map();
    cards = core.buildControls(recipe, MAX_CARDS + 1).map((step) => {
      counts.set(step.verb, (counts.get(step.verb) ?? 0) + 1);
      return { ...step, key: `${step.verb}-${counts.get(step.verb)}` };
    });
    isRecipeValid = true;
  } catch {
    // The worker reports the error. The previous cards stay, inert.
    isRecipeValid = false;
  }
  const previousSignatures = new Set(previousCards.map(getSignature));
  const changedCards = cards.filter((card) => !previousSignatures.has(getSignature(card)));
  // Back and Undo can also load a different recipe.
  if (previousCards.length === 0 || (cause.kind !== "edit" && changedCards.length > 2))
    expandInitialCards();
  else if (cards.length !== previousCards.length) remapExpandedKeys(previousCards, changedCards);
  invalidateView();
}

/** @param {Card} card */
const getSignature = (card) => `${card.verb} ${card.kind?.text} ${formatArguments(card)}`;

/** Adding or removing a step renumbers the keys after it. @param {Card[]} previousCards @param {Card[]} changedCards */
function remapExpandedKeys(previousCards, changedCards) {
  const expandedCards = previousCards.filter(({ key }) => expandedKeys.has(key));
  expandedKeys.clear();
  for (const card of expandedCards) {
    // Pinning a room also changes the step that made it.
    const matchingCard =
      cards.find((other) => getSignature(other) === getSignature(card)) ??
      (cards.length > previousCards.length &&
        changedCards.findLast(({ verb }) => verb === card.verb));
    if (matchingCard) expandedKeys.add(matchingCard.key);
  }
}

function expandInitialCards() {
  expandedKeys.clear();
  allOptionsKeys.clear();
  helpFieldNames.clear();
  getElement("steps").scrollTop = 0;
  let sliderCount = 0;
  // The `map` step is skipped, because users change its size least often. A flow's lines read best collapsed.
  for (const { key, fields } of cards.filter(({ verb, flowLine }) => verb !== "map" && !flowLine)) {
    const count = fields.filter(({ type, written }) => type === "range" && written).length;
    if (count > 0 && sliderCount < INITIAL_SLIDER_COUNT) expandedKeys.add(key);
    sliderCount += count;
  }
}

/** @param {Set<string>} set @param {string} key */
function toggleKey(set, key) {
  if (!set.delete(key)) set.add(key);
  invalidateView();
}

/**
 * Applies `change`, then expands the step's card and focuses `selector` in it. Returns whether the
 * core accepted the change.
 * @param {Change} change @param {string} selector
 */
function applyChangeAndFocus(change, selector) {
  const line = changeRecipe(change);
  const key = cards.find((card) => card.line === line)?.key;
  if (!key) return line !== undefined;
  expandedKeys.add(key);
  invalidateView();
  requestAnimationFrame(() => {
    const card = getElement(`step-${key}`);
    const button =
      card?.querySelector(`:scope > .step-body ${selector}:enabled`) ??
      card?.querySelector("button");
    if (button instanceof HTMLElement) button.focus();
    card?.scrollIntoView({ block: "nearest" });
  });
  return true;
}

/** Adds a line to a flow. Its other lines collapse, so that the flow's buttons stay in view. @param {Change} change */
function addFlowLine(change) {
  for (const { key, flowLine } of cards) if (flowLine) expandedKeys.delete(key);
  return applyChangeAndFocus(change, "select");
}

/** @param {Card} card @param {-1 | 1} by */
function moveStep({ key, line }, by) {
  expandedKeys.delete(key);
  applyChangeAndFocus({ op: "move", line, by }, `[aria-label="Move ${by < 0 ? "up" : "down"}"]`);
}

/** @param {Card} card */
function removeStep({ line }) {
  if (changeRecipe({ op: "remove", line }) !== undefined) getElement("steps-tab").focus();
}

function openStepMenu() {
  openDialog("Add a step", (host, close) => {
    /** @param {string} verb */
    const addStep = (verb) => {
      close();
      const previousCount = cards.length;
      applyChangeAndFocus({ op: "add", verb }, ".step-head");
      if (verb === "flow" && cards.filter(({ flowLine }) => !flowLine).length <= previousCount)
        showToast("The flow replaces the other digging steps. Remove it to get them back.");
    };
    const choices = core.listAddableSteps(store.state.recipe).map(
      ({ verb, help }) =>
        html`<button class="choice-of-step" @click=${() => addStep(verb)}><span class="verb">${verb}</span>
            <span class="muted">${renderInlineCode(help)}</span></button>`,
    );
    render(html`<div class="step-menu">${choices}</div>`, host);
  });
}

/** @param {Card} card @param {Field} field */
const renderRow = (card, field) =>
  renderFieldRow(card, field, () => {
    helpFieldNames.set(card.key, field.name);
    invalidateView();
  });

/** @param {Card} card */
function renderCardBody(card) {
  const { key, kind, fields } = card;
  const omittedCount = fields.filter(({ written, primary }) => !written && !primary).length;
  // Few parameters are not worth hiding, and hiding them all would leave an empty card.
  const isCollapsible = omittedCount > 0 && fields.length > 3 && omittedCount < fields.length;
  const showsAllFields = !isCollapsible || allOptionsKeys.has(key);
  const rows = fields.filter(({ written, primary }) => showsAllFields || written || primary);
  if (kind?.type === "sequence") rows.unshift(kind);
  const helpField = [kind, ...rows].find(
    (field) => field && field.name === helpFieldNames.get(key),
  );
  return html`<div class="step-body">
    ${repeat(
      rows,
      ({ name }) => name,
      (field) => renderRow(card, field),
    )}
    ${card.flow ? renderRoomList(card.flow) : nothing}
    <p class="hint">${helpField ? html`<strong>${helpField === kind ? helpField.text : helpField.name}:</strong> ` : nothing}${renderInlineCode((helpField ?? card).help)}</p>
    <div class="step-actions">
      ${
        isCollapsible
          ? html`<button class="link" aria-expanded=${showsAllFields} @click=${() => toggleKey(allOptionsKeys, key)}>
            ${showsAllFields ? "Fewer options" : `${omittedCount} more option${omittedCount > 1 ? "s" : ""}`}</button>`
          : nothing
      }
      ${renderIconButton("up", "Move up", () => moveStep(card, -1), !card.canMoveUp)}
      ${renderIconButton("down", "Move down", () => moveStep(card, 1), !card.canMoveDown)}
      ${renderIconButton("trash", "Remove step", () => removeStep(card))}
    </div>
  </div>`;
}

/** @param {Card} card */
const formatArguments = ({ fields }) =>
  fields
    .filter(({ written, type }) => written && type !== "art")
    .map(({ name, text, type }) => {
      if (type === "quoted") return `${name}="${text}"`;
      return /[<=>]/.test(text) ? text : `${name}=${text}`;
    })
    .join(" ");

/**
 * The cards of the flow on `flowLine`, or with `null` all others.
 * @param {number | null} flowLine @param {import("../../core/store.js").State} state @returns {unknown}
 */
const renderCards = (flowLine, state) =>
  repeat(
    cards.slice(0, MAX_CARDS).filter((card) => card.flowLine === flowLine),
    ({ key }) => key,
    (card) => renderCard(card, state),
  );

/** @param {Card} card @param {import("../../core/store.js").State} state */
function renderCard(card, state) {
  const { markedLine, error, map } = state;
  const { key, line, verb, kind, depth, flow, flowLine } = card;
  const isExpanded = expandedKeys.has(key);
  const hasNote = map?.notes.some((note) => note.line === line);
  const statusClass =
    isRecipeValid && error?.line === line ? "failed" : hasNote && !error ? "noted" : "";
  return html`<li id="step-${key}" class="step ${statusClass}" style="--depth: ${depth}"
    aria-current=${markedLine === line ? "step" : nothing}>
    <button class="step-head" aria-expanded=${isExpanded} title=${card.comment || stripBackticks(card.help)}
      @click=${() => toggleKey(expandedKeys, key)}>
      ${renderIcon("chevron")}
      <span class="verb">${verb}</span>
      <span class="kind">${kind?.written && !isExpanded ? kind.text : ""}</span>
      <span class="summary">${isExpanded ? "" : formatArguments(card)}</span>
      <span class="line" aria-hidden="true">${line}</span>
    </button>
    ${isExpanded && kind && kind.type !== "sequence" ? renderRow(card, kind) : nothing}
    ${statusClass === "failed" && (flow || flowLine) ? html`<p class="step-error">${renderInlineCode(error?.message ?? "")}</p>` : nothing}
    ${isExpanded ? renderCardBody(card) : nothing}
    ${flow ? html`<ul class="flow-lines">${renderCards(line, state)}</ul>${renderFlowActions(flow, addFlowLine)}` : nothing}
  </li>`;
}

/** @param {import("../../core/store.js").State} state */
const renderCardList = (state) => html`
  <ol ?inert=${!isRecipeValid}>
    ${renderCards(null, state)}
  </ol>
  ${
    cards.length > MAX_CARDS
      ? html`<p class="muted">The other steps are under Recipe.</p>`
      : nothing
  }
  ${
    isRecipeValid
      ? html`<button class="add-step" @click=${openStepMenu}>${renderIcon("plus")}Add step</button>`
      : html`<button class="add-step" @click=${() => store.set({ tab: "editor" })}>Mend the recipe</button>`
  }`;

export function mountSteps() {
  redraw = mountView("steps", (state) =>
    guard([version, state.markedLine, state.error, state.map], () => renderCardList(state)),
  );
  readCards(store.state);
  store.subscribe((state, previous) => {
    const { recipe, markedLine, event } = state;
    if (recipe !== previous.recipe) readCards(state);
    if (event !== undefined && markedLine !== previous.markedLine) {
      const card = cards.find(({ line }) => line === markedLine);
      getElement(`step-${card?.key}`)?.scrollIntoView({ block: "nearest" });
    }
  });
}
