// Times a survey of the default preset in the page, from the choice of its size to the last chart.

import { withSite } from "../chrome.js";

const SEED_COUNT = 10_000;
const RUN_COUNT = 7;

/** Runs in the page. Resolves to the milliseconds until `seedCount` seeds are displayed. */
function timeSurvey(seedCount) {
  const menu = document.querySelector(".survey .toolbar select");
  const status = document.querySelector(".survey [role=status]");
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!status.textContent.includes(`${seedCount.toLocaleString("en")} seeds surveyed`)) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - startTime));
    });
    observer.observe(status, { characterData: true, childList: true, subtree: true });
    const startTime = performance.now();
    menu.value = seedCount;
    menu.dispatchEvent(new Event("change"));
  });
}

await withSite(async (browser, url) => {
  const page = await browser.newPage();
  await page.goto(`${url}#seed=1`);
  await page.getByRole("button", { name: "Survey" }).click();
  await page.getByText("1,000 seeds surveyed").waitFor();
  // A larger survey resumes from a smaller one, so the two times add up to one whole survey.
  // Returning to the smaller size restarts it.
  await page.evaluate(timeSurvey, SEED_COUNT);
  const times = [];
  for (let run = 0; run < RUN_COUNT; run++) {
    times.push(
      (await page.evaluate(timeSurvey, 1000)) + (await page.evaluate(timeSurvey, SEED_COUNT)),
    );
  }
  times.sort((a, b) => a - b);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  const [best, median] = [times[0], times[RUN_COUNT >> 1]].map(Math.round);
  console.log(`Survey of ${SEED_COUNT} seeds of classic, all metrics, in Chrome on ${cores} cores`);
  console.log(`median ${median} ms, best ${best} ms of ${RUN_COUNT} runs; target about 1000 ms`);
});
