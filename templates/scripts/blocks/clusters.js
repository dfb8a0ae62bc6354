// The form of a `clusters` block: the reader types a point and sees which cluster it joins.
import { element, find } from "explainer/lib/dom";
import { data } from "explainer/lib/page";
import { marker } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";
import { squaredDistance } from "explainer/model/distance";

/** @typedef {{centroids: number[][], scaling: {offset: number[], scale: number[]} | null}} Model */

const MOST_LISTED = 5;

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
    else {
      const column = field.labels?.[0].textContent ?? "";
      problems.push({ field, text: t(`clusters.problem_${typed.problem}`, { column, text: field.value }) });
    }
  }
  return { values, problems };
}

/** @param {string} text */
const complaint = (text) => element("p", { class: "new-point-problem" }, text);

/**
 * @param {number[]} values in the data's units
 * @param {Model} model
 * @param {string[]} names
 */
function verdict(values, { centroids, scaling }, names) {
  const point = scaling
    ? values.map((value, column) => (value - scaling.offset[column]) / scaling.scale[column])
    : values;
  // The sort is stable, so a tie goes to the lowest cluster.
  const ranked = centroids
    .map((centroid, cluster) => ({ cluster, squared: squaredDistance(point, centroid) }))
    .sort((a, b) => a.squared - b.squared);
  const [first, second] = ranked;
  if (!Number.isFinite(first.squared)) return [complaint(t("clusters.too_far"))];

  const joins = element("strong", {}, marker(first.cluster), " ", t("clusters.joins", { name: names[first.cluster] }));
  const tie = second?.squared === first.squared ? [" ", t("clusters.tie", { name: names[second.cluster] })] : [];
  const distances = ranked
    .slice(0, MOST_LISTED)
    .map(({ cluster, squared }) =>
      element("li", {}, marker(cluster), ` ${names[cluster]}: ${formatNumber(Math.sqrt(squared))}`),
    );
  return [
    element("p", {}, joins, ...tie),
    element("p", { class: "table-note" }, t(scaling ? "clusters.scaled_distances" : "clusters.distances")),
    element("ul", {}, ...distances),
  ];
}

/** @param {HTMLFormElement} form */
function mount(form) {
  const fields = [...form.querySelectorAll("input")];
  const result = find(form, ".new-point-result", HTMLElement);
  const headings = form.closest("figure")?.querySelectorAll(".cluster-means .cluster-name") ?? [];
  const names = [...headings].map((heading) => heading.textContent ?? "");

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { values, problems } = read(fields);
    if (problems.length) {
      result.replaceChildren(...problems.slice(0, MOST_LISTED).map(({ text }) => complaint(text)));
      problems[0].field.focus();
    } else result.replaceChildren(...verdict(values, data(form.dataset.newPoint ?? ""), names));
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
