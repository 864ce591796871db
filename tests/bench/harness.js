// Shared by the benchmark suites: argument filters, measuring subprocesses and table output.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/**
 * Filters each of `lists` to the items named on the command line; a list with no named item is kept
 * whole. An argument matches by prefix, unless some item has exactly that name.
 */
export function filterByArguments(lists) {
  const args = process.argv.slice(2);
  const allItems = Object.values(lists).flat();
  const findMatches = (word) => {
    const exact = allItems.filter(({ name }) => name === word);
    return exact.length > 0 ? exact : allItems.filter(({ name }) => name.startsWith(word));
  };
  const unknown = args.find((word) => findMatches(word).length === 0);
  if (unknown) {
    if (unknown !== "list")
      console.error(`no benchmark matches the argument ${JSON.stringify(unknown)}`);
    for (const [title, list] of Object.entries(lists)) {
      console.log(`${title}: ${list.map(({ name }) => name).join(" ")}`);
    }
    process.exit(unknown === "list" ? 0 : 2);
  }
  const selectedItems = args.flatMap(findMatches);
  const filterList = (list) => {
    const selected = list.filter((item) => selectedItems.includes(item));
    return selected.length > 0 ? selected : list;
  };
  return Object.fromEntries(
    Object.entries(lists).map(([title, list]) => [title, filterList(list)]),
  );
}

export function createSize(width, height) {
  return { name: `${width}x${height}`, width, height };
}

export function getReleaseBinaryPath(name) {
  return resolve(process.env.CARGO_TARGET_DIR ?? "target", "release", name);
}

/** Passes `request` to a subprocess as JSON, and parses its output. `undefined` after `timeoutMs`. */
export function runRequest([program, ...args], request, timeoutMs) {
  const options = { timeout: timeoutMs, killSignal: "SIGKILL", encoding: "utf8" };
  const { error, status, stdout, stderr } = spawnSync(program, [...args, JSON.stringify(request)], {
    ...options,
    env: { ...process.env, RUST_BACKTRACE: "0" },
  });
  if (error?.code === "ETIMEDOUT") return undefined;
  if (error || status !== 0) throw error ?? new Error(stderr.trim());
  return JSON.parse(stdout);
}

/** Three significant digits, down to five decimals. */
export function formatNumber(number) {
  if (number < 0.001) return number.toFixed(5);
  return number >= 100 ? number.toFixed(0) : number.toPrecision(3);
}

/** Prints the header, and returns a function that prints a row. A negative width aligns left. */
export function createTablePrinter(columns) {
  const widths = Object.values(columns);
  const padCell = (cell, i) => (widths[i] < 0 ? cell.padEnd(-widths[i]) : cell.padStart(widths[i]));
  const printRow = (...cells) => console.log(cells.map(String).map(padCell).join("  ").trimEnd());
  printRow(...Object.keys(columns));
  return printRow;
}
