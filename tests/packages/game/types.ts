// Compiled, never run. Each expected error proves that the type before it is not `any`.

import type * as Api from "undercroft";
import { type Cell, decodeLink, generate, presets, type RecipeError, Tile } from "undercroft";

const dungeon = generate(presets()[0].text, "42", 2);
const origin: Cell = dungeon.rooms[0].center;

export const tiles: Uint8Array = dungeon.tiles;
export const rows: string[] = dungeon.toJSON().rows;
export const isWall: boolean = dungeon.tile(origin) === Tile.Wall;
export const png: Uint8Array = dungeon.export("png", { cell: 10, audience: "player" }).bytes;
export const keys: number[] = dungeon.doors.flatMap((door) =>
  door.kind === "locked" ? [door.key] : [],
);
export const getErrorLine = (error: RecipeError): number => error.line;

// Every type name of release 1.
export type PublicTypes = [
  Api.Door,
  Api.Dungeon,
  Api.DungeonJson,
  Api.ExportedFile,
  Api.ExportFormat,
  Api.ExportOptions,
  Api.ExportSize,
  Api.Grid,
  Api.Link,
  Api.LinkOptions,
  Api.Metrics,
  Api.Note,
  Api.Preset,
  Api.Room,
  Api.Thing,
];

// @ts-expect-error: there may be no start.
dungeon.distances(dungeon.start);
// @ts-expect-error: there is no such metric.
dungeon.toJSON().metrics.dragons;
// @ts-expect-error: there is no such format.
dungeon.export("gif");
// @ts-expect-error: there is no such theme.
dungeon.export("svg", { theme: "neon" });
// @ts-expect-error: a cell has no z.
dungeon.fieldOfView(origin, 5)[0].z;
// @ts-expect-error: a seed is text.
decodeLink("")?.seed.toFixed();
