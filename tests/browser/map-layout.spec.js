// No control covers the fitted map, at any common screen size.
import { getCellPosition, getHoverCard, hoverCell } from "./map-helpers.js";
import { expect, test } from "./playground.js";

const DESKTOP_SIZES = ["1920x1080", "1440x900", "1366x768", "1280x800", "1280x720", "1024x768"];
const TOUCH_SIZES = ["820x1180", "390x844", "375x667", "320x568", "844x390", "568x320"];

const RECIPE = `map w=64 h=56
room rect x=1 y=1 w=62 h=54 name=the_great_hall_of_the_mountain_king # ${"long comment ".repeat(20)}
`;

/** Lists the controls that overlap the canvas or leave the window. */
const findMisplacedControls = (page) =>
  page.evaluate(() => {
    const map = document.getElementById("viewport").getBoundingClientRect();
    const controls = document.querySelectorAll("#map-view :is(button, select, .bar, .hovered)");
    const isMisplaced = (control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const overlapWidth = Math.min(right, map.right) - Math.max(left, map.left);
      const overlapHeight = Math.min(bottom, map.bottom) - Math.max(top, map.top);
      return (overlapWidth > 0 && overlapHeight > 0) || right > innerWidth || bottom > innerHeight;
    };
    return [...controls].filter(isMisplaced).map(({ outerHTML }) => outerHTML);
  });

for (const size of [...DESKTOP_SIZES, ...TOUCH_SIZES]) {
  test.describe(size, () => {
    const [width, height] = size.split("x").map(Number);
    const isTouch = TOUCH_SIZES.includes(size);
    test.use({ viewport: { width, height }, hasTouch: isTouch, isMobile: isTouch });

    test("the toolbar's menus fit their longest options", async ({ playground, page }) => {
      await playground.open();
      for (const label of ["Theme", "Overlay"]) {
        const overflow = await page.getByLabel(label).evaluate((select) => {
          const { font, paddingLeft, paddingRight } = getComputedStyle(select);
          const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
          const textWidths = [...select.options].map(({ text }) => context.measureText(text).width);
          const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
          return Math.max(...textWidths) + padding - select.clientWidth;
        });
        // `clientWidth` is rounded to a whole pixel.
        expect(overflow, label).toBeLessThan(0.5);
      }
    });

    test("controls stay clear of the map and do not move it", async ({ playground, page }) => {
      await playground.open({ recipe: RECIPE });
      const canvasBox = await playground.canvas.boundingBox();
      const expectClearMap = async () => {
        await expect(getHoverCard(page)).toBeInViewport({ ratio: 1 });
        expect(await findMisplacedControls(page)).toEqual([]);
        expect(await playground.canvas.boundingBox()).toEqual(canvasBox);
      };
      await page.mouse.click(...(await getCellPosition(playground, 30, 30)));
      await expect(page.getByRole("group", { name: "Selected room" })).toBeVisible();
      await expectClearMap();
      await page.getByRole("button", { name: "Deselect" }).click();
      await page.getByRole("button", { name: "Fit the map" }).click();
      await page.getByRole("button", { name: "Draw room" }).click();
      await hoverCell(playground, 2, 53);
      await expectClearMap();
    });
  });
}
