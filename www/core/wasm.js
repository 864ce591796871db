// The core on the main thread, for cheap text operations. Maps are generated in workers.
//
// This is the lean build, which is small so that the first map loads quickly. The full build follows.
import * as core from "#wasm-lean";
import wasmUrl from "../../pkg/lean/undercroft_bg.wasm?url";
import { LoadError } from "./deploy.js";
import { compileWasm } from "./wasm-compile.js";

/** Each module is compiled once, and passed to workers. */
export const builds = {
  lean: { wasmModule: await compileWasm(wasmUrl) },
  /** @type {{ core: typeof import("#wasm"), wasmModule: WebAssembly.Module } | undefined} */
  full: undefined,
};
await core.default({ module_or_path: builds.lean.wasmModule });

export async function loadFullBuild() {
  const { ready } = await import("./wasm-full.js").catch((cause) => {
    throw new LoadError(undefined, { cause });
  });
  builds.full = await ready;
}

/** Resolves to the module once the full build has loaded too. @template T @param {Promise<T>} modulePromise */
export const awaitWithFullBuild = async (modulePromise) =>
  (await Promise.all([modulePromise, loadFullBuild()]))[0];

export { core };
export const presets = core.presets();
export const themes = core.listThemes();

/** The preset whose text equals `text`, if any. @param {string} text */
export const findPreset = (text) => presets.find((preset) => preset.text === text);
