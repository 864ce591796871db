// The help dialog: an introduction, and the list of shortcuts.
import { html, render } from "lit-html";
import { openDialog } from "../../core/dialog.js";
import { SHORTCUT_LABELS } from "./shortcut-labels.js";
import "./help.css";

/** Keys that are not in `SHORTCUT_LABELS`. */
const OTHER_KEYS = [
  ["Ctrl Z", "Undo"],
  ["Ctrl Shift Z", "Redo"],
  ["Arrows", "On the map: point at a cell, or move a pinned room"],
  ["Shift Arrows", "On the map: pan"],
  ["Enter", "On the map: select a room, or set a corner"],
];

export function openHelp() {
  openDialog("Help and shortcuts", (host) => {
    render(
      html`<div class="help">
        <p>
          A <strong>recipe</strong> is a list of steps, run from top to bottom. The
          <strong>seed</strong> decides every roll of the dice, so a link shows everybody the same map.
        </p>
        <ul>
          <li>Any value can be random: type <code>5..9</code>, <code>2d6+1</code> or <code>3|8</code>.</li>
          <li>Drag the map to pan, and scroll or pinch to zoom. Point at a cell to see what made it.</li>
          <li>Like a room? Select it and pin it, and it stays while new seeds change the rest.</li>
          <li>For hexes, open the <code>map</code> step and choose <code>hex</code>.</li>
          <li>Under Recipe, point at a word to learn what it does. <kbd>Ctrl</kbd> <kbd>Space</kbd> lists what may come next.</li>
          <li><strong>Survey</strong> tries the recipe on thousands of seeds. <strong>Walk</strong> lets you play this map.</li>
          <li><strong>Export</strong> prints the map, or saves it for a tabletop or a game.</li>
          <li>Recipes that you change are kept in this browser, under Browse.</li>
        </ul>
        <dl class="keys">
          ${[...Object.entries(SHORTCUT_LABELS), ...OTHER_KEYS].map(
            ([keys, meaning]) =>
              html`<div><dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${meaning}</dd></div>`,
          )}
        </dl>
      </div>`,
      host,
    );
  });
}
