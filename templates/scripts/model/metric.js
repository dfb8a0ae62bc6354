// The distance that a run measures with.
import { squaredDistance } from "explainer/model/distance";

/** @typedef {(a: ArrayLike<number>, b: ArrayLike<number>) => number} Distance */

/** @type {Distance} */
function manhattan(a, b) {
  let sum = 0;
  for (let column = 0; column < a.length; column++) sum += Math.abs(a[column] - b[column]);
  return sum;
}

/** @type {Distance} */
const euclidean = (a, b) => Math.sqrt(squaredDistance(a, b));

/** @param {{metric?: string}} run */
export const distanceIn = ({ metric }) => (metric === "manhattan" ? manhattan : euclidean);

/**
 * The largest distance that counts as within DBSCAN's `eps`, which allows for rounding.
 * @param {number} eps
 */
export const reach = (eps) => eps * (1 + 1e-8);
