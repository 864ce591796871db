// How long the page takes from an input to the finished picture on its canvas.
// Run by `cargo xtask bench page`.
import { createFragment } from "../browser/playground.js";
import { withSite } from "../chrome.js";

const FRAME_MS = 1000 / 60;
const WARM_UP_COUNT = 30;
const SAMPLE_COUNT = 120;

const createRoomRecipe = (grid, w, h, count) => `map ${grid} w=${w} h=${h}
room count=${count} w=5..11 h=4..8
connect loops=20%
doors
start
exit
place monster count=${count}
`;
const createCaveRecipe = (side) =>
  `map w=${side} h=${side}\nnoise floor=52%\nsmooth\ncull\nconnect path\nstart\nexit\n`;
const FLOW_RECIPE = `map w=90 h=70
flow
  room w=5..9 h=4..7
  cycle lock|shortcut|danger count=4 rooms=4
end
start
exit
place monster count=12
`;
const HUGE_RECIPE = createRoomRecipe("square", 4096, 4096, 60_000);

/** Each job's name, link, slider (or else it pans) and presses of Zoom in. */
const JOBS = [
  ...["ink", "tiles", "glyphs"].flatMap((theme) => [
    [
      `slider, 64x56 rooms, ${theme}`,
      { recipe: createRoomRecipe("square", 64, 56, 12), theme },
      "room w to",
    ],
    [
      `slider, 256x256 rooms, ${theme}`,
      { recipe: createRoomRecipe("square", 256, 256, 250), theme },
      "room w to",
    ],
  ]),
  ["slider, 64x56 hex rooms, ink", { recipe: createRoomRecipe("hex", 64, 56, 12) }, "room w to"],
  [
    "slider, 256x256 hex rooms, ink",
    { recipe: createRoomRecipe("hex", 256, 256, 250) },
    "room w to",
  ],
  ["slider, 256x256 caves, ink", { recipe: createCaveRecipe(256) }, "noise floor"],
  ["slider, a flow of about 20 rooms, ink", { recipe: FLOW_RECIPE }, "room w to"],
  ["pan, 64x56, ink", { recipe: createRoomRecipe("square", 64, 56, 12) }, null, 1],
  ...[0, 4, 8, 10, 12].map((zoomCount) => [
    `pan, 4096x4096, ink, zoom ${Math.round(1.5 ** zoomCount)}x`,
    { recipe: HUGE_RECIPE },
    null,
    zoomCount,
  ]),
];

/** Runs in the page. Dispatches one input per frame, and times each until it is painted. */
async function measureLatencies([slider, count]) {
  const canvas = document.getElementById("map");
  const input = slider && document.querySelector(`[aria-label="${slider}"]`);
  const base = Number(input?.value);
  const times = [];
  for (let step = 0; step < count; step++) {
    await new Promise(requestAnimationFrame);
    const { promise: painted, resolve } = Promise.withResolvers();
    const observer = new MutationObserver(() => canvas.ariaBusy === "false" && resolve());
    observer.observe(canvas, { attributeFilter: ["aria-busy"] });
    const start = performance.now();
    if (input) {
      input.value = base + [1, 2, 1, 0, -1, -2, -1, 0][step % 8];
      input.dispatchEvent(new Event("input"));
    } else {
      const key = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"][(step >> 2) % 4];
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
    }
    await painted;
    // A canvas defers rasterization until its pixels are read.
    (await createImageBitmap(canvas, 0, 0, 1, 1)).close();
    times.push(performance.now() - start);
    observer.disconnect();
  }
  return times;
}

const waitUntilIdle = (page) => page.waitForSelector("#map[aria-busy=false]", { timeout: 120_000 });

await withSite(async (browser, url) => {
  const table = {};
  for (const [name, doc, slider, zoomCount = 0] of JOBS.filter(([name]) =>
    name.includes(process.argv[2] ?? ""),
  )) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url + createFragment(doc));
    await waitUntilIdle(page);
    await page.waitForSelector("#steps ol");
    for (let zoom = 0; zoom < zoomCount; zoom++) await page.keyboard.press("+");
    await page.waitForSelector("[aria-label=Metrics][aria-busy=false]", { timeout: 120_000 });
    await waitUntilIdle(page);
    const times = (
      await page.evaluate(measureLatencies, [slider, WARM_UP_COUNT + SAMPLE_COUNT])
    ).slice(WARM_UP_COUNT);
    const getQuantile = (fraction) =>
      Number(times.toSorted((a, b) => a - b)[Math.floor(fraction * SAMPLE_COUNT)].toFixed(1));
    table[name] = {
      "least ms": getQuantile(0),
      "median ms": getQuantile(0.5),
      "95% ms": getQuantile(0.95),
      "60 Hz": getQuantile(0.5) <= FRAME_MS ? "met" : "MISSED",
    };
    await page.close();
  }
  console.log(`Input to painted canvas in a 1440x900 window, Chromium ${browser.version()}`);
  console.table(table);
});
