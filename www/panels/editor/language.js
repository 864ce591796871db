// Adapts the core's highlighting, completion and hover help to CodeMirror.

import {
  autocompletion,
  closeCompletion,
  insertCompletionText,
  selectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { html, render } from "lit-html";
import { renderInlineCode, stripBackticks } from "../../core/text.js";
import { core } from "../../core/wasm-full.js";

const highlighting = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    core
      .highlightSyntax(doc.toString())
      .map(({ from, to, role }) => Decoration.mark({ class: `syntax-${role}` }).range(from, to)),
  ),
);

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function getCompletions({ state, pos, explicit }) {
  const { from, to, offers, acceptsAnyWord } = core.getCompletions(state.doc.toString(), pos);
  // Enter accepts a completion, so after a space or a complete word the list opens only on request.
  const word = state.sliceDoc(from, to);
  const isOffered = offers.some(({ text }) => text === word.toLowerCase());
  const isAtWordStart = from === pos && state.sliceDoc(pos - 1, pos) !== "=";
  if (!explicit && (isAtWordStart || isOffered)) return null;
  // A valid word is the first option, so Enter replaces it only after the user selects another.
  const literalOffers =
    acceptsAnyWord && word && !isOffered ? [{ text: word, help: "As typed." }] : [];
  return {
    from,
    options: [...literalOffers, ...offers].map(({ text, help }) => ({
      label: text,
      detail: stripBackticks(help),
      boost: text === word ? 99 : 0,
      apply(view) {
        view.dispatch(insertCompletionText(view.state, text, from, to));
        if (text.endsWith("=")) startCompletion(view);
      },
    })),
  };
}

/**
 * Closes the list if its selected option is the word as typed, so that Enter inserts a line break.
 * @type {import("@codemirror/view").Command}
 */
function closeRedundantCompletion(view) {
  const { state } = view;
  const option = selectedCompletion(state);
  if (!option) return false;
  const { from, to } = core.getCompletions(state.doc.toString(), state.selection.main.head);
  if (option.label === state.sliceDoc(from, to)) closeCompletion(view);
  return false;
}

const helpTooltip = hoverTooltip(({ state }, offset) => {
  const topic = core.getHoverInfo(state.doc.toString(), offset);
  if (!topic) return null;
  const dom = Object.assign(document.createElement("div"), { className: "recipe-help" });
  render(
    html`<strong>${topic.title}</strong>
      <p>${renderInlineCode(topic.help)}</p>
      <p class="muted">${renderInlineCode(topic.details)}</p>`,
    dom,
  );
  return { pos: topic.from, end: topic.to, above: true, create: () => ({ dom }) };
});

export const recipeLanguage = [
  highlighting,
  Prec.highest(keymap.of([{ key: "Enter", run: closeRedundantCompletion }])),
  autocompletion({ override: [getCompletions], icons: false }),
  helpTooltip,
];
