// Finds the pixels in which two pictures differ.

const MARK = [255, 0, 170, 255];
// Both pictures are read in bands of this many pixels, to bound memory.
const BAND_PIXELS = 1 << 22;

/** @typedef {{image: HTMLImageElement, width: number, height: number}} Picture */

/**
 * @param {Picture} picture
 * @param {number} top
 * @param {CanvasRenderingContext2D} band
 */
function readBand({ image, width, height }, top, band) {
  band.clearRect(0, 0, band.canvas.width, band.canvas.height);
  band.drawImage(image, 0, -top, width, height);
  return band.getImageData(0, 0, band.canvas.width, band.canvas.height);
}

/**
 * @param {number} width
 * @param {number} height
 */
function drawingContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/**
 * Draws the newer picture in pale grey, with each differing pixel marked. The pictures are laid on
 * each other at their top left corners.
 *
 * @param {Picture} before
 * @param {Picture} after
 */
export function markDifferences(before, after) {
  const width = Math.max(before.width, after.width);
  const height = Math.max(before.height, after.height);
  const result = drawingContext(width, height);
  const band = drawingContext(width, Math.min(Math.ceil(BAND_PIXELS / width), height));
  let count = 0;
  for (let top = 0; top < height; top += band.canvas.height) {
    const oldPixels = new Uint32Array(readBand(before, top, band).data.buffer);
    const drawn = readBand(after, top, band);
    const newPixels = new Uint32Array(drawn.data.buffer);
    const bytes = drawn.data;
    for (let i = 0, at = 0; i < newPixels.length; i += 1, at += 4) {
      if (oldPixels[i] === newPixels[i]) {
        const darkness = 255 - (bytes[at] + bytes[at + 1] + bytes[at + 2]) / 3;
        bytes[at] = bytes[at + 1] = bytes[at + 2] = 255 - (darkness * bytes[at + 3]) / 255 / 3;
        bytes[at + 3] = 255;
      } else {
        bytes.set(MARK, at);
        count += 1;
      }
    }
    result.putImageData(drawn, 0, top);
  }
  return { canvas: result.canvas, count };
}
