// The jobs, their targets, and for each peer the recipe that does the same work.
//
// A comparison's `steps(peerStats)` receives the peer's `rooms`, and `side`, its mean room side.
// With `fit`, `side` is adjusted until the floor fractions agree. A `reference` has no target.

const createCaveSteps = (passes) => `noise floor=55%\nsmooth passes=${passes}`;
const formatRangeAround = (side) =>
  `${Math.max(2, Math.round(side * 0.6))}..${Math.round(side * 1.4)}`;
const formatRoomArguments = ({ rooms, side }) =>
  `count=${rooms} w=${formatRangeAround(side)} h=${formatRangeAround(side)}`;

const createScatteredSteps = (peerStats) => `room ${formatRoomArguments(peerStats)}\nconnect`;
// The native peers join each room to the next by an unchecked elbow. Plain `connect` does more: it
// finds near neighbours and keeps corridors off walls. It is shown beside the like-for-like recipe.
const SEQUENTIAL_CONNECT = "connect hv|vh order=sequence";
const createPartitionSteps = (connect) => (peerStats) =>
  `room layout=split ${formatRoomArguments(peerStats)}\n${connect}`;
const createSimpleRoomSteps = (connect) => (peerStats) =>
  `room count=${peerStats.rooms} w=4..10 h=4..10\n${connect}`;

/** `targets` are times faster than the fastest peer, at 64x56, 256x256 and 1024x1024. */
export const JOBS = [
  {
    name: "cave",
    targets: [10, 30, 30],
    native: [
      { peer: "terrain-forge cave", steps: () => createCaveSteps(4) },
      { peer: "mapgen cave, 15 passes", steps: () => createCaveSteps(15), reference: true },
    ],
    chromium: [{ peer: "rot.js Cellular", steps: () => createCaveSteps(4) }],
  },
  {
    name: "connected",
    targets: [5, 10, 10],
    native: [
      { peer: "terrain-forge cave, filled", steps: () => `${createCaveSteps(4)}\nconnect` },
      { peer: "terrain-forge GlassSeam", steps: () => `${createCaveSteps(4)}\nconnect` },
    ],
    chromium: [{ peer: "rot.js Cellular, connect", steps: () => `${createCaveSteps(4)}\nconnect` }],
  },
  {
    name: "rooms",
    targets: [2, 3, 10],
    native: [
      // It joins each room to the one before, so on a large map its corridors are most of the floor.
      { peer: "terrain-forge SimpleRooms", steps: createSimpleRoomSteps(SEQUENTIAL_CONNECT) },
      {
        peer: "terrain-forge SimpleRooms",
        steps: createSimpleRoomSteps("connect"),
        note: "ours joins near rooms",
        reference: true,
      },
      { peer: "terrain-forge Bsp", steps: createScatteredSteps, fit: true, reference: true },
    ],
    chromium: [
      { peer: "rot.js Rogue", steps: createScatteredSteps, fit: true },
      { peer: "mikewesthad", steps: createScatteredSteps, fit: true },
    ],
  },
  {
    name: "partition",
    targets: [2, 2, 2],
    native: [
      { peer: "terrain-forge Bsp", steps: createPartitionSteps(SEQUENTIAL_CONNECT), fit: true },
      { peer: "mapgen BspInterior", steps: createPartitionSteps(SEQUENTIAL_CONNECT), fit: true },
      {
        peer: "terrain-forge Bsp",
        steps: createPartitionSteps("connect"),
        fit: true,
        note: "ours joins near rooms",
        reference: true,
      },
    ],
    // Neither library partitions. Rogue, with one room to each cell of a grid, is the nearest.
    chromium: [{ peer: "rot.js Rogue", steps: createPartitionSteps("connect"), fit: true }],
  },
  {
    name: "maze",
    targets: [2, 2, 2],
    native: [
      { peer: "irrgarten", steps: () => "maze" },
      { peer: "terrain-forge maze", steps: () => "maze" },
    ],
    chromium: [{ peer: "rot.js EllerMaze", steps: () => "maze" }],
  },
  {
    name: "drunkard",
    targets: [2, 2, 2],
    native: [
      { peer: "terrain-forge drunkard", steps: () => "wander floor=40%" },
      { peer: "mapgen drunkard", steps: () => "wander floor=40%" },
    ],
    chromium: [{ note: "neither library has one", steps: () => "wander floor=40%" }],
  },
  {
    name: "distances",
    targets: [3, 4, 4],
    // Both sides measure from the start of the same maps, which are made outside the timing.
    ours: "undercroft distances",
    native: [{ peer: "bracket-pathfinding", steps: () => `${createCaveSteps(4)}\nconnect\nstart` }],
    chromium: [{ peer: "rot.js Dijkstra", steps: () => `${createCaveSteps(4)}\nconnect\nstart` }],
  },
];
