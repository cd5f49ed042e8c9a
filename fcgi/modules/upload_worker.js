// Uploads files as one commit, and sends only those of their chunks that the server lacks.
// fcgi/api/upload_body.h describes what it sends. upload.js is the page's end.
import { loadChunker } from "./parts/chunking.js";

const BATCH_BYTES = 4 << 20;
const BATCH_CHUNKS = 1000;
// A request that fails on the way is repeated after each of these pauses, in seconds.
const PAUSES = [1, 2, 4, 8, 15];

/** @typedef {import("./parts/chunking.js").Chunk} Chunk */
/** @typedef {Chunk & {replaced: string, offset: number}} PlacedChunk */
/** @typedef {import("./upload.js").UploadJob} UploadJob */
/** @typedef {import("./upload.js").UploadProblem} UploadProblem */

/** Carries a problem up to where it is reported. */
class Refusal extends Error {
  /** @param {UploadProblem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @param {number} value */
function number(value) {
  const bytes = new DataView(new ArrayBuffer(8));
  bytes.setBigUint64(0, BigInt(value), true);
  return bytes.buffer;
}

/** @param {string} value */
function text(value) {
  const bytes = new TextEncoder().encode(value);
  return [number(bytes.length), bytes];
}

/** @param {(ArrayBuffer | Uint8Array)[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  parts.reduce((at, part) => {
    whole.set(new Uint8Array(part), at);
    return at + part.byteLength;
  }, 0);
  return whole;
}

class Upload {
  /** @type {PlacedChunk[]} */
  #batch = [];
  #batchBytes = 0;
  /** One batch travels while the next is being cut. */
  #travelling = Promise.resolve();
  #progress = { done: 0, total: 0, sent: 0 };

  /** @param {UploadJob} job */
  constructor(job) {
    this.job = job;
  }

  /**
   * @param {string} address
   * @param {Uint8Array<ArrayBuffer>} body
   * @param {number[]} pauses
   */
  async #post(address, body, pauses = PAUSES) {
    for (let failures = 0; ; failures += 1) {
      const headers = { "X-CSRF-Token": this.job.csrf };
      const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
      const reply = await response?.json().catch(() => null);
      if (reply && response?.ok) {
        return reply;
      }
      if (reply && (response?.status !== 503 || failures === pauses.length)) {
        throw new Refusal(reply);
      }
      if (response?.status === 413) {
        throw new Refusal({
          message: "a proxy refused a part of the upload as too large",
          hint: "ask the server's admin to allow requests of 24 MiB",
        });
      }
      if (failures === pauses.length) {
        throw new Refusal({
          message: "the connection broke off",
          hint: "choose Upload again; what has arrived is not sent twice",
        });
      }
      postMessage({ progress: { ...this.#progress, isWaiting: true } });
      await new Promise((resume) => setTimeout(resume, pauses[failures] * 1000));
    }
  }

  /** @param {PlacedChunk[]} chunks */
  async #sendMissing(chunks) {
    /** @type {{missing: number[]}} */
    const { missing } = await this.#post(`${this.job.chunks}/missing`, joined(chunks.map(({ id }) => id)));
    const lacked = missing.map((index) => chunks[index]);
    const parts = lacked.flatMap(({ replaced, offset, bytes }) =>
      [...text(replaced), number(offset), number(bytes.length), bytes]);
    if (parts.length > 0) {
      await this.#post(this.job.chunks, joined(parts));
    }
    this.#progress.done += chunks.reduce((sum, { bytes }) => sum + bytes.length, 0);
    this.#progress.sent += lacked.reduce((sum, { bytes }) => sum + bytes.length, 0);
    postMessage({ progress: this.#progress });
  }

  async #sendBatch() {
    await this.#travelling;
    this.#travelling = this.#sendMissing(this.#batch.splice(0));
    this.#batchBytes = 0;
    // Its failure is thrown when it is next waited for.
    this.#travelling.catch(() => null);
  }

  /**
   * Returns the id and the size of each of the file's chunks, as the commit names them.
   *
   * @param {AsyncIterable<Chunk>} chunks
   * @param {string} replaced The file's present version, against which the server stores the new.
   */
  async #sendFile(chunks, replaced) {
    const named = [];
    let offset = 0;
    for await (const chunk of chunks) {
      named.push(chunk.id, number(chunk.bytes.length));
      this.#batch.push({ ...chunk, replaced, offset });
      offset += chunk.bytes.length;
      this.#batchBytes += chunk.bytes.length;
      if (this.#batchBytes >= BATCH_BYTES || this.#batch.length === BATCH_CHUNKS) {
        await this.#sendBatch();
      }
    }
    return joined([number(named.length / 2), ...named]);
  }

  /**
   * @param {string} fields
   * @param {Map<string, Uint8Array>} chunkLists By the files' names.
   */
  #commitBody(fields, chunkLists) {
    const files = this.job.files.flatMap(({ name, file }) =>
      [...text(name), number(file.size), chunkLists.get(name) ?? number(0)]);
    return joined([...text(fields), ...files]);
  }

  async run() {
    // 1. Ask first, so that a refusal does not come after a long upload.
    const { commit, fields, files } = this.job;
    const check = await this.#post(commit, this.#commitBody(`${fields}&only_check=1`, new Map()));
    const leftOut = new Set(check.left_out);
    const replaced = new Map(check.replaced);
    const wanted = files.filter(({ name }) => !leftOut.has(name));
    this.#progress.total = wanted.reduce((sum, { file }) => sum + file.size, 0);

    // 2. Send the content.
    const chunksOf = await loadChunker();
    const chunkLists = new Map();
    for (const { name, file } of wanted) {
      try {
        chunkLists.set(name, await this.#sendFile(chunksOf(file), replaced.get(name) ?? ""));
      } catch (error) {
        throw error instanceof DOMException
          ? new Refusal({
            message: `'${name}' cannot be read`,
            cause: "it may have been changed or moved since you chose it",
            hint: "choose it again",
          })
          : error;
      }
    }
    await this.#sendBatch();
    await this.#travelling;

    // 3. Commit. That is not repeated, since it may have landed although no answer came.
    return this.#post(commit, this.#commitBody(fields, chunkLists), []);
  }
}

onmessage = async ({ data }) => {
  try {
    postMessage({ landed: await new Upload(data).run() });
  } catch (error) {
    const unforeseen = { message: "the upload failed", cause: String(error), hint: "load the page anew, and try again" };
    postMessage({ problem: error instanceof Refusal ? error.problem : unforeseen });
  }
};
