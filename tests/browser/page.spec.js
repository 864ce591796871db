// The whole page: the canvas, phones, keys, colour schemes, and a worker that crashes or is slow.
import {
  createTwoRoomRecipe,
  dragMouse,
  expandCard,
  getCellPosition,
  getHoverCard,
  hoverCell,
  readMetric,
  SCATTERED_RECIPE,
  SLOW_RECIPE,
  writeRecipe,
} from "./map-helpers.js";
import { createFragment, expect, test } from "./playground.js";

test("the map pans and zooms about the pointer, and Fit restores it", async ({
  playground,
  page,
}) => {
  await playground.open({ recipe: createTwoRoomRecipe() });
  const fittedDigest = await playground.hashCanvas();
  const [from, to] = [
    await getCellPosition(playground, 5, 5),
    await getCellPosition(playground, 15, 12),
  ];
  await hoverCell(playground, 5, 5);
  await page.mouse.wheel(0, -400);
  await expect.poll(() => playground.hashCanvas()).not.toBe(fittedDigest);
  await dragMouse(page, from, to);
  await page.mouse.move(to[0] + 1, to[1]);
  await expect(getHoverCard(page)).toContainText("5, 5");
  await page.getByRole("button", { name: "Fit the map" }).click();
  expect(await playground.hashCanvas()).toBe(fittedDigest);
});

test.describe("on a high-DPI screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the canvas has the viewport's device pixels, whatever the map", async ({ playground }) => {
    await playground.open({ recipe: "map w=4096 h=4096\nroom count=50 w=200 h=200\n" });
    const { width, height } = await playground.canvas.boundingBox();
    await expect(playground.canvas).toHaveJSProperty("width", 2 * width);
    await expect(playground.canvas).toHaveJSProperty("height", 2 * height);
    expect(await readMetric(playground, "rooms")).toBe(50);
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("every control fits the viewport's width", async ({ playground, page }) => {
    await playground.open();
    const controls = [
      ...["Copy link", "New seed", "Export", "Legend", "Undo"].map((name) =>
        page.getByRole("button", { name }),
      ),
      page.getByLabel("Seed"),
      playground.canvas,
    ];
    for (const control of controls) await expect(control).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await playground.expectAccessible();
  });

  test("the header fits every screen", async ({ playground, page }) => {
    await playground.open();
    for (const [width, height] of [
      [320, 568],
      [360, 640],
      [375, 667],
      [568, 320],
      [667, 375],
      [761, 360],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      const header = page.locator("#header");
      await expect(header).toHaveJSProperty("scrollWidth", width);
      for (const button of await header.getByRole("button").all()) {
        await expect(button).toBeInViewport({ ratio: 0.99 });
      }
      await expect(page.locator("html")).toHaveJSProperty("scrollWidth", width);
    }
  });

  test("touch input pinches, drags and taps", async ({ playground, page, context }) => {
    await playground.open({ recipe: createTwoRoomRecipe() });
    const cdpSession = await context.newCDPSession(page);
    const swipe = async (...frames) => {
      for (const [index, touches] of [...frames, []].entries()) {
        await cdpSession.send("Input.dispatchTouchEvent", {
          type: index === 0 ? "touchStart" : touches.length > 0 ? "touchMove" : "touchEnd",
          touchPoints: touches.map(([x, y], id) => ({ x, y, id })),
        });
      }
      await playground.waitUntilIdle();
    };
    const getPosition = (x) => getCellPosition(playground, x, 15);
    await swipe(
      [await getPosition(16), await getPosition(24)],
      [await getPosition(14), await getPosition(26)],
      [await getPosition(8), await getPosition(32)],
    );
    await page.touchscreen.tap(...(await getPosition(32)));
    await expect(getHoverCard(page)).toContainText("24, 15");
    await swipe([await getPosition(32)], [await getPosition(25)], [await getPosition(12)]);
    await page.touchscreen.tap(...(await getPosition(12)));
    await expect(getHoverCard(page)).toContainText("24, 15");
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`the ${colorScheme} page has no serious accessibility violation`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open({ recipe: `${createTwoRoomRecipe()}place chest count=999\n` });
    await expandCard(page, "connect-1");
    await page.getByLabel("Overlay").selectOption("distance");
    await page.mouse.click(...(await getCellPosition(playground, 5, 5)));
    await expect(page.getByRole("group", { name: "Selected room" })).toBeVisible();
    await playground.expectAccessible();
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog")).toContainText("New seed");
    await playground.expectAccessible();
  });
}

test("the page follows the system's colour scheme until it is overridden", async ({
  playground,
  page,
}) => {
  await playground.open();
  const lightDigest = await playground.hashCanvas();
  const body = page.locator("body");
  const lightBackground = await body.evaluate(
    (element) => getComputedStyle(element).backgroundColor,
  );
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => playground.hashCanvas()).not.toBe(lightDigest);
  await expect(body).not.toHaveCSS("background-color", lightBackground);
  await page.getByRole("button", { name: "Switch to light" }).click();
  await expect(body).toHaveCSS("background-color", lightBackground);
  await page.reload();
  expect(await playground.hashCanvas()).toBe(lightDigest);
});

for (const [name, expectedButton] of [
  ["Walk", "Start walking"],
  ["Survey", "Require"],
  ["Export", "Download"],
]) {
  test(`${name} waits for a slow network`, async ({ playground, page }) => {
    // The first module draws the map. The second is held back until after the click.
    const [requested, released] = [Promise.withResolvers(), Promise.withResolvers()];
    let moduleCount = 0;
    await page.route("**/*.wasm", async (route) => {
      if (++moduleCount > 1) {
        requested.resolve();
        await released.promise;
      }
      await route.continue();
    });
    await page.goto(`./${createFragment({ recipe: SCATTERED_RECIPE })}`);
    await playground.waitUntilIdle();
    await requested.promise;
    await page.getByRole("button", { name }).dblclick();
    // The panel's scripts and styles have loaded, so it waits for the second module alone.
    const getPreloadUrls = (links) => links.map(({ href }) => href);
    const urls = await page.locator("link[rel=modulepreload]").evaluateAll(getPreloadUrls);
    await page.evaluate((urls) => Promise.all(urls.map((url) => import(url))).then(() => {}), urls);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("link[rel=stylesheet]")].every(({ sheet }) => sheet),
    );
    await expect(page.getByRole("button", { name: expectedButton })).toHaveCount(0);
    released.resolve();
    await expect(page.getByRole("button", { name: expectedButton })).toBeVisible();
    await expect(page.locator(".notice.error")).toHaveCount(0);
    await expect(page.locator("dialog")).toHaveCount(name === "Export" ? 1 : 0);
  });
}

test("a dark page prints on white", async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  // The root's scheme colours the paper's margins.
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
});

test("a step that was just added has controls", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("button", { name: "Add step" }).click();
  await page.getByRole("button", { name: /^noise/ }).click();
  await expect(page.locator("#step-noise-1").getByRole("slider").first()).toBeVisible();
});

test("another preset is shown from its first step", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await playground.open();
  const steps = page.locator("#steps li");
  await steps.last().scrollIntoViewIfNeeded();
  await expect(steps.first()).not.toBeInViewport();
  await page.getByLabel("Preset").selectOption("keep");
  await expect(steps.first()).toBeInViewport();
});

test("shortcuts work, except while typing", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const digests = new Set([await playground.hashCanvas()]);
  for (const key of ["n", "t", "o", "+", "Shift+ArrowLeft"]) {
    await playground.canvas.press(key);
    digests.add(await playground.hashCanvas());
  }
  expect(digests.size).toBe(6);
  await page.getByLabel("Seed").clear();
  await page.keyboard.type("not");
  await expect(page.getByLabel("Seed")).toHaveValue("not");
  await expect(page.getByLabel("Theme")).toHaveValue("tiles");
});

test("a slow recipe shows progress, and can be cancelled", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const lastGoodDigest = await playground.hashCanvas();
  await writeRecipe(page, SLOW_RECIPE);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByText(/Line \d.* s$/)).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Stopped before the map was made")).toBeVisible();
  expect(await playground.hashCanvas()).toBe(lastGoodDigest);
  expect(await playground.readRecipe()).toBe(SLOW_RECIPE);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
});

test("an edit supersedes a slow recipe opened from a link", async ({ playground, page }) => {
  await page.goto(`./${createFragment({ recipe: SLOW_RECIPE })}`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  const workerClosed = page.workers()[0].waitForEvent("close");
  await writeRecipe(page, createTwoRoomRecipe());
  await workerClosed;
  expect(await readMetric(playground, "rooms")).toBe(2);
});

test("a crashed worker is replaced", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const [worker] = page.workers();
  const closed = worker.waitForEvent("close");
  await worker.evaluate(() => void setTimeout(() => dispatchEvent(null)));
  await closed;
  await page.getByRole("slider", { name: "room count" }).fill("3");
  expect(await readMetric(playground, "rooms")).toBe(3);

  // This one fails in the middle of a frame, as it would on running out of memory.
  await page.workers()[0].evaluate(() => {
    globalThis.Path2D = undefined;
  });
  await page.getByRole("slider", { name: "room count" }).fill("4");
  expect(await readMetric(playground, "rooms")).toBe(4);
  await expect(page.getByRole("alert")).toBeEmpty();
});
