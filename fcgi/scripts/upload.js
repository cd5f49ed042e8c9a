// Sends the file of an upload form to the JSON API, and shows the progress.
"use strict";

/**
 * @param {XMLHttpRequest} request
 * @returns {string}
 */
function describeUploadFailure(request) {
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
  const button = requireElement(form, "button", HTMLButtonElement);
  const progress = requireElement(form, "progress", HTMLProgressElement);
  const problem = requireElement(form, ".problem", HTMLElement);
  const base = form.querySelector("[name=base]");
  const address = form.dataset.upload ?? "";

  // The base of an upload is the revision that the user's edit started from. The page may have been
  // reloaded since then, and show a newer one. So the revision that this browser last downloaded is
  // kept in localStorage, and sent instead. The server then refuses to overwrite a newer change.
  const baseKey = `base ${requireElement(form, "[name=branch]", HTMLInputElement).value} ${address}`;
  document.querySelector("[data-download]")?.addEventListener("click", () => {
    if (base instanceof HTMLInputElement) {
      localStorage.setItem(baseKey, base.value);
    }
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const file = requireElement(form, "[type=file]", HTMLInputElement).files?.[0];
    const query = new URLSearchParams();
    new FormData(form).forEach((value, name) => {
      if (typeof value === "string") {
        query.set(name, name === "base" ? localStorage.getItem(baseKey) ?? value : value);
      }
    });
    // Only the form on a file's page has a base. On a folder's page, the chosen file gives the name.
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
        localStorage.setItem(baseKey, request.response.revision);
        location.reload();
        return;
      }
      problem.textContent = describeUploadFailure(request);
      problem.hidden = button.disabled = false;
      progress.hidden = true;
    };
    problem.hidden = button.disabled = true;
    progress.hidden = false;
    request.send(file);
  });
  button.disabled = false;
}

for (const form of document.querySelectorAll("[data-upload]")) {
  if (form instanceof HTMLFormElement) {
    enableUpload(form);
  }
}
