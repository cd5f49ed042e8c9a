// Shows a picture, and compares two: side by side, with a swipe, or by their differing pixels.
import { decodePicture } from "./parts/decoding.js";
import { choice, element } from "./parts/elements.js";
import { markDifferences } from "./parts/pixels.js";
import { loadVersions } from "./parts/versions.js";
import { countOf } from "./parts/words.js";
import { Zoom } from "./parts/zoom.js";

const MAX_COMPARED_PIXELS = 8192 * 8192;
// A drawing has no pixels of its own. It is compared at this many along its longer side.
const DRAWING_PIXELS = 2048;

/** @typedef {import("./parts/pixels.js").Picture} Picture */

/** @param {import("./parts/versions.js").Version} version */
async function loadPicture(version) {
  const image = requireElement(version.figure, "img", HTMLImageElement);
  image.loading = "eager";
  if (!image.src) {
    image.src = URL.createObjectURL(await decodePicture(version));
  }
  if (!image.complete) {
    await new Promise((settle) => (image.onload = image.onerror = settle));
  }
  if (image.naturalWidth === 0) {
    await version.explainFailure();
  }
  image.hidden = false;
  const { naturalWidth: width, naturalHeight: height } = image;
  version.describe(`${width} × ${height}`);
  return { image, width, height };
}

/**
 * A view that takes the place of the two pictures.
 *
 * @param {string} label
 * @param {Node[]} onSheet
 * @param {(Node | string)[]} caption
 */
function singleView(label, onSheet, caption) {
  const pane = element("div", "pane", element("div", "sheet", ...onSheet));
  Object.assign(pane, { tabIndex: 0, role: "group", ariaLabel: label });
  return element("div", "versions", element("figure", "", pane, element("figcaption", "", ...caption)));
}

/**
 * @param {(Picture & {version: {label: string}})[]} pictures The older one is shown on the left.
 * @param {number} width
 * @param {number} height
 */
function swipeView(pictures, width, height) {
  const [before, after] = pictures.map((picture) => {
    const copy = Object.assign(new Image(), { src: picture.image.src, alt: "", draggable: false });
    copy.style.width = `${(picture.width / width) * 100}%`;
    copy.style.height = `${(picture.height / height) * 100}%`;
    return copy;
  });
  const upper = element("div", "upper", before);
  const range = element("input", "swipe");
  Object.assign(range, { type: "range", step: "any", ariaLabel: "Swipe between the versions" });
  const clip = () => (upper.style.clipPath = `inset(0 ${100 - range.valueAsNumber}% 0 0)`);
  range.addEventListener("input", clip);
  clip();
  const sides = `Left: ${pictures[0].version.label} · Right: ${pictures[1].version.label}`;
  return singleView("Both versions", [after, upper], [range, sides]);
}

/**
 * @param {Picture[]} pictures
 * @param {number} scale
 */
function differencesView(pictures, scale) {
  const [before, after] = pictures.map(({ image, width, height }) =>
    ({ image, width: Math.ceil(width * scale), height: Math.ceil(height * scale) }));
  if (Math.max(before.width, after.width) * Math.max(before.height, after.height) > MAX_COMPARED_PIXELS) {
    return singleView("Differences", [], ["These pictures are too large to compare by pixels."]);
  }
  const { canvas, count } = markDifferences(before, after);
  const share = ((count / (canvas.width * canvas.height)) * 100).toPrecision(3);
  const verdict = count === 0
    ? "No pixel differs."
    : `${countOf(count, "pixel differs", "pixels differ")} (${Number(share)}%).`;
  return singleView("Differences", [canvas], [verdict]);
}

/**
 * @param {HTMLElement} viewer
 * @param {(Picture & {version: {label: string}})[]} pictures
 * @param {Zoom} zoom
 */
function comparisonButtons(viewer, pictures, zoom) {
  const width = Math.max(...pictures.map((picture) => picture.width));
  const height = Math.max(...pictures.map((picture) => picture.height));
  const sideBySide = requireElement(viewer, ".versions", HTMLElement);

  /** @param {() => HTMLElement} make It is called when the view is first chosen. */
  const showing = (make) => {
    /** @type {HTMLElement | undefined} */
    let view;
    return () => zoom.keepDuring(() => {
      view ??= make();
      if (!view.isConnected) {
        sideBySide.after(view);
        zoom.add(requireElement(view, ".pane", HTMLElement), width, height);
      }
      for (const other of viewer.querySelectorAll(".versions")) {
        other.toggleAttribute("hidden", other !== view);
      }
    });
  };
  const scale = zoom.isDrawing ? DRAWING_PIXELS / Math.max(width, height) : 1;
  return choice({
    "Side by side": showing(() => sideBySide),
    Swipe: showing(() => swipeView(pictures, width, height)),
    Differences: showing(() => differencesView(pictures, scale)),
  });
}

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const pictures = await loadVersions(viewer, loadPicture);
  if (pictures.length === 0) {
    return;
  }
  const zoom = new Zoom(pictures.every(({ version }) => version.format === "svg"));
  for (const { version, width, height } of pictures) {
    zoom.add(requireElement(version.figure, ".pane", HTMLElement), width, height);
  }
  const modes = pictures.length === 2 ? [comparisonButtons(viewer, pictures, zoom)] : [];
  viewer.prepend(element("div", "row tools", ...modes, zoom.buttons()));
  zoom.fit();
}
