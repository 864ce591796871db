/** The core writes paths in eighths of a pixel, because integers are faster to format and parse. */
const PATH_UNIT = 0.125;

/**
 * Paints one of the core's pictures, on the main thread or in a worker.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {import("#wasm").Picture} picture
 */
export function paintPicture(context, { width, height, background, bitmap, image, layers }) {
  context.save();
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  if (bitmap && image) {
    const cells = new OffscreenCanvas(image.width, image.height);
    cells.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(cells, bitmap.x, bitmap.y, bitmap.w, bitmap.h);
  }
  context.scale(PATH_UNIT, PATH_UNIT);
  context.lineJoin = "round";
  for (const { path, color, stroke, round } of layers) {
    if (stroke) {
      context.strokeStyle = color;
      context.lineWidth = stroke;
      context.lineCap = round ? "round" : "butt";
      context.stroke(new Path2D(path));
    } else {
      context.fillStyle = color;
      context.fill(new Path2D(path));
    }
  }
  context.restore();
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export const getContext2d = (canvas, settings) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/** A new canvas that shows a picture. @param {import("#wasm").Picture} picture */
export function createPictureCanvas(picture) {
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paintPicture(getContext2d(canvas), picture);
  return canvas;
}
