// The tables that the build wrote, one for each step. When two clusters merge, their rows and columns slide together.

import { element, find, findAll } from "explainer/lib/dom";
import { data } from "explainer/lib/page";
import { boxWithin } from "explainer/views/shared/card-box";

// The rows slide for this share of a step's animation, and then the new table fades in.
const SLIDING = 0.7;

/**
 * @param {string} key of the embedded tables, in which the build has escaped every name
 * @returns {import("explainer/views/matrix").Picture}
 */
export function createNumbers(key) {
  const root = element("div", { class: "matrix-numbers" });
  root.innerHTML = data(key);
  const tables = [...root.querySelectorAll("table")];
  const workings = findAll(".matrix-working", root);
  let [shown] = tables;
  // The first row and the first column of a table are its headings.
  const cellOf = (/** @type {number[]} */ [line, column]) => shown.rows[line + 1].cells[column + 1];

  return {
    element: root,
    grid: find(root, ".matrix-tables"),
    size: () => shown.rows.length - 1,
    draw({ trace, step, from, progress, cut, bare }, cell) {
      // A hierarchy's cut has no table of its own, and shows that of the merges below it.
      const isCut = step === tables.length;
      const merged = cut ? trace.n - cut.clusters : trace.steps[step].marks.merged?.[0];
      shown = tables[isCut ? (merged ?? 0) : step];
      const earlier = Math.min(step, from);
      const folds = progress < 1 && Math.abs(step - from) === 1 && tables[earlier].dataset.fold;
      const part = step > from ? progress : 1 - progress;
      const faded = Math.max(0, (part - SLIDING) / (1 - SLIDING));
      tables.forEach((table, index) => {
        const opacity = folds ? ([1 - faded, faded][index - earlier] ?? 0) : Number(table === shown);
        table.parentElement?.classList.toggle("current", opacity > 0);
        table.style.opacity = String(opacity);
        fold(table, folds && index === earlier ? Math.min(1, part / SLIDING) : 0);
      });
      for (const [index, working] of workings.entries()) working.classList.toggle("current", index === step && !bare);
      root.classList.toggle("cut", isCut);
      root.classList.toggle("bare", bare);
      const [was, chosen] = [root.querySelector(".chosen"), cell && cellOf(cell)];
      if (was === chosen) return;
      was?.classList.remove("chosen");
      chosen?.classList.add("chosen");
      chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    },
    cellAt({ target }) {
      if (!(target instanceof HTMLTableCellElement && target.matches("tbody td:not(.count)"))) return null;
      return [(target.closest("tr")?.rowIndex ?? 1) - 1, target.cellIndex - 1];
    },
    boxOf: (cell, origin) => boxWithin(origin, cellOf(cell)),
    entry(cell) {
      const headings = cell.map((line) => cellOf([line, -1]));
      return {
        names: headings.map(({ textContent, dataset }) => (dataset.row ? textContent : `{${textContent}}`)),
        rows: headings.map(({ dataset }) => Number(dataset.row ?? -1)),
        text: cellOf(cell).textContent,
        origin: cellOf(cell.toSorted((a, b) => a - b)).dataset.origin,
      };
    },
  };
}

/**
 * Move each cell this part of the way to its place in the next table.
 * @param {HTMLTableElement} table
 * @param {number} part
 */
function fold(table, part) {
  if (!part && !table.classList.contains("folding")) return;
  table.classList.toggle("folding", part > 0);
  const [kept, gone] = (table.dataset.fold ?? "").split(" ").map((line) => Number(line) + 1);
  const shift = (/** @type {number} */ at) => `${100 * part * (at === gone ? kept - gone : -Number(at > gone))}%`;
  for (const { cells, rowIndex } of table.rows) {
    for (const { style, cellIndex, classList } of cells) {
      const moves = rowIndex === gone || cellIndex === gone;
      style.translate = part ? `${shift(cellIndex)} ${shift(rowIndex)}` : "";
      style.opacity = part && moves ? String(1 - part ** 3) : "";
      classList.toggle("joining", part > 0 && (moves || rowIndex === kept || cellIndex === kept));
    }
  }
}
