// The address, history, undo and stored drafts.
import { createTwoRoomRecipe, readMetric, SCATTERED_RECIPE, writeRecipe } from "./map-helpers.js";
import { createFragment, expect, Playground, test } from "./playground.js";

test("a copied link opens the same map in another browser context", async ({
  playground,
  page,
  browser,
}) => {
  await playground.open();
  const before = await playground.hashCanvas();
  await page.getByRole("slider", { name: "room count" }).first().press("ArrowLeft");
  await page.getByRole("slider", { name: "room w to" }).first().press("ArrowLeft");
  await page.getByLabel("Seed").fill("龍's lair & co");
  await page.getByLabel("Level").press("ArrowUp");
  await page.getByLabel("Theme").selectOption("tiles");
  const changed = await playground.hashCanvas();
  expect(changed).not.toBe(before);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const otherContext = await browser.newContext();
  const other = new Playground(await otherContext.newPage());
  await other.page.goto(link);
  expect(await other.hashCanvas()).toBe(changed);
  expect(await other.readRecipe()).toBe(await playground.readRecipe());
  await expect(other.page.getByLabel("Seed")).toHaveValue("龍's lair & co");
  await otherContext.close();
});

test("without a clipboard, the link is shown to copy", async ({ playground, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await playground.open();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(page.url());
});

test("a typed seed opens the default preset and becomes a full link", async ({
  playground,
  page,
}) => {
  await playground.open({ seed: "42" });
  await expect(page.getByLabel("Preset")).toHaveValue("classic");
  expect(page.url()).toMatch(/#r=[\w-]+&check=\w+&seed=42&v=1$/);
  await page.goto("./#seed=7");
  await expect(page.getByLabel("Seed")).toHaveValue("7");
  await expect(page).toHaveURL(/#r=[\w-]+&check=\w+&seed=7&v=1$/);
});

test("Back restores seed and recipe together, and tweaks make one entry", async ({
  playground,
  page,
}) => {
  await playground.open({ recipe: SCATTERED_RECIPE, seed: "first" });
  const first = await playground.hashCanvas();
  const historyLength = await page.evaluate(() => history.length);
  for (const name of ["room count", "room w to"]) {
    for (let i = 0; i < 5; i++) await page.getByRole("slider", { name }).press("ArrowRight");
  }
  expect(await page.evaluate(() => history.length)).toBe(historyLength + 1);
  await page.getByRole("button", { name: "New seed" }).click();
  await page.getByLabel("Preset").selectOption("caves");

  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel("Seed")).toHaveValue("first");
  expect(await playground.readRecipe()).toBe(
    SCATTERED_RECIPE.replace("count=8", "count=13").replace("w=4..7", "w=4..12"),
  );
  await page.goBack();
  await expect(page.getByRole("slider", { name: "room count" })).toHaveValue("8");
  expect(await playground.hashCanvas()).toBe(first);
  await page.goForward();
  await expect(page.getByRole("slider", { name: "room count" })).toHaveValue("13");
});

test("a corrupt link shows an error, and is left in the address bar", async ({
  playground,
  page,
}) => {
  const intactFragment = createFragment({ recipe: SCATTERED_RECIPE });
  for (const damaged of [
    intactFragment.slice(0, 40),
    intactFragment.replace(/r=.{8}/, "r=________"),
    `${intactFragment}9`,
  ]) {
    await page.goto("about:blank");
    await page.goto(`./${damaged}`);
    await playground.waitUntilIdle();
    await expect(page.getByRole("alert")).toContainText("The link could not be opened");
    expect(new URL(page.url()).hash).toBe(damaged);
  }
  await playground.expectAccessible();
  await page.getByRole("button", { name: "New seed" }).click();
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a link wrapped at any index opens the same map", async ({ playground, page }) => {
  await playground.open({ recipe: "room count=2", seed: "龍42", level: 12, theme: "tiles" });
  const { hash } = new URL(page.url());
  const failures = await page.evaluate((hash) => {
    const navigate = (fragment) => {
      history.replaceState(null, "", fragment);
      dispatchEvent(new PopStateEvent("popstate"));
    };
    const wrappedLinks = ["\r\n", " ", "\n> ", "=\r\n", "%0D%0A"].flatMap((separator) =>
      Array.from(hash, (_, index) => hash.slice(0, index + 1) + separator + hash.slice(index + 1)),
    );
    // The page rewrites the address from the document that it has opened.
    return wrappedLinks.filter((link) => {
      navigate(link);
      return location.hash !== hash || history.state === null;
    });
  }, hash);
  expect(failures).toEqual([]);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a recipe that is too long for a link shows an error, and is kept", async ({
  playground,
  page,
}) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await writeRecipe(page, `# Long\n#${"x".repeat(256 * 1024)}`);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator("#toast")).toContainText("at most 256 KiB");
  await page.reload();
  await expect(page.getByLabel("Preset").locator("optgroup option")).toHaveText([/^Long/, /^Mine/]);
});

test("an entered seed is normalized, and a stored seed is not", async ({ playground, page }) => {
  const storedSeed = "cafe\u0301\u200b";
  const field = page.getByLabel("Seed");
  const getLinkSeed = async () => {
    await playground.readRecipe();
    return new URLSearchParams(await page.evaluate(() => location.hash)).get("seed");
  };
  await playground.open({ recipe: SCATTERED_RECIPE, seed: storedSeed });
  await field.press("End");
  await page.getByLabel("Level").press("ArrowUp");
  expect(await getLinkSeed()).toBe(storedSeed);

  const emoji = "👩🏽‍🚀👨‍👩‍👧❤️‍🔥1️⃣🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
  for (const [entered, expected] of [
    ["\ufeffcafe\u200b\u0301", "caf\u00e9"],
    ["\u202a4\u200d2\ufe0f\u00ad\u2060\u202c", "42"],
    ["my\u00a0lair🐉\u200d", "my lair🐉"],
    [emoji, emoji],
  ]) {
    await field.fill(entered);
    await expect(field).toHaveValue(expected);
    expect(await getLinkSeed()).toBe(expected);
  }
  await field.fill("ad");
  await field.press("ArrowLeft");
  await page.keyboard.insertText("b\u200b");
  await page.keyboard.type("c");
  await expect(field).toHaveValue("abcd");
});

test("undo and redo cover every kind of edit", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  const edits = [
    () => page.getByRole("slider", { name: "room count" }).fill("3"),
    () => page.getByRole("button", { name: "New seed" }).click(),
    () => page.getByLabel("Seed").pressSequentially("abc"),
    () => page.getByLabel("Level").press("ArrowUp"),
    () => page.getByLabel("Theme").selectOption("glyphs"),
    () => page.getByLabel("Preset").selectOption("grotto"),
    () => writeRecipe(page, createTwoRoomRecipe()),
  ];
  const digests = [await playground.hashCanvas()];
  for (const edit of edits) {
    await edit();
    digests.push(await playground.hashCanvas());
  }
  expect(new Set(digests).size).toBe(digests.length);
  for (const expected of digests.toReversed().slice(1)) {
    await page.keyboard.press("Control+z");
    expect(await playground.hashCanvas()).toBe(expected);
  }
  for (const expected of digests.slice(1)) {
    await page.getByRole("button", { name: "Redo" }).click();
    expect(await playground.hashCanvas()).toBe(expected);
  }
});

test("a written recipe survives a reload, a preset and a new visit", async ({
  playground,
  page,
}) => {
  await playground.open();
  const written = `# My lair\n${createTwoRoomRecipe().trim()}`;
  const expectedRecipe = `${written} # at once`;
  await writeRecipe(page, written);
  await page.keyboard.type(" # at once");
  await page.reload();
  await playground.waitUntilIdle();
  expect(await playground.readRecipe()).toBe(expectedRecipe);

  await page.getByLabel("Preset").selectOption("caves");
  await writeRecipe(page, "# Unfinished\nroom coun");
  await playground.open();
  const menu = page.getByLabel("Preset");
  await expect(menu.locator("optgroup option")).toHaveText([/^Unfinished/, /^My lair/]);
  await menu.selectOption("1");
  expect(await playground.readRecipe()).toBe(expectedRecipe);
  expect(await readMetric(playground, "rooms")).toBe(2);
});

test("edits update one draft, until the user deletes it", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  for (const count of ["3", "4", "5"])
    await page.getByRole("slider", { name: "room count" }).fill(count);
  await page.getByLabel("Preset").selectOption("caves");
  await expect(page.getByLabel("Preset").locator("optgroup option")).toHaveCount(1);
  await page.getByRole("button", { name: "Browse" }).click();
  await page.getByRole("button", { name: "Delete Mine" }).click();
  await page.getByRole("button", { name: "Delete for good" }).click();
  await page.reload();
  await playground.waitUntilIdle();
  await expect(page.getByLabel("Preset").locator("optgroup option")).toHaveCount(0);
});

test("two tabs keep each other's recipes", async ({ playground, page, context }) => {
  const second = new Playground(await context.newPage());
  await playground.open();
  await second.open();
  await writeRecipe(page, `# One\n${createTwoRoomRecipe()}`);
  await writeRecipe(second.page, `# Two\n${SCATTERED_RECIPE}`);
  await second.open();
  await playground.open();
  await expect(page.getByLabel("Preset").locator("optgroup option")).toHaveCount(2);
});

test("markup in user input is rendered as text", async ({ playground, page }) => {
  const tag = "<img/src/onerror=alert(1)>";
  const seed = `<b>"&=1+1${tag}`;
  const recipe = `# ${tag}\nroom x=2 y=2 w=60 h=52 name=<i>a</i>\nplace &amp; count=9999\n`;
  await playground.open({ recipe, seed });
  await expect(page.getByLabel("Seed")).toHaveValue(seed);
  await page.getByRole("button", { name: "Legend" }).click();
  await playground.canvas.click();
  await expect(page.getByRole("group", { name: "Selected room" })).toContainText("<i>a</i>");
  await expect(page.locator(".hovered")).toContainText("&amp;");
  await expect(page.locator("body :is(b, i, [onerror])")).toHaveCount(0);
  await page.goto(`./${createFragment({ recipe: tag })}`);
  await expect(page.getByRole("alert")).toContainText("<img/src");
  await page.getByRole("button", { name: "Browse" }).click();
  await expect(page.getByRole("dialog")).toContainText(tag);
  await expect(page.locator("body :is(b, i, [onerror])")).toHaveCount(0);
});
