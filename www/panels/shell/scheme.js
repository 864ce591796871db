// The colour scheme: the system's, unless the user has overridden it.
import { readStorage, writeStorage } from "../../core/storage.js";
import { store } from "../../core/store.js";

const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} dark */
function applyScheme(dark) {
  document.documentElement.dataset.scheme = dark ? "dark" : "light";
  store.set({ dark });
}

export function toggleScheme() {
  const dark = !store.state.dark;
  writeStorage("dark", dark === darkSchemeQuery.matches ? null : dark);
  applyScheme(dark);
}

export function syncScheme() {
  const updateScheme = () => applyScheme(Boolean(readStorage("dark") ?? darkSchemeQuery.matches));
  darkSchemeQuery.addEventListener("change", updateScheme);
  updateScheme();
}
