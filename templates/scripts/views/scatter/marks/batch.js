// The painter for mini-batch k-means. It joins a batch's points to their centroids, and marks the mean that each
// centroid moves towards.

import { clusterColour, colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { between } from "explainer/model/regions";
import { placeLines } from "explainer/views/scatter/marks/cards";
import { fading } from "explainer/views/scatter/marks/shapes";
import { centroidHeading, columnLines, distanceLines, note } from "explainer/views/shared/card";
import { drawLine, linePath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {{count: number, seen: number, mean: number[]}} Nudge how many points a centroid took in this batch and in
 *   all batches so far, and the mean of this batch's
 */

const MOST_TIES = 300;
/** @type {WeakMap<Trace, Nudge[][]>} */
const known = new WeakMap();

/**
 * For each step that has a batch, a Nudge for each centroid. A page with only a sample of the rows gets none, because
 * its sums would be wrong.
 * @param {Trace} trace
 */
function nudgesOf(trace) {
  const nudges = known.get(trace) ?? [];
  if (known.has(trace) || trace.n < trace.total) return nudges;
  const labels = new Int32Array(trace.n).fill(-1);
  /** @type {Nudge[]} */
  let latest = [];
  for (const [index, { changed = [], to = [], marks, centroids }] of trace.steps.entries()) {
    for (let i = 0; i < changed.length; i++) labels[changed[i]] = to[i];
    if (!marks.batch) continue;
    latest = centroids.map((_, cluster) => ({
      count: 0,
      seen: latest[cluster]?.seen ?? 0,
      mean: Array(trace.d).fill(0),
    }));
    for (const row of marks.batch) {
      const nudge = latest[labels[row]];
      if (!nudge) continue;
      nudge.count += 1;
      nudge.seen += 1;
      for (const [column, value] of trace.point(row).entries())
        nudge.mean[column] += (value - nudge.mean[column]) / nudge.count;
    }
    nudges[index] = latest;
  }
  known.set(trace, nudges);
  return nudges;
}

/**
 * @param {Scene} scene
 * @param {number} cluster
 */
function centroid(scene, cluster) {
  const { trace, state, current } = scene;
  const nudges = nudgesOf(trace);
  // At a step that only chooses the batch, the card explains the move that the next step will make.
  const index = !nudges[state.step] && current.marks.highlight ? state.step + 1 : state.step;
  const [nudge, before] = [nudges[index]?.[cluster], trace.steps[index - 1]?.centroids[cluster]];
  if (!nudge || !before) return;
  const { count, seen, mean } = nudge;
  const title = centroidHeading(scene, cluster);
  if (!count) return [title, note(t("marks.batch_none")), ...placeLines(scene, cluster)];
  const after = trace.steps[index].centroids[cluster];
  const strays = after.some((value, column) => {
    const worked = before[column] + (count / seen) * (mean[column] - before[column]);
    return Math.abs(value - worked) > 1e-6 * (Math.abs(value) + Math.abs(before[column]));
  });
  // An author's own algorithm may move its centroids by another rule.
  if (strays) return;
  const lines = columnLines(trace, (column) => {
    const [old, target, now] = [before, mean, after].map((place) =>
      formatNumber(trace.toDataUnits(place[column], column)),
    );
    const rate = `${formatNumber(count)}/${formatNumber(seen)}`;
    if (trace.scaling?.kind === "log") return `${old} × (${target} ÷ ${old})^(${rate}) = ${now}`;
    return `${old} + ${rate} × (${target} − ${old}) = ${now}`.replace("− −", "+ ");
  });
  return [title, note(t("marks.batch_nudge", { count, seen })), ...lines];
}

/** @type {import("explainer/views/scatter/marks").Painter} */
export const painter = {
  key: () => ({ solid: t("marks.batch_in"), faint: t("marks.batch_out"), plus: t("marks.batch_mean") }),

  under(pen, scene) {
    const { trace, state, x, y, centroids, hue, zoom } = scene;
    const [left, reached] = [state.from, state.step].map((step) =>
      String(trace.steps[step].marks.highlight?.slice(0, MOST_TIES)),
    );
    for (const [step, alpha] of left === reached ? [[state.step, 1]] : fading(scene)) {
      const rows = trace.steps[step].marks.highlight?.slice(0, MOST_TIES) ?? [];
      const labels = trace.labelsAt(step) ?? [];
      pen.globalAlpha = (rows.length > 50 ? 0.25 : 0.5) * alpha;
      for (const row of rows) {
        const [point, target] = [[x[row], y[row]], centroids[labels[row]]];
        if (!target) continue;
        const end = between(point, target, step === state.step ? alpha : 1);
        drawLine(pen, [point, end], clusterColour(hue(labels[row])), 1.25 * zoom);
      }
    }
  },

  over(pen, scene) {
    const { trace, pixelAt, centroids, centroidRadius } = scene;
    for (const [step, alpha] of fading(scene)) {
      pen.globalAlpha = alpha;
      nudgesOf(trace)[step]?.forEach(({ count, mean }, cluster) => {
        if (!count || !centroids[cluster]) return;
        const [x, y] = pixelAt(mean);
        const arm = centroidRadius * 0.6;
        const gap = Math.hypot(x - centroids[cluster][0], y - centroids[cluster][1]);
        linePath(pen, [[-arm, arm].map((by) => [x + by, y]), [-arm, arm].map((by) => [x, y + by])]);
        stroke(pen, colour("paper"), 4.5);
        stroke(pen, colour("ink"), 2);
        if (gap < 2 * centroidRadius) return;
        drawLine(pen, [between(centroids[cluster], [x, y], centroidRadius / gap), [x, y]], colour("ink"), 1.5, [2, 4]);
      });
    }
  },

  point(scene, row) {
    const { current, labels } = scene;
    const { highlight } = current.marks;
    if (!highlight && labels) return;
    const drawn = highlight?.includes(row);
    const cluster = (labels?.[row] ?? -1) + 1;
    const fate = t(drawn ? "marks.batch_point" : cluster ? "marks.batch_earlier" : "marks.batch_never", { cluster });
    return [...distanceLines(scene, row), note(fate)];
  },
  centroid,
};
