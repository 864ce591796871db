// The package's public API; api.d.ts documents it. The module's other exports are the playground's.
export { decodeLink, encodeLink, freshSeed, presets } from "../pkg/full/undercroft.js";
export { generate, Tile } from "./dungeon.js";
