// A brush is a range on an axis that selects rows. This holds the brushes, and the bar that describes the selection.
import { element } from "explainer/lib/dom";
import { formatNumber, t } from "explainer/lib/strings";
import { endsOf, rangeBetween } from "explainer/views/parallel/axis";

/** @import { Axis } from "explainer/views/parallel/scales" */
/** @import { Groups } from "explainer/model/trace" */
/** @import { Range } from "explainer/views/parallel/axis" */

/**
 * @typedef {object} Selection
 * @property {Float32Array | null} interest each row's degree of interest; null when there is no brush
 * @property {number[]} full the rows that are selected fully, in order
 * @property {number[]} partial those that are selected in part
 */

const MOST_GROUPS_NAMED = 5;

export class Brushes {
  /**
   * Each axis's brush by the axis's id, with the ends that the axis had when the brush was made.
   * @type {Map<string, {range: Range, min: number, max: number}>}
   */
  #ranges = new Map();
  #summary = element("p", { class: "brush-summary", "aria-live": "polite", tabindex: -1 });
  #chips = element("div", { class: "brush-chips" });
  #softness = element("input", { type: "range", min: 0, max: 30, value: 10 });
  #rule = element(
    "select",
    {},
    ...["all", "any"].map((value) => element("option", { value }, t(`parallel.rule_${value}`))),
  );
  #ruleLabel = element("label", {}, t("parallel.rule"), this.#rule);
  #settings = element(
    "div",
    { class: "brush-settings" },
    this.#chips,
    this.#ruleLabel,
    element("label", {}, t("parallel.softness"), this.#softness),
  );
  element = element("div", { class: "brush-bar" }, this.#summary, this.#settings);

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#softness.addEventListener("input", changed);
    this.#rule.addEventListener("change", changed);
  }

  /**
   * @param {Axis} axis
   * @param {Range | null} range
   */
  set({ id, min, max }, range) {
    if (range) this.#ranges.set(id, { range, min, max });
    else this.#ranges.delete(id);
    this.changed();
  }

  /**
   * The distance and margin axes change from step to step. A brush keeps its values, except that an end which touched
   * an end of the axis stays there, and a brush that the axis no longer reaches keeps its share of the axis instead.
   * @param {Axis} axis
   * @returns {Range | null}
   */
  rangeOn(axis) {
    const made = this.#ranges.get(axis.id);
    if (!made) return null;
    const { min, max } = axis;
    const low = made.range[0] > made.min ? Math.max(made.range[0], min) : min;
    const high = made.range[1] < made.max ? Math.min(made.range[1], max) : max;
    if (low < high) return [low, high];
    const [from, to] = made.range.map((end) => min + ((end - made.min) * (max - min)) / (made.max - made.min));
    return rangeBetween(axis, from, to);
  }

  /**
   * The width of a brush's soft edge, in which rows are selected in part. The axis of known groups has none.
   * @param {Axis} axis
   */
  edge({ min, max, categories }) {
    return categories ? 0 : ((max - min) * this.#softness.valueAsNumber) / 100;
  }

  /**
   * A row's degree of interest is 1 inside a brush, and falls linearly to 0 across the brush's soft edge.
   * Under several brushes it is the least of its degrees for the rule "all", and the greatest for "any".
   * @param {Axis[]} axes
   */
  select(axes) {
    const all = this.#rule.value === "all";
    /** @type {Selection} */
    const selection = { interest: null, full: [], partial: [] };
    for (const { axis, range } of this.#brushed(axes)) {
      const { values } = axis;
      const edge = this.edge(axis);
      selection.interest ??= new Float32Array(values.length).fill(all ? 1 : 0);
      const { interest } = selection;
      for (let row = 0; row < values.length; row++) {
        const outside = Math.max(range[0] - values[row], values[row] - range[1]);
        const degree = outside <= 0 ? 1 : outside < edge ? 1 - outside / edge : 0;
        if (all ? degree < interest[row] : degree > interest[row]) interest[row] = degree;
      }
    }
    selection.interest?.forEach((degree, row) => {
      if (degree > 0) (degree === 1 ? selection.full : selection.partial).push(row);
    });
    return selection;
  }

  /**
   * @param {Axis[]} axes
   * @param {Selection} selection
   * @param {Groups | null} groups
   */
  show(axes, { full, partial }, groups) {
    const sentences = [
      t("parallel.selected", { count: full.length }),
      groups && full.length && t("parallel.of_groups", { label: groups.column, counts: tally(full, groups) }),
      partial.length && t("parallel.partly", { count: partial.length }),
    ];
    // With `vary`, a run may lack an axis that was brushed in another.
    const brushed = this.#brushed(axes);
    const summary = brushed.length ? sentences.filter(Boolean).join(" ") : t("parallel.hint");
    if (this.#summary.textContent !== summary) this.#summary.textContent = summary;
    this.#settings.hidden = !brushed.length;
    this.#ruleLabel.hidden = brushed.length < 2;
    this.#softness.setAttribute("aria-valuetext", t("parallel.per_cent", { value: this.#softness.valueAsNumber }));
    const chips = brushed.map(({ axis, range }) => this.#chip(axis, range));
    // The buttons are replaced only when their words change, so that one with the focus keeps it during a step.
    if (chips.map((chip) => chip.textContent).join("") !== this.#chips.textContent)
      this.#chips.replaceChildren(...chips);
  }

  /** @param {Axis[]} axes */
  #brushed(axes) {
    return axes.flatMap((axis) => {
      const range = this.rangeOn(axis);
      return range ? [{ axis, range }] : [];
    });
  }

  /**
   * @param {Axis} axis
   * @param {Range} range
   */
  #chip(axis, range) {
    const [low, high] = endsOf(axis, range);
    const brush = `${axis.name}: ${low === high ? low : t("clusters.range", { low, high })}`;
    const chip = element("button", { type: "button", "aria-label": t("parallel.remove", { brush }) }, brush);
    chip.addEventListener("click", () => {
      this.#summary.focus();
      this.set(axis, null);
    });
    return chip;
  }
}

/**
 * The commonest known groups among the rows, with their counts.
 * @param {number[]} rows
 * @param {Groups} groups
 */
function tally(rows, { names, codes }) {
  const counts = new Uint32Array(names.length);
  for (const row of rows) counts[codes[row]]++;
  const present = [...counts.keys()].filter((code) => counts[code]).sort((a, b) => counts[b] - counts[a]);
  const named = present.slice(0, MOST_GROUPS_NAMED).map((code) => `${names[code]} (${formatNumber(counts[code])})`);
  return [...named, ...(present.length > MOST_GROUPS_NAMED ? ["…"] : [])].join(", ");
}
