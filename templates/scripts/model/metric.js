// The distance that a run measures with.
import { squaredDistance } from "explainer/model/distance";

/** @import { Step, Trace } from "explainer/model/trace" */

/** @typedef {(a: ArrayLike<number>, b: ArrayLike<number>) => number} Distance */

/** @type {Distance} */
function manhattan(a, b) {
  let sum = 0;
  for (let column = 0; column < a.length; column++) sum += Math.abs(a[column] - b[column]);
  return sum;
}

/** @type {Distance} */
const euclidean = (a, b) => Math.sqrt(squaredDistance(a, b));

/** @type {Record<string, Distance>} model/other-metrics adds the rest. */
export const METRICS = { euclidean, manhattan };

/**
 * The distance between two points. For a run on a matrix, it is only their distance on the map.
 * @param {{metric?: string}} run
 */
export const distanceIn = ({ metric = "" }) => METRICS[metric] ?? euclidean;

/** @type {(trace: Trace, row: number, other: number) => number} */
export function rowDistance(trace, row, other) {
  const [low, high] = row < other ? [row, other] : [other, row];
  return trace.matrix?.[(high * (high + 1)) / 2 + low] ?? distanceIn(trace)(trace.point(row), trace.point(other));
}

/** @type {(trace: Trace, step: Step, row: number, cluster: number) => number} */
export const centroidDistance = (trace, { centroids, marks: { medoids } }, row, cluster) =>
  trace.matrix && medoids
    ? rowDistance(trace, row, medoids[cluster])
    : distanceIn(trace)(trace.point(row), centroids[cluster]);

/**
 * The largest distance that counts as within DBSCAN's `eps`, which allows for rounding.
 * @param {number} eps
 */
export const reach = (eps) => eps * (1 + 1e-8);
