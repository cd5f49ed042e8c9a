// Reads a CSV file, whichever separator the spreadsheet has chosen.
import Papa from "papaparse";

// Where two of them fit, the earlier is meant: a comma may be part of a number.
const SEPARATORS = ["\t", ";", ",", "|"];
// No text has this, so the table gets one column.
const NO_SEPARATOR = "\x01";
const SAMPLED_ROWS = 20;

/**
 * @param {string} text
 * @param {string} delimiter
 * @param {number} preview The most rows to read, or 0 for all.
 * @returns {Papa.ParseResult<string[]>}
 */
function parse(text, delimiter, preview) {
  return Papa.parse(text, { delimiter, preview, skipEmptyLines: true });
}

/** @param {string} text */
function separatorOf(text) {
  const samples = SEPARATORS.map((separator) => ({
    separator,
    widths: parse(text, separator, SAMPLED_ROWS).data.map((row) => row.length),
  }));
  const even = samples.find(({ widths }) => widths[0] > 1 && widths.every((width) => width === widths[0]));
  // A title may stand above the heading, but a single heading above numbers with commas is one column.
  const isOneColumn = text.split("\n", SAMPLED_ROWS).slice(1).every((line) => /^-?[\d.]*,?\d*$/.test(line.trim()));
  /** @param {{widths: number[]}} sample */
  const splitRows = ({ widths }) => widths.filter((width) => width > 1).length;
  const [most] = samples.sort((one, other) => splitRows(other) - splitRows(one));
  return even?.separator ?? (isOneColumn && most.widths[0] === 1 ? NO_SEPARATOR : most.separator);
}

/**
 * `badRow` is the first row with a misplaced quote, counted from 1, or 0 if there is none.
 *
 * @param {string} text
 * @param {string} format
 */
export function readTable(text, format) {
  // Excel reads the separator from such a first line.
  const [declaration = "", declared] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const separator = declared ?? (format === "tsv" ? "\t" : separatorOf(text));
  const { data, errors } = parse(text.slice(declaration.length), separator, 0);
  return { rows: data, badRow: (errors.find(({ type }) => type === "Quotes")?.row ?? -1) + 1 };
}
