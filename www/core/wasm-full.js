// The full wasm build, for everything that the first map does not need. See wasm.js.
// A module that imports this one must itself be loaded through `awaitWithFullBuild`.
import * as core from "#wasm";
import wasmUrl from "../../pkg/full/undercroft_bg.wasm?url";
import { compileWasm } from "./wasm-compile.js";

/** Not awaited here: if two imports wait for one top-level `await`, Safari resolves one too early. */
export const ready = compileWasm(wasmUrl).then(async (wasmModule) => {
  await core.default({ module_or_path: wasmModule });
  return { core, wasmModule };
});

export { core };
