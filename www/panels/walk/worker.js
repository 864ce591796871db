// Runs the game off the main thread, so that generating a large level never blocks the page.

import { expose } from "comlink";
import { generate, initSync, Walk } from "#wasm";

/**
 * @typedef {import("#wasm").WalkScreen} Screen
 * @typedef {{ step: import("#wasm").Direction } | { travel: { x: number, y: number } }
 *   | "continue travel" | "search" | "restart" | "render"} Move
 */

/** @type {Walk} */
let walk;

const api = {
  /** @param {WebAssembly.Module} module */
  initialize: (module) => void initSync({ module }),

  /** @param {string} recipe @param {string} seed @param {number} level */
  loadLevel(recipe, seed, level) {
    walk = new Walk(generate(recipe, seed, level));
    return walk.getLevelInfo();
  },

  /** @param {Move} move @param {Screen} screen @param {import("#wasm").Style} style */
  playMove(move, screen, style) {
    if (move === "restart") walk.restartLevel();
    else if (move === "search") walk.searchNearby();
    else if (move === "continue travel") walk.continueTravel();
    else if (move !== "render") {
      if ("step" in move) walk.movePlayer(move.step);
      else walk.startTravel(move.travel.x, move.travel.y, screen);
    }
    return {
      status: walk.getStatus(),
      message: walk.getMessage(),
      isTravelling: walk.isTravelling(),
      picture: walk.renderPicture(style, screen),
    };
  },
};

/** @typedef {typeof api} Api */
expose(api);
