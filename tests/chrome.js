import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import which from "which";

const webdriver = new URL("./catalogue/webdriver.json", import.meta.url);

/** Playwright's options for the installed Chrome: the one in `CHROME`, or `chromium` on PATH. */
export const launchOptions = {
  executablePath: which.sync(process.env.CHROME ?? "chromium"),
  args: JSON.parse(readFileSync(webdriver, "utf8"))["goog:chromeOptions"].args,
};

/**
 * Serves dist/ on a free port of loopback and opens Chrome, until `visit` is done.
 * @param {(browser: import("@playwright/test").Browser, url: string) => Promise<T>} visit
 * @param {import("vite").InlineConfig} [site] Vite's options, to serve something else.
 * @template T
 */
export async function withSite(visit, site = {}) {
  const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0 } });
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => server.close());
  await using browser = await chromium.launch(launchOptions);
  return await visit(browser, server.resolvedUrls.local[0]);
}
