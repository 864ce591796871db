import type {
  Cell,
  Door,
  DungeonJson,
  ExportedFile,
  ExportFormat,
  ExportOptions,
  Grid,
  Link,
  Metrics,
  Note,
  Preset,
  RecipeErrorFields,
  Room,
  Thing,
} from "./generated.js";

export type * from "./generated.js";

/** What `encodeLink` takes. A dungeon is accepted too. */
export interface LinkOptions {
  recipe: string;
  /** An integer is read as its digits. */
  seed: string | number | bigint;
  level?: number;
  theme?: string;
}

/** What an invalid recipe throws. `message` gives the line and the reason in one sentence. */
export interface RecipeError extends Error, Omit<RecipeErrorFields, "message"> {
  /** The message without the line number. */
  reason: string;
}

/**
 * The dungeon of a recipe and a seed, the same on every machine.
 *
 * @param seed Any text; `42` and `"42"` are the same seed. Without one, a random one is used.
 * @param level Which floor of the seed, from 1.
 * @throws {RecipeError} If the recipe is invalid or its requirements cannot be met.
 */
export function generate(recipe: string, seed?: string | number | bigint, level?: number): Dungeon;

/** The built-in recipes. The first is the playground's default. */
export function presets(): Preset[];

/** A random seed, short enough to read out. */
export function freshSeed(): string;

/** The part of a playground link from `#` on. Throws if `decodeLink` would reject it. */
export function encodeLink(link: LinkOptions): string;

/** What a link holds, or `undefined` if it holds no map. Throws if it is corrupt. */
export function decodeLink(url: string | { href: string }): Link | undefined;

/** The numbers in `Dungeon.tiles`. */
export const Tile: {
  /** Solid, and touching nothing walkable. */
  readonly Rock: 0;
  /** Solid, and touching a walkable cell. */
  readonly Wall: 1;
  readonly Floor: 2;
  readonly Corridor: 3;
  readonly Door: 4;
  /** Shallow, so walkable. */
  readonly Water: 5;
  /** What `Dungeon.tile` gives outside the map. */
  readonly OutOfBounds: 6;
};
export type Tile = (typeof Tile)[keyof typeof Tile];

/** A finished map. It needs no freeing. */
export interface Dungeon {
  readonly recipe: string;
  readonly seed: string;
  readonly level: number;
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  /** A `Tile` for each cell, at `y * width + x`. Changing it changes no path or export. */
  readonly tiles: Uint8Array;
  /** In the order in which they were made. */
  readonly rooms: Room[];
  readonly doors: Door[];
  /** Wall cells that sight passes. */
  readonly windows: Cell[];
  readonly things: Thing[];
  readonly start: Cell | null;
  readonly exit: Cell | null;
  readonly notes: Note[];
  readonly metrics: Metrics;

  /** One of `metrics`, without the cost of the others. */
  metric(name: keyof Metrics): number | null;
  tile(cell: Cell): Tile;
  /** Doors are walkable, locked and secret ones too. */
  isWalkable(cell: Cell): boolean;
  roomAt(cell: Cell): Room | null;
  /** The four cells, or six on hexes, that are one step away, walkable or not. */
  neighbours(cell: Cell): Cell[];
  /** A shortest path, both ends included, through doors of all kinds. */
  path(from: Cell, to: Cell): Cell[] | null;
  /** The shortest walk from the start to the exit that fetches the keys and uses no secret door. */
  solution(): Cell[] | null;
  /** The steps to each cell, laid out as `tiles`, with -1 for unreachable cells. */
  distances(from: Cell): Int32Array;
  /** The cells in sight, walls included. Sight is symmetric, and doors block it. */
  fieldOfView(from: Cell, radius: number): Cell[];
  /** The map as a file. Throws, with a size that works, if it would be too large. */
  export(format: ExportFormat, options?: ExportOptions): ExportedFile;
  toJSON(): DungeonJson;
  /** The map as text, a character a cell. */
  toString(): string;
}
