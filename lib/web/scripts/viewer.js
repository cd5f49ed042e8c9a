// The element <flr-viewer> of parts/viewer.html. It loads the module that draws its kind of file
// when it comes near the screen, so a page pays only for the viewers that are looked at.
"use strict";

const SCRIPT_ADDRESS = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @param {HTMLElement} viewer */
async function startViewer(viewer) {
  viewer.ariaBusy = "true";
  try {
    const module = await import(new URL(`${viewer.dataset.kind}_viewer.js`, SCRIPT_ADDRESS).href);
    await module.show(viewer);
  } catch (error) {
    const note = document.createElement("p");
    note.className = "remark";
    note.textContent = "This could not be shown. Load the page again, or download the file.";
    viewer.append(note);
    console.warn(error);
  }
  viewer.ariaBusy = "false";
}

const viewersInSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && target instanceof HTMLElement) {
      viewersInSight.unobserve(target);
      startViewer(target);
    }
  }
}, { rootMargin: "300px" });

customElements.define("flr-viewer", class extends HTMLElement {
  connectedCallback() {
    if (this.ariaBusy === null && this.dataset.kind !== "pdf") {
      viewersInSight.observe(this);
    }
  }
});

// A thumbnail that cannot be had gives way to what lies below it.
/** @param {EventTarget | null} picture */
function hideBrokenThumbnail(picture) {
  if (picture instanceof HTMLImageElement && picture.matches(".face > img, .icon > img")) {
    picture.remove();
  }
}

document.addEventListener("error", ({ target }) => hideBrokenThumbnail(target), true);
for (const picture of document.images) {
  if (picture.complete && picture.naturalWidth === 0 && picture.currentSrc) {
    hideBrokenThumbnail(picture);
  }
}
