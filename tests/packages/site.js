// dist/ must work from a sub-path, and draw its first map within the download budget.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { withSite } from "../chrome.js";

const BUDGET_BYTES = 250_000;
const SUB_PATH = "/some/sub-path/";

/** Runs in the page. A blank canvas has one colour. */
function isMapDrawn() {
  const map = document.querySelector("canvas#map");
  if (!map?.width) return false;
  const copy = new OffscreenCanvas(200, 200).getContext("2d");
  copy.drawImage(map, 0, 0, 200, 200);
  return new Set(new Uint32Array(copy.getImageData(0, 0, 200, 200).data.buffer)).size > 2;
}

async function checkSite(browser, url) {
  const context = await browser.newContext();
  const sizes = new Map();
  const getTotalBytes = () => [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));

  // A response that would exceed the budget is never delivered, so a map that needs it is never drawn.
  let isBudgetEnforced = true;
  await context.route("**", async (route) => {
    const requestUrl = route.request().url();
    const response = requestUrl.startsWith(url) ? await route.fetch() : undefined;
    if (!response?.ok()) {
      errors.push(`not in the site: ${requestUrl}`);
      return route.abort();
    }
    if (isBudgetEnforced)
      sizes.set(requestUrl.slice(url.length), gzipSync(await response.body()).length);
    if (!isBudgetEnforced || getTotalBytes() <= BUDGET_BYTES) await route.fulfill({ response });
  });

  const page = await context.newPage();
  try {
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForFunction(isMapDrawn);
  } finally {
    for (const [file, size] of sizes)
      console.log(`${String(size).padStart(8)}  ${file || "index.html"}`);
    console.log(
      `${String(getTotalBytes()).padStart(8)}  bytes gzipped, of ${BUDGET_BYTES} allowed`,
    );
  }

  // The parts that load later, with their workers and the second module.
  isBudgetEnforced = false;
  await page.reload();
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Download" }).first().click();
  await download;
  await context.unrouteAll({ behavior: "ignoreErrors" });
  assert.deepEqual(errors, []);
}

// "mpa" answers a missing file with 404, as a static host does.
await withSite(checkSite, { base: SUB_PATH, appType: "mpa" });
