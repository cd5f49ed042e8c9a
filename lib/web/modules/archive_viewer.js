// Shows a document that is saved as a zip archive: its built-in preview and its members. Of two
// versions it shows which members differ, and the changed lines of those that are text.
import { BlobReader, ZipReader, configure } from "@zip.js/zip.js/lib/zip-core-native.js";
import { element, remark } from "./parts/elements.js";
import { lineDiff } from "./parts/line_diff.js";
import { Problem, loadVersions } from "./parts/versions.js";
import { countOf, humanBytes } from "./parts/words.js";

const MAX_ARCHIVE_BYTES = 256 << 20;
const MAX_MEMBER_BYTES = 8 << 20;
const MAX_MEMBERS = 20_000;
const MAX_LISTED = 500;
const OPENED_AT_START = 3;
// Where OpenDocument and FreeCAD, 3MF, Office and Krita keep it. conf/thumbnail.sh knows them too.
const PREVIEW_NAME = /^((thumbnails|metadata|docprops)\/thumbnail|preview)\.(png|jpe?g)$/i;

/** @typedef {import("@zip.js/zip.js").FileEntry} Member */

configure({ useWebWorkers: false });

/**
 * Stops at the limit, whatever size the archive claims.
 *
 * @param {Member} member
 */
async function readMember(member) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  let size = 0;
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ piece) => {
    size += piece.length;
    if (Math.max(size, member.uncompressedSize) > MAX_MEMBER_BYTES) {
      throw new Problem(`This member is too large to show: the limit is ${humanBytes(MAX_MEMBER_BYTES)}.`);
    }
    pieces.push(piece);
  };
  await member.getData(new WritableStream({ write }), { checkSignature: true });
  return new Blob(pieces);
}

/**
 * @param {import("./parts/versions.js").Version} version
 * @param {Member} member
 */
async function addPreview(version, member) {
  const image = element("img", "built-in");
  image.alt = `Preview: ${version.label}`;
  try {
    image.src = URL.createObjectURL(await readMember(member));
    await image.decode();
    version.add(image);
  } catch {
    version.add(remark("Its built-in preview cannot be read."));
  }
}

/** @param {import("./parts/versions.js").Version} version */
async function loadArchive(version) {
  const archive = await (await version.fetch(MAX_ARCHIVE_BYTES)).blob();
  /** @type {Map<string, Member>} */
  const members = new Map();
  for await (const entry of new ZipReader(new BlobReader(archive)).getEntriesGenerator()) {
    if (!entry.directory) {
      members.set(entry.filename, entry);
    }
    if (members.size > MAX_MEMBERS) {
      throw new Problem(`This archive is too large to show: it has over ${countOf(MAX_MEMBERS, "member")}.`);
    }
  }
  const preview = [...members.values()].find(({ filename }) => PREVIEW_NAME.test(filename));
  if (preview) {
    await addPreview(version, preview);
  }
  version.describe(countOf(members.size, "member"), ...preview ? [] : ["no built-in preview"]);
  return { members };
}

/** @param {Member | undefined} member */
async function textOf(member) {
  const bytes = new Uint8Array(member ? await (await readMember(member)).arrayBuffer() : []);
  if (bytes.includes(0)) {
    throw new Problem("This member is not text.");
  }
  // Latin-1 has a letter for every byte, so no change is lost where the text is not UTF-8.
  const asUtf8 = new TextDecoder().decode(bytes);
  const text = asUtf8.includes("\ufffd") ? new TextDecoder("latin1").decode(bytes) : asUtf8;

  // Programs often write all of their XML or JSON on one line.
  const lines = /^\s*</.test(text) ? text.replaceAll("><", ">\n<") : text;
  return lines.replace(/^.{1000,}$/gm, (line) => line.replaceAll(",", ",\n"));
}

/**
 * A member's row, which opens to its changed lines.
 *
 * @param {string} name
 * @param {Member | undefined} before
 * @param {Member | undefined} after
 */
function changeRow(name, before, after) {
  const state = before && after ? "modified" : before ? "deleted" : "added";
  const sizes = [before, after].map((member) => (member ? humanBytes(member.uncompressedSize) : "nothing"));
  const summary = element(
    "summary", "",
    element("span", `badge ${state}`, state), ` ${name} `, element("span", "facts", sizes.join(" → ")),
  );
  const details = element("details", "", summary);
  details.addEventListener("toggle", async () => {
    try {
      details.append(...lineDiff(await textOf(before), await textOf(after)));
    } catch (error) {
      details.append(remark(error instanceof Problem ? error.message : "This member cannot be read."));
    }
  }, { once: true });
  return details;
}

/**
 * @param {Map<string, Member>} before
 * @param {Map<string, Member>} after
 */
function changedMembers(before, after) {
  // The time of a member is left out, since every save stamps all of them.
  /** @param {Member | undefined} member */
  const contentOf = (member) => `${member?.signature} ${member?.uncompressedSize}`;
  const names = [...new Set([...after.keys(), ...before.keys()])];
  const changed = names.filter((name) => contentOf(before.get(name)) !== contentOf(after.get(name)));
  const rows = changed.slice(0, MAX_LISTED).map((name) => changeRow(name, before.get(name), after.get(name)));
  rows
    .filter((_, index) => /\.(xml|model|txt|json)$/i.test(changed[index]))
    .slice(0, OPENED_AT_START)
    .forEach((row) => (row.open = true));
  return { rows, count: changed.length, heading: `Changed: ${changed.length} of ${countOf(names.length, "member")}.` };
}

/** @param {Map<string, Member>} members */
function allMembers(members) {
  const rows = [...members.values()].slice(0, MAX_LISTED).map(({ filename, uncompressedSize }) =>
    element("span", "", `${filename} `, element("span", "facts", humanBytes(uncompressedSize))));
  return { rows, count: members.size, heading: "" };
}

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const [first, second] = await loadVersions(viewer, loadArchive);
  if (!first) {
    return;
  }
  const { rows, count, heading } = second ? changedMembers(first.members, second.members) : allMembers(first.members);
  const list = element("ul", "members", ...rows.map((row) => element("li", "", row)));
  if (count > rows.length) {
    list.append(element("li", "facts", `and ${countOf(count - rows.length, "more member")}`));
  }
  viewer.append(...second ? [remark(heading), list] : [element("details", "", element("summary", "", "Members"), list)]);
}
