// Times Undercroft and its peers in turn: natively, and in Chromium.

import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "vite";
import { withSite } from "../../chrome.js";
import {
  createSize,
  createTablePrinter,
  filterByArguments,
  formatNumber,
  getReleaseBinaryPath,
  runRequest,
} from "../harness.js";
import { getMedian } from "../timing.js";
import { JOBS } from "./jobs.js";

const SIZES = [createSize(64, 56), createSize(256, 256), createSize(1024, 1024)];
const ROUND_COUNT = 3;
const ROUND_MS = 250;
/** A peer that needs longer than this for one map is stopped. */
const TIMEOUT_MS = 15_000;

const RUNTIMES = [
  {
    name: "native",
    with: (use) =>
      use((request) => runRequest([getReleaseBinaryPath("peers")], request, TIMEOUT_MS)),
  },
  { name: "chromium", with: withChromium },
];

async function withChromium(use) {
  const site = {
    configFile: false,
    root: import.meta.dirname,
    logLevel: "error",
    build: { outDir: "../../../target/bench-site", emptyOutDir: true, target: "es2022" },
  };
  await build(site);
  await withSite(async (browser, url) => {
    console.log(`Chromium ${browser.version()}`);
    let page;
    await use(async (request) => {
      if (!page) {
        page = await browser.newPage();
        await page.goto(url);
        await page.waitForFunction(() => globalThis.measure);
      }
      const response = page.evaluate((request) => globalThis.measure(request), request);
      const samples = await Promise.race([response, sleep(TIMEOUT_MS, undefined, { ref: false })]);
      if (!samples) {
        await page.context().close();
        page = undefined;
      }
      return samples;
    });
  }, site);
}

function summarizeSamples(samples) {
  const getMean = (key) => samples.reduce((sum, sample) => sum + sample[key], 0) / samples.length;
  const ms = getMedian(samples.map((sample) => sample.ms));
  return { ms, rooms: Math.round(getMean("rooms")), floor: getMean("floor") };
}

/** The mean side of a room at which our floor share is nearest the peer's, with all its rooms. */
async function fitRoomSide(theirs, cells, measureOurs) {
  const estimatedSide = Math.sqrt((theirs.floor * cells) / theirs.rooms);
  let best = { error: Infinity };
  for (let factor = 0.7; factor < 1.6; factor += 0.1) {
    const side = estimatedSide * factor;
    const ours = summarizeSamples(await measureOurs({ rooms: theirs.rooms, side }));
    const error = Math.abs(ours.floor / theirs.floor - 1) + 3 * (1 - ours.rooms / theirs.rooms);
    if (error < best.error) best = { error, side };
  }
  return best.side;
}

/** Times both sides in alternating rounds, so that a change in machine load affects both. */
async function runComparison(measure, job, comparison, { width, height }) {
  const createRecipe = (peerStats) => `map w=${width} h=${height}\n${comparison.steps(peerStats)}`;
  const timeContender = (contender, peerStats, budgetMs, round = 0) =>
    measure({
      contender,
      width,
      height,
      recipe: createRecipe(peerStats),
      budgetMs,
      firstSeed: round * 1e7,
    });
  const ourName = job.ours ?? "undercroft";

  // The first round also warms up the JIT compiler.
  const warmUpSamples = comparison.peer && (await timeContender(comparison.peer, {}, ROUND_MS));
  const peerStats = warmUpSamples ? summarizeSamples(warmUpSamples) : {};
  if (comparison.fit && warmUpSamples) {
    peerStats.side = await fitRoomSide(peerStats, width * height, (peerStats) =>
      timeContender(ourName, peerStats, 30),
    );
  } else if (comparison.fit) {
    return { hasTimedOut: true };
  }
  await timeContender(ourName, peerStats, ROUND_MS);

  const isPeerSlow = peerStats.ms > 4 * ROUND_MS;
  const [ours, theirs] = [[], isPeerSlow ? warmUpSamples : []];
  for (let round = 1; round <= ROUND_COUNT; round++) {
    if (warmUpSamples && !isPeerSlow)
      theirs.push(...(await timeContender(comparison.peer, peerStats, ROUND_MS, round)));
    ours.push(...(await timeContender(ourName, peerStats, ROUND_MS, round)));
  }
  return {
    ours: summarizeSamples(ours),
    theirs: warmUpSamples && summarizeSamples(theirs),
    hasTimedOut: comparison.peer && !warmUpSamples,
    steps: comparison.steps(peerStats).replaceAll("\n", "; "),
  };
}

function printResult(printRow, job, size, comparison, { ours, theirs, hasTimedOut, steps }) {
  const target = job.targets[SIZES.indexOf(size)];
  const hasTarget = Boolean(comparison.peer && ours && !comparison.reference);
  const ratio = (theirs?.ms ?? TIMEOUT_MS) / ours?.ms;
  const bound = hasTimedOut ? ">" : "";
  const formatPair = (format) =>
    [ours, theirs].map((side) => (side ? format(side) : "-")).join("/");
  printRow(
    job.name,
    size.name,
    comparison.peer ?? "-",
    ours ? formatNumber(ours.ms) : "-",
    comparison.peer ? bound + formatNumber(theirs?.ms ?? TIMEOUT_MS) : "-",
    formatPair((side) => side.rooms || "-"),
    formatPair((side) => `${Math.round(side.floor * 100)}%`),
    comparison.peer && ours ? `${bound}${formatNumber(ratio)}x` : "-",
    hasTarget ? `${target}x ${ratio >= target ? "met" : "MISSED"}` : "-",
    [steps, comparison.note, hasTimedOut && "peer stopped"].filter(Boolean).join(" | "),
  );
  return hasTarget ? [ratio >= target] : [];
}

const { runtimes, jobs, sizes } = filterByArguments({
  runtimes: RUNTIMES,
  jobs: JOBS,
  sizes: SIZES,
});
console.log(`${cpus().length} x ${cpus()[0].model}. Median milliseconds a map, fresh seeds.`);
console.log(`Rooms and floor are ours/theirs. Peers are stopped after ${TIMEOUT_MS / 1000} s.`);

for (const runtime of runtimes) {
  console.log(`\n${runtime.name}`);
  await runtime.with(async (measure) => {
    const printRow = createTablePrinter({
      job: -9,
      size: -9,
      peer: -26,
      ours: 8,
      theirs: 8,
      rooms: 11,
      floor: 7,
      ratio: 7,
      target: -10,
      "our recipe": -1,
    });
    const verdicts = [];
    for (const job of jobs) {
      for (const size of sizes) {
        for (const comparison of job[runtime.name]) {
          const result = await runComparison(measure, job, comparison, size);
          verdicts.push(...printResult(printRow, job, size, comparison, result));
        }
      }
    }
    console.log(`${verdicts.filter(Boolean).length} of ${verdicts.length} targets met`);
  });
}
