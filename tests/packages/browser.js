// Opens a copy of tests/packages/game, with the package installed, in each way that a browser can.

import assert from "node:assert/strict";
import { build, createServer } from "vite";
import { withSite } from "../chrome.js";

const game = { root: process.argv[2], configFile: false, logLevel: "error", appType: "mpa" };

async function expectMap(browser, url, setupName) {
  const page = await browser.newPage();
  page.on("pageerror", console.error);
  await page.goto(url);
  const map = await page.locator("pre:not(:empty)").textContent();
  assert.equal(map.trimEnd(), "#####\n#...#\n#####");
  console.log(`works ${setupName}`);
  await page.close();
}

await withSite(
  async (browser, url) => {
    await expectMap(browser, `${url}plain.html`, "from a plain module script");

    const server = await createServer({ ...game, server: { host: "127.0.0.1" } });
    await server.listen();
    await expectMap(browser, server.resolvedUrls.local[0], "in Vite's development server");
    await server.close();

    await build({ ...game, base: "./" });
    await expectMap(browser, `${url}dist/index.html`, "in a Vite build");
  },
  // The whole directory, node_modules included.
  { ...game, build: { outDir: "." } },
);
