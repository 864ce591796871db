// The controls for the map's source: the preset menu, the seed and the level.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderIcon } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { getInputValue, mountView } from "../../core/view.js";
import { core, findPreset, presets } from "../../core/wasm.js";
import { labelDrafts } from "../drafts/labels.js";
import {
  getOpenableSource,
  isSameDraftSource,
  listDrafts,
  watchDrafts,
} from "../drafts/repository.js";
import { openGallery } from "../lazy.js";
import { normalizeSeedField } from "./seed.js";

/** The gallery lists all drafts. */
const MAX_MENU_DRAFTS = 8;
const MAX_LEVEL = 2 ** 32 - 1;

export const randomizeSeed = () => store.edit({ seed: core.freshSeed() });

/** Part of the gesture id, so that the edits of one focus period are undone together. */
let focusCount = 0;

/** @param {Event} event */
function handleLevelChange(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.validity.valid) store.edit({ level: field.valueAsNumber }, `level ${focusCount}`);
  else field.value = String(store.state.level);
}

/** Stores the seed field's text. A seed that is only displayed is never normalized. @param {Event} event */
function handleSeedInput(event) {
  // Changing the value would end an input method's composition.
  if (!(event instanceof InputEvent && event.isComposing)) {
    normalizeSeedField(/** @type {HTMLInputElement} */ (event.target));
  }
  store.edit({ seed: getInputValue(event) }, `seed ${focusCount}`);
}

/** @param {import("../../core/store.js").Source} source */
function renderPresetMenu(source) {
  const currentPreset = findPreset(source.recipe);
  const otherDrafts = listDrafts().filter((draft) => !isSameDraftSource(draft, source));
  const draftLabels = labelDrafts(otherDrafts.slice(0, MAX_MENU_DRAFTS));
  /** @param {Event} event */
  const handleChange = (event) => {
    const value = getInputValue(event);
    const preset = presets.find(({ name }) => name === value);
    const selectedSource = preset
      ? { recipe: preset.text }
      : draftLabels[Number.parseInt(value, 10)]?.draft;
    if (selectedSource) store.open(getOpenableSource(selectedSource));
  };
  return html`<select id="preset" @change=${handleChange}>
    ${currentPreset ? nothing : html`<option value="" .selected=${live(true)}>Your recipe</option>`}
    ${presets.map(
      (preset) =>
        html`<option value=${preset.name} .selected=${live(preset === currentPreset)}>${preset.name}</option>`,
    )}
    ${
      draftLabels.length === 0
        ? nothing
        : html`<optgroup label="Your recipes">
          ${draftLabels.map(
            ({ title, details }, index) =>
              html`<option value=${index} .selected=${live(false)}>${title} (${details})</option>`,
          )}
        </optgroup>`
    }
  </select>`;
}

export function mountSource() {
  const redraw = mountView(
    "source",
    ({ recipe, seed, level }) => html`
      <div class="field preset"><label for="preset">Preset</label>${renderPresetMenu({ recipe, seed, level })}</div>
      <button title="Choose from pictures" @click=${openGallery}>${renderIcon("browse")}Browse</button>
      <label class="field">
        <span>Seed</span>
        <input .value=${live(seed)} autocomplete="off" autocapitalize="off" spellcheck="false"
          title="Any text. The same seed always gives the same map."
          @focus=${() => focusCount++}
          @input=${handleSeedInput} @compositionend=${handleSeedInput} />
      </label>
      <label class="field">
        <span>Level</span>
        <input type="number" min="1" max=${MAX_LEVEL} required .value=${String(level)}
          title="Further floors of the same dungeon" @focus=${() => focusCount++} @change=${handleLevelChange} />
      </label>
      <button title="Roll another map (N)" @click=${randomizeSeed}>${renderIcon("dice")}New seed</button>`,
  );
  watchDrafts(redraw);
}
