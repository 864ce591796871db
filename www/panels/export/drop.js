// A file dropped anywhere on the page is opened.

import { runWithErrorToast } from "../../core/toast.js";
import { awaitWithFullBuild } from "../../core/wasm.js";
import "./drop.css";

export function listenForDrops() {
  /** @param {DragEvent} event */
  const handleDragEvent = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    const file = event.type === "drop" && event.dataTransfer.files[0];
    if (file)
      runWithErrorToast(async () =>
        (await awaitWithFullBuild(import("./files.js"))).openFile(file),
      );
  };
  // In the capture phase, or the editor would also paste the file into the recipe.
  addEventListener("dragover", handleDragEvent, true);
  addEventListener("dragleave", handleDragEvent, true);
  addEventListener("drop", handleDragEvent, true);
}
