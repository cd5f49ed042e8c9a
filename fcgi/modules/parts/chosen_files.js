// The files that the user has picked or dropped, each with its path below the page's folder.

export const MAX_FILES = 5000;

/**
 * What cannot be uploaded is named too, so that the server can say that it was left out. The name of
 * an empty folder ends in "/".
 *
 * @typedef {{name: string, file: Blob}} ChosenFile
 */

// The folders of a working copy or a clone. Of those, only the folder itself is named.
const RESERVED = /^((?:.*?\/)?\.(?:flr|git))(?:\/|$)/i;

/**
 * @param {FileList | null} files
 * @returns {ChosenFile[]}
 */
export function pickedFiles(files) {
  const chosen = new Map();
  for (const file of files ?? []) {
    const name = file.webkitRelativePath || file.name;
    const reserved = RESERVED.exec(name)?.[1];
    chosen.set(reserved ?? name, reserved ? new Blob() : file);
  }
  return [...chosen].map(([name, file]) => ({ name, file }));
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  // Each call gives only the next hundred or so.
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let count = -1; entries.length > count && entries.length <= MAX_FILES;) {
    count = entries.length;
    entries.push(...await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
  }
  return entries;
}

/**
 * Stops soon after it has found more than MAX_FILES.
 *
 * @param {DataTransfer} drop
 * @returns {Promise<ChosenFile[]>}
 */
export async function droppedFiles(drop) {
  const waiting = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (waiting.length === 0) {
    return pickedFiles(drop.files);
  }
  const chosen = [];
  for (let entry; chosen.length <= MAX_FILES && (entry = waiting.shift());) {
    const name = entry.fullPath.slice(1);
    if (RESERVED.test(name)) {
      chosen.push({ name, file: new Blob() });
    } else if (entry.isFile) {
      const found = /** @type {FileSystemFileEntry} */ (entry);
      chosen.push({ name, file: await new Promise((resolve, reject) => found.file(resolve, reject)) });
    } else {
      const inside = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      waiting.push(...inside);
      chosen.push(...inside.length === 0 ? [{ name: `${name}/`, file: new Blob() }] : []);
    }
  }
  return chosen;
}
