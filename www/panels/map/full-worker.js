import { initSync, Scene } from "#wasm";
import { exposeApi } from "./worker.js";

exposeApi({ initSync, Scene });
