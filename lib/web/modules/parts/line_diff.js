// The changed lines of two texts, as a table that looks like the server's diffs.
import { structuredPatch } from "diff";
import { element, remark } from "./elements.js";

const MAX_MILLISECONDS = 3000;
const MAX_ROWS = 2000;
const MAX_LINE_LENGTH = 20_000;

/** @param {import("diff").StructuredPatchHunk} hunk */
function* rowsOf({ oldStart, newStart, lines }) {
  const heading = element("td", "", `@@ -${oldStart} +${newStart} @@`);
  heading.colSpan = 3;
  yield element("tr", "hunk", heading);
  let [oldNumber, newNumber] = [oldStart, newStart];
  for (const line of lines) {
    const kind = { "+": "plus", "-": "minus", " ": "same" }[line[0]];
    if (kind) {
      const text = line.length > MAX_LINE_LENGTH ? `${line.slice(1, MAX_LINE_LENGTH)}… (cut off)` : line.slice(1);
      yield element(
        "tr", "",
        element("th", "", kind === "plus" ? "" : String(oldNumber++)),
        element("th", "", kind === "minus" ? "" : String(newNumber++)),
        element("td", kind, text),
      );
    }
  }
}

/**
 * @param {string} before
 * @param {string} after
 * @returns {HTMLElement[]}
 */
export function lineDiff(before, after) {
  const options = { context: 3, stripTrailingCr: true, timeout: MAX_MILLISECONDS };
  const patch = structuredPatch("", "", before, after, "", "", options);
  if (!patch) {
    return [remark("Too many lines have changed to compare them.")];
  }
  if (patch.hunks.length === 0) {
    return [remark("Its lines are the same, apart from their endings.")];
  }
  const columns = element("colgroup", "", element("col", "number"), element("col", "number"), element("col"));
  const table = element("table", "code diff", columns);
  for (const hunk of patch.hunks) {
    for (const row of rowsOf(hunk)) {
      if (table.childElementCount > MAX_ROWS) {
        return [table, remark(`Only the first ${MAX_ROWS} lines are shown.`)];
      }
      table.append(row);
    }
  }
  return [table];
}
