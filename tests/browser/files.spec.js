// Saving recipe files, and opening files by their content.
import { readFile } from "node:fs/promises";
import { SCATTERED_RECIPE } from "./map-helpers.js";
import { expect, test } from "./playground.js";

async function downloadFile(page, buttonName) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: buttonName }).click();
  const download = await started;
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

async function dropFile(page, { name, buffer }) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, buffer.toString("base64")],
  );
}

test("a saved recipe reopens as the same map", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE, seed: '龍 "cafe\u0301" #1', level: 3 });
  const [expectedPicture, expectedUrl] = [await playground.hashCanvas(), page.url()];
  await page.getByRole("button", { name: "Export" }).click();
  const file = await downloadFile(page, "Save recipe");
  await playground.open({ seed: "7" });
  await dropFile(page, { ...file, name: "renamed" });
  await expect(page).toHaveURL(expectedUrl);
  expect(await playground.hashCanvas()).toBe(expectedPicture);
});

test("release 1's recipe file opens with the current seed and level", async ({
  playground,
  page,
}) => {
  await playground.open({ seed: "7", level: 2 });
  await dropFile(page, { name: "dungeon-42.dungeon", buffer: Buffer.from(SCATTERED_RECIPE) });
  await expect.poll(() => playground.readRecipe()).toBe(SCATTERED_RECIPE);
  expect(page.url()).toContain("&seed=7&level=2&");
});

test("other files are rejected with a message above the dialog", async ({ playground, page }) => {
  await playground.open({ recipe: SCATTERED_RECIPE });
  await page.getByRole("button", { name: "Export" }).click();
  const cases = [[Buffer.alloc(0), "is empty"]];
  for (const [format, reason] of [
    [/^PNG/, "a picture"],
    [/^SVG/, "SVG"],
    [/^Text/, "exported as text"],
  ]) {
    await page.getByRole("radio", { name: format }).check();
    cases.push([(await downloadFile(page, "Download")).buffer, reason]);
  }
  const toast = page.locator("#toast");
  await page.addStyleTag({ content: "#toast { pointer-events: auto }" });
  for (const [buffer, reason] of cases) {
    await dropFile(page, { name: "map.txt", buffer });
    await expect(toast).toContainText(reason);
    const isOnTop = await toast.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    expect(isOnTop).toBe(true);
    expect(await playground.readRecipe()).toBe(SCATTERED_RECIPE);
  }
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Link copied")).toBeVisible();
});
