// Keeps a form from being sent twice or with too long a text, and from being left by mistake.
"use strict";

// Unlike "maxlength", this never cuts off what was pasted, and it counts bytes as the server does.
document.addEventListener("input", ({ target }) => {
  const isText = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  if (isText && target.dataset.maxBytes) {
    const excess = new Blob([target.value]).size - Number(target.dataset.maxBytes);
    target.setCustomValidity(excess > 0 ? `This is ${excess} bytes too long. Shorten it.` : "");
  }
});

// Leaving a page with text that has not been sent asks first. A refused form starts with such text.
addEventListener("beforeunload", (event) => {
  for (const field of document.querySelectorAll("textarea")) {
    const isRefused = field.matches(".editor") && field.form?.querySelector(".problem");
    if ((field.value !== field.defaultValue || isRefused) && field.form?.ariaBusy !== "true") {
      event.preventDefault();
    }
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") {
    return;
  }
  if (form.ariaBusy === "true") {
    event.preventDefault();
    return;
  }
  // The user may stop the request, or come back to this page. The form must then work again.
  form.ariaBusy = "true";
  setTimeout(() => {
    form.ariaBusy = "false";
  }, 3000);
});
