// The cards of Lloyd's loop, with the arithmetic behind a point's cluster and a centroid's place.

import { formatNumber, t } from "explainer/lib/strings";
import { pickWeights } from "explainer/model/chances";
import {
  bestFew,
  centroidHeading,
  centroidScores,
  columnLines,
  distanceLines,
  note,
} from "explainer/views/shared/card";

/** @import { Scene } from "explainer/views/scatter/scene" */

const MOST_TERMS = 4;

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function explainPoint(scene, row) {
  const squared = centroidScores(scene, row);
  const [first, second] = bestFew(squared);
  return [
    ...distanceLines(scene, row),
    note(scene.picking ? chance(scene, row) : fate(scene, row, first)),
    note(squared.length > 1 && squared[second] === squared[first] && !scene.picking && t("player.tie")),
  ];
}

/**
 * What happens to a row's cluster, read from the run's labels.
 * @param {Scene} scene
 * @param {number} row
 * @param {number} [nearest]
 */
function fate({ trace, state, labels, replaced }, row, nearest) {
  const own = labels?.[row] ?? -1;
  const next = trace.labelsAt(state.step + 1)?.[row] ?? own;
  const was = replaced?.[row] ?? own;
  if (next < 0) return "";
  if (next !== own)
    return t(own < 0 ? "player.point_will_join" : "player.point_will_switch", { was: own + 1, cluster: next + 1 });
  if (was >= 0 && was !== own) return t("player.point_switched", { was: was + 1, cluster: own + 1 });
  return own === nearest && t("player.point_belongs", { cluster: own + 1 });
}

/**
 * A row's chance of being picked as the next centroid.
 * @param {Scene} scene
 * @param {number} row
 */
function chance({ trace, centroids }, row) {
  const { weights, total, farthest } = pickWeights(trace, centroids.length);
  if (trace.init === "farthest") return t(row === farthest ? "player.point_farthest" : "player.point_not_farthest");
  const sums = { squared: weights[row], total, percent: (100 * weights[row]) / (total || 1) };
  return t("player.point_chance", { ...sums, equals: trace.n < trace.total ? "≈" : "=" });
}

/**
 * @param {Scene} scene
 * @param {number} cluster
 */
export function explainCentroid(scene, cluster) {
  const { trace, state } = scene;
  // An assign step does not move the centroids, so the card explains the latest update, or else the start.
  const update = trace.steps.findLastIndex(({ phase }, index) => index <= state.step && phase !== "assign");
  const { centroids, sizes, round } = trace.steps[update];
  const count = sizes[cluster] ?? 0;
  const labels = trace.labelsAt(update) ?? [];
  const members = [...labels.keys()].filter((row) => labels[row] === cluster);

  // On a log scale it is the logarithms that are averaged.
  const log = trace.scaling?.kind === "log";
  const lines = columnLines(trace, (column) => {
    const place = trace.toDataUnits(centroids[cluster][column], column);
    if (!count) return formatNumber(place);
    const terms = members.map((row) => (log ? trace.point(row) : trace.values(row))[column]);
    // The page may hold only a sample of the members.
    const whole = count === terms.length;
    const sum = whole ? terms.reduce((total, term) => total + term) : (log ? Math.log10(place) : place) * count;
    const spelt = whole && count > 1 && count <= MOST_TERMS;
    const top = spelt ? `(${terms.map(formatNumber).join(" + ").replaceAll("+ −", "− ")})` : formatNumber(sum);
    const mean = `${top} ÷ ${formatNumber(count)}`;
    return log ? `10^(${mean}) = ${formatNumber(place)}` : `${mean} = ${formatNumber(sum / count)}`;
  });
  const origin = !update ? "start" : count ? "mean" : "empty";
  return [
    centroidHeading(scene, cluster),
    note(t(`player.centroid_${origin}`, { count, round })),
    note(log && count > 0 && t("player.geometric")),
    ...lines,
  ];
}
