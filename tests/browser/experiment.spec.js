// Themes, overlays, replay, hovering and editing on the map, on both grids.
import {
  createTwoRoomRecipe,
  dragMouse,
  GRIDS,
  getCellPosition,
  getHoverCard,
  hoverCell,
  readMetric,
} from "./map-helpers.js";
import { expect, test } from "./playground.js";

const getSelectionBar = (page) => page.getByRole("group", { name: "Selected room" });

/** Selects the room at (`x`, `y`), and returns its highlight, which outlines its exact cells. */
async function captureSelectionHighlight(playground, x, y) {
  const { page } = playground;
  await playground.waitUntilIdle();
  await page.mouse.click(...(await getCellPosition(playground, x, y)));
  await expect(getSelectionBar(page)).toBeVisible();
  await page.mouse.move(0, 0);
  await expect(getHoverCard(page)).toHaveCount(0);
  return page.locator("#marks").evaluate((canvas) => canvas.toDataURL());
}

for (const grid of GRIDS) {
  test.describe(grid, () => {
    test("each theme and overlay has a distinct image and a legend", async ({
      playground,
      page,
    }) => {
      await playground.open({ recipe: createTwoRoomRecipe(grid) });
      const legend = page.getByRole("list", { name: "Key to the map" });
      await page.getByRole("button", { name: "Legend" }).click();
      await expect(legend).toContainText(/door/i);
      const digests = new Set();
      for (const theme of ["ink", "tiles", "glyphs"]) {
        await page.getByLabel("Theme").selectOption(theme);
        for (const overlay of ["", "distance", "regions", "solution", "graph", "classes"]) {
          await page.getByLabel("Overlay").selectOption(overlay);
          digests.add(await playground.hashCanvas());
        }
        await expect(legend).toContainText(/interior/i);
      }
      expect(digests.size).toBe(18);
    });

    test("hovering shows a cell's position, room and line", async ({ playground, page }) => {
      await playground.open({ recipe: createTwoRoomRecipe(grid) });
      await hoverCell(playground, 4, 5);
      await expect(getHoverCard(page)).toContainText(/Room 1 · hall.*Line 2\s*room rect x=3/s);
      await expect(page.locator("[aria-current=step]")).toHaveId("step-room-1");
      await hoverCell(playground, 27, 20);
      await expect(getHoverCard(page)).toContainText(/Room 2.*Line 3/s);
      await hoverCell(playground, 37, 2);
      await expect(getHoverCard(page)).toHaveText(/37, 2\s*rock/);
    });

    test("hovering a flow's room shows its number in walking order", async ({
      playground,
      page,
    }) => {
      const recipe = `map ${grid} w=40 h=30
flow
  room rect name=tomb x=4 y=4 w=6 h=6
  join tomb, hall, gate
end
start in=gate`;
      await playground.open({ recipe });
      await hoverCell(playground, 6, 6);
      await expect(getHoverCard(page)).toContainText("Room 3 · tomb");
    });

    test("replay plays, pauses and scrubs, marking the line", async ({ playground, page }) => {
      await playground.open({ recipe: createTwoRoomRecipe(grid) });
      const finished = await playground.hashCanvas();
      await page.getByRole("button", { name: "Replay", exact: true }).click();
      const timeline = page.getByRole("slider", { name: "Moment" });
      const eventCount = await timeline.getAttribute("max");
      await expect(timeline).toHaveValue(eventCount);
      await page.getByRole("button", { name: "Play", exact: true }).click();
      await page.getByRole("button", { name: "Pause" }).click();
      await playground.expectAccessible();
      const [digests, markedStepIds] = [new Set(), new Set()];
      for (let event = 1; event <= eventCount; event++) {
        await timeline.fill(String(event));
        digests.add(await playground.hashCanvas());
        markedStepIds.add(await page.locator("[aria-current=step]").getAttribute("id"));
      }
      const steps = ["room-1", "room-2", "connect-1", "doors-1", "start-1", "exit-1"];
      expect([...markedStepIds].slice(-6)).toEqual(steps.map((key) => `step-${key}`));
      expect(digests.size).toBeGreaterThanOrEqual(steps.length);
      await page.getByRole("button", { name: "End replay" }).click();
      await expect.poll(() => playground.hashCanvas()).toBe(finished);
    });

    test("a room is drawn, moved and removed", async ({ playground, page }) => {
      await playground.open({ recipe: createTwoRoomRecipe(grid) });
      const getPosition = (x, y) => getCellPosition(playground, x, y);
      await page.getByRole("button", { name: "Draw room" }).click();
      await dragMouse(page, await getPosition(30, 10), await getPosition(25, 6));
      expect(await playground.readRecipe()).toContain("x=25 y=6 w=6 h=5");
      expect(await readMetric(playground, "rooms")).toBe(3);
      expect(await readMetric(playground, "regions")).toBe(1);
      await expect(getSelectionBar(page)).toContainText("Pinned");
      await dragMouse(page, await getPosition(26, 7), await getPosition(20, 9));
      expect(await playground.readRecipe()).toContain("x=19 y=8 w=6 h=5");
      await playground.waitUntilIdle();
      await getSelectionBar(page).getByRole("button", { name: "Remove room" }).click();
      expect(await playground.readRecipe()).toBe(createTwoRoomRecipe(grid));
    });

    for (const shape of [
      "rect w=9 h=9",
      "round radius=5",
      "diamond cells=70",
      "cave cells=90",
      "tunnel cells=60",
    ]) {
      test(`a pinned ${shape} keeps its exact cells`, async ({ playground, page }) => {
        const recipe = `map ${grid} w=24 h=24\nroom ${shape}\nroom count=2 w=2 h=2\nconnect\n`;
        await playground.open({ recipe });
        const cell = await findRoom(playground, "Room 1");
        const before = await captureSelectionHighlight(playground, ...cell);
        const generated = await playground.hashCanvas();
        await getSelectionBar(page).getByRole("button", { name: "Pin room" }).click();
        await expect(getSelectionBar(page)).toContainText("Pinned");
        const pinned = await playground.hashCanvas();
        expect(pinned).toBe(generated);
        await playground.open({ recipe: await playground.readRecipe(), seed: "another" });
        expect(await playground.hashCanvas()).not.toBe(pinned);
        expect(await captureSelectionHighlight(playground, ...cell)).toBe(before);
      });
    }
  });
}

async function findRoom(playground, title) {
  for (let y = 4; y < 21; y += 3) {
    for (let x = 4; x < 21; x += 3) {
      await hoverCell(playground, x, y);
      if ((await getHoverCard(playground.page).innerText()).includes(title)) return [x, y];
    }
  }
  throw new Error(`${title} is not on the map`);
}

test("a pinned room stays selected through a new seed", async ({ playground, page }) => {
  await playground.open({ recipe: `map w=24 h=24\nroom cave count=2 cells=60\nconnect\n` });
  const cell = await findRoom(playground, "Room 2");
  await page.mouse.click(...(await getCellPosition(playground, ...cell)));
  await expect(getSelectionBar(page)).toBeVisible();
  await page.keyboard.press("p");
  await expect(getSelectionBar(page)).toContainText("Pinned");
  await page.keyboard.press("n");
  expect(await readMetric(playground, "rooms")).toBe(2);
  await getSelectionBar(page).getByRole("button", { name: "Remove room" }).click();
  expect(await playground.readRecipe()).toBe(
    "map w=24 h=24\nroom cave count=2 cells=60\nconnect\n",
  );
});

test("rooms are drawn, moved and removed by keyboard alone", async ({ playground, page }) => {
  await playground.open({ recipe: createTwoRoomRecipe() });
  const pressKeys = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await pressKeys("m ArrowUp ArrowUp ArrowUp ArrowUp ArrowUp");
  const [x, y] = [20, 9];
  await expect(getHoverCard(page).locator("strong")).toHaveText(`${x}, ${y}`);
  await pressKeys("d Enter ArrowRight ArrowRight ArrowRight ArrowDown ArrowDown Enter");
  expect(await playground.readRecipe()).toContain(`x=${x} y=${y} w=4 h=3`);
  await expect(getSelectionBar(page)).toContainText("Pinned");
  await pressKeys("ArrowUp ArrowUp ArrowLeft");
  expect(await playground.readRecipe()).toContain(`x=${x - 1} y=${y - 2} w=4 h=3`);
  await playground.waitUntilIdle();
  await pressKeys("Delete");
  expect(await playground.readRecipe()).toBe(createTwoRoomRecipe());
});
