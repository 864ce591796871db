// Checks the import graph of www/: the order of its layers, and that it has no cycle.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const ROOT = new URL("../", import.meta.url);

/** Lowest first. A module may import from its own layer and from lower ones. */
const LAYERS = ["pkg/", "www/core/", "www/panels/", "www/main.js"];

/** A quoted path: a static, dynamic or JSDoc import, or a worker's URL. */
const PATH_LITERAL = /["'`]((?:\.\.?|\/www)\/[^"'`?]+)/g;

/** @typedef {Map<string, string[]>} ImportGraph Each module's path, and the paths it imports. */

/** @param {[path: string, source: string][]} modules @returns {ImportGraph} */
const buildImportGraph = (modules) =>
  new Map(
    modules.map(([path, source]) => [
      path,
      [...source.matchAll(PATH_LITERAL)].map(([, specifier]) =>
        posix.resolve("/", posix.dirname(path), specifier).slice(1),
      ),
    ]),
  );

/** The index in `LAYERS`, or -1. @param {string} path */
const getLayerIndex = (path) => LAYERS.findIndex((prefix) => path.startsWith(prefix));

/** @param {ImportGraph} graph */
const findLayerViolations = (graph) =>
  [...graph].flatMap(([path, imports]) =>
    getLayerIndex(path) < 0
      ? [`${path} is in no layer`]
      : imports
          .filter((imported) => getLayerIndex(imported) > getLayerIndex(path))
          .map((imported) => `${path} -> ${imported}`),
  );

/** One cycle for each back edge of a depth-first search. @param {ImportGraph} graph */
function findCycles(graph) {
  const visited = new Set();
  /** @param {string} path @param {string[]} stack @returns {string[]} */
  function visitModule(path, stack) {
    if (stack.includes(path)) return [[...stack.slice(stack.indexOf(path)), path].join(" -> ")];
    if (visited.has(path)) return [];
    visited.add(path);
    return (graph.get(path) ?? []).flatMap((imported) => visitModule(imported, [...stack, path]));
  }
  return [...graph.keys()].flatMap((path) => visitModule(path, []));
}

const pageGraph = buildImportGraph(
  globSync("www/**/*.{js,css}", { cwd: ROOT }).map((path) => [
    path.replaceAll("\\", "/"),
    readFileSync(new URL(path, ROOT), "utf8"),
  ]),
);

test("no module of the page imports from a higher layer", () => {
  assert.ok(pageGraph.get("www/main.js")?.includes("www/core/address.js"));
  assert.deepEqual(findLayerViolations(pageGraph), []);
});

test("the page has no import cycle", () => {
  assert.deepEqual(findCycles(pageGraph), []);
});

for (const [kind, source] of Object.entries({
  "static import": 'import { b } from "../panels/b.js";',
  "re-export": 'export * from "../panels/b.js";',
  "dynamic import": 'await import("../panels/b.js");',
  "type import": '/** @import { B } from "../panels/b.js" */',
  "worker URL": 'new Worker(new URL("../panels/b.js", import.meta.url));',
})) {
  test(`both checks detect a ${kind}`, () => {
    const graph = buildImportGraph([
      ["www/core/a.js", source],
      ["www/panels/b.js", 'import "../core/a.js";'],
    ]);
    assert.deepEqual(findLayerViolations(graph), ["www/core/a.js -> www/panels/b.js"]);
    assert.deepEqual(findCycles(graph), ["www/core/a.js -> www/panels/b.js -> www/core/a.js"]);
  });
}
