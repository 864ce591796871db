// Every argument of every public call, with every kind of invalid value.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as undercroft from "undercroft";

const { decodeLink, encodeLink, generate, presets } = undercroft;

const RECIPE = "map w=20 h=12\nroom count=2 w=3 h=3\nconnect\ndoors\nstart\nexit";
const dungeon = generate(RECIPE, "1");
const { start } = dungeon;

const VALUES = [
  ...[undefined, null, true, "", "5", "nonsense", 5n, Symbol("s"), () => {}],
  ...[0, 5, -1, 1.5, 2 ** 32, 2 ** 53, Number.NaN, Number.POSITIVE_INFINITY],
  ...[[], ["png"], {}, Object.create(null), new Map(), new Uint8Array(2), new Date(0)],
];

const isString = (value) => typeof value === "string";
const isNumber = (value) => typeof value === "number";
const isSeed = (value) =>
  isString(value) || typeof value === "bigint" || Number.isSafeInteger(value);
const isIntegerFrom = (min) => (value) =>
  Number.isInteger(value) && value >= min && value < 2 ** 31;
const isOmitted = (value) => value === undefined || value === null;
const allowOmitted = (isValid) => (value) => isOmitted(value) || isValid(value);
const isPlainObject = (value) => Object.prototype.toString.call(value) === "[object Object]";
const rejectAll = () => false;

/** The rows for a cell argument and for its two coordinates. */
const createCellRows = (method, name, call, isCoordinate = isIntegerFrom(-(2 ** 31))) => [
  [method, name, rejectAll, call],
  [method, `${name}.x`, isCoordinate, (x) => call({ x, y: 1 })],
  [method, `${name}.y`, isCoordinate, (y) => call({ x: 1, y })],
];

/** The rows for fields of an options object, from the test for each field's valid values. */
const createFieldRows = (method, name, call, fields) =>
  Object.entries(fields).map(([field, isValid]) => [
    method,
    `${name}.${field}`,
    isValid,
    (value) => call({ [field]: value }),
  ]);

/** Each row: the call, the argument, which of `VALUES` it takes, and how to pass one. */
const MATRIX = [
  ["generate", "recipe", isString, (recipe) => generate(recipe, "1")],
  [
    "generate",
    "seed",
    (seed) => seed === undefined || isSeed(seed),
    (seed) => generate(RECIPE, seed),
  ],
  ["generate", "level", allowOmitted(isIntegerFrom(1)), (level) => generate(RECIPE, "1", level)],
  ["decodeLink", "url", isString, decodeLink],
  ["encodeLink", "link", rejectAll, encodeLink],
  ...createFieldRows(
    "encodeLink",
    "link",
    (link) => encodeLink({ recipe: RECIPE, seed: "1", ...link }),
    {
      recipe: isString,
      seed: isSeed,
      level: allowOmitted(isIntegerFrom(1)),
      theme: allowOmitted(isString),
    },
  ),
  ["metric", "name", rejectAll, (name) => dungeon.metric(name)],
  ...createCellRows("tile", "cell", (cell) => dungeon.tile(cell), isNumber),
  ...createCellRows("isWalkable", "cell", (cell) => dungeon.isWalkable(cell), isNumber),
  ...createCellRows("roomAt", "cell", (cell) => dungeon.roomAt(cell)),
  ...createCellRows("neighbours", "cell", (cell) => dungeon.neighbours(cell)),
  ...createCellRows("path", "from", (from) => dungeon.path(from, start)),
  ...createCellRows("path", "to", (to) => dungeon.path(start, to)),
  ...createCellRows("distances", "from", (from) => dungeon.distances(from)),
  ...createCellRows("fieldOfView", "from", (from) => dungeon.fieldOfView(from, 3)),
  ["fieldOfView", "radius", isIntegerFrom(0), (radius) => dungeon.fieldOfView(start, radius)],
  ["export", "format", rejectAll, (format) => dungeon.export(format)],
  ["export", "options", allowOmitted(isPlainObject), (options) => dungeon.export("svg", options)],
  ...createFieldRows("export", "options", (options) => dungeon.export("svg", options), {
    theme: isOmitted,
    audience: isOmitted,
    secretDoors: isOmitted,
    cell: allowOmitted(isIntegerFrom(1)),
    margin: allowOmitted(isIntegerFrom(0)),
  }),
];

function catchError(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

for (const [method, name, isValid, call] of MATRIX) {
  test(`${method} checks \`${name}\``, () => {
    for (const value of VALUES) {
      const error = catchError(() => call(value));
      const context = `${inspect(value)} gave ${error}`;
      if (isValid(value)) {
        // A string can still be an invalid recipe, which is a plain `Error`.
        assert.ok(!error || (isString(value) && error.name === "Error"), context);
      } else {
        assert.ok(error instanceof TypeError, context);
        assert.match(
          error.message,
          new RegExp(`^\`${name}(\\.\\w+)?\` must be .+; got .`),
          context,
        );
        assert.doesNotMatch(error.message, /\b[iuf](32|64)\b|struct|JsValue/, context);
      }
    }
  });
}

test("the matrix covers every public call that takes an argument", () => {
  const members = {
    ...Object.getOwnPropertyDescriptors(undercroft),
    ...Object.getOwnPropertyDescriptors(Object.getPrototypeOf(dungeon)),
  };
  const hasParameters = (name) =>
    name !== "constructor" &&
    typeof members[name].value === "function" &&
    members[name].value.length > 0;
  assert.deepEqual(
    new Set(Object.keys(members).filter(hasParameters)),
    new Set(MATRIX.map(([method]) => method)),
  );
});

test("an unknown key is an error, even without a value", () => {
  for (const value of ["player", undefined]) {
    const expected = { name: "TypeError", message: /unknown key `audiance`/ };
    assert.throws(() => dungeon.export("png", { audiance: value }), expected);
    assert.throws(() => encodeLink({ recipe: RECIPE, seed: "1", audiance: value }), expected);
  }
});

test("a numeric seed is its digits in every call", () => {
  for (const seed of [0, -7, 42, 2 ** 53 - 1, 2n ** 64n]) {
    assert.equal(generate(RECIPE, seed).seed, String(seed));
    assert.equal(decodeLink(encodeLink({ recipe: RECIPE, seed })).seed, String(seed));
  }
});

test("extreme cells and radii are accepted on both grids", () => {
  const coordinates = [2 - 2 ** 31, -1, 3, 2 ** 31 - 2];
  for (const map of [dungeon, generate(RECIPE.replace("map", "map hex"), "1")]) {
    for (const cell of coordinates.flatMap((x) => coordinates.map((y) => ({ x, y })))) {
      if (cell.x === 3 && cell.y === 3) continue;
      assert.equal(map.isWalkable(cell), false);
      assert.equal(map.roomAt(cell), null);
      assert.equal(map.path(cell, map.start), null);
      assert.equal(map.path(map.start, cell), null);
      assert.ok(map.distances(cell).every((steps) => steps === -1));
      assert.deepEqual(map.fieldOfView(cell, 2 ** 32 - 1), []);
      assert.equal(map.neighbours(cell).length, map.neighbours(map.start).length);
    }
    assert.deepEqual(map.fieldOfView(map.start, 2 ** 32 - 1), map.fieldOfView(map.start, 100));
  }
  assert.throws(() => dungeon.neighbours({ x: 2 ** 31 - 1, y: 0 }), TypeError);
});

test("isWalkable agrees with the core's distances", () => {
  for (const { name, text } of presets().filter(({ name }) => name !== "vast")) {
    const map = generate(text, "1");
    for (const [index, steps] of map.distances(map.start).entries()) {
      const cell = { x: index % map.width, y: Math.floor(index / map.width) };
      assert.equal(map.isWalkable(cell), steps >= 0, name);
    }
  }
});
