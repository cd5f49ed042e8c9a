// Decodes the pictures that browsers cannot, one at a time, in a worker that is stopped if it takes
// too long.
import { DAMAGED, Problem } from "./versions.js";

const MAX_SECONDS = 60;
// The worker keeps the memory of its largest picture until it ends.
const IDLE_SECONDS = 10;

/** @type {Worker | null} */
let worker = null;
let timer = 0;
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

function endWorker() {
  worker?.terminate();
  worker = null;
}

/**
 * @param {ArrayBuffer} bytes
 * @param {string} format
 * @returns {Promise<Blob>}
 */
function runInWorker(bytes, format) {
  const running = (worker ??= new Worker(new URL("picture_worker.js", import.meta.url), { type: "module" }));
  clearTimeout(timer);
  return new Promise((resolve, reject) => {
    /** @param {string} sentence */
    const fail = (sentence) => {
      endWorker();
      reject(new Problem(sentence));
    };
    timer = window.setTimeout(() => fail("This picture takes too long to decode."), MAX_SECONDS * 1000);
    running.onerror = () => fail("The decoder of pictures could not be loaded. Reload the page.");
    running.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = window.setTimeout(endWorker, IDLE_SECONDS * 1000);
      if (data instanceof Blob) {
        resolve(data);
      } else {
        fail(data || DAMAGED);
      }
    };
    running.postMessage({ bytes, format }, [bytes]);
  });
}

/**
 * Returns the picture as a PNG file.
 *
 * @param {import("./versions.js").Version} version
 */
export function decodePicture(version) {
  const job = lastJob.then(async () => {
    const response = await version.fetch(256 << 20);
    return runInWorker(await response.arrayBuffer(), version.format);
  });
  lastJob = job.catch(() => null);
  return job;
}
