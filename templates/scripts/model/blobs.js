// The `blobs` generator of explainer/scenarios/generators.py: the same seed gives the same points.
import { squaredDistance } from "explainer/model/distance";
import { means } from "explainer/model/lloyd";
import { Random } from "explainer/model/random";

/** @typedef {{n: number, clusters: number, spread: number, seed: number}} Recipe */

const OFFERS = 24;
const [NEAREST, FARTHEST] = [6, 8];

/**
 * Round groups of equal size, shuffled and rounded to four decimals, with each point's true group.
 * @param {Recipe} recipe
 */
export function blobs({ n, clusters, spread, seed }) {
  const random = new Random(seed);
  const count = Math.min(clusters, n);
  const centres = placeCentres(random, count);
  const scatter = (/** @type {number} */ value) => Math.round((value + spread * random.normal()) * 1e4) / 1e4;
  const points = Array.from({ length: n }, (_, row) => centres[row % count].map(scatter));
  const order = random.permutation(n);
  const names = centres.map((_, group) => String.fromCharCode("A".charCodeAt(0) + group));
  return {
    points: order.map((row) => points[row]),
    groups: { column: "group", names, codes: order.map((row) => row % count) },
  };
}

/**
 * Centres about the origin, each 6 to 8 away from one neighbour and no nearer than 6 to any.
 * @param {Random} random
 * @param {number} count
 */
function placeCentres(random, count) {
  const centres = [[0, 0]];
  while (centres.length < count) {
    const neighbours = Array.from({ length: OFFERS }, () => centres[random.below(centres.length)]);
    const gaps = neighbours.map(() => random.uniform(NEAREST, FARTHEST));
    const offers = neighbours
      .map(([x, y], i) => {
        const angle = random.uniform(0, 2 * Math.PI);
        return [x + gaps[i] * Math.cos(angle), y + gaps[i] * Math.sin(angle)];
      })
      .filter((offer) => centres.every((centre) => squaredDistance(offer, centre) >= NEAREST ** 2));
    // The offer nearest the middle keeps the picture compact, and a little wider than tall.
    const [x, y] = middleOf(centres);
    const remoteness = offers.map((offer) => Math.hypot(offer[0] - x, 1.3 * (offer[1] - y)));
    if (offers.length) centres.push(offers[remoteness.indexOf(Math.min(...remoteness))]);
  }
  const middle = middleOf(centres);
  return centres.map((centre) => centre.map((value, column) => value - middle[column]));
}

/** @param {number[][]} points */
function middleOf(points) {
  return means(points, Array(points.length).fill(0), points.slice(0, 1))[0];
}
