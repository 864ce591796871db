import { expect, test } from "./playground.js";

const RECIPE = "# 🐉 lair\nmap w=40 h=30\nroom count=4 name=🐉\nconnect\nstart\n";

async function openEditor({ playground, page }, recipe = RECIPE) {
  await playground.open({ recipe });
  await page.getByRole("tab", { name: "Recipe" }).click();
  const editor = page.getByRole("textbox", { name: "Recipe" });
  await editor.click();
  await editor.press("ControlOrMeta+End");
  return editor;
}

test("the editor is fetched only after the first map", async ({ playground, page }) => {
  const scripts = [];
  page.on("response", (response) => /\.js$/.test(response.url()) && scripts.push(response.text()));
  const isEditorFetched = async () =>
    (await Promise.all(scripts)).some((text) => /cm-editor/.test(text));
  await playground.open({ recipe: RECIPE });
  expect(await isEditorFetched()).toBe(false);
  await page.getByRole("tab", { name: "Recipe" }).click();
  await expect(page.getByRole("textbox", { name: "Recipe" })).toContainText("room count=4");
  expect(await isEditorFetched()).toBe(true);
});

test("tokens are highlighted, also after surrogate pairs", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page });
  await expect(editor.locator(".syntax-comment")).toHaveText(["# 🐉 lair"]);
  await expect(editor.locator(".syntax-verb")).toHaveText(["map", "room", "connect", "start"]);
  await expect(editor.locator(".syntax-value")).toHaveText(["40", "30", "4", "🐉"]);
  await playground.expectAccessible();
});

test("text and controls stay in sync, with one history", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page });
  const before = await playground.hashCanvas();
  await page.keyboard.type("exit ");
  await expect.poll(() => playground.hashCanvas()).not.toBe(before);

  await page.getByRole("tab", { name: "Steps" }).click();
  await expect(page.locator("#steps .verb").last()).toHaveText("exit");
  await page.getByRole("slider", { name: "room count" }).press("ArrowRight");
  await page.getByRole("tab", { name: "Recipe" }).click();
  await expect(editor).toContainText("room count=5");

  await editor.press("ControlOrMeta+z");
  await expect(editor).toContainText("room count=4");
  await editor.press("ControlOrMeta+z");
  expect(await playground.readRecipe()).toBe(RECIPE);
  await editor.press("ControlOrMeta+Shift+z");
  await expect(editor).toContainText("exit");
});

test("a line can be completed word by word", async ({ playground, page }) => {
  await openEditor({ playground, page });
  const chooseCompletion = (name) => page.getByRole("option", { name }).click();
  await page.keyboard.type("pla");
  await chooseCompletion(/^place/);
  await page.keyboard.type(" tr");
  await chooseCompletion(/^trap/);
  await page.keyboard.type(" av");
  await chooseCompletion(/^avoid=/);
  await chooseCompletion("🐉");
  expect(await playground.readRecipe()).toBe(`${RECIPE}place trap avoid=🐉`);
});

test("Enter after a whole word begins a new line", async ({ playground, page }) => {
  await openEditor({ playground, page });
  await page.keyboard.type("exi");
  await expect(page.getByRole("option", { name: /^exit/ })).toBeVisible();
  await page.keyboard.type("t");
  await expect(page.getByRole("listbox")).toBeHidden();
  await page.keyboard.press("Enter");
  expect(await playground.readRecipe()).toBe(`${RECIPE}exit\n`);
});

test("hovering over a word shows its help", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page });
  await editor.locator(".syntax-name").first().hover();
  await expect(page.locator(".recipe-help")).toContainText("Takes 3 to 4096. Default: 64.");
});

test("errors and notes are marked at their source positions", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page });
  const before = await playground.hashCanvas();
  await page.keyboard.insertText("place 🐉 count=12..5");
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("12..5");
  await editor.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-diagnostic")).toContainText("5..12");
  expect(await playground.hashCanvas()).toBe(before);

  await page.keyboard.insertText("000");
  await expect(editor.locator(".cm-lintRange-error")).toHaveCount(0);
  await editor.fill("map w=12 h=12\nroom count=50");
  await expect(editor.locator(".cm-line:has(.cm-lintRange-warning)")).toHaveText("room count=50");
});

test("the replay's line is marked", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page });
  await playground.canvas.press("r");
  const timeline = page.locator("#map-view").getByRole("slider");
  await timeline.fill("2");
  await expect(editor.locator(".marked-line")).toContainText("room");
  await timeline.fill("6");
  await expect(editor.locator(".marked-line")).toHaveText("connect");
});

test("an error's notice does not cover the line being typed", async ({ playground, page }) => {
  const editor = await openEditor({ playground, page }, `${RECIPE}${"#\n".repeat(60)}`);
  await page.keyboard.type("oops");
  await expect(editor.locator(".cm-lintRange-error")).toBeInViewport({ ratio: 0.9 });
});

test("Enter keeps a custom kind unless another option is selected", async ({
  playground,
  page,
}) => {
  await openEditor({ playground, page });
  // CodeMirror's list ignores keys for 75 ms after it opens, which would hide a replacement.
  let time = Date.now();
  const typeAndWaitForList = async (line) => {
    await page.keyboard.type(line);
    const typedOption = page.getByRole("option", { selected: true }).locator(".cm-completionLabel");
    await expect(typedOption).toHaveText(line.split(/[ |]/).at(-1));
    await expect(page.getByRole("option", { name: /^loot/ })).toBeVisible();
    time += 60_000;
    await page.clock.setFixedTime(time);
  };
  for (const line of ["place lot", "place trap|Loo"]) {
    await typeAndWaitForList(line);
    await page.keyboard.press("Enter");
  }
  await typeAndWaitForList("place lot");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  expect(await playground.readRecipe()).toBe(`${RECIPE}place lot\nplace trap|Loo\nplace loot`);
});
