// The gallery dialog: thumbnails of the presets and the user's drafts.
import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { openDialog } from "../../core/dialog.js";
import { renderIconButton } from "../../core/icons.js";
import { store } from "../../core/store.js";
import { presets } from "../../core/wasm.js";
import { labelDrafts } from "../drafts/labels.js";
import {
  getOpenableSource,
  isSameDraftSource,
  listDrafts,
  removeEqualDrafts,
} from "../drafts/repository.js";
import { createMapClient } from "../map/client.js";
import "./gallery.css";

/** In pixels, about twice the size shown. */
const [width, height] = [440, 330];

/** @param {HTMLElement} host @param {() => void} close */
function mountGallery(host, close) {
  const { seed, level, theme, dark } = store.state;
  // A snapshot, so that another tab's change cannot move a card from under the pointer.
  let labels = labelDrafts(listDrafts());
  /** The id of the draft whose Delete has been pressed once. */
  let confirmingId = "";

  /** @param {import("../drafts/repository.js").DraftSource} source @param {string} title @param {string} caption */
  const renderCard = (source, title, caption) => {
    const openSource = () => {
      store.open(getOpenableSource(source));
      close();
    };
    const isCurrent = isSameDraftSource({ seed, level, ...source }, store.state);
    return html`<button class="thumbnail" aria-current=${isCurrent} @click=${openSource}>
      <canvas width=${width} height=${height}></canvas>
      <strong>${title}</strong><span class="muted">${caption}</span>
    </button>`;
  };

  /** @param {(typeof labels)[number]} label */
  const renderDraftCard = ({ draft, title, details }) => {
    const handleDelete = () => {
      if (confirmingId === draft.id) {
        removeEqualDrafts(draft);
        labels = labels.filter((label) => label.draft !== draft);
      }
      confirmingId = draft.id;
      renderGallery();
    };
    return html`<li>
      ${renderCard(draft, title, details)}
      ${
        confirmingId === draft.id
          ? html`<button class="primary" @click=${handleDelete}>Delete for good</button>`
          : renderIconButton("trash", `Delete ${title} (${details})`, handleDelete)
      }
    </li>`;
  };

  const renderGallery = () =>
    render(
      html`<ul class="gallery">
          ${presets.map(({ text, name, summary }) => html`<li>${renderCard({ recipe: text }, name, summary)}</li>`)}
        </ul>
        ${labels.length > 0 ? html`<h3>Your recipes, kept in this browser</h3>` : nothing}
        <ul class="gallery">${repeat(labels, ({ draft }) => draft.id, renderDraftCard)}</ul>`,
      host,
    );
  renderGallery();

  // A dedicated worker, so that closing the gallery cancels a slow recipe.
  const client = createMapClient();
  const canvases = host.querySelectorAll("canvas");
  const sources = [
    ...presets.map(({ text }) => ({ recipe: text })),
    ...labels.map(({ draft }) => getOpenableSource(draft)),
  ];
  for (const [index, fields] of sources.entries()) {
    const canvas = canvases[index];
    const source = { seed, level, ...fields };
    client
      .run(async (worker) =>
        worker.renderFrame(source, undefined, { theme, dark }, { width, height }),
      )
      .then((frame) => {
        if ("error" in frame) throw frame.error;
        canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(frame.bitmap);
      })
      .catch(() => canvas.classList.add("missing"));
  }
  return () => client.stop();
}

export const openGallery = () => openDialog("Choose a recipe", mountGallery);
