// A slider with one thumb for a constant, and two for a range.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderIcon } from "../../core/icons.js";
import { getInputValue } from "../../core/view.js";
import { changeRecipe } from "./change.js";

/**
 * @import { Field, StepControls } from "#wasm"
 * @typedef {Extract<Field, { type: "range" }>} RangeField
 */

/**
 * The slider being dragged, as it was when the gesture began. Its bounds and thumb count stay fixed
 * during the gesture, and a thumb that the other has pushed returns to its initial value.
 * @type {{ id: string, field: RangeField, gesture: string } | undefined}
 */
let activeSlider;
let gestureCount = 0;

const endGesture = () => {
  activeSlider = undefined;
};

/** @param {StepControls} step @param {RangeField} field */
export function renderSlider({ line, verb }, field) {
  const { name, low, high, unit } = field;
  const id = `${line} ${name}`;
  const initialField = activeSlider?.id === id ? activeSlider.field : field;
  const { min, max } = initialField;
  const hasTwoThumbs = initialField.low !== initialField.high || low !== high;

  /** @param {"low" | "high" | "both"} end @param {number} value */
  const moveThumb = (end, value) => {
    if (activeSlider?.id !== id) activeSlider = { id, field, gesture: `slider ${++gestureCount}` };
    const low = end === "high" ? Math.min(activeSlider.field.low, value) : value;
    const high = end === "low" ? Math.max(activeSlider.field.high, value) : value;
    changeRecipe({ op: "setRange", line, name, low, high }, activeSlider.gesture);
  };

  /** @param {"low" | "high" | "both"} end @param {number} value @param {string} suffix */
  const renderThumb = (end, value, suffix) =>
    html`<input type="range" class=${end} min=${min} max=${max} .value=${live(String(value))}
      aria-label="${verb} ${name}${suffix}" aria-valuetext="${value}${unit}"
      @input=${(/** @type {Event} */ event) => moveThumb(end, Number(getInputValue(event)))} />`;

  /** @param {number} value */
  const toFraction = (value) => (value - min) / (max - min || 1);
  return html`<div class="slider" style="--low: ${hasTwoThumbs ? toFraction(low) : 0}; --high: ${toFraction(high)}"
    @pointerdown=${endGesture} @focusout=${endGesture}>
    ${hasTwoThumbs ? renderThumb("low", low, " from") : renderThumb("both", low, "")}
    ${hasTwoThumbs ? renderThumb("high", high, " to") : nothing}
  </div>`;
}

/**
 * The range that the toggle last turned into a constant, so that toggling back restores it.
 * @type {{ id: string, middle: number, low: number, high: number } | undefined}
 */
let collapsedRange;

/** Turns a constant into a range, and back. @param {StepControls} step @param {RangeField} field */
export function renderRangeToggle({ line, verb }, { name, low, high, min, max, single }) {
  if (single) return nothing;
  const middle = Math.round((low + high) / 2);
  const halfSpan = low === high ? Math.max(1, Math.round((max - min) / 12)) : 0;
  const range = { low: Math.max(min, middle - halfSpan), high: Math.min(max, middle + halfSpan) };
  const toggleRange = () => {
    endGesture();
    const id = `${line} ${verb} ${name}`;
    if (low !== high) collapsedRange = { id, middle, low, high };
    const canRestore = low === high && collapsedRange?.id === id && collapsedRange.middle === low;
    const target = (canRestore && collapsedRange) || range;
    changeRecipe({ op: "setRange", line, name, low: target.low, high: target.high });
  };
  return html`<button class="icon quiet vary" aria-pressed=${low !== high} aria-label="Vary ${verb} ${name}"
    title="A fixed value, or a random one within a range" @click=${toggleRange}>${renderIcon("range")}</button>`;
}
