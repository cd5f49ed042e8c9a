// What a page cannot do alone: uploads with progress, the slider between two pictures, and two
// keys. Everything else works without this.
"use strict";

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`the page lacks ${selector}`);
  }
  return found;
}

/**
 * @param {XMLHttpRequest} request
 * @returns {string}
 */
function explain(request) {
  const error = request.response?.error;
  if (!error) {
    return "The upload broke off. Load the page anew to see whether it arrived.";
  }
  const next = error.code === "out-of-date"
    ? "Download the newest version, and make your change to that"
    : "Nothing was changed";
  return [error.message, error.cause, next].filter(Boolean).join(". ") + ".";
}

/** @param {HTMLFormElement} form */
function enableUpload(form) {
  const button = part(form, "button", HTMLButtonElement);
  const progress = part(form, "progress", HTMLProgressElement);
  const problem = part(form, ".problem", HTMLElement);
  const base = form.querySelector("[name=base]");
  const address = form.dataset.upload ?? "";

  // The page may be newer than the file that was edited, and an upload must not undo what came
  // in between. So its base is the version that this browser downloaded last.
  const memory = `base ${part(form, "[name=branch]", HTMLInputElement).value} ${address}`;
  document.querySelector("[data-download]")?.addEventListener("click", () => {
    if (base instanceof HTMLInputElement) {
      localStorage.setItem(memory, base.value);
    }
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const file = part(form, "[type=file]", HTMLInputElement).files?.[0];
    const query = new URLSearchParams();
    new FormData(form).forEach((value, name) => {
      if (typeof value === "string") {
        query.set(name, name === "base" ? localStorage.getItem(memory) ?? value : value);
      }
    });
    const name = base ? "" : `/${encodeURIComponent(file?.name ?? "")}`;
    const request = new XMLHttpRequest();
    request.open("PUT", `${address}${name}?${query}`);
    request.responseType = "json";
    request.setRequestHeader("X-CSRF-Token", form.dataset.csrf ?? "");
    request.upload.onprogress = ({ loaded, total }) => {
      progress.max = total;
      progress.value = loaded;
    };
    request.onloadend = () => {
      if (request.status === 201) {
        localStorage.setItem(memory, request.response.revision);
        location.reload();
        return;
      }
      problem.textContent = explain(request);
      problem.hidden = button.disabled = false;
      progress.hidden = true;
    };
    problem.hidden = button.disabled = true;
    progress.hidden = false;
    request.send(file);
  });
  button.disabled = false;
}

/** @param {HTMLElement} slider */
function enableSlider(slider) {
  const range = part(slider, "input", HTMLInputElement);
  const before = part(slider, "img + img", HTMLImageElement);
  const cut = () => {
    before.style.clipPath = `inset(0 ${100 - range.valueAsNumber}% 0 0)`;
  };
  range.addEventListener("input", cut);
  cut();
  slider.hidden = false;
}

for (const element of document.querySelectorAll("[data-upload], .slider")) {
  if (element instanceof HTMLFormElement) {
    enableUpload(element);
  } else if (element instanceof HTMLElement) {
    enableSlider(element);
  }
}

// "t" goes to the file search, and "/" to the page's other search.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const field = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (field instanceof HTMLElement && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    field.focus();
  }
});
