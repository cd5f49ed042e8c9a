// Zooms and pans several pictures together.
//
// Each picture lies on a sheet inside a pane that scrolls. Zooming sets the sheets' sizes, so the
// browser does the panning by touch and keyboard, and marks on a sheet stay in their places.
import { button, element } from "./elements.js";

const STEP = Math.SQRT2;
const MAX_SCALE = 64;
const MIN_DRAG_PIXELS = 4;

/** @typedef {{pane: HTMLElement, sheet: HTMLElement, width: number, height: number}} Zoomed */

export class Zoom {
  /** @type {Zoomed[]} */
  #pictures = [];
  #scale = 1;
  #isFitted = true;
  #percent = element("span", "facts");

  /** @param {boolean} isDrawing A drawing has no pixels that enlarging could show. */
  constructor(isDrawing) {
    this.isDrawing = isDrawing;
    this.resizes = new ResizeObserver(() => this.#isFitted && requestAnimationFrame(() => this.fit()));
  }

  buttons() {
    const smaller = button("−", () => this.#zoomTo(this.#scale / STEP));
    const larger = button("+", () => this.#zoomTo(this.#scale * STEP));
    smaller.ariaLabel = "Zoom out";
    larger.ariaLabel = "Zoom in";
    const actual = button("1:1", () => this.#zoomTo(1));
    return element("span", "row end", this.#percent, smaller, larger, actual, button("Fit", () => this.fit()));
  }

  /**
   * @param {HTMLElement} pane
   * @param {number} width In the picture's own pixels.
   * @param {number} height
   */
  add(pane, width, height) {
    this.#pictures.push({ pane, sheet: requireElement(pane, ".sheet", HTMLElement), width, height });
    pane.classList.add("movable");
    pane.addEventListener("scroll", () => this.#follow(pane));
    pane.addEventListener("wheel", (event) => this.#takeWheel(pane, event), { passive: false });
    pane.addEventListener("pointerdown", (event) => dragToPan(pane, event));
    this.#enablePinch(pane);
    this.resizes.observe(pane);
  }

  /** Shows all of each picture. A tiny one, such as an icon, is enlarged. */
  fit() {
    const scales = this.#visible().flatMap(({ pane, width, height }) => [
      (pane.offsetWidth - 1) / width,
      (parseFloat(getComputedStyle(pane).maxHeight) - 1) / height,
Math.max(Math.floor(256 / Math.max(width, height)), 1),
    ]);
    if (scales.length > 0) {
      this.#zoomTo(Math.min(...scales));
    }
    this.#isFitted = true;
  }

  /**
   * Keeps the place and the scale while `change` shows other panes.
   *
   * @param {() => void} change
   */
  keepDuring(change) {
    const { scrollLeft, scrollTop } = this.#visible()[0].pane;
    change();
    if (this.#isFitted) {
      this.fit();
      return;
    }
    this.#zoomTo(this.#scale);
    this.#visible().forEach(({ pane }) => pane.scrollTo(scrollLeft, scrollTop));
  }

  #visible() {
    return this.#pictures.filter(({ pane }) => pane.offsetWidth > 0);
  }

  /**
   * @param {number} wanted
   * @param {{pane: HTMLElement, x: number, y: number}} [anchor] The place on the screen that stays.
   */
  #zoomTo(wanted, anchor) {
    const { pane, sheet, width, height } =
      this.#visible().find((each) => each.pane === anchor?.pane) ?? this.#visible()[0];
    const view = pane.getBoundingClientRect();
    const x = anchor?.x ?? view.left + view.width / 2;
    const y = anchor?.y ?? view.top + view.height / 2;
    const old = sheet.getBoundingClientRect();

    this.#scale = Math.min(Math.max(wanted, 8 / Math.max(width, height)), MAX_SCALE);
    this.#isFitted = false;
    this.#percent.textContent = `${Math.round(this.#scale * 100)}%`;
    for (const picture of this.#pictures) {
      picture.sheet.style.width = `${picture.width * this.#scale}px`;
      picture.sheet.style.height = `${picture.height * this.#scale}px`;
      picture.pane.classList.toggle("enlarged", this.#scale >= 2 && !this.isDrawing);
    }

    const now = sheet.getBoundingClientRect();
    pane.scrollBy(
      now.left + ((x - old.left) / old.width) * now.width - x,
      now.top + ((y - old.top) / old.height) * now.height - y,
    );
    this.#follow(pane);
  }

  /** @type {WeakMap<HTMLElement, string>} Where each pane was last put, which is no move of the user's. */
  #placed = new WeakMap();

  /** @param {HTMLElement} leader */
  #follow(leader) {
    /** @param {HTMLElement} pane */
    const placeOf = (pane) => `${pane.scrollLeft} ${pane.scrollTop}`;
    if (this.#placed.get(leader) === placeOf(leader)) {
      return;
    }
    for (const { pane } of this.#visible()) {
      pane.scrollTo(leader.scrollLeft, leader.scrollTop);
      this.#placed.set(pane, placeOf(pane));
    }
  }

  /**
   * The wheel alone scrolls the page. A pinch on a touchpad arrives as the wheel with Ctrl.
   *
   * @param {HTMLElement} pane
   * @param {WheelEvent} event
   */
  #takeWheel(pane, event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      const steps = Math.min(Math.max(-event.deltaY / 30, -1), 1);
      this.#zoomTo(this.#scale * STEP ** steps, { pane, x: event.clientX, y: event.clientY });
    }
  }

  /** @param {HTMLElement} pane */
  #enablePinch(pane) {
    let lastSpread = 0;
    pane.addEventListener("touchstart", () => (lastSpread = 0), { passive: true });
    pane.addEventListener("touchmove", (event) => {
      if (event.touches.length !== 2) {
        return;
      }
      event.preventDefault();
      const [first, second] = event.touches;
      const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
      const x = (first.clientX + second.clientX) / 2;
      const y = (first.clientY + second.clientY) / 2;
      this.#zoomTo((this.#scale * spread) / (lastSpread || spread), { pane, x, y });
      lastSpread = spread;
    }, { passive: false });
  }
}

/**
 * @param {HTMLElement} pane
 * @param {PointerEvent} press
 */
function dragToPan(pane, press) {
  if (press.pointerType !== "mouse" || press.button !== 0 || press.target === pane) {
    return;
  }
  const { scrollLeft, scrollTop } = pane;
  const drag = new AbortController();
  addEventListener("pointerup", () => drag.abort(), { signal: drag.signal });
  addEventListener("pointermove", (move) => {
    const right = move.clientX - press.clientX;
    const down = move.clientY - press.clientY;
    // Once the pane has the pointer, the drag's end is no click on the picture.
    if (Math.hypot(right, down) > MIN_DRAG_PIXELS) {
      pane.setPointerCapture(move.pointerId);
    }
    pane.scrollTo(scrollLeft - right, scrollTop - down);
  }, { signal: drag.signal });
}
