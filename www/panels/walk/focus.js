// A sidebar control that kept the focus would take the walk's next arrow key or Space as an edit.

/**
 * Calls `focusWalk` when the user has finished with a menu, a slider or a button in the sidebar.
 * A control that is being operated by keyboard keeps the focus, and so does a text field.
 * @param {() => void} focusWalk
 * @returns {() => void} the function that removes the listeners
 */
export function returnFocusAfterEdits(focusWalk) {
  const controller = new AbortController();
  const options = { signal: controller.signal };
  let isAdjustingByKey = false;

  /** @param {KeyboardEvent} event */
  const trackKey = ({ type, key, altKey }) => {
    // These open a menu's popup, which then receives the key events.
    const opensPopup = altKey || key === "Enter" || key === " ";
    isAdjustingByKey = type === "keydown" && !opensPopup;
  };
  /** @param {string} selector */
  const returnFocusFrom = (selector) => {
    if (document.activeElement?.matches(`#sidebar :is(${selector})`)) focusWalk();
  };

  addEventListener("keydown", trackKey, options);
  addEventListener("keyup", trackKey, options);
  addEventListener("change", () => isAdjustingByKey || returnFocusFrom("select"), options);
  addEventListener(
    "click",
    ({ detail: clickCount }) => clickCount > 0 && returnFocusFrom("button, [type=range]"),
    options,
  );
  return () => controller.abort();
}
