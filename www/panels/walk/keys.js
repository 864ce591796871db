// Maps keys to moves. Square grids ignore the diagonals.

/** @type {Record<import("#wasm").Direction, string[]>} */
const DIRECTION_KEYS = {
  north: ["arrowup", "w", "k"],
  south: ["arrowdown", "s", "j"],
  west: ["arrowleft", "a", "h"],
  east: ["arrowright", "d", "l"],
  north_west: ["q", "y"],
  north_east: ["e", "u"],
  south_west: ["z", "b"],
  south_east: ["c", "n"],
};

/** @param {KeyboardEvent} event @returns {import("./worker.js").Move | undefined} */
export function getMoveForKey({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (key === " " || key === ".") return "search";
  const directions = /** @type {import("#wasm").Direction[]} */ (Object.keys(DIRECTION_KEYS));
  const step = directions.find((direction) =>
    DIRECTION_KEYS[direction].includes(key.toLowerCase()),
  );
  return step && { step };
}
