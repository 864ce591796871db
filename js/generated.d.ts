// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p undercroft-wasm --all-features`.

/**
 * The viewer of a picture, which decides what is redacted.
 */
export type Audience = "master" | "player" | "handout" | "fog";

/**
 * A position on the map. Cells count from 0, x to the right and y down, and sort in row-major order.
 */
export type Cell = {
/**
 * The column.
 */
x: number,
/**
 * The row.
 */
y: number, };

export type Door = {
/**
 * The id of the room that each of `sides` leads to.
 */
rooms: [number | null, number | null], x: number, y: number,
/**
 * The cells before and behind it; for a one-way door, in the allowed order.
 */
sides: [Cell, Cell],
/**
 * The cells of a wide door share this number.
 */
group: number | null, } & ({ "kind": "plain" } | { "kind": "secret" } | { "kind": "oneway" } | { "kind": "small" } | { "kind": "locked", key: number, });

/**
 * The `json` format.
 */
export type DungeonJson = { format: number, metrics: Metrics, notes: Array<Note>, recipe: string, seed: string, level: number, grid: Grid, width: number, height: number,
/**
 * `.` floor, `,` corridor, `+` door, `~` water, `#` wall, space for rock.
 */
rows: Array<string>, rooms: Array<Room>, doors: Array<Door>,
/**
 * Wall cells that sight passes.
 */
windows: Array<Cell>, start: Cell | null, exit: Cell | null, things: Array<Thing>, };

/**
 * An export file format.
 */
export type ExportFormat = "ascii" | "json" | "svg" | "png" | "tmj" | "tmx" | "uvtt";

/**
 * Export options. The default is valid for every format.
 */
export type ExportOptions = {
/**
 * The theme of a picture.
 */
theme?: Theme,
/**
 * The audience of a picture. `uvtt` is always shown to players, so there `Master` means `Fog`.
 */
audience?: Audience,
/**
 * Pixels per cell. By default, the format's default size, or less for a large map.
 */
cell?: number,
/**
 * The margin around a picture, in cells.
 */
margin?: number,
/**
 * What secret doors become in `uvtt`.
 */
secretDoors?: SecretDoors, };

/**
 * The size of a picture, or of a Tiled map when drawn.
 */
export type ExportSize = {
/**
 * Pixels per cell; on a hex grid, the distance between a hex's flat sides.
 */
cell: number,
/**
 * The width in pixels.
 */
width: number,
/**
 * The height in pixels.
 */
height: number, };

export type ExportedFile = {
/**
 * A name without a directory, safe on every system.
 */
name: string,
/**
 * Its media (MIME) type.
 */
mediaType: string, bytes: Uint8Array<ArrayBuffer>,
/**
 * The image that a Tiled map loads from its own directory, under exactly this name.
 */
tileset?: ExportedFile, };

/**
 * How the cells of a map lie against each other.
 */
export type Grid = "square" | "hex";

/**
 * The recipe, seed, level and theme that a link opens.
 */
export type Link = {
/**
 * The recipe's text, neither validated nor normalised.
 */
recipe: string,
/**
 * The seed.
 */
seed: string,
/**
 * The floor, from 1.
 */
level: number,
/**
 * The theme's name; `None` for the default.
 */
theme?: string, };

/**
 * All metrics of one map.
 */
export type Metrics = {
/**
 * The number of rooms.
 */
rooms: number,
/**
 * The percentage of all cells that is walkable, rounded down.
 */
floor: number,
/**
 * The number of walkable parts that are not joined by side steps.
 */
regions: number,
/**
 * The number of solid islands that one can walk round.
 */
loops: number,
/**
 * The number of cells with one walkable neighbour.
 */
dead_ends: number,
/**
 * The number of doors of all kinds.
 */
doors: number,
/**
 * The number of keys, small ones included.
 */
locks: number,
/**
 * The steps of [`Dungeon::solution`]; none without a start and an exit.
 */
path: number | null, };

/**
 * Reports where a dungeon does not fulfil its recipe.
 */
export type Note = {
/**
 * The recipe line, from 1.
 */
line: number,
/**
 * The shortfall, such as "placed 31 of 500 rooms".
 */
message: string, };

export type Preset = { name: string, summary: string,
/**
 * Its recipe.
 */
text: string, };

/**
 * A recipe that cannot be read, or that gives no map for a seed.
 */
export type RecipeErrorFields = {
/**
 * The recipe line, from 1.
 */
line: number,
/**
 * The character of that line at which `text` starts, from 1.
 */
column: number,
/**
 * The offending text.
 */
text: string,
/**
 * The cause, and how to fix it.
 */
message: string, };

/**
 * `x`, `y`, `w` and `h` are the bounds of its floor.
 */
export type Room = {
/**
 * What pictures show: in walking order if the recipe has a `flow`, otherwise `id + 1`.
 */
number: number,
/**
 * The fewest passages from the start's room, never against a one-way door.
 */
depth: number | null,
/**
 * The ids of the rooms that share a passage with it.
 */
neighbours: Array<number>,
/**
 * Its index in `rooms`.
 */
id: number, name: string | null,
/**
 * `rect`, `round`, `diamond`, `cave`, `tunnel` or a prefab's name.
 */
shape: string, x: number, y: number, w: number, h: number, center: Cell,
/**
 * A prefab's quarter turns clockwise.
 */
turn: number,
/**
 * Whether a prefab was flipped left to right before it was turned.
 */
mirror: boolean,
/**
 * Its column and row in a `flow lattice`.
 */
slot: Cell | null,
/**
 * Each as `[x, y]`.
 */
cells: Array<[number, number]>, };

/**
 * What a secret door becomes in Universal VTT, which has no such kind of door.
 */
export type SecretDoors = "wall" | "portal";

/**
 * The visual theme.
 */
export type Theme = "ink" | "tiles" | "glyphs";

export type Thing = {
/**
 * The word after `place`, `"key"` or `"small_key"`.
 */
kind: string, x: number, y: number,
/**
 * On a key: the `key` of the doors that it opens.
 */
key?: number, label: string | null,
/**
 * Whether only the game master sees it.
 */
hidden: boolean,
/**
 * It covers `w` by `h` cells, with `x` and `y` at the top left.
 */
w: number, h: number,
/**
 * The number of the key that it carries. That key is listed too.
 */
held_key: number | null, };
