// One of the survey's workers: measures batches of seeds and draws thumbnails.

import { expose, transfer } from "comlink";
import { initSync, measureSeeds, Scene } from "#wasm";

/**
 * @typedef {{ recipe: string, level: number }} Subject
 * @typedef {Subject & { style: import("#wasm").Style }} RenderSettings
 * @typedef {RenderSettings & { seed: string, width: number, height: number }} Thumbnail
 */

const api = {
  /** @param {WebAssembly.Module} module */
  initialize: (module) => void initSync({ module }),

  /** @param {Subject} subject @param {number} firstSeed @param {number} count */
  measureBatch({ recipe, level }, firstSeed, count) {
    const startTime = performance.now();
    const samples = measureSeeds(recipe, level, firstSeed, count);
    return transfer({ samples, milliseconds: performance.now() - startTime }, [samples.buffer]);
  },

  /** @param {Thumbnail} thumbnail */
  renderThumbnail({ recipe, seed, level, style, width, height }) {
    const scene = new Scene(recipe, seed, level, () => {});
    const image = scene.renderThumbnail(style, width, height);
    scene.free();
    return transfer(image, [image.data.buffer]);
  },
};

/** @typedef {typeof api} Api */
expose(api);
