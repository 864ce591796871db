import { generate } from "undercroft";
import { expect, test } from "./playground.js";

const LOCKED_RECIPE =
  "map w=48 h=36\nroom count=9\nconnect path loops=20%\ndoors\nstart\nexit\nlock count=2\nrequire locks=2\n";
const FLOW_RECIPE = `map w=48 h=36
flow
  join gate, hall door=oneway
  join hall, crypt door=small key=hall
  join crypt, tomb key=crypt label="<b>Bone</b> key"
  join hall, tomb door=window
end
start
exit in=tomb
`;
const HALL_RECIPE = "map w=41 h=11\nroom x=1 y=1 w=39 h=9\nstart\nexit\n";

/** The value under a heading of the status line. */
const getStatusValue = (page, name) =>
  page.locator(`.walk .status div:has(dt:text-is("${name}")) dd`);
const getButton = (page, name) => page.getByRole("button", { name, exact: true });
const getHeading = (page) => page.locator(".walk").getByRole("heading");

async function openWalk(playground, recipe) {
  await playground.open({ recipe });
  await getButton(playground.page, "Walk").click();
}

async function startWalking(playground, recipe) {
  await openWalk(playground, recipe);
  await getButton(playground.page, "Start walking").waitFor();
  await playground.page.keyboard.press("Enter");
}

/** The key for a step to a neighbouring cell. */
function getStepKey(grid, from, to) {
  if (to.y === from.y) return to.x > from.x ? "ArrowRight" : "ArrowLeft";
  if (grid === "square") return to.y > from.y ? "ArrowDown" : "ArrowUp";
  const isEast = to.x > from.x - 1 + (from.y % 2);
  return (to.y > from.y ? "zc" : "qe")[Number(isEast)];
}

for (const grid of ["square", "hex"]) {
  test(`the solver's route wins a locked ${grid} level`, async ({ page, playground }) => {
    const recipe = LOCKED_RECIPE.replace("map", `map ${grid}`);
    const route = generate(recipe, "42").solution();
    await startWalking(playground, recipe);
    await expect(getStatusValue(page, "Keys")).toHaveText("0/2");
    for (let step = 1; step < route.length; step++) {
      await page.keyboard.press(getStepKey(grid, route[step - 1], route[step]));
    }
    await expect(getHeading(page)).toHaveText("You found the way down");
    await expect(getStatusValue(page, "Keys")).toHaveText("2/2");
    await expect(getStatusValue(page, "Steps")).toHaveText(String(route.length - 1));
    await playground.expectAccessible();

    await page.keyboard.press("Enter");
    const { start } = generate(recipe, "42", 2);
    await expect(getStatusValue(page, "Level")).toHaveText("2");
    await expect(getStatusValue(page, "At")).toHaveText(`${start.x}, ${start.y}`);
    await expect(page).toHaveURL(/level=2/);
  });

  test(`small keys are counted and used up on a ${grid} flow`, async ({ page, playground }) => {
    const recipe = FLOW_RECIPE.replace("map", `map ${grid}`);
    const dungeon = generate(recipe, "42");
    const route = dungeon.solution();
    let position = 0;
    async function walkTo({ x, y }) {
      for (; route[position].x !== x || route[position].y !== y; position++) {
        await page.keyboard.press(getStepKey(grid, route[position], route[position + 1]));
      }
    }
    const findByKind = (items, kind) => items.find((item) => item.kind === kind);
    const message = page.locator(".walk .message");
    await startWalking(playground, recipe);
    await expect(getStatusValue(page, "Small keys")).toHaveText("0");

    await walkTo(findByKind(dungeon.doors, "oneway").sides[1]);
    await expect(message).toHaveText("The door closes behind you.");
    await walkTo(findByKind(dungeon.things, "small_key"));
    await expect(getStatusValue(page, "Small keys")).toHaveText("1");
    await walkTo(findByKind(dungeon.doors, "small"));
    await expect(getStatusValue(page, "Small keys")).toHaveText("0");
    await walkTo(findByKind(dungeon.things, "key"));
    await expect(message).toHaveText("You pick up <b>Bone</b> key.");
    await walkTo(dungeon.exit);
    await expect(getHeading(page)).toHaveText("You found the way down");
  });

  test(`a tap travels to that ${grid} cell`, async ({ page, playground }) => {
    // The player starts in the middle of the map, and so of the view, where a cell is 24 px.
    await page.setViewportSize({ width: 375, height: 667 });
    await startWalking(playground, HALL_RECIPE.replace("map", `map ${grid}`));
    await expect(getStatusValue(page, "At")).toHaveText("20, 5");
    const { x, y, width, height } = await page.locator(".walk canvas").boundingBox();
    await page.mouse.click(x + width / 2 + 5 * 24, y + height / 2 + 2 * 22);
    await expect(getStatusValue(page, "At")).toHaveText("25, 7");
    await expect(getStatusValue(page, "Steps")).toHaveText(grid === "hex" ? "6" : "7");
  });
}

test("waiting among monsters loses the game, which can be restarted", async ({
  page,
  playground,
}) => {
  await startWalking(playground, `${HALL_RECIPE}place monster count=60\n`);
  await expect(getStatusValue(page, "Hit points")).toHaveText("10/10");
  for (let turn = 0; turn < 30; turn++) await page.keyboard.press("Space");
  await expect(getHeading(page)).toHaveText("You died");
  await page.keyboard.press("Space");
  await playground.expectAccessible();
  await expect(getStatusValue(page, "Hit points")).toHaveText("0/10");

  await getButton(page, "Play again").click();
  await expect(getStatusValue(page, "Hit points")).toHaveText("10/10");
  await page.keyboard.press("Escape");
  await expect(playground.canvas).toBeVisible();
});

test("arrows, WASD and hjkl all move, and the canvas updates", async ({ page, playground }) => {
  await startWalking(playground, HALL_RECIPE);
  const captureCanvas = () => page.locator(".walk canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await captureCanvas();
  const expectedPositions = ["20, 4", "19, 4", "19, 5", "20, 5"];
  for (const keys of [["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"], "wasd", "khjl"]) {
    for (const [index, position] of expectedPositions.entries()) {
      await page.keyboard.press(keys[index]);
      await expect(getStatusValue(page, "At")).toHaveText(position);
    }
  }
  await expect(getStatusValue(page, "Steps")).toHaveText("12");
  expect(await captureCanvas()).not.toBe(before);
});

test("an edit made while walking gives a new level and keeps the focus", async ({
  page,
  playground,
}) => {
  await startWalking(playground, LOCKED_RECIPE);
  const field = page.getByLabel("Seed", { exact: true });
  await field.fill("");
  await field.pressSequentially("wasd");
  const { start } = generate(LOCKED_RECIPE, "wasd");
  await expect(getStatusValue(page, "At")).toHaveText(`${start.x}, ${start.y}`);
  await expect(field).toBeFocused();
});

test("a level without an exit shows an error that names the missing step", async ({
  page,
  playground,
}) => {
  await openWalk(playground, "room count=3\nconnect\nstart\n");
  await expect(page.locator(".walk").getByRole("alert")).toContainText("add exit");
  await getButton(page, "Back to editing").click();
  await expect(playground.canvas).toBeVisible();
});

test("the opening screen lists the keys, and it and play are accessible", async ({
  page,
  playground,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 667 });
  await openWalk(playground, HALL_RECIPE.replace("map", "map hex"));
  await expect(page.locator(".walk .cluster").first()).toHaveText("QEADZC");
  await playground.expectAccessible();
  await getButton(page, "Start walking").click();
  await getButton(page, "Search").click();
  await expect(page.locator(".walk").getByRole("status")).toHaveText(/find nothing/);
  await playground.expectAccessible();
});

test("a walk resumes after Map and Survey, until the map changes", async ({ page, playground }) => {
  await startWalking(playground, HALL_RECIPE);
  for (const [index, mode] of ["Map", "Survey"].entries()) {
    await page.keyboard.press("ArrowRight");
    await expect(getStatusValue(page, "At")).toHaveText(`${21 + index}, 5`);
    await getButton(page, mode).click();
    await page.keyboard.press("ArrowUp");
    await getButton(page, "Walk").click();
    await expect(page.getByRole("application")).toBeFocused();
    await expect(getStatusValue(page, "At")).toHaveText(`${21 + index}, 5`);
  }
  await getButton(page, "Map").click();
  await getButton(page, "New seed").click();
  await getButton(page, "Walk").click();
  await expect(getButton(page, "Start walking")).toBeVisible();
  await expect(getStatusValue(page, "Steps")).toHaveText("0");
});

test("keys return to the walk after a sidebar control is used", async ({ page, playground }) => {
  await startWalking(playground, HALL_RECIPE);
  const [preset, board] = [page.getByLabel("Preset"), page.getByRole("application")];
  await preset.focus();
  await preset.selectOption("learning");
  await expect(getStatusValue(page, "At")).toHaveText("8, 6");
  await page.keyboard.press("ArrowDown");
  await expect(getStatusValue(page, "At")).toHaveText("8, 7");
  await expect(preset).toHaveValue("learning");

  await getButton(page, "New seed").click();
  await expect(getStatusValue(page, "Steps")).toHaveText("0");
  await page.keyboard.press("Space");
  await expect(page.locator(".walk").getByRole("status")).toHaveText(/find nothing/);

  const slider = page.getByRole("slider", { name: "room w" }).first();
  await slider.click();
  await expect(board).toBeFocused();
  // A control that is operated by keyboard keeps the focus.
  await slider.press("ArrowLeft");
  await expect(slider).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("the opening card describes taps and names no key", async ({ page, playground }) => {
    await openWalk(playground, HALL_RECIPE);
    await expect(page.locator(".walk .card")).toContainText("Move by tapping");
    await expect(page.locator(".walk .card")).not.toContainText(/keys|Space|WASD/);
  });

  test("further taps do not dismiss the death screen", async ({ page, playground }) => {
    await openWalk(playground, `${HALL_RECIPE}place monster count=60\n`);
    await getButton(page, "Start walking").tap();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const tapCenter = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
    };
    for (let turn = 0; turn < 30; turn++) await tapCenter(page.locator(".walk canvas"));
    await expect(getHeading(page)).toHaveText("You died");
    for (const name of ["Play again", "Next level", "Back to editing"]) {
      await page.clock.runFor(600);
      await tapCenter(getButton(page, name));
      await expect(getButton(page, name)).toBeDisabled();
    }
    await expect(getStatusValue(page, "Hit points")).toHaveText("0/10");
    await page.clock.runFor(1000);
    await tapCenter(getButton(page, "Play again"));
    await expect(getStatusValue(page, "Hit points")).toHaveText("10/10");
  });
});
