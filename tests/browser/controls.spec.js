// The sidebar: presets, the steps' controls, errors and notes.
import {
  createTwoRoomRecipe,
  dragMouse,
  expandCard,
  readMetric,
  SCATTERED_RECIPE,
  writeRecipe,
} from "./map-helpers.js";
import { expect, test } from "./playground.js";

test("every preset in the menu gives a distinct map", async ({ playground, page }) => {
  await playground.open();
  const names = await page.getByLabel("Preset").locator("option").allInnerTexts();
  expect(names).toEqual(
    expect.arrayContaining(["classic", "learning", "grotto", "shrine", "caves"]),
  );
  const digests = new Set();
  for (const name of names) {
    await page.getByLabel("Preset").selectOption(name);
    expect(await readMetric(playground, "regions"), name).toBe(1);
    await expect(page.getByRole("alert")).toBeEmpty();
    digests.add(await playground.hashCanvas());
  }
  expect(digests.size).toBe(names.length);
});

test("presets are picked from thumbnails", async ({ playground, page }) => {
  await playground.open();
  await page.getByRole("button", { name: "Browse" }).click();
  const thumbnails = page.getByRole("dialog").locator("canvas");
  const countDistinct = () =>
    thumbnails.evaluateAll(
      (canvases) => new Set(canvases.map((canvas) => canvas.toDataURL())).size,
    );
  await expect.poll(countDistinct).toBe(await page.getByLabel("Preset").locator("option").count());
  await playground.expectAccessible();
  await page.getByRole("button", { name: /^grotto/ }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByLabel("Preset")).toHaveValue("grotto");
});

test("controls and text stay in sync, keeping comments", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("slider", { name: "room count" }).fill("5");
  expect(await readMetric(playground, "rooms")).toBe(5);
  await page.getByRole("tab", { name: "Recipe" }).click();
  await expect(page.getByRole("textbox", { name: "Recipe" })).toContainText(
    "room rect count=5 w=4..7 h=4..6   # keep this",
  );
  await writeRecipe(page, SCATTERED_RECIPE.replace("w=4..7", "w=3..9"));
  await page.getByRole("tab", { name: "Steps" }).click();
  await expandCard(page, "room-1");
  await expect(page.getByRole("slider", { name: "room w from" })).toHaveValue("3");
  await expect(page.getByRole("slider", { name: "room w to" })).toHaveValue("9");
});

test("each end of a range is dragged independently, as one undo step", async ({
  playground,
  page,
}) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const from = page.getByRole("slider", { name: "room w from" });
  const { x, y, width, height } = await from.boundingBox();
  const [min, max] = await from.evaluate((input) => [Number(input.min), Number(input.max)]);
  const getThumbPosition = (value) => [
    x + 8 + ((width - 16) * (value - min)) / (max - min),
    y + height / 2,
  ];
  await dragMouse(page, getThumbPosition(7), getThumbPosition(12));
  expect(await playground.readRecipe()).toContain("w=4..12");
  await dragMouse(page, getThumbPosition(4), getThumbPosition(9));
  expect(await playground.readRecipe()).toContain("w=9..12");
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await playground.readRecipe()).toContain("w=4..12");
});

test("a value can be typed, varied, reset or rejected", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("button", { name: "Vary room count" }).click();
  expect(await playground.readRecipe()).toMatch(/count=\d+\.\.\d+/);
  const value = page.getByLabel("room count value");
  const enterValue = async (text) => {
    await value.fill(text);
    await value.press("Enter");
  };
  await enterValue("2d4+1");
  expect(await playground.readRecipe()).toContain("count=2d4+1");
  await enterValue("12..5");
  await expect(page.locator("#toast")).toContainText("5..12");
  await expect(value).toHaveValue("2d4+1");
  await enterValue("");
  expect(await readMetric(playground, "rooms")).toBe(1);
});

test("kinds, unwritten parameters and room names have controls", async ({ playground, page }) => {
  await playground.open({ recipe: `${createTwoRoomRecipe()}place monster count=5\n` });
  await (await expandCard(page, "map-1")).getByLabel("map kind").selectOption("hex");
  const place = await expandCard(page, "place-1");
  await place.getByRole("button", { name: /more options/ }).click();
  await place
    .getByRole("group", { name: "place avoid" })
    .getByRole("button", { name: "hall" })
    .click();
  expect(await playground.readRecipe()).toBe(
    `${createTwoRoomRecipe("hex")}place monster count=5 avoid=hall\n`,
  );
  await expect(page.getByRole("list", { name: "Metrics" })).toContainText("hex");
  await playground.expectAccessible();
});

test("changing a kind or a range and back restores the text", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByLabel("room kind").selectOption("round");
  const round = await playground.readRecipe();
  await playground.open({ recipe: round });
  await (await expandCard(page, "room-1")).getByLabel("room kind").selectOption("rect");
  expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
  await page.getByRole("button", { name: "Vary room w" }).click();
  expect(await playground.readRecipe()).toContain("w=6 ");
  await page.getByRole("button", { name: "Vary room w" }).click();
  expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
});

test("undo in a text field affects only that field", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await (await expandCard(page, "map-1")).getByLabel("map kind").selectOption("hex");
  const edited = await playground.readRecipe();
  const count = page.getByLabel("room count value");
  for (const field of [
    page.getByLabel("Level"),
    page.getByRole("textbox", { name: "Seed" }),
    count,
  ]) {
    const value = await field.inputValue();
    await field.press("End");
    await field.press("1");
    for (let press = 0; press < 3; press++) await page.keyboard.press("ControlOrMeta+z");
    await expect(field).toHaveValue(value);
    await expect(field).toBeFocused();
    expect(await playground.readRecipe()).toBe(edited);
  }
  await count.fill("5");
  await count.press("Enter");
  for (let press = 0; press < 3; press++) await page.keyboard.press("ControlOrMeta+z");
  expect(await playground.readRecipe()).toBe(edited);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  expect(await playground.readRecipe()).toBe(edited.replace("count=8", "count=5"));
});

test("steps are added, reordered and removed", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const getVerbs = () => page.locator("#steps .verb");
  await page.getByRole("button", { name: "Add step" }).click();
  await playground.expectAccessible();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^noise/ })
    .click();
  await expect(getVerbs()).toHaveText(["map", "room", "noise", "connect", "start", "exit"]);
  const noise = page.locator("#step-noise-1");
  await noise.getByRole("button", { name: "Move up" }).click();
  await expect(getVerbs()).toHaveText(["map", "noise", "room", "connect", "start", "exit"]);
  await expect(noise.getByRole("button", { name: "Move up" })).toBeDisabled();
  await noise.getByRole("button", { name: "Remove step" }).click();
  expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
});

test("every step can be added without knowing the language", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("button", { name: "Add step" }).click();
  const verbs = await page.getByRole("dialog").locator(".verb").allInnerTexts();
  await page.keyboard.press("Escape");
  for (const verb of verbs.filter((verb) => !SCATTERED_RECIPE.includes(`\n${verb}`))) {
    await page.getByRole("button", { name: "Add step" }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: new RegExp(`^${verb} `) })
      .click();
    await expect(page.locator(`#step-${verb}-1 > .step-body`)).toBeVisible();
    await playground.waitUntilIdle();
    await expect(page.getByRole("alert"), verb).toBeEmpty();
    await page.getByRole("button", { name: "Undo" }).click();
  }
});

test("an invalid recipe keeps its text and the last good map", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const lastGoodDigest = await playground.hashCanvas();
  const invalidRecipe = SCATTERED_RECIPE.replace("room rect", "room dimond");
  await writeRecipe(page, invalidRecipe);
  await expect(page.getByRole("alert")).toContainText(/Line 3.*did you mean `?diamond/s);
  expect(await playground.hashCanvas()).toBe(lastGoodDigest);
  expect(await playground.readRecipe()).toBe(invalidRecipe);
  await page.getByRole("tab", { name: "Steps" }).click();
  await expect(page.getByRole("alert").locator("mark")).toHaveText("dimond");
  await playground.expectAccessible();
  await page.getByLabel("Theme").selectOption("tiles");
  expect(await playground.hashCanvas()).not.toBe(lastGoodDigest);
  await page.getByRole("button", { name: "Line 3" }).click();
  await writeRecipe(page, SCATTERED_RECIPE);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("an unsatisfiable `require` is an error at its line", async ({ playground, page }) => {
  await playground.open({ recipe: `${SCATTERED_RECIPE}require rooms>=9\n` });
  await expect(page.getByRole("alert")).toContainText(/Line 7.*rooms>=9/s);
  await page.getByRole("slider", { name: "room count" }).fill("9");
  expect(await readMetric(playground, "rooms")).toBe(9);
});

test("a very long recipe has cards for its first steps", async ({ playground, page }) => {
  await playground.open({ recipe: `map w=300 h=300\n${"room w=2 h=2\n".repeat(3000)}` });
  await expect(page.getByText(/steps are under Recipe/)).toBeAttached();
  await page.getByRole("slider", { name: "room w" }).first().fill("3");
  expect(await playground.readRecipe()).toMatch(/^map w=300 h=300\nroom w=3 h=2\nroom w=2/);
});

test("a shortfall is a note with its line", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE.replace("count=8", "count=500") });
  const rooms = await readMetric(playground, "rooms");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(
    `Line 3 placed ${rooms} of 500 rooms`,
  );
});
