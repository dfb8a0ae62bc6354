// The table of the rows that the brushes select, the most strongly selected first.
import { element } from "explainer/lib/dom";
import { marker } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";

/** @import { Selection } from "explainer/views/parallel/brushes" */
/** @import { Axis } from "explainer/views/parallel/scales" */
/** @import { State } from "explainer/views/shared/view" */

const FIRST_ROWS = 20;
const MORE_ROWS = 200;

/**
 * A degree of interest as a percentage. A row that is selected in part is never rounded to 0 or 100.
 * @param {number} interest
 */
const perCent = (interest) => (interest < 1 ? Math.min(99, Math.max(1, Math.round(100 * interest))) : 100);

export function createRowList() {
  const table = element("table", { class: "data-table" });
  const scroller = element(
    "div",
    { class: "scroll-x", tabindex: 0, role: "group", "aria-label": t("parallel.rows") },
    table,
  );
  const more = element("button", { type: "button" });
  const box = element("div", { class: "selected-rows", hidden: true }, scroller, more);

  /**
   * @param {State} state
   * @param {Axis[]} axes
   * @param {Selection} selection
   */
  function show(state, axes, selection, limit = FIRST_ROWS) {
    const { trace, step } = state;
    const { interest, full, partial } = selection;
    const left = full.length + partial.length - limit;
    box.hidden = left === -limit;
    if (!interest || box.hidden) return;

    const weaker = full.length < limit ? partial.toSorted((a, b) => interest[b] - interest[a]) : [];
    const labels = trace.labelsAt(step);
    // The label, distance and margin come before the columns, which may scroll out of sight.
    const shown = axes.toSorted((a, b) => Number("column" in a) - Number("column" in b));
    const headings = [t("data.row"), t("clusters.cluster"), ...shown.map(({ name }) => name), t("parallel.interest")];
    const line = (/** @type {number} */ row) =>
      element(
        "tr",
        { class: interest[row] < 1 && "partial" },
        element("th", { scope: "row" }, trace.names?.[row] ?? formatNumber(trace.rowNumber(row))),
        element("td", {}, ...(labels && labels[row] >= 0 ? [marker(labels[row]), ` ${labels[row] + 1}`] : ["–"])),
        ...shown.map((axis) => element("td", {}, axis.text(row))),
        element("td", {}, t("parallel.per_cent", { value: perCent(interest[row]) })),
      );
    table.replaceChildren(
      element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)))),
      element("tbody", {}, ...full.slice(0, limit).concat(weaker).slice(0, limit).map(line)),
    );
    more.hidden = left <= 0;
    more.textContent = t("parallel.more", { count: Math.min(left, MORE_ROWS) });
    more.onclick = () => {
      show(state, axes, selection, limit + MORE_ROWS);
      if (more.hidden) scroller.focus();
    };
  }

  return { element: box, show };
}
