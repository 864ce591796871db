// The contenders in the browser. Each makes a finished map whose tiles can be read.

import MikeDungeon from "@mikewesthad/dungeon";
import { Map as Maps, Path, RNG } from "rot-js";
import { generate, Tile } from "undercroft";
import { timeBatches } from "../timing.js";

const CELLS_PER_ROOM = 200;

const getFloorFraction = (tiles, isFloor) => tiles.filter(isFloor).length / tiles.length;

/** rot.js keeps no map for its caller: it reports each cell, here into a typed array. */
function createRotContender(width, height, floor, create) {
  return {
    run(_, seed) {
      RNG.setSeed(seed + 1);
      const tiles = new Uint8Array(width * height);
      const rooms = create((x, y, tile) => {
        tiles[y * width + x] = tile;
      });
      return { tiles, rooms };
    },
    describe: ({ tiles, rooms = 0 }) => ({
      rooms,
      floor: getFloorFraction(tiles, (tile) => tile === floor),
    }),
  };
}

function createCellularMap(width, height, passes) {
  const map = new Maps.Cellular(width, height).randomize(0.55);
  for (let pass = 0; pass < passes; pass++) map.create();
  return map;
}

function describeDungeon({ rooms, tiles }) {
  return { rooms: rooms.length, floor: getFloorFraction(tiles, (tile) => tile > Tile.Wall) };
}

/** A contender that times `run` on an Undercroft map generated from `recipe`. */
function createDistanceContender(recipe, run) {
  return {
    prepare: (seed) => generate(recipe, seed),
    run,
    describe: (_, map) => describeDungeon(map),
  };
}

const CONTENDERS = {
  undercroft: ({ recipe }) => ({
    run: (_, seed) => generate(recipe, seed),
    describe: describeDungeon,
  }),

  "undercroft distances": ({ recipe }) =>
    createDistanceContender(recipe, (map) => map.distances(map.start)),

  "rot.js Dijkstra": ({ recipe, width }) =>
    createDistanceContender(recipe, ({ tiles, start }) => {
      const isPassable = (x, y) => tiles[y * width + x] > Tile.Wall;
      const search = new Path.Dijkstra(start.x, start.y, isPassable, { topology: 4 });
      // Looking for a cell that cannot be reached visits all that can.
      search.compute(0, 0, () => {});
      return search;
    }),

  "rot.js Cellular": ({ width, height }) =>
    createRotContender(width, height, 1, (onCell) => {
      createCellularMap(width, height, 3).create(onCell);
    }),

  "rot.js Cellular, connect": ({ width, height }) =>
    createRotContender(width, height, 1, (onCell) => {
      createCellularMap(width, height, 4).connect(onCell, 1);
    }),

  "rot.js EllerMaze": ({ width, height }) =>
    createRotContender(width, height, 0, (onCell) => {
      new Maps.EllerMaze(width, height).create(onCell);
    }),

  "rot.js Rogue": ({ width, height }) =>
    createRotContender(width, height, 0, (onCell) => {
      const getCellCount = (side) => Math.round(side / Math.sqrt(CELLS_PER_ROOM));
      const options = { cellWidth: getCellCount(width), cellHeight: getCellCount(height) };
      return new Maps.Rogue(width, height, options).create(onCell).rooms.flat().length;
    }),

  mikewesthad: ({ width, height }) => {
    // Its sizes count the walls: these give floors of 4 to 10.
    const side = { min: 6, max: 12 };
    const maxRooms = Math.round((width * height) / CELLS_PER_ROOM);
    const rooms = { width: side, height: side, maxRooms };
    return {
      run: (_, seed) => new MikeDungeon({ width, height, rooms, randomSeed: String(seed) }),
      describe: ({ rooms, tiles }) => ({
        rooms: rooms.length,
        floor: getFloorFraction(tiles.flat(), (tile) => tile >= 2),
      }),
    };
  },
};

globalThis.measure = (request) => timeBatches(request, CONTENDERS[request.contender](request));
