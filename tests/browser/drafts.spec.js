// Drafts: no edit, navigation, undo or second tab loses one.
import { createTwoRoomRecipe, SCATTERED_RECIPE, writeRecipe } from "./map-helpers.js";
import { expect, Playground, test } from "./playground.js";

const getDraftOptions = (page) => page.getByLabel("Preset").locator("optgroup option");
const getCountSlider = (page) => page.getByRole("slider", { name: "room count" }).first();
const clickButton = (page, name) => page.getByRole("button", { name }).first().click();
const withCount = (count) => SCATTERED_RECIPE.replace("count=8", `count=${count}`);

/** The `{ recipe, seed, level }` of every stored draft, as JSON. */
const readStoredDrafts = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("undercroft.recipe:"))
      .map(([, value]) => JSON.stringify(JSON.parse(value), ["recipe", "seed", "level"])),
  );

/** Opens each draft from the menu of a freshly loaded page, and returns the sorted recipes. */
async function openAllDrafts(playground) {
  const { page } = playground;
  await playground.open();
  const recipes = [];
  for (const label of await getDraftOptions(page).allTextContents()) {
    await page.getByLabel("Preset").selectOption({ label });
    recipes.push(await playground.readRecipe());
    await page.getByLabel("Preset").selectOption("classic");
  }
  return recipes.sort();
}

/** Deletes the current draft in the gallery. */
async function deleteCurrentDraft(page) {
  await clickButton(page, "Browse");
  await page.locator("[aria-current=true] + button").click();
  await clickButton(page, "Delete for good");
  await clickButton(page, "Close");
}

/** Presses Backspace `count` times at the end of the recipe, as a held key does. */
async function holdBackspace(page, count) {
  await page.getByRole("tab", { name: "Recipe" }).click();
  const editor = page.getByRole("textbox", { name: "Recipe" });
  await editor.press("Control+End");
  await editor.evaluate((element, count) => {
    for (let index = 0; index < count; index++) {
      element.dispatchEvent(new KeyboardEvent("keydown", { key: "Backspace", repeat: true }));
    }
  }, count);
}

test("undo between two drafts that differ in one line keeps both", async ({ playground, page }) => {
  await playground.open({ recipe: withCount(3) });
  await playground.open({ recipe: withCount(4) });
  await playground.open();
  await expect(getDraftOptions(page)).toHaveText([/^Mine \(room count=4/, /^Mine \(room count=3/]);
  await page.getByLabel("Preset").selectOption("1");
  await page.getByLabel("Preset").selectOption("0");
  await clickButton(page, "Undo");
  expect(await playground.readRecipe()).toBe(withCount(3));
  expect(await openAllDrafts(playground)).toEqual([withCount(3), withCount(4)]);
});

test("a draft changed in a second tab keeps both versions", async ({
  playground,
  page,
  context,
}) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  const second = new Playground(await context.newPage());
  await second.open({ recipe: SCATTERED_RECIPE });
  await getCountSlider(second.page).fill("3");
  await expect(getDraftOptions(page)).toHaveCount(1);
  await second.page.close();
  await page.close();
  const third = new Playground(await context.newPage());
  expect(await openAllDrafts(third)).toEqual([withCount(3), SCATTERED_RECIPE]);
});

test("a slider that passes through a draft's text keeps it", async ({ playground, page }) => {
  const expected = [];
  for (const counts of [[15], [14, 15, 16, 12, 17]]) {
    await playground.open();
    for (const count of counts) await getCountSlider(page).fill(String(count));
    expected.push(await playground.readRecipe());
  }
  expect(await openAllDrafts(playground)).toEqual(expected);
});

test("holding Backspace keeps the recipe and adds no draft", async ({ playground, page }) => {
  for (const recipe of [undefined, SCATTERED_RECIPE]) {
    await playground.open({ recipe });
    await holdBackspace(page, (await playground.readRecipe()).length);
    expect(await playground.readRecipe()).toBe("");
  }
  expect(await openAllDrafts(playground)).toEqual([SCATTERED_RECIPE]);
});

test("typing makes one draft, and replacing its text another", async ({ playground, page }) => {
  await playground.open();
  await writeRecipe(page, "");
  const typed = "# Catacombs\nroom count=3";
  await page.keyboard.type(typed);
  await writeRecipe(page, createTwoRoomRecipe());
  expect(await openAllDrafts(playground)).toEqual([typed, createTwoRoomRecipe()]);
});

test("a draft reopens as the same map", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE, level: 3 });
  await page.getByLabel("Seed").fill("龍");
  const expected = await playground.hashCanvas();
  await playground.open({ seed: "7" });
  await page.getByLabel("Preset").selectOption("0");
  expect(await playground.hashCanvas()).toBe(expected);
  await playground.open({ seed: "7" });
  await clickButton(page, "Browse");
  await clickButton(page, /^Mine seed 龍 · level 3/);
  expect(await playground.hashCanvas()).toBe(expected);
});

test("a deleted draft stays deleted", async ({ playground, page, context }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await getCountSlider(page).fill("3");
  const second = new Playground(await context.newPage());
  await second.open({ recipe: withCount(3) });
  await deleteCurrentDraft(page);
  for (const name of ["Undo", "Redo", "New seed"]) await clickButton(page, name);
  await second.page.getByLabel("Preset").selectOption("caves");
  await second.page.goBack();
  await second.page.reload();
  await second.waitUntilIdle();
  await page.goBack();
  await page.goBack();
  expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
  expect(await openAllDrafts(playground)).toEqual([]);
});

test("release 1's drafts open, migrate and can be deleted", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(
    (recipes) => {
      for (const [index, recipe] of recipes.entries()) {
        localStorage.setItem(`undercroft.draft:${recipe}`, String(1_790_000_000_000 - index));
      }
    },
    [SCATTERED_RECIPE, createTwoRoomRecipe(), "# Obsolete\nroom"],
  );
  await playground.open({ seed: "7" });
  await clickButton(page, "Browse");
  await clickButton(page, "Delete Obsolete");
  await clickButton(page, "Delete for good");
  await clickButton(page, /^Mine/);
  expect(await readStoredDrafts(page)).toEqual([
    JSON.stringify({ recipe: SCATTERED_RECIPE, seed: "7", level: 1 }),
  ]);
  expect(await openAllDrafts(playground)).toEqual([SCATTERED_RECIPE, createTwoRoomRecipe()]);
});

test("full storage is reported, and the draft stays in the menu", async ({ playground, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.open();
  await writeRecipe(page, SCATTERED_RECIPE);
  await expect(page.locator("#toast")).toContainText("cannot store");
  await page.getByLabel("Preset").selectOption("caves");
  await expect(getDraftOptions(page)).toHaveText([/^Mine/]);
});

for (const randomSeed of [1, 2, 3]) {
  test(`random operations lose no draft (seed ${randomSeed})`, async ({ playground, context }) => {
    test.slow();
    let randomState = randomSeed * 7919;
    const getRandomIndex = (length) => {
      randomState = (randomState * 48271) % 2147483647;
      return randomState % length;
    };
    const tabs = [playground, new Playground(await context.newPage())];
    for (const tab of tabs) await tab.open();

    /** The patterns of the recipes that must be stored, each with any `count`. */
    const requiredPatterns = [];
    const createRecipe = () => {
      const name = `n${requiredPatterns.length}`;
      const recipe = `# ${name}\nroom count=3 name=${name}\nconnect # ${name}\nstart # ${name}\n`;
      requiredPatterns.push(new RegExp(`^${recipe.replace("=3", "=\\d+")}$`));
      return recipe;
    };
    const clickIfEnabled = async (page, name) => {
      if (await page.getByRole("button", { name }).isEnabled()) await clickButton(page, name);
    };
    const edits = {
      replace: ({ page }) => writeRecipe(page, createRecipe()),
      async changeCount(tab) {
        const recipe = await tab.readRecipe();
        await writeRecipe(tab.page, recipe.replace(/count=\d+/, `count=${2 + getRandomIndex(3)}`));
      },
      newSeed: ({ page }) => clickButton(page, "New seed"),
      erase: async (tab) => holdBackspace(tab.page, (await tab.readRecipe()).length),
      undo: ({ page }) => clickIfEnabled(page, "Undo"),
      redo: ({ page }) => clickIfEnabled(page, "Redo"),
    };
    const navigations = {
      openLink: (tab) => tab.open({ recipe: createRecipe() }),
      openPreset: ({ page }) => page.getByLabel("Preset").selectOption("classic"),
      async openDraft({ page }) {
        const optionCount = await getDraftOptions(page).count();
        const index = getRandomIndex(Math.max(optionCount, 1));
        if (optionCount > 0) await page.getByLabel("Preset").selectOption(String(index));
      },
      async goBack({ page }) {
        if (await page.evaluate(() => navigation.canGoBack)) await page.goBack();
      },
      reload: ({ page }) => page.reload(),
    };
    const operations = Object.entries({ ...edits, ...navigations });

    const log = [];
    for (let step = 0; step < 40; step++) {
      const tabIndex = getRandomIndex(tabs.length);
      const { page } = tabs[tabIndex];
      const [name, runOperation] = operations[getRandomIndex(operations.length)];
      log.push(`${name} in tab ${tabIndex}`);
      const before = await readStoredDrafts(page);
      await runOperation(tabs[tabIndex]);
      await page.getByLabel("Preset").waitFor();
      const after = await readStoredDrafts(page);
      const message = log.join(", ");
      if (name in navigations) expect(after, message).toEqual(expect.arrayContaining(before));
      expect(after.length, message).toBeGreaterThanOrEqual(before.length);
      expect(after.length, message).toBeLessThanOrEqual(step + 1);
      const recipes = after.map((draft) => JSON.parse(draft).recipe);
      for (const pattern of requiredPatterns) {
        expect(recipes, message).toContainEqual(expect.stringMatching(pattern));
      }
      const labels = await getDraftOptions(page).allTextContents();
      expect(new Set(labels).size, message).toBe(labels.length);
    }
    expect(requiredPatterns.length).toBeGreaterThan(2);
  });
}
