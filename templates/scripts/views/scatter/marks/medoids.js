// Medoids stand on points of the data. A swap is an arrow from the point that left to the one that came in.

import { colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { centroidDistance, rowDistance } from "explainer/model/metric";
import { between } from "explainer/model/regions";
import { placeLines, pointName } from "explainer/views/scatter/marks/cards";
import { fading } from "explainer/views/scatter/marks/shapes";
import { bestFew, centroidHeading, clusterLines, distanceLines, note } from "explainer/views/shared/card";
import { fill, linePath, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */

// As in core/distances.py: costs that differ by less than this share are equal.
const TIE = 1e-11;
const MOST_SWAPS = 4;

/**
 * The cost now, and the cost if `row` took each medoid's place.
 * @param {Trace} trace
 * @param {import("explainer/model/trace").Step} step
 * @param {number} row
 */
function swapCosts(trace, step, row) {
  const extra = step.centroids.map(() => 0);
  let [cost, kept] = [0, 0];
  for (let other = 0; other < trace.n; other++) {
    let [own, first, second] = [0, Infinity, Infinity];
    for (let cluster = 0; cluster < extra.length; cluster++) {
      const gap = centroidDistance(trace, step, other, cluster);
      if (gap < first) [own, first, second] = [cluster, gap, first];
      else if (gap < second) second = gap;
    }
    const toNew = rowDistance(trace, other, row);
    cost += first;
    kept += Math.min(first, toNew);
    extra[own] += Math.min(second, toNew) - Math.min(first, toNew);
  }
  return { cost, after: extra.map((more) => kept + more) };
}

/**
 * Round two costs to the same last digit, and take their difference after that, so that the printed sum adds up.
 * @param {number} cost
 * @param {number} after
 */
function roundedSum(cost, after) {
  const unit = Math.min(1, 10 ** (Math.floor(Math.log10(Math.max(cost, after) || 1)) - 3));
  const [before, result] = [cost, after].map((value) => Math.round(value / unit));
  return { before: before * unit, change: (result - before) * unit, result: result * unit };
}

/**
 * @param {Pen} pen
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} radius the radius of the markers at the arrow's ends
 */
function drawArrow(pen, from, to, radius) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 3 * radius) return;
  const [tail, tip] = [between(from, to, radius / length), between(to, from, (1.5 * radius) / length)];
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (/** @type {number} */ turn) => [
    tip[0] - 8 * Math.cos(angle + turn),
    tip[1] - 8 * Math.sin(angle + turn),
  ];
  const head = [barb(0.45), tip, barb(-0.45)];
  linePath(pen, [[tail, tip], head]);
  stroke(pen, colour("paper"), 5);
  stroke(pen, colour("ink"), 2);
}

/** @type {import("explainer/views/scatter/marks").Painter} */
export const painter = {
  key: () => ({ medoid: t("marks.medoid_key"), arrow: t("marks.medoid_swap"), hollow: t("marks.medoid_switched") }),

  over(pen, scene) {
    const { trace, centroids, centroidsAt, centroidRadius: radius, hue } = scene;
    for (const [step, alpha] of fading(scene)) {
      const [old, now] = [step - 1, step].map((index) => trace.steps[index]?.marks.medoids);
      pen.globalAlpha = alpha;
      now?.forEach((row, cluster) => {
        const from = old && old[cluster] !== row && centroidsAt(step - 1)[cluster];
        if (!from || !centroids[cluster]) return;
        markerPath(pen, from, hue(cluster), radius * 0.9);
        stroke(pen, colour("ink"), 1.5, [2, 3]);
        drawArrow(pen, from, centroids[cluster], radius);
      });
    }
    for (const [x, y] of centroids) {
      pen.beginPath();
      pen.arc(x, y, radius * 0.24, 0, 2 * Math.PI);
      fill(pen, colour("paper"), 1);
    }
  },

  point(scene, row) {
    const { trace, current } = scene;
    const { centroids, marks } = current;
    if (!marks.medoids || !centroids.length) return;
    const own = marks.medoids.indexOf(row);
    if (own >= 0) return [note(t("marks.medoid_itself", { cluster: own + 1 }))];
    const distances = distanceLines(scene, row, trace.scaling ? undefined : t("marks.medoid_distances"));
    if (trace.n < trace.total) return distances;
    const { cost, after } = swapCosts(trace, current, row);
    const ranked = bestFew(after, MOST_SWAPS);
    const [best] = ranked;
    const helps = after[best] < cost * (1 - TIE);
    const sumOf = (/** @type {number} */ cluster) => {
      const { before, change, result } = roundedSum(cost, after[cluster]);
      return `${formatNumber(before)} ${change < 0 ? "−" : "+"} ${formatNumber(Math.abs(change))} = ${formatNumber(result)}`;
    };
    const lines = clusterLines(scene, ranked, sumOf, helps ? best : -1);
    const verdict = t(helps ? "marks.medoid_saves" : "marks.medoid_no_saving", {
      cluster: best + 1,
      saved: -roundedSum(cost, after[best]).change || cost - after[best],
    });
    return [...distances, note(t("marks.medoid_costs")), ...lines, note(verdict)];
  },

  centroid(scene, cluster) {
    const { trace, current, labels } = scene;
    const { marks, sizes } = current;
    const row = marks.medoids?.[cluster] ?? -1;
    if (row < 0) return;
    const cost = labels?.reduce(
      (sum, label, other) => sum + (label === cluster ? centroidDistance(trace, current, other, cluster) : 0),
      0,
    );
    return [
      centroidHeading(scene, cluster, t("marks.medoid", { cluster: cluster + 1, point: pointName(trace, row) })),
      note(cost !== undefined && trace.n === trace.total && t("marks.medoid_cost", { count: sizes[cluster], cost })),
      ...placeLines(scene, cluster),
    ];
  },
};
