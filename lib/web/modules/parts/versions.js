// The versions that a viewer's element names, and their loading.
import { remark } from "./elements.js";
import { humanBytes } from "./words.js";

/** A failure whose message is a sentence for the user. */
export class Problem extends Error {}

export const DAMAGED =
  "This file cannot be shown. It may be damaged, or be a variant of its format that the viewer cannot read.";

export class Version {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.source = new URL(figure.dataset.source ?? "", location.href);
    this.format = figure.dataset.format ?? "";
    this.label = figure.dataset.label ?? "";
    this.bytes = Number(figure.dataset.bytes);
  }

  /** @param {number} maxBytes */
  requireAtMost(maxBytes) {
    if (this.bytes > maxBytes) {
      throw new Problem(`This file is too large to show: the limit is ${humanBytes(maxBytes)}.`);
    }
  }

  /**
   * @param {number} maxBytes
   * @param {RequestInit} options
   */
  async fetch(maxBytes, options = {}) {
    this.requireAtMost(maxBytes);
    const response = await fetch(this.source, options).catch(() => {
      throw new Problem("This file could not be loaded. Check the connection, and reload the page.");
    });
    if (response.ok) {
      return response;
    }
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) {
      throw new Problem(await response.text());
    }
    throw new Problem(response.status === 410
      ? "The content of this version was purged."
      : "This file could not be loaded. Try to download it, to see why.");
  }

  /** For what the browser loads itself, and only says to have failed. Throws the reason. */
  async explainFailure() {
    const response = await this.fetch(Infinity, { headers: { Range: "bytes=0-0" } });
    await response.body?.cancel();
    throw new Problem(DAMAGED);
  }

  /**
   * The address of another file of the same revision.
   *
   * @param {string} relativePath As in a URL.
   */
  sibling(relativePath) {
    // The app names a file in the query, and the dashboard in the path.
    const path = this.source.searchParams.get("path");
    if (path === null) {
      return new URL(relativePath + this.source.search, this.source);
    }
    const folder = `file:///${path.split("/").map(encodeURIComponent).join("/")}`;
    const address = new URL(this.source);
    address.searchParams.set("path", decodeURIComponent(new URL(relativePath, folder).pathname.slice(1)));
    address.searchParams.delete("v");
    return address;
  }

  /** @param {string[]} measures They follow the label. */
  describe(...measures) {
    const place = requireElement(this.figure, ".measures", HTMLElement);
    place.textContent = measures.map((measure) => `· ${measure}`).join(" ");
  }

  /** @param {Node} content It goes above the caption. */
  add(content) {
    requireElement(this.figure, "figcaption", HTMLElement).before(content);
  }
}

/**
 * Loads each of the viewer's versions. One that fails gets a note, and is left out of the result.
 *
 * @template Loaded
 * @param {HTMLElement} viewer
 * @param {(version: Version) => Promise<Loaded>} load
 * @returns {Promise<(Loaded & {version: Version})[]>}
 */
export async function loadVersions(viewer, load) {
  const loaded = [];
  for (const figure of viewer.querySelectorAll("figure")) {
    const version = new Version(figure);
    try {
      loaded.push({ ...await load(version), version });
    } catch (error) {
      figure.querySelector(".pane, audio, video")?.remove();
      version.add(remark(error instanceof Problem ? error.message : DAMAGED));
    }
  }
  return loaded;
}
