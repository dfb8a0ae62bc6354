// The starts that choose their centroids one after another.
import { nearest, squaredDistance } from "explainer/model/distance";

/** @import { Trace } from "explainer/model/trace" */

/**
 * Each point's chance of being the next centroid, once `count` have been picked.
 * @param {Trace} trace
 * @param {number} count
 */
export function pickChances(trace, count) {
  const picked = trace.steps[0].centroids.slice(0, count);
  const weights = new Float64Array(trace.n).map((_, row) => {
    const point = trace.point(row);
    return squaredDistance(point, picked[nearest(point, picked)]);
  });
  const farthest = weights.reduce((best, weight, row) => (weight > weights[best] ? row : best), 0);
  if (trace.init === "farthest") return { farthest, chances: weights.map((_, row) => Number(row === farthest)) };
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  return { farthest, chances: weights.map((weight) => weight / total) };
}
