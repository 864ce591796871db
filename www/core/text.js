// Safely renders text that comes from the core or the recipe.
import { html } from "lit-html";

/** Renders the backtick-quoted spans of `text` as `<code>`. @param {string} text */
export const renderInlineCode = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

/** For attributes and other places that cannot hold markup. @param {string} text */
export const stripBackticks = (text) => text.replaceAll("`", "");

/** The text of the 1-based `line` of `recipe`. @param {string} recipe @param {number} line */
export const getLineText = (recipe, line) => recipe.split("\n", line)[line - 1] ?? "";

/** Renders the number and the text of `line`. @param {string} recipe @param {number} line */
export const renderRecipeLine = (recipe, line) =>
  html`<span class="muted">Line ${line}</span><code>${getLineText(recipe, line).trim()}</code>`;
