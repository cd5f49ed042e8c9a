// Marks the spots that are being discussed on a review's pictures, and lets a click choose a new one.
// Without this script, a spot is shown and typed as two numbers.
"use strict";

/**
 * @param {number} offset From the picture's edge.
 * @param {number} size Of the picture.
 * @returns {string} A whole percent.
 */
function percentOf(offset, size) {
  return String(Math.round(Math.min(Math.max(offset / size, 0), 1) * 100));
}

/**
 * Moves the form's spot to the click or, if the page has no such form yet, opens it there.
 *
 * @param {HTMLElement} talk What parts/file_discussions.html shows.
 * @param {HTMLImageElement} picture
 * @param {MouseEvent} click
 */
function chooseSpot(talk, picture, click) {
  const x = percentOf(click.offsetX, picture.clientWidth);
  const y = percentOf(click.offsetY, picture.clientHeight);
  const form = talk.querySelector("form#discuss");
  if (!form) {
    location.assign(`${talk.dataset.discuss}&x=${x}&y=${y}#discuss`);
    return;
  }
  requireElement(form, "[name=x]", HTMLInputElement).value = x;
  requireElement(form, "[name=y]", HTMLInputElement).value = y;
  form.dispatchEvent(new Event("input"));
}

/**
 * @param {HTMLElement} marker
 * @param {string | undefined} x
 * @param {string | undefined} y
 */
function placeMarker(marker, x, y) {
  marker.hidden = !x || !y;
  marker.style.left = `${x}%`;
  marker.style.top = `${y}%`;
}

/**
 * @param {HTMLElement} talk
 * @param {HTMLImageElement} picture
 */
function showSpots(talk, picture) {
  const frame = /** @type {HTMLElement} */ (picture.parentElement);
  const isFirstTime = !frame.classList.contains("spotted");
  frame.classList.add("spotted");
  frame.querySelectorAll("a.spot").forEach((marker) => marker.remove());

  for (const marker of talk.querySelectorAll("a.spot")) {
    if (marker instanceof HTMLElement) {
      frame.append(marker);
      placeMarker(marker, marker.dataset.x, marker.dataset.y);
    }
  }
  const form = talk.querySelector("form#discuss");
  if (form) {
    const marker = requireElement(form, "span.spot", HTMLElement);
    const x = requireElement(form, "[name=x]", HTMLInputElement);
    const y = requireElement(form, "[name=y]", HTMLInputElement);
    frame.append(marker);
    placeMarker(marker, x.value, y.value);
    form.addEventListener("input", () => placeMarker(marker, x.value, y.value));
    // The form goes above any changed lines, so that it is in view together with its spot.
    picture.closest("flr-viewer")?.after(talk);
    addEventListener("load", () => {
      requireElement(form, "textarea", HTMLTextAreaElement).focus({ preventScroll: true });
      form.scrollIntoView({ block: "end" });
    });
  }
  if (talk.dataset.discuss && isFirstTime) {
    frame.classList.add("takes-spots");
    picture.addEventListener("click", (click) => chooseSpot(talk, picture, click));
  }
}

function showAllSpots() {
  for (const talk of document.querySelectorAll("[data-has-picture]")) {
    const picture = talk.previousElementSibling?.querySelector(".versions figure:last-child .sheet > img");
    if (talk instanceof HTMLElement && picture instanceof HTMLImageElement) {
      showSpots(talk, picture);
    }
  }
}

showAllSpots();
document.addEventListener("flr-refreshed", showAllSpots);
