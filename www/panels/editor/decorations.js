// Editor decorations: the error, the notes and the line being replayed.

import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const setMarkEffect = StateEffect.define();
const markedLineDecoration = Decoration.line({ class: "marked-line" });

export const markedLineField = StateField.define({
  create: () => Decoration.none,
  update(mark, { effects, changes }) {
    const markEffect = effects.find((effect) => effect.is(setMarkEffect));
    if (!markEffect) return mark.map(changes);
    return Decoration.set(
      markEffect.value === null ? [] : markedLineDecoration.range(markEffect.value),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {EditorView} view
 * @param {number | null} lineNumber
 */
export function markLine(view, lineNumber) {
  const from = lineNumber === null ? null : getClampedLine(view, lineNumber).from;
  const scrollEffects = from === null ? [] : [EditorView.scrollIntoView(from)];
  view.dispatch({ effects: [setMarkEffect.of(from), ...scrollEffects] });
}

/**
 * @param {EditorView} view
 * @param {{ line: number, column: number, text: string, message: string } | null} error
 * @param {{ line: number, message: string }[]} notes
 */
export function showDiagnostics(view, error, notes) {
  /** @type {import("@codemirror/lint").Diagnostic[]} */
  const diagnostics = notes.map(({ line, message }) => {
    const { from, to } = getClampedLine(view, line);
    return { from, to, message, severity: "warning" };
  });
  if (error?.line) {
    const line = getClampedLine(view, error.line);
    // Columns count characters; the editor counts UTF-16 units.
    const from = line.from + [...line.text].slice(0, error.column - 1).join("").length;
    const to = Math.min(from + error.text.length, line.to);
    diagnostics.push({ from, to, message: error.message, severity: "error" });
  }
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/**
 * Clamps `lineNumber`, because the text may have lost lines since it was reported.
 * @param {EditorView} view
 * @param {number} lineNumber
 */
function getClampedLine({ state: { doc } }, lineNumber) {
  return doc.line(Math.max(1, Math.min(lineNumber, doc.lines)));
}
