import { initSync, Scene } from "#wasm-lean";
import { exposeApi } from "./worker.js";

// The lean `Scene` can only render frames. `queryMap` waits for the full build.
exposeApi({ initSync, Scene: /** @type {typeof import("#wasm").Scene} */ (Scene) });
