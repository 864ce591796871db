// The entry point for Node, whose `fetch` cannot read files.
import { readFileSync } from "node:fs";
import { initSync } from "../pkg/full/undercroft.js";

initSync({ module: readFileSync(new URL("../pkg/full/undercroft_bg.wasm", import.meta.url)) });

export * from "./exports.js";
