// The form of a `clusters` block: the reader types a point and sees which cluster it joins.
import { element, find } from "explainer/lib/dom";
import { data, offeredScript } from "explainer/lib/page";
import { marker } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";
import { squaredDistance, toClustered } from "explainer/model/distance";

/**
 * @typedef {object} Model
 * @property {number[][]} centroids
 * @property {import("explainer/model/trace").Scaling | null} scaling
 * @property {number[]} low each column's least value
 * @property {number[]} high
 * @property {import("explainer/blocks/clusters/rules").Rule} [rule] if it is not that of the nearest centroid
 */

const MOST_LISTED = 5;
const MOST_FAR_NAMED = 2;
// A value is far outside the data when it passes an end of its column by this share of the range.
const FAR = 0.5;

/** @param {HTMLInputElement} field */
const labelOf = (field) => field.labels?.[0].textContent ?? "";

/**
 * Read the fields, and mark those that do not hold a number.
 * @param {HTMLInputElement[]} fields
 */
function read(fields) {
  const values = [];
  const problems = [];
  for (const field of fields) {
    const typed = parseNumber(field.value);
    field.setAttribute("aria-invalid", String("problem" in typed));
    if ("value" in typed) values.push(typed.value);
    else
      problems.push({
        field,
        text: t(`clusters.problem_${typed.problem}`, { column: labelOf(field), text: field.value }),
      });
  }
  return { values, problems };
}

/** @param {string} text */
const complaint = (text) => element("p", { class: "new-point-problem" }, text);

/**
 * A warning about the values that lie far outside the data, as those in other units do.
 * @param {number[]} values
 * @param {Model} model
 * @param {string[]} columns
 */
function farWarning(values, { low, high, scaling }, columns) {
  const [at, least, most] = [values, low, high].map((list) => list.map((value, i) => toClustered(scaling, value, i)));
  const far = values.flatMap((value, i) =>
    Math.max(least[i] - at[i], at[i] - most[i]) > FAR * (most[i] - least[i])
      ? [t("clusters.far_value", { column: columns[i], value, low: low[i], high: high[i] })]
      : [],
  );
  return far.length ? [complaint([t("clusters.far"), ...far.slice(0, MOST_FAR_NAMED)].join(" "))] : [];
}

/** @type {typeof import("explainer/blocks/clusters/rules").place} */
function nearestCentroid(point, { centroids, scaling }) {
  const scores = centroids.map((centroid) => squaredDistance(point, centroid));
  const heading = t(scaling ? "clusters.scaled_distances" : "clusters.distances");
  return { scores, shown: scores.map((score) => formatNumber(Math.sqrt(score))), heading, tie: "clusters.tie" };
}

/**
 * @param {typeof nearestCentroid} place
 * @param {number[]} values in the data's units
 * @param {Model} model
 * @param {string[]} names of the clusters
 * @param {string[]} columns
 */
function verdict(place, values, model, names, columns) {
  const { scaling } = model;
  const unfit = scaling?.kind === "log" ? values.findIndex((value) => value <= 0) : -1;
  if (unfit >= 0) return [complaint(t("clusters.not_positive", { column: columns[unfit] }))];
  const point = values.map((value, column) => toClustered(scaling, value, column));
  const { scores, shown, heading, tie } = place(point, model);
  // The sort is stable, so a tie goes to the lowest cluster.
  const ranked = [...scores.keys()].sort((a, b) => scores[a] - scores[b]);
  const [first, second] = ranked;
  if (model.rule?.metric && Number.isNaN(scores[first])) return [complaint(t("clusters.no_distance"))];
  if (!Number.isFinite(scores[first])) return [complaint(t("clusters.too_far"))];

  const joins = element("strong", {}, marker(first), " ", t("clusters.joins", { name: names[first] }));
  const tied = scores[second] === scores[first] ? [" ", t(tie, { name: names[second] })] : [];
  const distances = ranked
    .slice(0, MOST_LISTED)
    .map((cluster) => element("li", {}, marker(cluster), ` ${names[cluster]}: ${shown[cluster]}`));
  return [
    element("p", {}, joins, ...tied),
    ...farWarning(values, model, columns),
    element("p", { class: "table-note" }, heading),
    element("ul", {}, ...distances),
  ];
}

/** @param {HTMLFormElement} form */
async function mount(form) {
  const fields = [...form.querySelectorAll("input")];
  const result = find(form, ".new-point-result");
  const headings = form.closest("figure")?.querySelectorAll(".cluster-means .cluster-name") ?? [];
  const names = [...headings].map((heading) => heading.textContent ?? "");
  /** @type {Model} */
  const model = data(form.dataset.newPoint ?? "");
  const place = model.rule ? (await offeredScript("blocks/clusters/rules")).place : nearestCentroid;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { values, problems } = read(fields);
    if (problems.length) {
      result.replaceChildren(...problems.slice(0, MOST_LISTED).map(({ text }) => complaint(text)));
      problems[0].field.focus();
    } else result.replaceChildren(...verdict(place, values, model, names, fields.map(labelOf)));
  });
  // An answer must never stand beside numbers that it does not belong to.
  form.addEventListener("input", (event) => {
    result.replaceChildren();
    if (event.target instanceof Element) event.target.removeAttribute("aria-invalid");
  });
}

for (const form of document.querySelectorAll("form[data-new-point]")) {
  if (form instanceof HTMLFormElement) mount(form);
}
