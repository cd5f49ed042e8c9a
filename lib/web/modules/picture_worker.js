// Turns a picture into a PNG file, with ImageMagick. See parts/decoding.js for the other end.
//
// It answers with that file, or else with a sentence, which is empty if the picture is damaged.
import {
  ColorSpace, ImageMagick, MagickFormat, MagickImageInfo, MagickReadSettings, initializeImageMagick,
} from "@imagemagick/magick-wasm";

const MAX_PIXELS = 8192 * 8192;

const ready = initializeImageMagick(new URL("magick.wasm", import.meta.url));

/**
 * @param {Uint8Array} bytes
 * @param {string} extension
 * @returns {Blob | string}
 */
function toPng(bytes, extension) {
  // Naming the format keeps the content from choosing another decoder.
  const format = /** @type {MagickFormat} */ (extension === "tif" ? "TIFF" : extension.toUpperCase());
  const settings = new MagickReadSettings({ format, frameIndex: 0, frameCount: 1 });
  const { width, height } = MagickImageInfo.create(bytes, settings);
  if (width * height > MAX_PIXELS) {
    return `This picture is too large to show: it has ${width} × ${height} pixels.`;
  }
  return ImageMagick.read(bytes, settings, (image) => {
    image.autoOrient();
    image.colorSpace = ColorSpace.sRGB;
    image.strip();
    image.depth = 8;
    // For PNG this means the least compression, and no filter.
    image.quality = 10;
    return image.write(MagickFormat.Png32, (png) => new Blob([png.slice()], { type: "image/png" }));
  });
}

onmessage = async ({ data }) => {
  try {
    await ready;
  } catch {
    postMessage("The decoder of pictures could not be loaded. Reload the page.");
    return;
  }
  try {
    postMessage(toPng(new Uint8Array(data.bytes), data.format));
  } catch {
    postMessage("");
  }
};
