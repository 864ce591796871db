import { LoadError, reloadIfRedeployed } from "./deploy.js";

/** Fetches and compiles the wasm file at `url`. @param {string} url */
export async function compileWasm(url) {
  try {
    return await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  } catch (cause) {
    await reloadIfRedeployed();
    throw new LoadError(undefined, { cause });
  }
}
