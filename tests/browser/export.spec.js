import { readFile } from "node:fs/promises";
import Ajv from "ajv/dist/2020.js";
import { strFromU8, unzipSync } from "fflate";
import { SLOW_RECIPE } from "./map-helpers.js";
import { createFragment, expect, test } from "./playground.js";

const MARKUP_TEXT = '<b>"&=1+1';
const createRecipe = (grid) => `# ${MARKUP_TEXT}
map ${grid} w=40 h=30
room name=hall
room rect|round count=6 w=4..6 h=3..5 radius=2..3
connect path
doors
start
exit
lock
place monster count=20
require locks=1
`;
const recipe = createRecipe("square");

async function openPanel(page, format) {
  await page.getByRole("button", { name: "Export" }).click();
  if (format) await chooseFormat(page, format);
}

const chooseFormat = (page, format) => page.getByRole("radio", { name: format }).check();

async function downloadFile(page, button = "Download") {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The size at which the browser decodes a picture. */
const decodeImageSize = (page, bytes, type) =>
  page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return [image.naturalWidth, image.naturalHeight];
    },
    `data:${type};base64,${bytes.toString("base64")}`,
  );

async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("canvas#map", "drop", { dataTransfer });
}

test("the exporter is fetched only when the panel opens", async ({ page, playground }) => {
  // The map's own workers are named lean-worker and full-worker.
  const getExportWorkers = () =>
    page.workers().filter((worker) => worker.url().includes("/worker-"));
  await playground.open({ recipe });
  expect(getExportWorkers()).toHaveLength(0);
  await openPanel(page);
  await expect(page.getByRole("img", { name: "Preview" })).toBeVisible();
  expect(getExportWorkers()).toHaveLength(1);
  await playground.expectAccessible();
});

test("images are exported at the selected size, for both audiences", async ({
  page,
  playground,
}) => {
  await playground.open({ recipe, seed: MARKUP_TEXT });
  await openPanel(page, "PNG");
  await page.getByLabel("Pixels a cell").fill("12");
  await expect(page.getByText("480 × 360 pixels")).toBeVisible();
  const master = await downloadFile(page);
  expect(await decodeImageSize(page, master.bytes, "image/png")).toEqual([480, 360]);

  await page.getByLabel("Version for").selectOption("player");
  const players = await downloadFile(page);
  expect(master.name).toBe("dungeon-b-1-1.png");
  expect(players.name).toMatch(/^dungeon-[0-9a-f]{8}-player\.png$/);
  expect([master, players].map(({ bytes }) => bytes.includes(MARKUP_TEXT))).toEqual([true, false]);

  await chooseFormat(page, "JSON");
  await expect(page.getByText("This format shows every secret.")).toBeVisible();

  await chooseFormat(page, "SVG");
  await page.getByLabel("Version for").selectOption("master");
  await page.getByLabel("Margin in cells").fill("1");
  const { bytes } = await downloadFile(page);
  expect(await decodeImageSize(page, bytes, "image/svg+xml")).toEqual([42 * 32, 32 * 32]);
  const seed = await page.evaluate(
    (svg) =>
      new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("seed").textContent,
    bytes.toString(),
  );
  expect(seed).toBe(MARKUP_TEXT);
});

test("a size that is too large is rejected, and the error names a valid one", async ({
  page,
  playground,
}) => {
  await playground.open({ recipe: "map w=4096 h=9\nroom" });
  await openPanel(page, "Universal VTT");
  const download = page.getByRole("button", { name: "Download" });
  for (const [cell, reason] of [
    ["100", "4 or fewer works"],
    ["2.5", "whole numbers"],
    ["", "the minimum in Foundry"],
  ]) {
    await page.getByLabel("Pixels a cell").fill(cell);
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(reason);
    await expect(download).toBeDisabled();
  }
  await page.getByLabel("Pixels a cell").fill("4");
  const { image } = JSON.parse((await downloadFile(page)).bytes);
  expect(await decodeImageSize(page, Buffer.from(image, "base64"), "image/png")).toEqual([
    16384, 36,
  ]);
});

test("a long export can be cancelled", async ({ page, playground }) => {
  await playground.open({ recipe });
  await openPanel(page, "PNG");
  await page.getByLabel("Pixels a cell").fill("900");
  await page.getByRole("button", { name: "Download" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByLabel("Pixels a cell").fill("2");
  expect(await decodeImageSize(page, (await downloadFile(page)).bytes, "image/png")).toEqual([
    80, 60,
  ]);
});

test("the JSON conforms to its schema", async ({ page, playground }) => {
  const validate = new Ajv().compile(
    JSON.parse(await readFile("docs/dungeon.schema.json", "utf8")),
  );
  const maps = [];
  const flow = `map w=80 h=60 clearance=2
flow lattice
  join a, b door=locked label="Bone key"
  join b, c door=small
  join b, d door=window
  join a, d
  join b, e door=oneway
  join e, a
end
start`;
  for (const text of [recipe, "map hex w=12 h=12\nroom count=50", flow]) {
    await playground.open({ recipe: text });
    await openPanel(page, "JSON");
    maps.push(JSON.parse((await downloadFile(page)).bytes));
    expect(validate(maps.at(-1)), JSON.stringify(validate.errors)).toBe(true);
  }
  expect(maps[1].notes).not.toEqual([]);
  for (const invalidFields of [
    { seed: 42 },
    { rows: ["x"] },
    { doors: [{ x: 1, y: 1, kind: "locked" }] },
  ]) {
    expect(validate({ ...maps[0], ...invalidFields })).toBe(false);
  }
});

for (const grid of ["square", "hex"]) {
  test(`Phaser loads the zipped ${grid} map`, async ({ page, playground }) => {
    await playground.open({ recipe: createRecipe(grid), seed: MARKUP_TEXT });
    await openPanel(page, "JSON");
    const dungeon = JSON.parse((await downloadFile(page)).bytes);
    await chooseFormat(page, "Tiled TMJ");
    const files = unzipSync((await downloadFile(page)).bytes);
    const tmj = JSON.parse(strFromU8(files["dungeon-b-1-1.tmj"]));
    const image = Buffer.from(files[tmj.tilesets[0].image]).toString("base64");

    const warnings = [];
    await page.goto("about:blank");
    page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
    await page.addScriptTag({ path: "node_modules/phaser/dist/phaser.min.js" });
    const actual = await page.evaluate(loadInPhaser, { tmj, image });

    const key = dungeon.things.find(({ kind }) => kind === "key");
    expect(warnings).toEqual([]);
    expect(actual).toEqual({
      rows: dungeon.rows,
      solid: dungeon.rows.join("").replace(/[^# ]/g, "").length,
      seed: MARKUP_TEXT,
      start: dungeon.start,
      key: { x: key.x, y: key.y },
      counts: [dungeon.rooms.length, dungeon.doors.length, 2, dungeon.things.length, 0],
    });
  });
}

function loadInPhaser({ tmj, image }) {
  const { Game, CANVAS } = globalThis.Phaser;
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON("level", tmj);
        this.load.image("tiles", `data:image/png;base64,${image}`);
      },
      create() {
        const map = this.make.tilemap({ key: "level" });
        const layer = map.createLayer("tiles", map.addTilesetImage("undercroft", "tiles"));
        layer.setCollisionByProperty({ walkable: false });
        const tiles = layer.layer.data;
        const findTileAtObject = (name, kind) => {
          const point = map.findObject(name, ({ type }) => type === kind);
          const { x, y } = tiles
            .flat()
            .find(
              (tile) =>
                tile.pixelX + tile.width / 2 === point.x &&
                tile.pixelY + tile.height / 2 === point.y,
            );
          return { x, y };
        };
        resolve({
          rows: tiles.map((row) => row.map(({ index }) => " #.,+~"[index - 1]).join("")),
          solid: tiles.flat().filter((tile) => tile.collides).length,
          seed: map.properties.find(({ name }) => name === "seed").value,
          start: findTileAtObject("stairs", "start"),
          key: findTileAtObject("things", "key"),
          counts: map.objects.map(({ objects }) => objects.length),
        });
      },
    };
    new Game({ type: CANVAS, banner: false, audio: { noAudio: true }, scene });
  });
}

test("a recipe is saved as typed, and opens again", async ({ page, playground }) => {
  await playground.open({ recipe });
  await openPanel(page);
  const { name, bytes } = await downloadFile(page, "Save recipe");
  expect([name, bytes.toString()]).toEqual([
    "dungeon-42.dungeon",
    `${recipe}\n# undercroft: seed="42" level=1\n`,
  ]);

  await playground.open({ recipe: "room" });
  await openPanel(page);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open file" }).click();
  const buffer = Buffer.from(`\ufeff${recipe}`, "utf16le");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await playground.readRecipe()).toBe(recipe);

  await dropFile(page, "other.dungeon", "room cave");
  await expect.poll(() => playground.readRecipe()).toBe("room cave");
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await playground.readRecipe()).toBe(recipe);
});

test("dropped JSON opens as the same map, or shows an error", async ({ page, playground }) => {
  await playground.open({ recipe, seed: MARKUP_TEXT, level: 2 });
  const expectedDigest = await playground.hashCanvas();
  await openPanel(page, "JSON");
  const json = (await downloadFile(page)).bytes.toString();

  await playground.open({ recipe: "room" });
  for (const [name, text, reason] of [
    ["edited.json", json.replace("#.", "##"), "other rows"],
    ["long.dungeon", "#".repeat(300_000), "256 KiB"],
    ["empty.dungeon", "", "is empty"],
  ]) {
    await dropFile(page, name, text);
    await expect(page.locator("#toast")).toContainText(reason);
    expect(await playground.readRecipe()).toBe("room");
  }
  await dropFile(page, "map.json", json);
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue(MARKUP_TEXT);
  await expect.poll(() => playground.hashCanvas()).toBe(expectedDigest);
});

test("the previous map is exported only under that name", async ({ page, playground }) => {
  const dialog = page.getByRole("dialog");
  const expectPreviousMap = async (cause) => {
    await openPanel(page, "JSON");
    await expect(dialog).toContainText(`${cause}, so this is the previous map.`);
    await expect(page.getByRole("button", { name: "Download", exact: true })).toBeHidden();
    expect(JSON.parse((await downloadFile(page, "Download previous map")).bytes).recipe).toBe(
      recipe,
    );
    await dialog.getByRole("button", { name: "Close" }).click();
  };
  const navigate = (recipe) =>
    page.evaluate((hash) => location.assign(hash), createFragment({ recipe }));

  await playground.open({ recipe });
  await navigate("room\nrequire rooms=2");
  await expectPreviousMap("The recipe has an error");

  await navigate(SLOW_RECIPE);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectPreviousMap("The recipe was cancelled");
});

for (const [width, height] of [
  [320, 568],
  [568, 320],
]) {
  test(`Download is in view at ${width}x${height}`, async ({ page, playground }) => {
    await playground.open({ recipe });
    await openPanel(page);
    await page.setViewportSize({ width, height });
    const download = page.getByRole("button", { name: "Download" });
    await expect(page.getByRole("img", { name: "Preview" })).toBeVisible();
    await expect(download).toBeInViewport({ ratio: 1 });
    await page.getByLabel("Pixels a cell").fill("-1");
    await page.getByRole("dialog").evaluate((dialog) => dialog.scrollTo(0, 0));
    await expect(page.getByRole("dialog").getByRole("alert")).toBeInViewport({ ratio: 1 });
    await expect(download).toBeInViewport({ ratio: 1 });
  });
}
