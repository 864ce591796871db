// Runs one request of run.js through the npm package, in a separate process to isolate its memory.

import { generate } from "undercroft";
import { timeBatches } from "../timing.js";

const QUERIES = {
  distances: (dungeon) => dungeon.distances(dungeon.start),
  path: (dungeon) => dungeon.path(dungeon.start, dungeon.exit),
  solution: (dungeon) => dungeon.solution(),
  sight: (dungeon) => dungeon.fieldOfView(dungeon.start, 12),
};

const { recipe, action, ...timingOptions } = JSON.parse(process.argv[2]);
const [verb, noun] = action;
const generateMap = (seed) => generate(recipe, seed);
const runAction = {
  metric: (dungeon) => dungeon.metric(noun),
  query: QUERIES[noun],
  theme: (dungeon) => dungeon.export("svg", { theme: noun }),
  export: (dungeon) => dungeon.export(noun),
}[verb];

try {
  const getPeakRss = () => process.resourceUsage().maxRSS * 1024;
  const before = getPeakRss();
  const first = generateMap(0);
  runAction?.(first);
  const peakBytes = getPeakRss() - before;

  const job = runAction
    ? { prepare: () => first, run: runAction }
    : { run: (_, seed) => generateMap(seed) };
  console.log(
    JSON.stringify({ ms: timeBatches(timingOptions, job).map(({ ms }) => ms), peakBytes }),
  );
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
