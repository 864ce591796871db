// The entry point for browsers and bundlers. The wasm module is fetched from its glue code's directory.
import init from "../pkg/full/undercroft.js";

await init();

export * from "./exports.js";
