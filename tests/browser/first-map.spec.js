// The first map, while the full wasm build is still downloading.
import { createFragment, expect, test } from "./playground.js";

/** Holds every wasm request after the lean build's. `release` and `abort` settle them. */
async function holdFullBuild(page) {
  const [requested, released] = [Promise.withResolvers(), Promise.withResolvers()];
  let requestCount = 0;
  await page.route("**/*.wasm", async (route) => {
    if (++requestCount === 1) return route.continue();
    requested.resolve();
    await route[await released.promise]();
  });
  return {
    requested: requested.promise,
    release: () => released.resolve("continue"),
    abort: () => released.resolve("abort"),
  };
}

/** Records every error notice and toast, however briefly shown. Returns a getter of their texts. */
async function recordErrors(page) {
  await page.addInitScript(() => {
    globalThis.errorTexts = new Set();
    new MutationObserver(() => {
      for (const element of document.querySelectorAll(".notice.error p, #toast.shown")) {
        if (!element.closest("noscript")) globalThis.errorTexts.add(element.textContent.trim());
      }
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  return () => page.evaluate(() => [...globalThis.errorTexts]);
}

/** The fragment of a link to the preset `name`, and a digest of its map. */
async function getPresetLink(playground, name) {
  await playground.open();
  await playground.page.getByLabel("Preset").selectOption(name);
  const link = createFragment({ recipe: await playground.readRecipe() });
  const expectedDigest = await playground.hashCanvas();
  await playground.page.goto("about:blank");
  return { link, expectedDigest };
}

test("a link to `caves` stays busy until the full build generates it", async ({
  playground,
  page,
}) => {
  const { link, expectedDigest } = await getPresetLink(playground, "caves");
  const getErrors = await recordErrors(page);
  const fullBuild = await holdFullBuild(page);
  await page.goto(`./${link}`);
  await fullBuild.requested;
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(playground.canvas).toHaveAttribute("aria-busy", "true");
  fullBuild.release();
  await expect(page.locator("#steps ol")).toBeVisible();
  await expect.poll(() => playground.hashCanvas()).toBe(expectedDigest);
  expect(await getErrors()).toEqual([]);
});

test("a recipe with a typo shows only the full build's error", async ({ playground, page }) => {
  const getErrors = await recordErrors(page);
  const fullBuild = await holdFullBuild(page);
  await page.goto(`./${createFragment({ recipe: "map w=40 h=30\nnoise\nsmoth\n" })}`);
  await fullBuild.requested;
  await expect(page.getByRole("progressbar")).toBeVisible();
  expect(await getErrors()).toEqual([]);
  fullBuild.release();
  await expect(page.getByRole("button", { name: "Mend the recipe" })).toBeVisible();
  await playground.waitUntilIdle();
  expect(await getErrors()).toEqual([expect.stringMatching(/^Line 3 .*smoth.*smooth/)]);
});

test("the lean build's map gains its notes from the full build", async ({ playground, page }) => {
  const fullBuild = await holdFullBuild(page);
  await page.goto(
    `./${createFragment({ recipe: "room count=2\nconnect\nplace chest count=999\n" })}`,
  );
  await fullBuild.requested;
  await expect(playground.canvas).toHaveClass(/painted/);
  fullBuild.release();
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(/Line 3 .*999/);
});

test("an overlay waits for the full build", async ({ playground, page }) => {
  const getErrors = await recordErrors(page);
  const fullBuild = await holdFullBuild(page);
  await page.goto(`./${createFragment()}`);
  await playground.waitUntilIdle();
  const plainDigest = await playground.hashCanvas();
  await page.getByLabel("Overlay").selectOption("distance");
  fullBuild.release();
  await expect.poll(() => playground.hashCanvas()).not.toBe(plainDigest);
  expect(await getErrors()).toEqual([]);
});

test("the gallery's thumbnails wait for the full build", async ({ playground, page }) => {
  const fullBuild = await holdFullBuild(page);
  await page.goto(`./${createFragment()}`);
  await playground.waitUntilIdle();
  await page.getByRole("button", { name: "Browse" }).click();
  const thumbnails = page.locator(".thumbnail canvas");
  const countRendered = () =>
    thumbnails.evaluateAll((canvases) => {
      const { width, height } = canvases[0];
      const blank = Object.assign(document.createElement("canvas"), { width, height }).toDataURL();
      return canvases.filter((canvas) => canvas.toDataURL() !== blank).length;
    });
  await expect(thumbnails.first()).toBeVisible();
  await expect.poll(countRendered).toBeGreaterThan(0);
  fullBuild.release();
  await expect.poll(countRendered).toBe(await thumbnails.count());
  await expect(page.locator(".thumbnail .missing")).toHaveCount(0);
});

test("a failed download of the full build is not blamed on the recipe", async ({ page }) => {
  const fullBuild = await holdFullBuild(page);
  await page.goto(`./${createFragment({ recipe: "map w=40 h=30\nnoise\nsmooth\n" })}`);
  fullBuild.abort();
  await expect(page.getByRole("alert")).toHaveText(/^\s*Part of the page could not be loaded/);
  await expect(page.locator("#map-controls .bar")).toHaveText("No map yet.");
});
