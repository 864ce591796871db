// A dungeon as a plain JavaScript object: frequently read fields are copied out of WebAssembly once.

/** @import * as Api from "./api.js" */
import * as wasm from "../pkg/full/undercroft.js";
import { CachedHandle } from "./handle-cache.js";

/** @type {typeof Api.Tile} */
export const Tile = Object.freeze({
  Rock: 0,
  Wall: 1,
  Floor: 2,
  Corridor: 3,
  Door: 4,
  Water: 5,
  OutOfBounds: 6,
});

/**
 * The core's rule by tile number, read once since a call into WebAssembly per cell would be slow.
 * @type {Uint8Array}
 */
let walkableTable;

/** @type {typeof Api.generate} */
export function generate(recipe, seed = wasm.freshSeed(), level = 1) {
  return new Dungeon(recipe, seed, level);
}

/** @implements {Api.Dungeon} */
class Dungeon {
  #cacheEntry;
  /** @type {Partial<Api.DungeonJson>} */
  #fieldCache = {};

  /**
   * @param {string} recipe
   * @param {string | number | bigint} seed
   * @param {number} level
   */
  constructor(recipe, seed, level) {
    this.#cacheEntry = new CachedHandle(() => wasm.generate(recipe, seed, level));
    const { handle } = this.#cacheEntry;
    this.recipe = recipe;
    this.seed = handle.seed;
    this.level = handle.level;
    this.grid = handle.grid;
    this.width = handle.width;
    this.height = handle.height;
    this.tiles = handle.tiles();
    walkableTable ??= wasm.getWalkableTable();
  }

  /**
   * @template {"rooms" | "doors" | "windows" | "things" | "start" | "exit" | "notes" | "metrics"} Field
   * @param {Field} field
   */
  #getCachedField(field) {
    const cache = /** @type {Record<Field, unknown>} */ (this.#fieldCache);
    cache[field] ??= this.#cacheEntry.handle[field]();
    return /** @type {Api.DungeonJson[Field]} */ (cache[field]);
  }

  get rooms() {
    return this.#getCachedField("rooms");
  }

  get doors() {
    return this.#getCachedField("doors");
  }

  get windows() {
    return this.#getCachedField("windows");
  }

  get things() {
    return this.#getCachedField("things");
  }

  get start() {
    return this.#getCachedField("start");
  }

  get exit() {
    return this.#getCachedField("exit");
  }

  get notes() {
    return this.#getCachedField("notes");
  }

  get metrics() {
    return this.#getCachedField("metrics");
  }

  /** @param {keyof Api.Metrics} name */
  metric(name) {
    return this.#cacheEntry.handle.metric(name) ?? null;
  }

  /** @param {Api.Cell} cell */
  tile(cell) {
    if (typeof cell?.x !== "number" || typeof cell.y !== "number") wasm.checkCell(cell);
    const { x, y } = cell;
    const isInRow = Number.isInteger(y) && x >= 0 && x < this.width;
    const tile = isInRow ? this.tiles[y * this.width + x] : undefined;
    return /** @type {Api.Tile} */ (tile ?? Tile.OutOfBounds);
  }

  /** @param {Api.Cell} cell */
  isWalkable(cell) {
    return walkableTable[this.tile(cell)] === 1;
  }

  /** @param {Api.Cell} cell */
  roomAt(cell) {
    const id = this.#cacheEntry.handle.roomAt(cell);
    return id === undefined ? null : this.rooms[id];
  }

  /** @param {Api.Cell} cell */
  neighbours(cell) {
    return this.#cacheEntry.handle.neighbours(cell);
  }

  /**
   * @param {Api.Cell} from
   * @param {Api.Cell} to
   */
  path(from, to) {
    return this.#cacheEntry.handle.path(from, to);
  }

  solution() {
    return this.#cacheEntry.handle.solution();
  }

  /** @param {Api.Cell} from */
  distances(from) {
    return this.#cacheEntry.handle.distances(from);
  }

  /**
   * @param {Api.Cell} from
   * @param {number} radius
   */
  fieldOfView(from, radius) {
    return this.#cacheEntry.handle.fieldOfView(from, radius);
  }

  /**
   * @param {Api.ExportFormat} format
   * @param {Api.ExportOptions} [options]
   */
  export(format, options) {
    return this.#cacheEntry.handle.export(format, options);
  }

  /** @returns {Api.DungeonJson} */
  toJSON() {
    return JSON.parse(this.#cacheEntry.handle.toJson());
  }

  toString() {
    return this.#cacheEntry.handle.toAscii();
  }
}
