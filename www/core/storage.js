// JSON values in web storage, which can be full or disabled.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const KEY_PREFIX = "undercroft.";

/** @param {string} key @param {Area} area @returns {unknown} */
export function readStorage(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(KEY_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * The localStorage entries whose keys start with `prefix`, with `prefix` removed.
 * @param {string} prefix @returns {[string, unknown][]}
 */
export function readStorageByPrefix(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + prefix));
    return keys.map((key) => [
      key.slice((KEY_PREFIX + prefix).length),
      readStorage(key.slice(KEY_PREFIX.length)),
    ]);
  } catch {
    return [];
  }
}

/**
 * Returns whether the write succeeded. A `value` of `null` removes the key.
 * @param {string} key @param {unknown} value @param {Area} area
 */
export function writeStorage(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(KEY_PREFIX + key);
    else window[area].setItem(KEY_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
