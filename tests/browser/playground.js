// The fixture that every browser test uses. It fails a test on any console error, and on any
// request to another origin.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

/** A link's fragment, made without the code under test. Without a recipe, the default preset's. */
export function createFragment({ recipe, seed = "42", level, theme } = {}) {
  const encodedRecipe =
    recipe === undefined ? undefined : deflateRawSync(recipe).toString("base64url");
  const fields = Object.entries({ r: encodedRecipe, seed, level, theme, v: encodedRecipe && 1 });
  const definedFields = fields.filter(([, value]) => value !== undefined);
  return `#${definedFields.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}`;
}

export class Playground {
  constructor(page) {
    this.page = page;
    this.canvas = page.locator("canvas#map");
  }

  /** Loads a new page with `{ recipe, seed, level, theme }`, and waits for the full build and the map. */
  async open(doc) {
    await this.page.goto("about:blank");
    await this.page.goto(`./${createFragment(doc)}`);
    await this.page.locator("#steps ol").waitFor({ state: "attached" });
    await this.waitUntilIdle();
  }

  /** Waits until the canvas is no longer busy. */
  async waitUntilIdle() {
    await expect(this.canvas).toHaveAttribute("aria-busy", "false");
  }

  /** The recipe's text, from the address. */
  async readRecipe() {
    // Address updates are throttled, and `pagehide` flushes them.
    const hash = await this.page.evaluate(() => {
      dispatchEvent(new Event("pagehide"));
      return location.hash;
    });
    const encodedRecipe = new URLSearchParams(hash.slice(1)).get("r");
    return inflateRawSync(Buffer.from(encodedRecipe, "base64url")).toString();
  }

  /** A digest of what the canvas shows. */
  async hashCanvas() {
    await this.waitUntilIdle();
    return this.canvas.evaluate(async (canvas) => {
      const text = new TextEncoder().encode(canvas.toDataURL());
      return new Uint32Array(await crypto.subtle.digest("SHA-1", text)).join("-");
    });
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
      [],
    );
  }
}

export const test = base.extend({
  playground: async ({ page, context, baseURL }, use) => {
    const failures = [];
    context.on("console", (message) => message.type() === "error" && failures.push(message.text()));
    context.on("weberror", (webError) => failures.push(String(webError.error())));
    context.on("request", (request) => {
      const { origin, protocol, href } = new URL(request.url());
      if (protocol !== "data:" && origin !== new URL(baseURL).origin) failures.push(href);
    });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await use(new Playground(page));
    expect(failures).toEqual([]);
  },
});
