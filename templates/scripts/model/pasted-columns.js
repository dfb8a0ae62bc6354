// Two plain columns of numbers, as a spreadsheet copies or saves them. Whatever is unclear is refused, never guessed.

/**
 * @typedef {{line: number, cells: string[]}} Row
 * @typedef {{problem: string, line?: number, cell?: string, count?: number}} Problem `problem` names a string
 * @typedef {"." | ","} DecimalMark
 */

// Well short of the size at which sums of squares overflow.
const LARGEST = 1e100;
const NUMBER = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

/**
 * @param {string} text
 * @param {number} mostRows
 * @param {string} usualMark the decimal mark of the reader's language
 * @returns {{points: number[][], columns: string[] | null} | Problem}
 */
export function parseColumns(text, mostRows, usualMark) {
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((content, index) => ({ content, line: index + 1 }))
    .filter(({ content }) => /[^\s,;]/.test(content));
  const separator = separatorOf(lines.map(({ content }) => content));
  const rows = lines.map(({ content, line }) => ({ line, cells: split(content, separator) }));

  const misshapen = rows.find(({ cells }) => cells.length !== 2);
  if (misshapen) return { problem: "cells", line: misshapen.line, count: misshapen.cells.length };
  const header = rows.length && isHeader(rows[0].cells) ? rows.shift() : undefined;
  if (!rows.length) return { problem: "empty" };
  if (rows.length > mostRows) return { problem: "too_many", count: mostRows };

  const usuallyPoints = separator === "," || (separator !== ";" && usualMark === ".");
  const mark = decimalMarkOf(rows, usuallyPoints);
  if (typeof mark !== "string") return mark;
  const huge = firstCell(rows, (cell) => Math.abs(read(cell, mark)) > LARGEST);
  if (huge) return { problem: "huge", ...huge };
  return { points: rows.map(({ cells }) => cells.map((cell) => read(cell, mark))), columns: header?.cells ?? null };
}

/** @param {string[]} lines */
function separatorOf(lines) {
  const last = lines.at(-1)?.replace(/"[^"]*"/g, "_") ?? "";
  if (last.includes(";")) return ";";
  if (/[^,\s] *\t|^\t/.test(last)) return "\t";
  // "1,5 2,5" is two numbers with decimal commas; "1, 5" is not.
  return !last.includes(",") || /^\s*\S*[^\s,] +[^\s,]\S*\s*$/.test(last) ? " " : ",";
}

/**
 * @param {string} line
 * @param {string} separator
 */
function split(line, separator) {
  const cells = [""];
  for (const piece of line.match(/"[^"]*"|./gs) ?? []) {
    if (piece === separator) cells.push("");
    else cells[cells.length - 1] += piece;
  }
  const tidy = cells.map((cell) => unquote(cell.trim()));
  while (tidy.length > 2 && !tidy.at(-1)) tidy.pop();
  return separator === " " ? tidy.filter(Boolean) : tidy;
}

/** @param {string} cell */
function unquote(cell) {
  return /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

/**
 * A first row of mistyped or missing numbers is a mistake to report, not a header to skip.
 * @param {string[]} cells
 */
function isHeader(cells) {
  return cells.every((cell) => /\p{L}/u.test(cell) && !/^(\W*\d\S*|n\/?a|nan|-?inf)$/i.test(cell));
}

/**
 * The one decimal mark under which every cell is a number.
 * @param {Row[]} rows
 * @param {boolean} usuallyPoints whether `1.250` means one and a quarter when nothing else settles it
 * @returns {DecimalMark | Problem}
 */
function decimalMarkOf(rows, usuallyPoints) {
  const fails = (/** @type {string} */ cell, /** @type {DecimalMark} */ mark) => Number.isNaN(read(cell, mark));
  const wordy = firstCell(rows, (cell) => fails(cell, ".") && fails(cell, ","));
  if (wordy) return { problem: wordy.cell ? "not_a_number" : "blank", ...wordy };
  const needsComma = firstCell(rows, (cell) => fails(cell, "."));
  const needsPoint = firstCell(rows, (cell) => fails(cell, ","));
  if (needsComma && needsPoint) {
    return { problem: "mixed", ...(needsComma.line > needsPoint.line ? needsComma : needsPoint) };
  }
  if (needsComma || needsPoint) return needsComma ? "," : ".";
  const unclear = firstCell(rows, (cell) => cell.includes(",") || (!usuallyPoints && cell.includes(".")));
  return unclear ? { problem: "ambiguous", ...unclear } : ".";
}

/**
 * @param {string} cell
 * @param {DecimalMark} mark
 * @returns {number} NaN unless the whole cell is a number
 */
function read(cell, mark) {
  const text = cell.replaceAll("−", "-");
  if (!NUMBER[mark].test(text)) return Number.NaN;
  const parts = text.split(mark).map((part) => part.replace(/[.,'’\s]/g, ""));
  return Number(parts.join("."));
}

/**
 * @param {Row[]} rows
 * @param {(cell: string) => boolean} test
 */
function firstCell(rows, test) {
  for (const { line, cells } of rows) {
    const cell = cells.find(test);
    if (cell !== undefined) return { line, cell };
  }
  return null;
}
