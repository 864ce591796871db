// The controls that only a flow's card has: its rooms, and the buttons and forms that add lines.
import { html, nothing, render } from "lit-html";
import { openDialog } from "../../core/dialog.js";
import { renderIcon } from "../../core/icons.js";
import { stripBackticks } from "../../core/text.js";
import { changeRecipe } from "./change.js";

/**
 * @import { Change, FlowControls } from "#wasm"
 * @typedef {(change: Change) => boolean} ApplyChange Returns whether the core accepted the change.
 */

/**
 * Opens a form that stays open, with its values, until `submit` accepts them.
 * @param {string} title @param {unknown} fields
 * @param {(getValue: (name: string) => string) => boolean} submit
 */
function openForm(title, fields, submit) {
  openDialog(title, (host, close) => {
    /** @param {SubmitEvent} event */
    const handleSubmit = (event) => {
      event.preventDefault();
      const values = new FormData(/** @type {HTMLFormElement} */ (event.target));
      if (submit((name) => String(values.get(name) ?? ""))) close();
    };
    render(
      html`<form class="flow-form" @submit=${handleSubmit}>${fields}<button class="primary">${title}</button></form>`,
      host,
    );
    host.querySelector("input")?.select();
    /** @type {HTMLElement | null} */ (host.querySelector("input, select"))?.focus();
  });
}

/** @param {string} value */
const renderNameInput = (value) =>
  html`<label>Name<input name="name" value=${value} required autocomplete="off" autocapitalize="off"
    spellcheck="false" /></label>`;

/** @param {string} label @param {string} name @param {string[]} options @param {string} [selected] */
const renderSelect = (label, name, options, selected) =>
  html`<label>${label}<select name=${name} aria-label=${label}>
    ${options.map((option) => html`<option value=${option} ?selected=${option === selected}>${option}</option>`)}
  </select></label>`;

/** @param {FlowControls} flow @param {ApplyChange} applyChange */
function openRoomForm({ joinableRooms, newRoomName, doors }, applyChange) {
  const joinFields = [
    renderSelect("Joined to", "neighbor", joinableRooms, joinableRooms.at(-1)),
    renderSelect("Door", "door", doors),
  ];
  openForm(
    "Add room",
    [renderNameInput(newRoomName), joinableRooms.length > 0 ? joinFields : nothing],
    (getValue) =>
      applyChange({
        op: "addFlowRoom",
        name: getValue("name"),
        neighbor: getValue("neighbor"),
        door: getValue("door"),
      }),
  );
}

/** @param {FlowControls} flow @param {ApplyChange} applyChange */
function openJoinForm({ joinableRooms, doors }, applyChange) {
  const fields = [
    renderSelect("From", "from", joinableRooms, joinableRooms.at(-1)),
    renderSelect("To", "to", joinableRooms),
    renderSelect("Door", "door", doors),
  ];
  openForm("Join rooms", fields, (getValue) =>
    applyChange({
      op: "joinRooms",
      from: getValue("from"),
      to: getValue("to"),
      door: getValue("door"),
    }),
  );
}

/** @param {string} name */
function openRenameForm(name) {
  openForm(
    "Rename room",
    renderNameInput(name),
    (getValue) => changeRecipe({ op: "renameRoom", name, newName: getValue("name") }) !== undefined,
  );
}

/** @param {FlowControls} flow */
export const renderRoomList = ({ rooms }) =>
  html`<div class="parameter names">
    <span class="name">rename</span>
    <div class="names" role="group" aria-label="Rename a room">
      ${rooms.map(
        ({ name, origin }) =>
          html`<button ?disabled=${origin === "implied"} @click=${() => openRenameForm(name)}
            title=${origin === "implied" ? "A cycle gives this name" : "Rename this room everywhere"}>${name}</button>`,
      )}
    </div>
  </div>`;

/** @param {FlowControls} flow @param {ApplyChange} applyChange */
export const renderFlowActions = (flow, applyChange) =>
  html`<div class="flow-actions">
    <button @click=${() => openRoomForm(flow, applyChange)}>${renderIcon("plus")}Add room</button>
    <button ?disabled=${flow.joinableRooms.length < 2} @click=${() => openJoinForm(flow, applyChange)}>
      ${renderIcon("link")}Join rooms</button>
    <div>
      ${flow.addableLines.map(
        ({ verb, help }) =>
          html`<button class="quiet" title=${stripBackticks(help)}
            @click=${() => applyChange({ op: "addFlowLine", verb })}>+ ${verb === "room" ? "room shape" : verb}</button>`,
      )}
    </div>
  </div>`;
