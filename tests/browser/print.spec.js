// Printing, checked in the pixels and text of the PDF that Chromium produces.
import { execFileSync } from "node:child_process";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { launchOptions } from "../chrome.js";
import { test as base, expect } from "./playground.js";

const getPdfDirectory = () => test.info().outputPath("pdf");

/** In this browser, `window.print()` runs the real print preview, which saves a PDF without asking. */
const test = base.extend({
  context: async ({ playwright, baseURL }, use, testInfo) => {
    const profileDirectory = testInfo.outputPath("profile");
    const appState = JSON.stringify({
      version: 2,
      recentDestinations: [{ id: "Save as PDF", origin: "local", account: "" }],
      isHeaderFooterEnabled: true,
    });
    const preferences = {
      printing: { print_preview_sticky_settings: { appState } },
      savefile: { default_directory: getPdfDirectory() },
    };
    await mkdir(getPdfDirectory(), { recursive: true });
    await mkdir(join(profileDirectory, "Default"), { recursive: true });
    await writeFile(join(profileDirectory, "Default/Preferences"), JSON.stringify(preferences));
    await using context = await playwright.chromium.launchPersistentContext(profileDirectory, {
      ...launchOptions,
      // Headless mode never opens the preview. The headless Ozone platform needs no display either.
      headless: false,
      args: [...launchOptions.args, "--kiosk-printing", "--ozone-platform=headless"],
      baseURL,
    });
    await use(context);
  },
});

const SEED = "sesame";
/** A hall with pillars on the left, and behind a secret door a vault with decor on the right. */
const RECIPE = `map w=30 h=14
room x=2 y=2 w=9 h=9 name=hall
room x=19 y=2 w=9 h=9 name=vault
connect hv
doors secret=100%
start
place pillar count=4 in=hall
place decor count=4 in=vault
place monster count=4 in=hall
`;
const COLORS = { pillar: 0xa9a59c, decor: 0xb9a98c, monster: 0xe2705a, secretDoor: 0xb455c8 };
const EXPECTED_FEATURES = {
  master: ["pillar", "decor", "monster", "secretDoor", "vault"],
  player: ["pillar"],
  handout: [],
  fog: ["pillar", "decor", "vault"],
};

function runPoppler(program, pdf, ...args) {
  const directory = process.env.PDFTOPPM ? dirname(process.env.PDFTOPPM) : "";
  return execFileSync(join(directory, program), args, { input: pdf, maxBuffer: 2 ** 28 });
}

function readPrintout(pdf, dpi = 100) {
  const info = runPoppler("pdfinfo", pdf, "-").toString();
  expect(info).toMatch(/^Pages: +1$/m);
  const ppm = runPoppler("pdftoppm", pdf, "-r", String(dpi), "-");
  const [header, width, height] = ppm.toString("latin1", 0, 32).match(/^P6\s(\d+) (\d+)\s255\s/);
  const pixels = Uint32Array.from({ length: width * height }, (_, index) =>
    ppm.readUIntBE(header.length + 3 * index, 3),
  );
  const text = runPoppler("pdftotext", pdf, "-", "-").toString();
  return { width: Number(width), height: Number(height), pixels, text, info };
}

/** Prints as the browser's own command does, with its header and footer enabled. */
const printPage = async (page, dpi) =>
  readPrintout(await page.pdf({ preferCSSPageSize: true, displayHeaderFooter: true }), dpi);

async function printWithButton(page) {
  await page.getByRole("button", { name: "Print" }).click();
  const readSavedPdf = async () => {
    const [name] = await readdir(getPdfDirectory());
    return { name, pdf: name ? await readFile(join(getPdfDirectory(), name)) : Buffer.of() };
  };
  const isComplete = async () => (await readSavedPdf()).pdf.subarray(-8).includes("%%EOF");
  await expect.poll(isComplete, { timeout: 45_000 }).toBe(true);
  const { name, pdf } = await readSavedPdf();
  await rm(join(getPdfDirectory(), name));
  expect(name).not.toContain(SEED);
  return readPrintout(pdf);
}

const isDark = (pixel) => (pixel & 0x808080) === 0;
const countPixels = ({ pixels }, predicate) => pixels.filter(predicate).length;

function findFeatures(printout) {
  const { width, height } = printout;
  const hasColor = (name) => countPixels(printout, (pixel) => pixel === COLORS[name]) > 60;
  const isVaultWall = (pixel, index) =>
    isDark(pixel) && index % width > 0.7 * width && index < 0.8 * height * width;
  const vault = countPixels(printout, isVaultWall) > 0 ? ["vault"] : [];
  return [...Object.keys(COLORS).filter(hasColor), ...vault];
}

async function chooseVersion(page, audience) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("Version for").selectOption(audience);
}

for (const [audience, expected] of Object.entries(EXPECTED_FEATURES)) {
  test(`the Print button prints the version for ${audience}`, async ({ page, playground }) => {
    await playground.open({ recipe: RECIPE, seed: SEED });
    await chooseVersion(page, audience);
    const printout = await printWithButton(page);
    expect(findFeatures(printout)).toEqual(expected);
    expect(printout.text).toContain("Start");
    expect(printout.text).not.toContain("Download");
    expect(/sesame|Monster|Secret/.test(printout.text)).toBe(audience === "master");
  });
}

test("the version is kept however printing starts", async ({ page, playground }) => {
  await playground.open({ recipe: RECIPE, seed: SEED });
  await chooseVersion(page, "player");
  const title = await page.title();
  const expectPlayerVersion = (printout) =>
    expect(findFeatures(printout)).toEqual(EXPECTED_FEATURES.player);

  await page.getByRole("radio", { name: "JSON" }).check();
  expectPlayerVersion(await printWithButton(page));

  // Chrome on Android fires `afterprint`, then `beforeprint` again, and only then renders.
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  expectPlayerVersion(await printPage(page));

  await page.getByRole("button", { name: "Close" }).click();
  const printout = await printPage(page);
  expectPlayerVersion(printout);
  // The page's address and title both hold the seed.
  expect(printout.text + printout.info).not.toContain(SEED);
  expect(await page.title()).toBe(title);

  // Without its worker, the panel never finishes loading.
  await page.route("**/worker-*.js", () => {});
  await page.getByRole("button", { name: "Export" }).click();
  expectPlayerVersion(await printWithButton(page));
});

test("a large map keeps its doors, things and numbers", async ({ page, playground }) => {
  const printMap = async (side, rooms) => {
    const steps = "connect hv\ndoors secret=100%\nplace monster count=40";
    await playground.open({ recipe: `map w=${side} h=${side}\n${rooms}\n${steps}` });
    return printPage(page, 300);
  };
  for (const side of [200, 1024]) {
    const printout = await printMap(side, "room x=4 y=4 w=21 h=21\nroom x=60 y=4 w=21 h=21");
    // The legend is at the bottom, and has these colours too.
    const isMap = (index) => index < (printout.width * printout.height) / 2;
    const isRed = (pixel) => (pixel >> 16) - (pixel & 0xff) > 60;
    const isPurple = (pixel) => (pixel & 0xff) - ((pixel >> 8) & 0xff) > 40;
    for (const hasHue of [isRed, isPurple]) {
      expect(countPixels(printout, (pixel, index) => isMap(index) && hasHue(pixel))).not.toBe(0);
    }
  }

  // The same two rooms in either order differ in nothing but their numbers.
  const rooms = ["room x=4 y=4 w=21 h=21", "room x=60 y=4 w=21 h=21"];
  const printouts = [];
  for (const order of [rooms, rooms.toReversed()]) {
    await playground.open({ recipe: `map w=200 h=200\n${order.join("\n")}` });
    printouts.push(await printPage(page, 200));
  }
  const isPixelChanged = (pixel, index) => pixel !== printouts[1].pixels[index];
  expect(countPixels(printouts[0], isPixelChanged)).toBeGreaterThan(10);
});

test("every theme prints on white, on a page turned to fit", async ({ page, playground }) => {
  for (const [theme, size, isLandscape] of [
    ["glyphs", "w=60 h=30", true],
    ["tiles", "w=30 h=60", false],
    ["ink", "w=60 h=30", true],
  ]) {
    await playground.open({ recipe: RECIPE.replace("w=30 h=14", size), theme });
    const printout = await printPage(page);
    expect(printout.width > printout.height).toBe(isLandscape);
    const whiteCount = countPixels(printout, (pixel) => pixel === 0xffffff);
    expect(whiteCount / printout.pixels.length).toBeGreaterThan(0.8);
    expect(countPixels(printout, isDark)).toBeGreaterThan(1000);
  }
});
