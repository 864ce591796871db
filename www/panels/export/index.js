// The export panel: format, options, preview and download.
import { html, nothing, render } from "lit-html";
import { renderIcon } from "../../core/icons.js";
import { isSameSource, store } from "../../core/store.js";
import { getInputValue } from "../../core/view.js";
import { themes } from "../../core/wasm.js";
import { downloadFile, pickFile, saveRecipe } from "./files.js";
import { FORMATS } from "./formats.js";
import { listenForPrinting, printMap } from "./print.js";
import { ExportSession } from "./session.js";
import "./export.css";

/** @import { ExportOptions } from "#wasm" */

const AUDIENCES = [
  { name: "master", label: "Game master" },
  { name: "player", label: "Players" },
  { name: "handout", label: "Handout: bare map" },
  { name: "fog", label: "Fog of war: all rooms" },
];

const SECRET_DOORS = [
  { name: "wall", label: "Walls" },
  { name: "portal", label: "Doors that players see" },
];

const PLAYER_FORMATS = ["png", "svg", "uvtt"];

/** @param {HTMLElement} host @param {() => void} [close] */
export function mountPanel(host, close = () => {}) {
  // The panel can open before the page has done this. A listener is added only once.
  listenForPrinting();
  const session = new ExportSession(() => render(renderPanel(session, close), host));
  session.setMap(store.state.map);
  const unsubscribe = store.subscribe(({ map }) => session.setMap(map));
  return () => {
    unsubscribe();
    session.close();
  };
}

/** @param {ExportSession} session @param {() => void} close */
function renderPanel(session, close) {
  /** @param {SubmitEvent} event */
  const handleSubmit = (event) => {
    event.preventDefault();
    session.exportFile(downloadFile);
  };
  return html`
    <form class="export" novalidate @submit=${handleSubmit}>
      <fieldset class="export-formats" ?disabled=${session.isExporting}>
        <legend class="visually-hidden">Format</legend>
        ${Object.entries(FORMATS).map(
          ([name, { label, use }]) => html`
            <label>
              <input type="radio" name="format" .checked=${name === session.format}
                @change=${() => session.updateSettings(/** @type {ExportSession["format"]} */ (name), {})} />
              <span><b>${label}</b> <span class="muted">${use}</span></span>
            </label>`,
        )}
      </fieldset>
      <div class="export-detail">
        <div class="export-preview" aria-busy=${session.isPreviewStale}>${renderPreview(session)}</div>
        <p class="muted export-advice">${FORMATS[session.format].advice}</p>
        <fieldset class="export-options" ?disabled=${session.isExporting}>${renderOptions(session)}</fieldset>
      </div>
      <div class="export-actions">
        ${renderSecondaryActions(session, close)}
        <div class="export-main">${renderNotices(session)} ${renderPrimaryAction(session)}</div>
      </div>
    </form>`;
}

/** @param {ExportSession} session */
function renderPreview({ previewUrl, previewText, format }) {
  if (format !== "ascii")
    return previewUrl ? html`<img src=${previewUrl} alt="Preview" />` : nothing;
  const lines = previewText.split("\n");
  return html`<pre role="img" aria-label="Preview"
    style="--columns: ${lines[0].length}; --rows: ${lines.length}">${previewText}</pre>`;
}

/** @param {ExportSession} session */
function renderOptions(session) {
  /** @param {keyof ExportOptions} name @param {string} label @param {unknown} control */
  const renderField = (name, label, control) =>
    session.supportsOption(name)
      ? html`<label class="field"><span>${label}</span>${control}</label>`
      : nothing;

  /** @param {"theme" | "audience" | "secretDoors"} name @param {{ name: string, label: string }[]} choices */
  const renderMenu = (name, choices) => html`
    <select @change=${(/** @type {Event} */ event) => session.updateSettings(session.format, { [name]: getInputValue(event) })}>
      ${choices.map(
        (choice) =>
          html`<option value=${choice.name} ?selected=${choice.name === session.selectedOptions[name]}>${choice.label}</option>`,
      )}
    </select>`;

  /** @param {"cell" | "margin"} name @param {number} min @param {number | undefined} defaultValue */
  const renderNumberInput = (name, min, defaultValue) => {
    /** @param {Event} event */
    const handleInput = (event) => {
      const value = getInputValue(event) === "" ? undefined : Number(getInputValue(event));
      session.updateSettings(session.format, { [name]: value });
    };
    return html`<input type="number" min=${min} placeholder=${defaultValue ?? ""}
      .value=${String(session.selectedOptions[name] ?? "")} @input=${handleInput} />`;
  };

  return [
    renderField("audience", "Version for", renderMenu("audience", AUDIENCES)),
    renderField("theme", "Drawn as", renderMenu("theme", themes)),
    renderField("secretDoors", "Secret doors as", renderMenu("secretDoors", SECRET_DOORS)),
    renderField("cell", "Pixels a cell", renderNumberInput("cell", 1, session.size?.cell)),
    renderField("margin", "Margin in cells", renderNumberInput("margin", 0, 0)),
  ];
}

/** Whether the map on the canvas is that of an earlier recipe, seed or level. */
const isPreviousMap = () => Boolean(store.state.map) && !isSameSource(store.state.map, store.state);

/** Why the current recipe has no map, if it has none. */
function describeMissingMap() {
  const { error, cancelled, map } = store.state;
  if (isSameSource(map, store.state)) return "";
  let cause = "The recipe is still running";
  if (error) cause = "The recipe has an error";
  if (cancelled) cause = "The recipe was cancelled";
  return `${cause}, so ${map ? "this is the previous map" : "there is no map to export"}.`;
}

/** @param {ExportSession} session */
function renderNotices({ errorMessage, format, selectedOptions }) {
  const ignoresAudience = selectedOptions.audience !== "master" && !PLAYER_FORMATS.includes(format);
  const warnings = [describeMissingMap(), ignoresAudience && "This format shows every secret."];
  return html`
    ${warnings.filter(Boolean).map((warning) => html`<p class="notice">${warning}</p>`)}
    ${errorMessage ? html`<p class="notice error" role="alert">${errorMessage}</p>` : nothing}`;
}

/** @param {ExportSession} session @param {() => void} close */
function renderSecondaryActions(session, close) {
  const openPickedFile = () => session.runAction(async () => (await pickFile()) && close());
  // Where the menu of versions is hidden, the button names the one that it prints.
  const version = AUDIENCES.find(({ name }) => name === session.selectedOptions.audience)?.label;
  const printLabel = session.supportsOption("audience")
    ? "Print"
    : `Print (${version?.split(":")[0]})`;
  return html`
    <div class="row">
      <button type="button" @click=${openPickedFile}>Open file…</button>
      <button type="button" @click=${() => session.runAction(saveRecipe)}>Save recipe</button>
      <button type="button" ?disabled=${!store.state.map} @click=${printMap}>${printLabel}</button>
    </div>`;
}

/** @param {ExportSession} session */
function renderPrimaryAction(session) {
  const { size, isExporting } = session;
  const [width, height] = [size?.width, size?.height].map((side) => side?.toLocaleString("en"));
  return html`
    <div class="row">
      <span class="muted" role="status">${isExporting ? "Making the file…" : size ? `${width} × ${height} pixels` : ""}</span>
      ${isExporting ? html`<button type="button" @click=${() => session.restartWorker()}>Cancel</button>` : nothing}
      <button class="primary" ?disabled=${session.hasInvalidOptions || !store.state.map} aria-disabled=${isExporting}>
        ${renderIcon("download")}${isPreviousMap() ? "Download previous map" : "Download"}
      </button>
    </div>`;
}
