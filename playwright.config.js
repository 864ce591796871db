import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chrome.js";

const port = Number(process.env.PORT ?? 4173);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/playwright",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { baseURL, launchOptions },
  webServer: {
    command: `npx vite build --logLevel warn && npx vite preview --port ${port} --strictPort`,
    url: baseURL,
  },
});
