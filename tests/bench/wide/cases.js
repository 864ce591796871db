// What `bench wide` times. A case is a recipe for a given size, and an action on its maps.

const CAVE = "noise floor=55%\nsmooth passes=4";
const POCKETS = "noise floor=45%\nsmooth passes=2";

/** One item per `cellsPerItem` cells, so that every map size has the same density. */
const scaleCount = (cells, cellsPerItem) => Math.max(2, Math.round(cells / cellsPerItem));
const createRoomSteps = (cells, extraArguments = "") =>
  `room count=${scaleCount(cells, 210)} w=4..9 h=3..7 ${extraArguments}`;
const createConnectedSteps = (cells) => `${createRoomSteps(cells)}\nconnect loops=20%`;
const createLevelSteps = (cells) => `${createConnectedSteps(cells)}\ndoors secret=10%\nstart\nexit`;
const createFurnishedSteps = (cells) =>
  `${createLevelSteps(cells)}\nlock\nplace monster count=${scaleCount(cells, 200)}`;

/** Each step with its minimal prerequisites; its cost is the difference from theirs. */
const STEPS = {
  map: () => "",
  rect: createRoomSteps,
  round: (cells) => `room round count=${scaleCount(cells, 210)} radius=2..3`,
  diamond: (cells) => `room diamond count=${scaleCount(cells, 210)} cells=25`,
  cave: (cells) => `room cave count=${scaleCount(cells, 300)} cells=40..80`,
  tunnel: (cells) => `room tunnel count=${scaleCount(cells, 300)} cells=20..40`,
  split: (cells) => createRoomSteps(cells, "layout=split"),
  attach: (cells) => createRoomSteps(cells, "layout=attach"),
  prefab: (cells) =>
    `prefab cell\n##+##\n#...#\n#...#\n##+##\nend\nroom cell count=${scaleCount(cells, 300)}`,
  repeat: (cells) => `repeat count=${scaleCount(cells, 1000)}\nroom w=4..9 h=3..7\nend`,
  noise: () => "noise",
  smooth: () => CAVE,
  cull: () => `${CAVE}\ncull below=30`,
  wander: () => "wander",
  maze: () => "maze",
  prune: (cells) => `${createRoomSteps(cells)}\nmaze\nconnect\nprune`,
  elbow: (cells) => `${createRoomSteps(cells)}\nconnect`,
  sequence: (cells) => `${createRoomSteps(cells, "layout=split")}\nconnect hv order=sequence`,
  loops: createConnectedSteps,
  path: (cells) => `${createRoomSteps(cells)}\nconnect path`,
  wiggle: (cells) => `${createRoomSteps(cells)}\nconnect path wiggle=50% width=2`,
  grow: (cells) => `${createRoomSteps(cells)}\nconnect grow`,
  doors: (cells) => `${createConnectedSteps(cells)}\ndoors secret=10%`,
  water: (cells) => `${createConnectedSteps(cells)}\nwater cover=20%`,
  exit: createLevelSteps,
  lock: (cells) => `${createLevelSteps(cells)}\nlock`,
  place: (cells) =>
    `${createLevelSteps(cells)}\nplace monster count=${scaleCount(cells, 200)} avoid=start`,
  "place-per-room": (cells) => `${createLevelSteps(cells)}\nplace chest per=room`,
  require: (cells) => `${createLevelSteps(cells)}\nrequire regions=1 path>=1 loops>=0 dead_ends>=0`,
};

const HARD = {
  "too-many-rects": (cells) =>
    `room count=${Math.min(scaleCount(cells, 20), 100_000)} w=4..9 h=3..7`,
  "too-many-caves": (cells) =>
    `room cave count=${Math.min(scaleCount(cells, 20), 100_000)} cells=60`,
  "pockets-elbow": () => `${POCKETS}\nconnect`,
  "pockets-path": () => `${POCKETS}\nconnect path`,
  "pockets-grow": () => `${POCKETS}\nconnect grow`,
  "raw-noise-joined": () => "noise\nconnect",
  "far-apart-path": () => "room count=8 w=4..9 h=3..7\nconnect path",
  "far-apart-grow": () => "room count=8 w=4..9 h=3..7\nconnect grow",
  "many-locks": (cells) => `${createLevelSteps(cells)}\nlock count=20`,
  "cave-locks": () => `${CAVE}\nconnect\nstart\nexit\nlock count=5`,
};

const MAP_LINE = /^\s*map\b.*$/im;

/** @param declared The presets and the names of metrics, themes and formats, from the crate. */
export function listCases({ presets, metrics, themes, formats }) {
  const createGenerationCases = (group, table) =>
    Object.entries(table).map(([name, steps]) => ({
      name: `${group}:${name}`,
      steps,
      action: ["generate"],
    }));
  const createActionCases = (verb, nouns) =>
    nouns.map((noun) => ({
      name: `${verb}:${noun}`,
      steps: createFurnishedSteps,
      action: [verb, noun],
    }));
  // A preset keeps its own counts, so only `vast` fills a large map.
  const resized = presets.map(({ name, text }) => [name, () => text.replace(MAP_LINE, "")]);
  return [
    ...createGenerationCases("step", STEPS),
    ...createGenerationCases("hard", HARD),
    ...createGenerationCases("preset", Object.fromEntries(resized)),
    ...createActionCases("metric", metrics),
    ...createActionCases("query", ["distances", "path", "solution", "sight"]),
    ...createActionCases("theme", themes),
    ...createActionCases("export", formats),
  ];
}
