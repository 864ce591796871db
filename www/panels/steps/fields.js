// One control for each parameter type. The core supplies the type.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { getInputValue } from "../../core/view.js";
import { changeRecipe } from "./change.js";
import { renderRangeToggle, renderSlider } from "./slider.js";

/** @import { Field, StepControls } from "#wasm" */

/**
 * Returns the entered value, and resets the input to `recipeValue`, because lit-html writes only
 * values that have changed.
 * @param {Event} event @param {string} recipeValue
 */
function takeValue(event, recipeValue) {
  const value = getInputValue(event);
  /** @type {HTMLInputElement} */ (event.target).value = recipeValue;
  return value;
}

/** @param {StepControls} step @param {Field} field */
function renderControl(step, field) {
  const { name, text } = field;
  const label = `${step.verb} ${name}`;
  /** @param {string} value */
  const setValue = (value) => changeRecipe({ op: "set", line: step.line, name, value });
  /** @param {Event} event */
  const handleChange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const value = takeValue(event, text);
    if (setValue(value) === undefined && input.tagName === "TEXTAREA") input.value = value;
  };
  /** @param {string} [listId] */
  const renderTextInput = (listId) =>
    html`<input class="value" aria-label="${label} value" .value=${text} placeholder="auto"
      list=${listId ?? nothing} autocomplete="off" autocapitalize="off" spellcheck="false"
      @change=${handleChange} />`;

  switch (field.type) {
    case "range":
      return html`${renderSlider(step, field)}${renderTextInput()}${renderRangeToggle(step, field)}`;
    case "choice":
      return html`<select aria-label=${label} @change=${(/** @type {Event} */ event) => setValue(getInputValue(event))}>
        ${[...new Set([...field.options, text])].map(
          (option) =>
            html`<option value=${option} .selected=${live(option === text)}>${option || "auto"}</option>`,
        )}
      </select>`;
    case "names": {
      const selectedRooms = text.split(",").filter(Boolean);
      /** @param {string} room */
      const toggleRoom = (room) =>
        setValue(
          (selectedRooms.includes(room)
            ? selectedRooms.filter((n) => n !== room)
            : [...selectedRooms, room]
          ).join(),
        );
      const rooms = [...new Set([...field.options, ...selectedRooms])];
      return html`<div class="names" role="group" aria-label=${label}>
        ${rooms.map(
          (room) =>
            html`<button aria-pressed=${selectedRooms.includes(room)} @click=${() => toggleRoom(room)}>${room}</button>`,
        )}
        ${rooms.length === 0 ? html`<span class="muted">Name a room first.</span>` : nothing}
      </div>`;
    }
    case "sequence": {
      const rooms = text.split(",").map((room) => room.trim());
      /** An empty `room` removes the entry. @param {number} index @param {string} room */
      const setRoom = (index, room) =>
        setValue(rooms.toSpliced(index, 1, room).filter(Boolean).join(", "));
      return html`<div class="sequence">
        ${[...rooms, ""].map(
          (room, index) =>
            html`<select aria-label="${step.verb} ${room ? `room ${index + 1}` : "next room"}"
              @change=${(/** @type {Event} */ event) => setRoom(index, takeValue(event, room))}>
              ${[...new Set([...field.options, room, ...(rooms.length > 2 ? [""] : [])])].map(
                (option) =>
                  html`<option value=${option} .selected=${live(option === room)}>${option || (room ? "(remove)" : "+")}</option>`,
              )}
            </select>`,
        )}
      </div>`;
    }
    case "quoted":
      return html`<input class="value" aria-label=${label} .value=${text} autocomplete="off" @change=${handleChange} />`;
    case "text": {
      const listId = `options-${step.line}-${name}`;
      return html`${renderTextInput(listId)}
        <datalist id=${listId}>${field.options.map((option) => html`<option value=${option}></option>`)}</datalist>`;
    }
    case "art":
      return html`<textarea aria-label=${label} rows=${Math.min(text.split("\n").length, 16)} wrap="off"
        spellcheck="false" .value=${text} @change=${handleChange}></textarea>`;
  }
}

/** @param {StepControls} step @param {Field} field @param {() => void} showHelp */
export const renderFieldRow = (step, field, showHelp) =>
  html`<div class="parameter ${field.type} ${field.written ? "" : "default"}"
    @pointerenter=${showHelp} @focusin=${showHelp}>
    <span class="name">${field.type === "sequence" ? "rooms" : field.name}</span>${renderControl(step, field)}
  </div>`;
