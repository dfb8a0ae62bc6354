// Lloyd's loop. It adds up in the same order as explainer/core, so the two give the same trace to the last bit.
import { nearest, squaredDistance } from "explainer/model/distance";

/**
 * @typedef {number[][]} Points
 * @typedef {{maxIter?: number, tol?: number}} Limits
 * @typedef {{sizes: number[], inertia: number, inertias: number[]}} Tally
 * @typedef {{phase: string, centroids: Points, changed?: number[], to?: number[]} & Partial<Tally>} JsonStep
 */

/**
 * Run from the given centroids, and return the run in the public trace format.
 * @param {Points} points
 * @param {Points} start
 * @param {Limits} [limits]
 */
export function lloyd(points, start, { maxIter = 300, tol = 0 } = {}) {
  const labels = points.map(() => -1);
  let centroids = start;
  let iterations = 0;
  let stop = "max_iter";

  // Assign: every point joins its nearest centroid.
  let assigned = assign(points, centroids, labels);
  /** @type {JsonStep[]} */
  const steps = [{ phase: "start", centroids }, assigned];

  while (stop === "max_iter" && iterations < maxIter) {
    // Update: every centroid moves to the mean of its points.
    const before = centroids;
    centroids = means(points, labels, before);
    steps.push({ phase: "update", centroids, ...tally(points, centroids, labels) });
    iterations += 1;

    // Assign again, since some points may now be nearer to another centroid.
    assigned = assign(points, centroids, labels);
    steps.push(assigned);

    if (assigned.changed.length === 0) stop = "converged";
    else if (tol > 0 && longestMove(before, centroids) <= tol) stop = "tolerance";
  }

  const distances = points.map((point, row) => Math.sqrt(squaredDistance(point, centroids[labels[row]])));
  const { inertia, inertias } = assigned;
  const ending = { stop, iterations, inertia, inertias, centroids, labels, distances };
  return { format: 1, k: start.length, points, ...ending, steps };
}

/**
 * Each cluster's mean. An empty cluster keeps its place in `centroids`.
 * @param {Points} points
 * @param {number[]} labels
 * @param {Points} centroids
 */
export function means(points, labels, centroids) {
  const sums = centroids.map((centroid) => centroid.map(() => 0));
  const sizes = centroids.map(() => 0);
  points.forEach((point, row) => {
    const sum = sums[labels[row]];
    for (let column = 0; column < point.length; column++) sum[column] += point[column];
    sizes[labels[row]] += 1;
  });
  return sums.map((sum, cluster) => (sizes[cluster] ? sum.map((total) => total / sizes[cluster]) : centroids[cluster]));
}

/**
 * Bring `labels` up to date, and return the step that says which of them changed.
 * @param {Points} points
 * @param {Points} centroids
 * @param {number[]} labels
 */
function assign(points, centroids, labels) {
  /** @type {number[]} */
  const changed = [];
  points.forEach((point, row) => {
    const cluster = nearest(point, centroids);
    if (cluster !== labels[row]) changed.push(row);
    labels[row] = cluster;
  });
  const to = changed.map((row) => labels[row]);
  return { phase: "assign", centroids, changed, to, ...tally(points, centroids, labels) };
}

/**
 * @param {Points} points
 * @param {Points} centroids
 * @param {number[]} labels
 * @returns {Tally}
 */
function tally(points, centroids, labels) {
  const sizes = centroids.map(() => 0);
  const inertias = centroids.map(() => 0);
  let inertia = 0;
  for (let row = 0; row < points.length; row++) {
    const squared = squaredDistance(points[row], centroids[labels[row]]);
    sizes[labels[row]] += 1;
    inertias[labels[row]] += squared;
    inertia += squared;
  }
  return { sizes, inertia, inertias };
}

/**
 * @param {Points} before
 * @param {Points} after
 */
function longestMove(before, after) {
  return Math.sqrt(Math.max(...after.map((centroid, cluster) => squaredDistance(centroid, before[cluster]))));
}
