// Editing a flow in the Steps tab and on the map.
import {
  dragMouse,
  expandCard,
  getCellPosition,
  readMetric,
  SCATTERED_RECIPE,
} from "./map-helpers.js";
import { expect, test } from "./playground.js";

const FLOW_RECIPE = `map w=48 h=40
flow
  room rect w=7 h=7 x=20 y=16 name=hall
  room round radius=3 name=tomb
  join gate, hall
  join hall, tomb door=locked key=gate
end
start
exit
`;

/** Opens the form `title` of the flow's card, fills in `values` by label, and submits it. */
async function submitForm(page, title, { Name: name, ...choices }) {
  await page.getByRole("button", { name: title }).click();
  const dialog = page.getByRole("dialog");
  if (name) await dialog.getByLabel("Name", { exact: true }).fill(name);
  for (const [label, value] of Object.entries(choices))
    await dialog.getByLabel(label, { exact: true }).selectOption(value);
  await dialog.getByRole("button", { name: title }).click();
}

async function renameRoom(page, name, newName) {
  await page.getByRole("group", { name: "Rename a room" }).getByRole("button", { name }).click();
  await page.getByRole("dialog").getByRole("textbox").fill(newName);
  await page.keyboard.press("Enter");
}

const toggleName = (card, group, name) =>
  card.getByRole("group", { name: group }).getByRole("button", { name }).click();

test("a crypt is built by controls alone", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("button", { name: "Add step" }).click();
  await page.getByRole("dialog").getByRole("button", { name: /^flow/ }).click();
  await expect(page.locator("#toast")).toContainText("replaces");
  expect(await readMetric(playground, "rooms")).toBe(5);

  await renameRoom(page, "entry", "gate");
  await renameRoom(page, "hall", "guard");
  await renameRoom(page, "armory", "hall");
  await renameRoom(page, "goal", "tomb");
  await submitForm(page, "Add room", { Name: "ossuary", "Joined to": "gallery" });
  await submitForm(page, "Join rooms", { From: "ossuary", To: "guard" });
  await submitForm(page, "Add room", { Name: "treasury", "Joined to": "tomb", Door: "secret" });
  await submitForm(page, "Join rooms", { From: "tomb", To: "gate", Door: "oneway" });
  await (await expandCard(page, "join-1")).getByLabel("join room 5").selectOption("(remove)");

  const lock = await expandCard(page, "join-2");
  await lock.getByLabel("join room 1").selectOption("hall");
  await toggleName(lock, "join key", "ossuary");
  await lock.getByLabel("join label").fill("Bone key #1");
  await page.keyboard.press("Enter");
  await playground.expectAccessible();

  await page.getByRole("button", { name: "+ room shape" }).click();
  await page.getByRole("button", { name: "+ room shape" }).click();
  const tomb = page.locator("#step-room-2");
  await toggleName(tomb, "room name", "tomb");
  await toggleName(tomb, "room name", "treasury");
  await tomb.getByRole("button", { name: /more options/ }).click();
  await tomb.getByLabel("room radius value").fill("5");
  await page.keyboard.press("Enter");
  await (await expandCard(page, "exit-1")).getByLabel("exit in").selectOption("tomb");

  expect(await playground.readRecipe()).toBe(`# Mine
map w=64 h=56
# before flow: room rect count=8 w=4..7 h=4..6   # keep this
# before flow: connect elbow
flow
  room rect w=5..9 h=5..7
  room round name=tomb radius=5
  join gate, guard, hall, gallery
  join hall, tomb door=locked key=ossuary label="Bone key #1"
  join gallery, ossuary
  join ossuary, guard
  join tomb, treasury door=secret
  join tomb, gate door=oneway
end
start
exit in=tomb
`);
  expect(await readMetric(playground, "rooms")).toBe(7);
  await expect(page.getByRole("alert")).toBeEmpty();

  await page.locator("#step-flow-1 > .step-body").getByLabel("Remove step").click();
  expect(await playground.readRecipe()).toBe(
    SCATTERED_RECIPE.replace("exit", "exit # unused: in=tomb"),
  );
});

test("a rejected name stays in its form", async ({ playground, page }) => {
  await playground.open({ recipe: FLOW_RECIPE });
  await submitForm(page, "Add room", { Name: "tomb" });
  await expect(page.locator("#toast")).toContainText("already a room named tomb");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue("tomb");
  await playground.expectAccessible();
  expect(await playground.readRecipe()).toBe(FLOW_RECIPE);
});

test("an impossible flow shows its error on the join's card", async ({ playground, page }) => {
  await playground.open({ recipe: FLOW_RECIPE });
  const lock = await expandCard(page, "join-2");
  await toggleName(lock, "join key", "tomb");
  await expect(lock.locator(".step-error")).toContainText("tomb");
  await expect(page.locator(".step.failed")).toHaveCount(1);
  await toggleName(lock, "join key", "tomb");
  await expect(page.locator(".step.failed")).toHaveCount(0);
});

test("an anchored room is moved, unpinned and pinned", async ({ playground, page }) => {
  await playground.open({ recipe: FLOW_RECIPE });
  await page.mouse.click(...(await getCellPosition(playground, 23, 19)));
  await expect(page.getByText("Pinned: drag to move")).toBeVisible();
  const [from, to] = await Promise.all([23, 25].map((x) => getCellPosition(playground, x, 19)));
  await dragMouse(page, from, to);
  expect(await playground.readRecipe()).toBe(FLOW_RECIPE.replace("x=20", "x=22"));
  await playground.waitUntilIdle();
  await page.getByRole("button", { name: "Remove room" }).click();
  expect(await playground.readRecipe()).toContain("room rect w=7 h=7 name=hall");
  expect(await readMetric(playground, "rooms")).toBe(3);

  // A lattice of one slot has its room in the middle.
  await playground.open({ recipe: "map w=13 h=9\nflow lattice\n  room name=cell\nend\n" });
  await page.mouse.click(...(await getCellPosition(playground, 6, 4)));
  await page.getByRole("button", { name: "Pin room" }).click();
  await expect(page.getByText("Pinned: drag to move")).toBeVisible();
  expect(await playground.readRecipe()).toContain("  room rect x=1 y=1 w=11 h=7 name=cell\nend");
});

test("replay marks the line of each room and key of a flow", async ({ playground, page }) => {
  await playground.open({ recipe: FLOW_RECIPE });
  await page.getByRole("button", { name: "Replay" }).click();
  const slider = page.getByRole("slider", { name: "Moment" });
  const digests = new Set();
  // The empty map, then each room with the join that leads to it, the key and the start.
  const expectedKeys = ["map-1", "join-1", "join-1", "join-2", "join-2", "start-1"];
  for (const [index, key] of expectedKeys.entries()) {
    await slider.fill(String(index + 1));
    await expect(page.locator(".step[aria-current]")).toHaveId(`step-${key}`);
    digests.add(await playground.hashCanvas());
  }
  expect(digests.size).toBe(expectedKeys.length);
});
