// The parts that every card about a point or a centroid is made of.
import { element } from "explainer/lib/dom";
import { marker } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { squaredDistance } from "explainer/model/distance";
import { centroidDistance } from "explainer/model/metric";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Scene } from "explainer/views/scatter/scene" */

const MOST_CLUSTERS = 10;
const MOST_COLUMNS = 6;
const MOST_IN_ONE_COLUMN = 6;
const LONGEST_HALF_LINE = 21;

/** @type {(name: Node | string, sum: string, won?: boolean) => HTMLElement} */
export const line = (name, sum, won) =>
  element("p", { class: won ? "sum won" : "sum" }, name, " ", element("span", {}, sum));

export const note = (/** @type {string | false} */ text) => (text ? element("p", { class: "aside" }, text) : "");

/** @type {(trace: Trace) => string} */
const distancesTitle = ({ scaling }) =>
  t(scaling ? `player.distances_${scaling.kind ?? "scaled"}` : "player.distances");

/** @type {(trace: Trace, row: number) => string} */
export const pointTitle = (trace, row) => trace.names?.[row] ?? t("player.point", { number: trace.rowNumber(row) });

/** @type {(scene: Scene, cluster: number, title?: string) => HTMLElement} */
export const centroidHeading = ({ hue }, cluster, title = t("player.centroid", { number: cluster + 1 })) =>
  element("p", {}, marker(hue(cluster)), " ", element("b", {}, title));

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function pointHeading({ trace, state }, row) {
  const values = [...trace.values(row)].slice(0, MOST_COLUMNS).map(formatNumber);
  if (trace.d > MOST_COLUMNS) values.push("…");
  const { groups } = trace;
  const group = groups && state.layers.includes("groups") ? ` · ${groups.names[groups.codes[row]]}` : "";
  const place = trace.matrix ? "" : ` (${values.join(t("number.separator"))})`;
  return element("p", {}, element("b", {}, pointTitle(trace, row)), place + group);
}

/**
 * The few clusters with the least scores, best first. A tie goes to the lowest number.
 * @param {number[]} scores
 */
export const bestFew = (scores, most = MOST_CLUSTERS) =>
  [...scores.keys()].sort((a, b) => scores[a] - scores[b]).slice(0, most);

/**
 * A line for each of these clusters in order of number, with the best in bold. A note says if any are left out.
 * @param {Scene} scene
 * @param {number[]} ranked best first
 * @param {(cluster: number) => string} sumOf
 */
export function clusterLines({ hue, centroids }, ranked, sumOf, bold = ranked[0]) {
  const nameOf = (/** @type {number} */ cluster) => element("span", {}, marker(hue(cluster)), ` ${cluster + 1}`);
  const lines = ranked
    .toSorted((a, b) => a - b)
    .map((cluster) => line(nameOf(cluster), sumOf(cluster), cluster === bold));
  // Many short lines go in two columns, or the card would be too tall for a phone.
  if (
    lines.length > MOST_IN_ONE_COLUMN &&
    lines.every((each) => (each.textContent ?? "").length <= LONGEST_HALF_LINE)
  ) {
    for (const each of lines) each.classList.add("half");
  }
  const counts = { count: ranked.length, total: centroids.length };
  return counts.count < counts.total ? [...lines, note(t("player.best_few", counts))] : lines;
}

/**
 * A row's distance to each centroid on show. A Euclidean distance stays squared, because its root could make a false
 * tie.
 * @param {Scene} scene
 * @param {number} row
 */
export function centroidScores({ trace, current, centroids }, row) {
  return centroids.map((_, cluster) =>
    trace.metric === "euclidean"
      ? squaredDistance(trace.point(row), current.centroids[cluster])
      : centroidDistance(trace, current, row, cluster),
  );
}

/**
 * The card's lines that work out a row's distance to each of the nearest centroids, with the least in bold.
 * @param {Scene} scene
 * @param {number} row
 */
export function distanceLines(scene, row, title = distancesTitle(scene.trace)) {
  const { trace, current } = scene;
  const [isEuclidean, isManhattan] = [trace.metric === "euclidean", trace.metric === "manhattan"];
  const scores = centroidScores(scene, row);
  const lines = clusterLines(scene, bestFew(scores), (cluster) => {
    const distance = formatNumber(isEuclidean ? Math.sqrt(scores[cluster]) : scores[cluster]);
    if (!isEuclidean && !(isManhattan && trace.d === 2)) return distance;
    if (trace.d > 2) return `√(${formatNumber(scores[cluster])}) = ${distance}`;
    const gaps = current.centroids[cluster].map((value, i) => formatNumber(Math.abs(trace.point(row)[i] - value)));
    return isManhattan ? `${gaps.join(" + ")} = ${distance}` : `√(${gaps.join("² + ")}²) = ${distance}`;
  });
  return [note(lines.length > 0 && title), ...lines];
}

/**
 * A line for each of the first few columns.
 * @param {Trace} trace
 * @param {(column: number) => string} sumOf
 */
export function columnLines({ columns, d }, sumOf) {
  const lines = columns.slice(0, MOST_COLUMNS).map((name, column) => line(name, sumOf(column)));
  return [...lines, note(d > MOST_COLUMNS && t("player.first_columns", { count: MOST_COLUMNS, total: d }))];
}
