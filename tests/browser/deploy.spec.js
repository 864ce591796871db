// A tab that is open during a deploy, which removes the files of its build.
import { readFile } from "node:fs/promises";
import { SCATTERED_RECIPE, writeRecipe } from "./map-helpers.js";
import { createFragment, expect, Playground, test } from "./playground.js";

/**
 * Serves dist/ as two builds: the old one under assets/ and the new one under next/assets/.
 * Returns the server's state, which a test changes.
 */
async function mockDeploy(page, baseURL) {
  const server = { isDeployed: false, missingFiles: /./, isNavigationStale: false, loadCount: 0 };
  const markup = await readFile("dist/index.html", "utf8");
  await page.context().route(`${baseURL}**`, (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname.startsWith("/next/"))
      return route.fulfill({ path: pathname.replace("/next", "dist") });
    if (pathname !== "/") {
      const isMissing = server.isDeployed && server.missingFiles.test(pathname);
      return isMissing ? route.fulfill({ status: 404 }) : route.continue();
    }
    const isNavigation = route.request().isNavigationRequest();
    if (isNavigation) server.loadCount++;
    const isNew = server.isDeployed && !(isNavigation && server.isNavigationStale);
    const body = isNew ? markup.replaceAll("./assets/", "./next/assets/") : markup;
    return route.fulfill({ contentType: "text/html", body });
  });
  return server;
}

for (const [description, missingFiles, button, expectedButton] of [
  ["a dialog's script", /./, "Export", "Download"],
  ["a mode's script", /./, "Survey", "Require"],
  ["a worker", /worker/, "Walk", "Start walking"],
  ["the exporter's worker", /worker/, "Export", "Download"],
]) {
  test(`the tab reloads with its work when ${description} is gone`, async ({ page, baseURL }) => {
    const server = await mockDeploy(page, baseURL);
    const playground = new Playground(page);
    await playground.open({ seed: "7", level: 2 });
    await writeRecipe(page, SCATTERED_RECIPE);
    await playground.waitUntilIdle();
    Object.assign(server, { isDeployed: true, missingFiles });
    const reloaded = page.waitForEvent("load");
    await page.getByRole("button", { name: button }).click();
    await reloaded;
    await expect(page.getByRole("button", { name: expectedButton })).toBeVisible();
    expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
    expect(page.url()).toContain("&seed=7&level=2&");
    expect(server.loadCount).toBe(2);
  });
}

test("the tab reloads when the full wasm file is gone", async ({ page, baseURL }) => {
  const server = await mockDeploy(page, baseURL);
  let wasmCount = 0;
  await page.route("**/*.wasm", (route) => {
    if (++wasmCount === 2) Object.assign(server, { isDeployed: true, missingFiles: /wasm$/ });
    return route.fallback();
  });
  await page.goto(`./${createFragment({ recipe: SCATTERED_RECIPE })}`);
  await expect(page.getByRole("slider", { name: "room count" })).toHaveValue("8");
  expect(server.loadCount).toBe(2);
});

test("a cache that serves the old page again causes no loop", async ({ page, baseURL }) => {
  const server = await mockDeploy(page, baseURL);
  await new Playground(page).open({ recipe: SCATTERED_RECIPE });
  Object.assign(server, { isDeployed: true, isNavigationStale: true, missingFiles: /help/ });
  // The page decides whether to reload in the task in which it parses the latest index.html.
  await page.addInitScript(() => {
    globalThis.reloadCount = 0;
    globalThis.parseCount = 0;
    addEventListener("undercroft:beforereload", () => globalThis.reloadCount++);
    const { parseFromString } = DOMParser.prototype;
    DOMParser.prototype.parseFromString = function (...parameters) {
      globalThis.parseCount++;
      return parseFromString.apply(this, parameters);
    };
  });
  const reloaded = page.waitForEvent("load");
  await page.getByRole("button", { name: "Help" }).click();
  await reloaded;
  await page.waitForFunction(() => globalThis.parseCount > 0);
  expect(await page.evaluate(() => globalThis.reloadCount)).toBe(0);
  expect(server.loadCount).toBe(2);
});
