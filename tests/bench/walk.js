// Times a step in the page, from the key press to the painted picture, on a small and a large map.

import { withSite } from "../chrome.js";

/** Runs in the page. Alternates left and right moves, and resolves to a move's median milliseconds. */
async function timeMoves() {
  const board = document.querySelector(".walk .board");
  const context = board.querySelector("canvas").getContext("2d");
  const fillRect = context.fillRect;
  const times = [];
  for (let move = 0; move < 200 && !document.querySelector(".walk .screen"); move++) {
    await new Promise(requestAnimationFrame);
    const startTime = performance.now();
    // Every picture begins with its background, and is painted whole before the promise resumes.
    await new Promise((resolve) => {
      context.fillRect = (...area) => resolve(fillRect.apply(context, area));
      const key = move % 2 ? "ArrowLeft" : "ArrowRight";
      board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
    times.push(performance.now() - startTime);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

await withSite(async (browser, url) => {
  console.log("Milliseconds from key press to painted step, in Chrome");
  for (const preset of ["classic", "vast"]) {
    const page = await browser.newPage();
    await page.goto(`${url}#seed=1`);
    await page.getByLabel("Preset", { exact: true }).selectOption(preset);
    await page.getByRole("button", { name: "Walk" }).click();
    await page.getByRole("button", { name: "Start walking" }).click();
    console.log(`${preset.padEnd(8)} ${(await page.evaluate(timeMoves)).toFixed(1)}`);
    await page.close();
  }
});
