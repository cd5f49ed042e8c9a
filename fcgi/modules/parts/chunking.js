// Cuts a file into the same chunks as flr does, with flr's own chunker.
import { createSHA256 } from "hash-wasm";

/** @typedef {{id: Uint8Array<ArrayBuffer>, bytes: Uint8Array<ArrayBuffer>}} Chunk */

/**
 * @typedef {object} Chunker The functions of chunker_exports.cpp.
 * @property {WebAssembly.Memory} memory
 * @property {() => number} window_start
 * @property {() => number} window_bytes
 * @property {() => number} small_file_bytes
 * @property {() => number} max_chunk_bytes
 * @property {(first: number, end: number) => number} chunk_length
 */

/** Returns a function that yields the chunks of a file. It reads only a few megabytes at a time. */
export async function loadChunker() {
  // Browsers have SHA-256 themselves, but not for a site without HTTPS.
  const hash = await createSHA256();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(new URL("chunker.wasm", import.meta.url)));
  const chunker = /** @type {Chunker} */ (/** @type {unknown} */ (instance.exports));
  const window = new Uint8Array(chunker.memory.buffer, chunker.window_start(), chunker.window_bytes());

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @returns {Chunk}
   */
  const chunkOf = (bytes) => ({ id: hash.init().update(bytes).digest("binary").slice(), bytes });

  return async function* chunksOf(/** @type {Blob} */ file) {
    if (file.size <= chunker.small_file_bytes()) {
      yield chunkOf(new Uint8Array(await file.arrayBuffer()));
      return;
    }
    for (let done = 0; done < file.size;) {
      const part = new Uint8Array(await file.slice(done, done + window.length).arrayBuffer());
      window.set(part);
      // A chunk is cut only where the longest possible one would fit, or at the file's end.
      const needed = done + part.length === file.size ? 1 : chunker.max_chunk_bytes();
      if (part.length < needed) {
        throw new DOMException("the file has become shorter", "NotReadableError");
      }
      for (let first = 0; part.length - first >= needed;) {
        const length = chunker.chunk_length(first, part.length);
        yield chunkOf(part.subarray(first, first + length));
        first += length;
        done += length;
      }
    }
  };
}
