// The form of parts/upload.html. It takes the files, and shows how upload_worker.js gets on.
import { countOf, humanBytes } from "../../lib/web/modules/parts/words.js";
import { MAX_FILES, droppedFiles, pickedFiles } from "./parts/chosen_files.js";

const MAX_UPLOAD_BYTES = 32 * 2 ** 30;

/**
 * Why an upload failed, in words for this page. `replace` is set if the user may choose to replace a
 * newer version, and `offers_review` if the branch takes the files only through a review.
 *
 * @typedef {{message: string, cause?: string, hint?: string, hint_link?: string,
 *            hint_label?: string, replace?: string, offers_review?: boolean}} UploadProblem
 */

/** @typedef {import("./parts/chosen_files.js").ChosenFile} ChosenFile */
/** @typedef {{chunks: string, commit: string, csrf: string, fields: string, files: ChosenFile[]}} UploadJob */

const form = requireElement(document, "[data-upload]", HTMLFormElement);
const uploadButton = requireElement(form, "button.primary", HTMLButtonElement);
const progress = requireElement(form, "progress", HTMLProgressElement);
const state = requireElement(form, ".state", HTMLElement);
const box = requireElement(form, "div.problem", HTMLElement);
const takesMany = form.elements.namedItem("is_folder") !== null;

/** @type {ChosenFile[]} */
let chosen = [];

/** @param {UploadProblem} problem */
function showProblem(problem) {
  for (const name of /** @type {const} */ (["message", "cause", "hint"])) {
    const text = problem[name] ?? "";
    requireElement(box, `[data-part=${name}]`, HTMLElement).textContent = text;
    requireElement(box, `p:has([data-part=${name}])`, HTMLElement).hidden = !text;
  }
  const link = requireElement(box, "a", HTMLAnchorElement);
  link.hidden = !problem.hint_link;
  link.href = problem.hint_link ?? "";
  link.textContent = problem.hint_label ?? "";

  const replace = requireElement(box, "button[name=replace]", HTMLButtonElement);
  replace.hidden = !problem.replace;
  replace.value = problem.replace ?? "";
  replace.textContent = `Replace ${chosen.length > 1 ? "those versions" : "that version"} anyway`;
  requireElement(box, "button[name=review]", HTMLButtonElement).hidden = !problem.offers_review;
  box.hidden = false;
}

/** @param {ChosenFile[]} files */
function problemWith(files) {
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  if (files.length === 0) {
    return { message: "no file is chosen", hint: "choose one, or drop it on this page" };
  }
  if (!takesMany && (files.length > 1 || files[0].name.includes("/"))) {
    return { message: "a new version is one file", hint: "drop several on the page of their folder" };
  }
  if (files.length > MAX_FILES || bytes > MAX_UPLOAD_BYTES) {
    return {
      message: `one upload takes at most ${countOf(MAX_FILES, "file")} and ${humanBytes(MAX_UPLOAD_BYTES)}`,
      hint: "upload them in parts, or commit them from a working copy",
    };
  }
  return null;
}

/** @param {ChosenFile[]} files */
function choose(files) {
  chosen = files;
  box.hidden = true;
  for (const answer of ["replace", "review"]) {
    requireElement(form, `input[name=${answer}]`, HTMLInputElement).value = "";
  }
  const bytes = humanBytes(files.reduce((sum, { file }) => sum + file.size, 0));
  const what = files.length === 1 ? files[0].name : countOf(files.length, "file");
  state.textContent = files.length > 0 ? `Chosen: ${what}, ${bytes}.` : "";
}

/** @param {HTMLInputElement | null} used The others would name files that are no longer chosen. */
function emptyPickers(used) {
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "file" && input !== used) {
      input.value = "";
    }
  }
}

/**
 * @param {UploadJob} job
 * @returns {Promise<{landed?: {next: string | null}, problem?: UploadProblem}>}
 */
function runInWorker(job) {
  const worker = new Worker(new URL("upload_worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    worker.onerror = () => resolve({ problem: { message: "the connection broke off", hint: "try again" } });
    worker.onmessage = ({ data }) => {
      if (!data.progress) {
        worker.terminate();
        resolve(data);
        return;
      }
      const { done, total, sent, isWaiting } = data.progress;
      Object.assign(progress, { max: total || 1, value: done });
      state.textContent = isWaiting
        ? "The connection broke off. Trying again…"
        : `${humanBytes(done)} of ${humanBytes(total)} done, of which ${humanBytes(sent)} had to be sent.`;
    };
    worker.postMessage(job);
  });
}

/** @param {BeforeUnloadEvent} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}

/** @param {HTMLElement | null} submitter The button that was chosen. */
async function upload(submitter) {
  // The choice of a review, or of replacing, must outlast another refusal.
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    requireElement(form, `input[name=${submitter.name}]`, HTMLInputElement).value = submitter.value;
  }
  const fields = new URLSearchParams();
  new FormData(form).forEach((value, name) => fields.set(name, String(value)));

  box.hidden = true;
  uploadButton.disabled = true;
  progress.hidden = false;
  addEventListener("beforeunload", askBeforeLeaving);
  const { chunks = "", upload: commit = "", csrf = "" } = form.dataset;
  const { landed, problem } = await runInWorker({ chunks, commit, csrf, fields: String(fields), files: chosen });
  removeEventListener("beforeunload", askBeforeLeaving);

  if (problem) {
    showProblem(problem);
    uploadButton.disabled = false;
    progress.hidden = true;
  } else {
    location.assign(landed?.next ?? form.dataset.next ?? "");
  }
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "file") {
    emptyPickers(target);
    choose(pickedFiles(target.files));
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const problem = problemWith(chosen);
  if (problem) {
    showProblem(problem);
  } else {
    upload(event.submitter);
  }
});

// Files may be dropped anywhere on the page.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
  }
});

addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) {
    return;
  }
  event.preventDefault();
  if (uploadButton.disabled) {
    return;
  }
  form.closest("details")?.setAttribute("open", "");
  requireElement(form, "[name=message]", HTMLInputElement).focus();
  try {
    choose(await droppedFiles(event.dataTransfer));
    emptyPickers(null);
  } catch {
    showProblem({ message: "some of what you dropped cannot be read", hint: "check its permissions" });
  }
});

// Files may have been picked before this script was loaded.
choose([...form.querySelectorAll("input")].flatMap((input) => pickedFiles(input.files)));
uploadButton.disabled = false;
