// Recipes with known rooms, and helpers that operate the canvas as a user does.
import { expect } from "./playground.js";

export const GRIDS = ["square", "hex"];

/** Two fixed rooms and a corridor. Its `room` lines are 2 and 3. */
export const createTwoRoomRecipe = (grid = "square") => `map ${grid} w=40 h=30
room rect x=3 y=4 w=6 h=6 name=hall
room rect x=24 y=18 w=8 h=6
connect
doors
start
exit
`;

export const SCATTERED_RECIPE = `# Mine
map w=64 h=56
room rect count=8 w=4..7 h=4..6   # keep this
connect elbow
start
exit
`;

/** Takes several seconds, and is within the work budget. */
export const SLOW_RECIPE = `map w=4096 h=4096
repeat count=200
noise
smooth passes=8
end
connect path
`;

/** The card that describes the hovered cell. */
export const getHoverCard = (page) => page.locator(".hovered");

/** The screen position of cell (`x`, `y`) while the map is fitted. */
export async function getCellPosition(playground, x, y) {
  const size = await playground.page.getByRole("list", { name: "Metrics" }).innerText();
  const [, columns, rows, hex] = size.match(/(\d+) × (\d+)\s*(hex)?/);
  const rowPitch = hex ? Math.sqrt(3) / 2 : 1;
  const width = Number(columns) + (hex ? 0.5 : 0);
  const box = await playground.canvas.boundingBox();
  const margins = 2 * Math.floor(Math.min(box.width, box.height) * 0.02);
  const scale = Math.min(
    (box.width - margins) / width,
    (box.height - margins) / (rows * rowPitch + (hex ? 0.29 : 0)),
  );
  const rowOffset = hex && y % 2 === 1 ? 0.5 : 0;
  return [
    box.x + box.width / 2 + (x + 0.5 + rowOffset - width / 2) * scale,
    box.y + box.height / 2 + (y + 0.5 - rows / 2) * rowPitch * scale,
  ];
}

export async function hoverCell(playground, x, y) {
  await playground.page.mouse.move(...(await getCellPosition(playground, x, y)));
  await expect(getHoverCard(playground.page).locator("strong")).toHaveText(`${x}, ${y}`);
}

export async function dragMouse(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

/** The displayed value of the metric `name`, once it is computed. */
export async function readMetric(playground, name) {
  await playground.waitUntilIdle();
  const list = playground.page.getByRole("list", { name: "Metrics" });
  await expect(list).toHaveAttribute("aria-busy", "false");
  return Number((await list.innerText()).match(new RegExp(`${name} (\\d+)`))[1]);
}

/** Replaces the recipe in the editor. */
export async function writeRecipe(page, text) {
  await page.getByRole("tab", { name: "Recipe" }).click();
  await page.getByRole("textbox", { name: "Recipe" }).fill(text);
}

/** Expands the step card `key`, and returns its locator. */
export async function expandCard(page, key) {
  const step = page.locator(`#step-${key}`);
  const head = step.getByRole("button").first();
  if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
  return step;
}
