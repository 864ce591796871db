// Times every step, preset, metric, theme and export by every route, over sizes and both grids.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import {
  createSize,
  createTablePrinter,
  filterByArguments,
  formatNumber,
  getReleaseBinaryPath,
  runRequest,
} from "../harness.js";
import { getMedian, timeBatches } from "../timing.js";
import { listCases } from "./cases.js";

const [SMALL, LARGE] = [createSize(256, 256), createSize(4096, 4096)];
const SIZES = [
  createSize(64, 56),
  SMALL,
  createSize(1024, 1024),
  LARGE,
  createSize(4096, 9),
  createSize(9, 4096),
];
const GRIDS = [{ name: "square" }, { name: "hex" }];
const TIMING_OPTIONS = { budgetMs: 60, firstSeed: 1 };
const TIMEOUT_MS = 60_000;

/** From SMALL to LARGE, the time per cell may grow by this factor. */
const SCALING_TARGET = 3;
/** The maximum peak bytes per cell for generating LARGE. */
const MEMORY_TARGET = 16;

const measureCrate = (request) => runRequest([getReleaseBinaryPath("wide")], request, TIMEOUT_MS);
// Each process exits before V8 tiers up from Liftoff, its baseline compiler.
const measureNpm = (request) =>
  runRequest(["node", "--no-liftoff", join(import.meta.dirname, "npm.js")], request, TIMEOUT_MS);

const tempDirectory = mkdtempSync(join(tmpdir(), "undercroft-bench-"));
process.on("exit", () => rmSync(tempDirectory, { recursive: true }));

/** The whole command, with its start-up, generating and writing. */
function measureCli({ recipe, action: [verb, noun] }) {
  const options = {
    generate: [],
    export: ["--format", noun],
    theme: ["--format=png", "--theme", noun],
  };
  const run = (_, seed) => {
    const args = [
      "generate",
      "-",
      `--seed=${seed}`,
      "-o",
      join(tempDirectory, "map"),
      ...options[verb],
    ];
    const settings = { input: recipe, timeout: TIMEOUT_MS, encoding: "utf8" };
    const { error, status, stderr } = spawnSync(getReleaseBinaryPath("undercroft"), args, settings);
    if (error || status !== 0) throw error ?? new Error(stderr.trim());
  };
  return { ms: timeBatches(TIMING_OPTIONS, { run }).map(({ ms }) => ms) };
}

const ROUTES = [
  { name: "crate", measure: measureCrate, verbs: /./ },
  { name: "npm", measure: measureNpm, verbs: /./ },
  { name: "cli", measure: measureCli, verbs: /generate|theme|export/ },
];

function measureCase(route, { steps, action }, grid, { width, height }) {
  const cells = width * height;
  const recipe = `map ${grid.name} w=${width} h=${height}\n${steps(cells)}`;
  try {
    const response = route.measure({ recipe, action, ...TIMING_OPTIONS });
    if (!response) return { errorMessage: `stopped after ${TIMEOUT_MS / 1000} s` };
    const ms = getMedian(response.ms);
    return { ms, nsPerCell: (ms * 1e6) / cells, bytesPerCell: response.peakBytes / cells };
  } catch (error) {
    return { errorMessage: error.message.split("\n")[0] };
  }
}

const selected = filterByArguments({
  routes: ROUTES,
  cases: listCases(measureCrate("list")),
  grids: GRIDS,
  sizes: SIZES,
});
console.log(`${cpus().length} x ${cpus()[0].model}. Median ms, and (ns a cell).`);
console.log(`scaling: time a cell at ${LARGE.name} over ${SMALL.name}; target ${SCALING_TARGET}.`);
console.log(`peak: bytes a cell at the largest size; target ${MEMORY_TARGET} for generating.`);
console.log("For `npm` that is the growth of the process, the compiler's memory included.");
console.log("Only `cli` counts generating in the time of a theme or an export.");

const misses = [];
for (const route of selected.routes) {
  console.log(`\n${route.name}`);
  const sizeColumns = Object.fromEntries(selected.sizes.map(({ name }) => [name, 16]));
  const printRow = createTablePrinter({ case: -22, grid: -6, ...sizeColumns, scaling: 7, peak: 6 });
  for (const job of selected.cases.filter(({ action }) => route.verbs.test(action[0]))) {
    for (const grid of selected.grids) {
      const results = new Map(
        selected.sizes.map((size) => [size, measureCase(route, job, grid, size)]),
      );
      const scaling = results.get(LARGE)?.nsPerCell / results.get(SMALL)?.nsPerCell;
      const largest = selected.sizes.reduce((a, b) =>
        b.width * b.height > a.width * a.height ? b : a,
      );
      const peak = results.get(largest).bytesPerCell;
      printRow(
        job.name,
        grid.name,
        ...[...results.values()].map(({ ms, nsPerCell }) =>
          ms ? `${formatNumber(ms)} (${formatNumber(nsPerCell)})` : "-",
        ),
        ...[scaling, peak].map((number) => (Number.isFinite(number) ? number.toFixed(1) : "-")),
      );
      for (const [{ name }, { errorMessage }] of results) {
        if (errorMessage) console.log(`  ${name}: ${errorMessage}`);
      }

      const recordMiss = (what) => misses.push(`${route.name} ${job.name} ${grid.name}: ${what}`);
      if (scaling > SCALING_TARGET) recordMiss(`scaling ${scaling.toFixed(1)}`);
      if (job.action[0] === "generate" && largest === LARGE && peak >= MEMORY_TARGET) {
        recordMiss(`${peak.toFixed(1)} bytes a cell`);
      }
    }
  }
}
console.log(`\n${misses.length} targets missed`);
for (const recordMiss of misses) console.log(`  ${recordMiss}`);
