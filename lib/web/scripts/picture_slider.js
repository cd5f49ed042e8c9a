// The slider that compares two versions of a picture. Without this script it stays hidden.
"use strict";

/** @param {HTMLElement} slider */
function enableSlider(slider) {
  const range = requireElement(slider, "input", HTMLInputElement);
  const before = requireElement(slider, "img + img", HTMLImageElement);
  const clip = () => {
    before.style.clipPath = `inset(0 ${100 - range.valueAsNumber}% 0 0)`;
  };
  range.addEventListener("input", clip);
  clip();
  slider.hidden = false;
}

for (const slider of document.querySelectorAll(".slider")) {
  if (slider instanceof HTMLElement) {
    enableSlider(slider);
  }
}
