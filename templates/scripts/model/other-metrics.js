// Adds the metrics of core/metrics.py to model/metric. Only a page with a run that uses one carries this.
import { squaredDistance } from "explainer/model/distance";
import { METRICS } from "explainer/model/metric";

/** @import { Distance } from "explainer/model/metric" */

/** @param {ArrayLike<number>} a */
const centred = (a) => {
  const mean = Array.from(a).reduce((sum, value) => sum + value) / a.length;
  return Array.from(a, (value) => value - mean);
};

/** @param {ArrayLike<number>} a */
const unit = (a) => {
  const length = Math.hypot(...Array.from(a));
  return Array.from(a, (value) => value / length);
};

/** @type {Distance} */
function cosine(a, b) {
  const squared = squaredDistance(unit(a), unit(b));
  // Rounding alone can put this much between two rows with the same direction.
  return squared < 1e-24 ? 0 : squared / 2;
}

/** @type {(a: ArrayLike<number>, test: (value: number, column: number) => boolean) => number} */
const count = (a, test) => Array.from(a).filter(test).length;

/** @type {Record<string, Distance>} */
const OTHERS = {
  cosine,
  correlation: (a, b) => cosine(centred(a), centred(b)),
  chebyshev: (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i]))),
  hamming: (a, b) => count(a, (value, i) => value !== b[i]) / a.length,
  jaccard: (a, b) => count(a, (value, i) => !value !== !b[i]) / (count(a, (value, i) => !!(value || b[i])) || 1),
};
Object.assign(METRICS, OTHERS);
