import { readFile } from "node:fs/promises";
import { decodeLink, generate } from "undercroft";
import { createFragment, expect, test } from "./playground.js";

const RECIPE = "map w=40 h=30\nroom count=3..9 w=3..6 h=3..5\nconnect loops=30%\nstart\nexit\n";

/** The seeds 1 to 1000 with their metrics. */
const measureSeeds = (recipe) =>
  Array.from({ length: 1000 }, (_, index) => {
    const seed = String(index + 1);
    return { seed, ...generate(recipe, seed).metrics };
  });
const MAPS = measureSeeds(RECIPE);
const getFirstPageSeeds = (maps) => maps.slice(0, 24).map(({ seed }) => seed);

const getStatus = (page) => page.locator(".survey").getByRole("status");
const getGallery = (page) => page.getByRole("region", { name: "Gallery" });
const getTitle = (page) => getGallery(page).getByRole("heading");
const getSearchBox = (page) => page.getByRole("searchbox", { name: "Search" });
const readDisplayedSeeds = (page) =>
  getGallery(page)
    .locator("canvas")
    .evaluateAll((canvases) => canvases.map(({ dataset }) => dataset.seed));

async function waitForSurvey(page) {
  await expect(page.locator(".survey")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator("canvas[data-state=waiting]")).toHaveCount(0);
}

async function openSurvey(playground, recipe) {
  await playground.open({ recipe });
  await playground.page.getByRole("button", { name: "Survey" }).click();
  await waitForSurvey(playground.page);
}

const getSurveyFragment = (recipe) =>
  createFragment({ recipe }).replace("&v=1", "&survey=1000&v=1");
const getButton = (page, name) => page.getByRole("button", { name, exact: true });

/** Overrides the core count that the survey sizes its pool by. */
const setCoreCount = (page, value) =>
  page.evaluate(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    value,
  );

const readThumbnails = (page) =>
  getGallery(page)
    .locator("canvas")
    .evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));

test("the gallery follows the recipe, and a click opens a seed", async ({ page, playground }) => {
  await openSurvey(playground, RECIPE);
  await expect(getStatus(page)).toHaveText("1,000 seeds surveyed");
  expect(await readDisplayedSeeds(page)).toEqual(getFirstPageSeeds(MAPS));
  const before = await readThumbnails(page);
  expect(new Set(before).size).toBe(24);

  await page.getByLabel("Preset", { exact: true }).selectOption("grotto");
  await waitForSurvey(page);
  expect(new Set([...before, ...(await readThumbnails(page))]).size).toBe(48);

  await page.getByRole("button", { name: "Show more" }).click();
  await page.getByRole("button", { name: "Open seed 30" }).click();
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("30");
  await expect(playground.canvas).toBeVisible();
  await page.getByRole("button", { name: "Survey" }).click();
  await expect(page.getByRole("button", { name: "Open seed 30" })).toHaveAttribute("aria-current");
});

test("a bar or a point shows its maps, by pointer or by keys", async ({ page, playground }) => {
  await openSurvey(playground, RECIPE);
  await expect(page.getByRole("listbox", { name: "Histogram of" })).toHaveCount(8);
  const sevenRoomMaps = MAPS.filter(({ rooms }) => rooms === 7);
  await page.getByRole("option", { name: `rooms 7: ${sevenRoomMaps.length} maps` }).click();
  await expect(getTitle(page)).toHaveText(`${sevenRoomMaps.length} maps with rooms 7`);
  expect(await readDisplayedSeeds(page)).toEqual(getFirstPageSeeds(sevenRoomMaps));
  await page.keyboard.press("ArrowRight");
  await expect(getTitle(page)).toContainText("with rooms 8");

  const longest = MAPS.reduce((best, map) => (map.path > best.path ? map : best));
  await page.getByRole("listbox", { name: "Histogram of path" }).press("End");
  expect(await readDisplayedSeeds(page)).toContain(longest.seed);

  await page.getByLabel("Horizontal axis").selectOption("rooms");
  await page.getByLabel("Vertical axis").selectOption("loops");
  await page.getByRole("option", { name: "rooms 7, loops 1:" }).click();
  const pointMaps = sevenRoomMaps.filter(({ loops }) => loops === 1);
  expect(await readDisplayedSeeds(page)).toEqual(getFirstPageSeeds(pointMaps));
  await page.getByRole("button", { name: "Search for these" }).click();
  await expect(getSearchBox(page)).toHaveValue("rooms=7 loops=1");
  await expect(getTitle(page)).toHaveText(`${pointMaps.length} maps match`);
});

test("a search is sorted, and becomes a require line", async ({ page, playground }) => {
  await openSurvey(playground, RECIPE);
  await getSearchBox(page).fill("paht>=40");
  await expect(page.locator("#search-error")).toContainText("did you mean path?");
  await expect(page.getByRole("button", { name: "Require", exact: true })).toBeDisabled();

  await getSearchBox(page).fill("path>=40 loops>=1");
  await page.getByLabel("Sort").selectOption("Most floor");
  const matches = MAPS.filter(({ path, loops }) => path >= 40 && loops >= 1);
  await waitForSurvey(page);
  await expect(getTitle(page)).toHaveText(`${matches.length} maps match`);
  expect(await readDisplayedSeeds(page)).toEqual(
    getFirstPageSeeds(matches.toSorted((a, b) => b.floor - a.floor)),
  );

  await page.getByRole("button", { name: "Require", exact: true }).click();
  expect(await playground.readRecipe()).toContain("\nrequire path>=40 loops>=1");
  const rerolled = ((1000 - matches.length) / 10).toFixed(1);
  await page.getByRole("button", { name: `${rerolled}% needed a reroll at line 6` }).waitFor();
});

test("seeds that fail or fall short are shown by line", async ({ page, playground }) => {
  const recipe =
    "map w=60 h=40\nroom count=1..100 w=1 h=1\nroom count=0|1 w=58 h=38\nrequire rooms=6\n";
  const outcomes = Array.from({ length: 1000 }, (_, index) => {
    const seed = String(index + 1);
    try {
      return { seed, isShort: generate(recipe, seed).notes.length > 0 };
    } catch {
      return { seed, hasFailed: true };
    }
  });
  await openSurvey(playground, recipe);
  for (const [label, seeds] of [
    ["fell short at line 3", outcomes.filter(({ isShort }) => isShort)],
    ["failed at line 4", outcomes.filter(({ hasFailed }) => hasFailed)],
  ]) {
    await page.getByRole("button", { name: `${(seeds.length / 10).toFixed(1)}% ${label}` }).click();
    expect(await readDisplayedSeeds(page)).toEqual(getFirstPageSeeds(seeds));
  }
  await expect(page.locator("canvas[data-state=failed]")).toHaveCount(24);
  await playground.expectAccessible();
});

test("results stream in, and a survey stops and continues", async ({ page, playground }) => {
  await openSurvey(playground, RECIPE);
  const readCompletedCount = async () =>
    Number((await getStatus(page).textContent()).match(/[\d,]+/)[0].replaceAll(",", ""));
  await page.getByLabel("How many to survey").selectOption("1000000");
  await expect.poll(readCompletedCount).toBeGreaterThan(2000);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(getStatus(page)).toContainText("Stopped at");
  const stoppedAt = await readCompletedCount();
  await expect(getTitle(page)).toHaveText(`${stoppedAt.toLocaleString("en")} maps`);

  await page.getByRole("button", { name: "Continue" }).click();
  await expect.poll(readCompletedCount).toBeGreaterThan(stoppedAt);
  await page.getByRole("button", { name: "Map", exact: true }).click();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a recipe with an error keeps the last survey visible", async ({ page, playground }) => {
  await openSurvey(playground, RECIPE);
  await page.goto(`./${getSurveyFragment(`${RECIPE}rom\n`)}`);
  await expect(page.locator(".survey").getByRole("alert")).toContainText("recipe has an error");
  expect(await readDisplayedSeeds(page)).toEqual(getFirstPageSeeds(MAPS));
});

test("the results do not depend on the number of workers", async ({ page, playground }) => {
  const snapshots = [];
  for (const coreCount of [1, 5]) {
    await playground.open({ recipe: RECIPE.replace("map", "map hex") });
    await setCoreCount(page, coreCount);
    await page.getByRole("button", { name: "Survey" }).click();
    await getSearchBox(page).fill("rooms>=8");
    await waitForSurvey(page);
    await page.getByRole("option", { name: "rooms 4:" }).click();
    await waitForSurvey(page);
    expect(page.workers().length).toBeGreaterThan(coreCount);
    snapshots.push(await page.locator(".survey").ariaSnapshot());
  }
  expect(snapshots[0]).toContain("None match the search.");
  expect(snapshots[1]).toBe(snapshots[0]);
});

test("Require sets tries from the match rate, or shows an error", async ({ page, playground }) => {
  // One roll in 50 has 15 rooms, so the default of 100 tries fails 13% of seeds.
  const recipe = "map w=30 h=30\nroom count=1..10 w=1 h=1\nroom count=1..5 w=1 h=1\n";
  await openSurvey(playground, recipe);
  await getSearchBox(page).fill("rooms=16");
  await getButton(page, "Require").click();
  await expect(page.locator("#toast")).toContainText("No match in 1,000 seeds");
  expect(await playground.readRecipe()).toBe(recipe);

  await getSearchBox(page).fill("rooms=15");
  await getButton(page, "Require").click();
  await expect(page.locator("#toast")).toContainText("tries=");
  await waitForSurvey(page);
  await expect(getTitle(page)).toHaveText("1,000 maps");

  await page.goBack();
  await expect(getSearchBox(page)).toHaveValue("rooms=15");
  expect(await playground.readRecipe()).toBe(recipe);
});

test("all matches are copied and downloaded in the gallery's order", async ({
  page,
  playground,
}) => {
  await openSurvey(playground, RECIPE);
  await getSearchBox(page).fill("rooms>=8");
  await page.getByLabel("Sort").selectOption("Most floor");
  await waitForSurvey(page);
  const expected = MAPS.filter(({ rooms }) => rooms >= 8).toSorted((a, b) => b.floor - a.floor);

  await getButton(page, "Copy seeds").click();
  await expect(page.locator("#toast")).toHaveText("Seeds copied.");
  const clipboardText = await page.evaluate(() => navigator.clipboard.readText());
  expect(clipboardText).toBe(expected.map(({ seed }) => seed).join(", "));

  const download = page.waitForEvent("download");
  await getButton(page, "Download CSV").click();
  const csv = await readFile(await (await download).path(), "utf8");
  const [header, ...lines] = csv.trimEnd().split("\n");
  expect(header).toBe("seed,rooms,floor,regions,loops,dead_ends,doors,locks,path");
  const columns = header.split(",");
  expect(lines).toEqual(expected.map((map) => columns.map((name) => map[name]).join(",")));
});

test("a link and a reload keep the search", async ({ page, playground }) => {
  const expectedTitle = `${MAPS.filter(({ path, loops }) => path >= 40 && loops >= 1).length} maps match`;
  await openSurvey(playground, RECIPE);
  await getSearchBox(page).fill("path>=40 loops>=1");
  await getButton(page, "Copy link").click();
  await expect(page.locator("#toast")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/&v=1$/);
  expect(decodeLink(link)).toEqual({ recipe: RECIPE, seed: "42", level: 1 });

  await page.goto("about:blank");
  await page.goto(link);
  await expect(getTitle(page)).toHaveText(expectedTitle);
  await expect(page.locator("#steps ol")).toBeVisible();
  await page.reload();
  await expect(getSearchBox(page)).toHaveValue("path>=40 loops>=1");
  await expect(getTitle(page)).toHaveText(expectedTitle);

  await getButton(page, "Map").click();
  await playground.waitUntilIdle();
  await page.reload();
  await expect(playground.canvas).toBeVisible();
  await getButton(page, "Survey").click();
  await expect(getTitle(page)).toHaveText(expectedTitle);
});

test("a bar narrows the search, and Back returns from it and from a map", async ({
  page,
  playground,
}) => {
  const longMaps = MAPS.filter(({ path }) => path >= 40);
  const narrowedMaps = longMaps.filter(({ rooms }) => rooms === 7);
  await openSurvey(playground, RECIPE);
  await getSearchBox(page).pressSequentially("path>=40");
  await waitForSurvey(page);
  await page.getByRole("option", { name: /^rooms 7:/ }).click();
  await getButton(page, "Search for these").click();
  await expect(getSearchBox(page)).toHaveValue("path>=40 rooms=7");
  await expect(getTitle(page)).toHaveText(`${narrowedMaps.length} maps match`);

  await getGallery(page).getByRole("button", { name: "Open seed" }).first().click();
  await expect(playground.canvas).toBeVisible();
  await page.goBack();
  await expect(getTitle(page)).toHaveText(`${narrowedMaps.length} maps match`);
  await page.goForward();
  await expect(playground.canvas).toBeVisible();
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue(narrowedMaps[0].seed);
  await page.goBack();
  await expect(getSearchBox(page)).toHaveValue("path>=40 rooms=7");
  await page.goBack();
  await expect(getSearchBox(page)).toHaveValue("path>=40");
  await expect(getTitle(page)).toHaveText(`${longMaps.length} maps match`);
});

test("a survey stopped before its first result shows no statistics", async ({
  page,
  playground,
}) => {
  await openSurvey(playground, RECIPE);
  // Each seed spends its whole work budget, which takes seconds.
  const slowRecipe = `${RECIPE}require rooms=99 tries=1000000\n`;
  await page.goto(`./${getSurveyFragment(slowRecipe)}`);
  await getButton(page, "Stop").click();
  await expect(getStatus(page)).toHaveText("Stopped at 0 of 1,000");
  await expect(page.locator(".survey")).toContainText("Stopped before the first result.");
  await expect(page.locator(".survey .results")).toHaveCount(0);
});

test("a recipe that can roll a huge map gets few workers, thumbnails included", async ({
  page,
  playground,
}) => {
  await playground.open({ recipe: RECIPE });
  await setCoreCount(page, 8);
  // One worker draws the main map.
  const countWorkers = () => page.workers().length - 1;
  await getButton(page, "Survey").click();
  await waitForSurvey(page);
  await expect.poll(countWorkers).toBe(8);

  const recipe = `map w=${"9|".repeat(30)}4000 h=${"9|".repeat(30)}4000\nroom w=3 h=3\n`;
  await page.goto(`./${getSurveyFragment(recipe)}`);
  await expect(page.locator(".survey")).toContainText(/rooms\s+always 1\b/);
  await waitForSurvey(page);
  await expect(page.locator("canvas[data-state=drawn]")).toHaveCount(24);
  await expect.poll(countWorkers).toBe(4);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`it is accessible in ${colorScheme} at ${width} px`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await openSurvey(playground, `${RECIPE}require loops>=1\n`);
    await page.getByRole("listbox", { name: "Histogram of path" }).press("ArrowLeft");
    await expect(getGallery(page).locator("canvas").first()).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await playground.expectAccessible();
  });
}
