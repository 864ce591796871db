// A deploy removes the files that an open tab has yet to load. That tab reloads, once per deploy.
import { readStorage, writeStorage } from "./storage.js";

/** Dispatched on `window` before the reload. A listener cancels it if work would be lost. */
export const BEFORE_RELOAD_EVENT = "undercroft:beforereload";

/** A script or a wasm file could not be fetched. */
export class LoadError extends Error {
  message = "Part of the page could not be loaded. Check the connection, then reload.";
}

/** The entry script's URL, whose hash changes with any file of the build. @param {Document} page */
const getBuildId = (page) => page.querySelector("script[type=module][src]")?.getAttribute("src");

/** Call this when a module, worker or wasm file fails to load. It does nothing when offline. */
export async function reloadIfRedeployed() {
  const markup = await fetch(location.href, { cache: "reload" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const latestBuildId = getBuildId(new DOMParser().parseFromString(markup, "text/html"));
  if (!latestBuildId || latestBuildId === getBuildId(document)) return;
  // A cache may serve the old page again, so a second reload for one build could loop.
  if (readStorage("reloadedFor", "sessionStorage") === latestBuildId) return;
  if (!dispatchEvent(new Event(BEFORE_RELOAD_EVENT, { cancelable: true }))) return;
  if (writeStorage("reloadedFor", latestBuildId, "sessionStorage")) location.reload();
}

addEventListener("vite:preloadError", reloadIfRedeployed);
