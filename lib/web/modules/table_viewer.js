// Shows a CSV file as a table, and compares two by cell. The first row is taken as the heading.
import { align, alignReordered } from "./parts/alignment.js";
import { readTable } from "./parts/csv.js";
import { button, element, remark, scrollingBox } from "./parts/elements.js";
import { Problem, loadVersions } from "./parts/versions.js";
import { countOf } from "./parts/words.js";

const MAX_TABLE_BYTES = 8 << 20;
const MAX_COLUMNS = 500;
const CELLS_AT_ONCE = 5000;
const CONTEXT_ROWS = 2;
const SAMPLED_ROWS = 50;

/** @typedef {import("./parts/alignment.js").Pair} Pair */
/** @typedef {{rows: string[][], width: number}} Table */

/** @param {import("./parts/versions.js").Version} version */
async function loadTable(version) {
  version.source.searchParams.set("text", "1");
  const text = await (await version.fetch(MAX_TABLE_BYTES)).text();
  const { rows, badRow } = readTable(text, version.format);
  if (badRow > 0) {
    version.add(remark(`Row ${badRow} has a misplaced quote, so the rows from there on may be split wrongly.`));
  }
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width > MAX_COLUMNS) {
    throw new Problem(`This table is too wide to show: it has over ${MAX_COLUMNS} columns.`);
  }
  version.describe(countOf(rows.length, "row"), countOf(width, "column"));
  return { rows, width };
}

/**
 * @param {Table} before
 * @param {Table} after
 */
function alignColumns(before, after) {
  /** @param {Table} table */
  const headings = ({ rows, width }) => Array.from({ length: width }, (_, x) => rows[0][x] ?? "");
  const [oldHeadings, newHeadings] = [before, after].map(headings);
  const [oldValues, newValues] = [before, after].map(({ rows, width }) =>
    Array.from({ length: width }, (_, x) => new Set(rows.slice(1, SAMPLED_ROWS).map((row) => row[x]))));

  // A column that has only moved keeps its heading, and is shown at its new place.
  const sources = newHeadings.map((heading, x) =>
    newHeadings.indexOf(heading) === x ? oldHeadings.indexOf(heading) : -1);
  const order = [...oldHeadings.keys()];
  const kept = sources.filter((x) => x >= 0);
  [...kept].sort((one, other) => one - other).forEach((place, index) => (order[place] = kept[index]));

  const pairs = align(order.map((x) => oldHeadings[x]), newHeadings, (x, newX) => {
    const values = [...oldValues[order[x]]];
    return values.filter((value) => newValues[newX].has(value)).length / (values.length || 1);
  });
  return pairs.map(([x, newX]) => /** @type {Pair} */ ([order[x] ?? -1, newX]));
}

/**
 * @param {Table} before
 * @param {Table} after
 * @param {Pair[]} columns
 * @returns {Pair[]}
 */
function alignRows(before, after, columns) {
  const shared = columns.filter((pair) => !pair.includes(-1));
  const [oldCells, newCells] = [before, after].map(({ rows }, side) =>
    rows.slice(1).map((row) => shared.map((pair) => row[pair[side]] ?? "")));
  const [oldKeys, newKeys] = [oldCells, newCells].map((rows) => rows.map((cells) => JSON.stringify(cells)));
  const [oldNames, newNames] = [oldCells, newCells].map((rows) => rows.map((cells) => cells[0]));
  const pairs = alignReordered([oldKeys, newKeys], [oldNames, newNames]) ?? align(
    oldKeys,
    newKeys,
    (y, newY) => oldCells[y].filter((cell, x) => cell === newCells[newY][x]).length / (shared.length || 1),
  );
  return pairs.map(([y, newY]) => [y < 0 ? y : y + 1, newY < 0 ? newY : newY + 1]);
}

/** @param {Pair[]} pairs */
function movedAmong(pairs) {
  const places = pairs.filter((pair) => !pair.includes(-1)).map(([before]) => before);
  const inOrder = [...places].sort((one, other) => one - other);
  return places.filter((place, index) => place !== inOrder[index]).length;
}

/** Two tables, laid over each other. A single table is laid over itself. */
class Comparison {
  /**
   * @param {Table} before
   * @param {Table} after
   */
  constructor(before, after) {
    /** @param {number} length */
    const samePlaces = (length) => Array.from({ length }, (_, i) => /** @type {Pair} */ ([i, i]));
    this.tables = [before, after];
    this.columns = before === after ? samePlaces(after.width) : alignColumns(before, after);
    this.rows = before === after ? samePlaces(after.rows.length).slice(1) : alignRows(before, after, this.columns);
  }

  /**
   * A cell's two texts. One is null if that table lacks the row or the column.
   *
   * @param {Pair} row
   * @param {Pair} column
   */
  texts(row, column) {
    return this.tables.map(({ rows }, side) =>
      row[side] < 0 || column[side] < 0 ? null : rows[row[side]]?.[column[side]] ?? "");
  }

  /** @param {Pair} row */
  changedCellsIn(row) {
    return this.columns.filter((column) => {
      const [before, after] = this.texts(row, column);
      return before !== null && after !== null && before !== after;
    }).length;
  }

  summary() {
    const cells = this.rows.reduce((sum, row) => sum + this.changedCellsIn(row), this.changedCellsIn([0, 0]));
    const counts = /** @type {const} */ ([
      [cells, "cell", "changed"],
      [this.rows.filter(([y]) => y < 0).length, "row", "added"],
      [this.rows.filter(([, y]) => y < 0).length, "row", "removed"],
      [this.columns.filter(([x]) => x < 0).length, "column", "added"],
      [this.columns.filter(([, x]) => x < 0).length, "column", "removed"],
      [movedAmong(this.rows), "row", "moved"],
      [movedAmong(this.columns), "column", "moved"],
    ]).filter(([count]) => count > 0);
    return `${counts.map(([count, noun, verb]) => `${countOf(count, noun)} ${verb}`).join(", ") || "No cell differs"}.`;
  }

  /** The changed rows and their neighbours, or all rows if that is none or a column has come or gone. */
  rowsToShow() {
    const isChanged = this.rows.map((row) => row.includes(-1) || this.changedCellsIn(row) > 0);
    if (!isChanged.includes(true) || this.columns.some((column) => column.includes(-1))) {
      return this.rows;
    }
    return this.rows.filter((_, i) => isChanged.slice(Math.max(i - CONTEXT_ROWS, 0), i + CONTEXT_ROWS + 1).includes(true));
  }

  /**
   * @param {Pair} row
   * @param {"th" | "td"} tag
   */
  rowElement(row, tag) {
    const cells = this.columns.map((column) => {
      const [before, after] = this.texts(row, column);
      if (before === after) {
        return element(tag, "", after ?? "");
      }
      if (before === null || after === null) {
        return element(tag, before === null ? "new" : "old", element(before === null ? "ins" : "del", "", after ?? before ?? ""));
      }
      return element(tag, "altered", element("del", "", before), " ", element("ins", "", after));
    });
    const sign = row[0] < 0 ? "+" : "";
    return element("tr", "", element("th", "facts", row[1] < 0 ? "−" : `${sign}${row[1] + 1}`), ...cells);
  }
}

/**
 * @param {HTMLElement} viewer
 * @param {Comparison} comparison
 */
function showRows(viewer, comparison) {
  const body = element("tbody");
  const heading = element("thead", "", comparison.rowElement([0, 0], "th"));
  const waiting = [...comparison.rowsToShow()];
  const more = button("Show more rows", addRows);
  function addRows() {
    const count = Math.ceil(CELLS_AT_ONCE / (comparison.columns.length + 1));
    body.append(...waiting.splice(0, count).map((row) => comparison.rowElement(row, "td")));
    more.hidden = waiting.length === 0;
  }
  addRows();
  viewer.append(scrollingBox("Table", element("table", "cells", heading, body)), element("div", "more", more));
}

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const tables = await loadVersions(viewer, loadTable);
  if (tables.every(({ rows }) => rows.length === 0)) {
    return;
  }
  try {
    const comparison = new Comparison(tables[0], tables[1] ?? tables[0]);
    if (tables.length === 2) {
      viewer.append(remark(comparison.summary()));
    }
    showRows(viewer, comparison);
  } catch (error) {
    if (!(error instanceof Problem)) {
      throw error;
    }
    viewer.append(remark(error.message));
  }
}
