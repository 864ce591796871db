// The installed package, in Node.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { decodeLink, encodeLink, generate, presets, Tile } from "undercroft";

const readCheckoutFile = (path) => readFileSync(`${process.env.CHECKOUT}/${path}`, "utf8");

const TWO_ROOMS = `map w=13 h=5
room x=1 y=1 w=3 h=3 name=west
room x=9 y=1 w=3 h=3
connect hv
doors
start in=west
exit`;

test("queries return the expected rooms, paths, distances and field of view", () => {
  const dungeon = generate(TWO_ROOMS, "1");
  const { start, exit, width } = dungeon;
  assert.equal(dungeon.toJSON().rows[2], "#...+,,,+...#");
  assert.deepEqual(
    [start, exit],
    [
      { x: 2, y: 2 },
      { x: 10, y: 2 },
    ],
  );
  assert.equal(dungeon.roomAt(start).name, "west");
  assert.equal(dungeon.roomAt({ x: 6, y: 2 }), null);
  assert.equal(dungeon.neighbours(start).length, 4);
  assert.deepEqual(
    dungeon.path(start, exit).map(({ x }) => x),
    [2, 3, 4, 5, 6, 7, 8, 9, 10],
  );
  assert.equal(dungeon.path(start, { x: 0, y: 0 }), null);
  assert.equal(dungeon.solution().length, 9);
  assert.equal(dungeon.metric("path"), 8);
  const distances = dungeon.distances(start);
  assert.deepEqual([distances[0], distances[2 * width + 2], distances[2 * width + 10]], [-1, 0, 8]);
  assert.equal(
    Math.max(...dungeon.fieldOfView(start, 20).map(({ x }) => x)),
    4,
    "the door blocks the field of view",
  );
  for (const [x, y] of [
    [-1, 2],
    [13, 2],
    [2, -1],
    [2, 5],
    [0.5, 2],
  ]) {
    assert.equal(dungeon.tile({ x, y }), Tile.OutOfBounds);
    assert.equal(dungeon.isWalkable({ x, y }), false);
  }
});

test("rooms, doors and windows describe a flow", () => {
  const joins = "join a, b door=oneway\njoin b, c, a\njoin c, d\njoin a, d door=window";
  const { rooms, doors, windows } = generate(`flow\n${joins}\nend\nstart`, "1");
  const getNames = (ids) => ids.map((id) => rooms[id].name);
  const { number, depth, neighbours } = rooms.find(({ name }) => name === "a");
  assert.deepEqual([number, depth, getNames(neighbours).sort()], [1, 0, ["b", "c"]]);
  assert.deepEqual(getNames(doors.find(({ kind }) => kind === "oneway").rooms), ["a", "b"]);
  assert.equal(windows.length, 1);
});

test("tiles and fields agree with the JSON, for every preset", () => {
  const glyphs = { Rock: " ", Wall: "#", Floor: ".", Corridor: ",", Door: "+", Water: "~" };
  const glyphsByTile = new Map(Object.entries(glyphs).map(([name, glyph]) => [Tile[name], glyph]));
  for (const { text } of presets()) {
    const dungeon = generate(text, "龍's lair", 2);
    const { format, rows, ...fields } = JSON.parse(JSON.stringify(dungeon));
    assert.equal(format, 1);
    assert.ok(dungeon.tiles instanceof Uint8Array);
    assert.equal(
      Array.from(dungeon.tiles, (tile) => glyphsByTile.get(tile)).join(""),
      rows.join(""),
    );
    for (const [name, value] of Object.entries(fields))
      assert.deepEqual(dungeon[name], value, name);
  }
});

test("the optimised module generates the catalogue's maps", () => {
  const entries = [
    ...readCheckoutFile("tests/catalogue/entries.txt").matchAll(/ (#r=.*)\n((?:\|.*\n)+)/g),
  ];
  assert.ok(entries.length > 0);
  for (const [, link, expectedRows] of entries) {
    const { recipe, seed, level } = decodeLink(link);
    const { rows } = generate(recipe, seed, level).toJSON();
    assert.equal(rows.map((row) => `|${row}|\n`).join(""), expectedRows);
  }
});

test("seeds are text, and a number is never rounded into another seed", () => {
  assert.deepEqual(generate("noise", 0).tiles, generate("noise", "0").tiles);
  assert.equal(generate("noise", 5164812597112276993n).seed, "5164812597112276993");
  assert.notEqual(generate("noise").seed, generate("noise").seed);
  for (const seed of [2 ** 53, 0.5, Number.NaN, null, {}]) {
    assert.throws(() => generate("noise", seed), TypeError);
  }
});

test("a failure is an Error, with the line if the recipe is invalid", () => {
  assert.throws(() => generate("map\nroom dimond", "1"), {
    name: "Error",
    line: 2,
    column: 6,
    text: "dimond",
    message: /line 2.*diamond/,
  });
  assert.throws(() => generate("room\nrequire rooms>=2", "1"), { line: 2 });
  assert.throws(() => generate(presets()[0], "1"), TypeError);
  for (const level of [0, -1, 1.5, 2 ** 32, "2"])
    assert.throws(() => generate("noise", "1", level), Error);
  assert.throws(() => generate("noise", "1").distances(null), Error);
  assert.throws(() => generate("noise", "1").metric("dragons"), /dragons/);
});

test("a loop over seeds uses bounded memory, and an evicted dungeon can still be queried", () => {
  const first = generate(TWO_ROOMS, "1");
  const bytesBefore = process.memoryUsage().external - process.memoryUsage().arrayBuffers;
  for (let seed = 0; seed < 400; seed++) generate("map w=1024 h=1024\nnoise", seed);
  const bytesAfter = process.memoryUsage().external - process.memoryUsage().arrayBuffers;
  assert.ok(
    bytesAfter - bytesBefore < 200e6,
    `WebAssembly grew by ${bytesAfter - bytesBefore} bytes`,
  );
  assert.equal(first.solution().length, 9);
});

test("export names the option or value that is invalid", () => {
  const dungeon = generate(TWO_ROOMS, "1");
  for (const [format, options, message] of [
    ["png", { audiance: "player" }, /unknown key `audiance`/],
    ["png", { audience: "players" }, /`options.audience` must be one of .*; got "players"/],
    ["png", { cell: "70" }, /`options.cell` must be an integer/],
    ["svg", { margin: -1 }, /`options.margin` must be an integer/],
    ["uvtt", { secretDoors: true }, /`options.secretDoors` must be one of/],
    ["png", "player", /`options` must be a plain object/],
    ["jpg", undefined, /`format` must be one of/],
  ]) {
    assert.throws(() => dungeon.export(format, options), { name: "TypeError", message });
  }
});

test("a link round-trips, and a PNG has the requested size", () => {
  const link = { recipe: TWO_ROOMS, seed: "a&b", level: 3 };
  const { recipe, seed, level } = decodeLink(`https://example.org/${encodeLink(link)}`);
  assert.deepEqual({ recipe, seed, level }, link);
  const png = Buffer.from(generate(TWO_ROOMS, "1").export("png", { cell: 10 }).bytes);
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [130, 50]);
});

test("link functions check their arguments", () => {
  const link = { recipe: TWO_ROOMS, seed: "42", level: 2 };
  for (const source of [
    { ...link, seed: 42 },
    { ...link, seed: 42n },
    generate(TWO_ROOMS, 42, 2),
  ]) {
    assert.deepEqual(decodeLink(new URL(encodeLink(source), "https://example.org/")), link);
  }
  for (const [call, message] of [
    [() => decodeLink(5), /`url` must be a string or a URL; got 5/],
    [() => decodeLink(), /`url` must be .* got undefined/],
    [() => encodeLink(null), /`link` must be an object/],
    [() => encodeLink({ ...link, seed: 1.5 }), /`link.seed`/],
    [() => encodeLink({ ...link, level: 0 }), /`link.level`/],
    [() => encodeLink({ ...link, levle: 3 }), /`levle`/],
    [() => encodeLink({ ...link, recipe: "#".repeat(256 * 1024 + 1) }), /256 KiB/],
  ]) {
    assert.throws(call, message);
  }
});

test("no type is `any`", () => {
  const packageDirectory = "node_modules/undercroft";
  const files = readdirSync(packageDirectory, { recursive: true }).filter((name) =>
    name.endsWith(".d.ts"),
  );
  assert.ok(files.length > 0);
  for (const name of files) {
    const code = readFileSync(`${packageDirectory}/${name}`, "utf8").replace(/\/\*.*?\*\//gs, "");
    assert.doesNotMatch(code, /\bany\b/, name);
  }
});

test("the code of docs/javascript.md runs", async () => {
  const blocks = [...readCheckoutFile("docs/javascript.md").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(blocks.length > 0);
  writeFileSync("docs.js", blocks.map(([, code]) => code).join("\n"));
  await import("./docs.js");
});
