// Lines that would lie on each other, or pass through a point, are bent so that each can be told apart.

import { FEW_POINTS } from "explainer/model/plane";
import { between } from "explainer/model/regions";

// How far the middle of a line may stand off the straight way, in ems, best first.
const BOWS = [0, 2.2, -2.2, 3.6, -3.6, 5, -5];
const CORNERS = 24;
// In ems: how near a line may pass to a point, or to another line.
const CLEARANCE = 0.8;
// A line pays for each of its corners that is near another line. So it may cross one, but does not run along it.
const COSTS = { point: 4, name: 4, corner: 1, bow: 2.5, outside: 10 };

/**
 * The corners of a path between each pair of ends.
 * @param {number[][][]} lines the two ends of each, in pixels
 * @param {import("explainer/views/scatter/scene").Scene} scene
 */
export function pathsApart(lines, { x, y, nameBoxes, area: [left, top, right, bottom], em }) {
  const points = Array.from(x, (across, row) => [across, y[row]]);
  // In a crowd, every line passes through some points.
  const avoided = points.length <= FEW_POINTS ? points : [];
  const isInName = (/** @type {number[]} */ at) =>
    nameBoxes.some((box) => [0, 1].every((axis) => Math.abs(at[axis] - box[axis]) < box[axis + 2] + em / 4));
  const isNear = (/** @type {number[]} */ a, /** @type {number[]} */ b) => lengthOf([a, b]) < CLEARANCE * em;
  /** @type {number[][][]} */
  const paths = [];
  const shortestFirst = [...lines.keys()].sort((a, b) => lengthOf(lines[a]) - lengthOf(lines[b]));
  for (const at of shortestFirst) {
    const others = paths.flat();
    const passed = avoided.filter((place) => !lines[at].some((end) => lengthOf([end, place]) < 2 * em));
    const choices = BOWS.map((bow, rank) => {
      const path = arc(lines[at], bow * em);
      const middle = path.slice(3, -3);
      const cost =
        COSTS.point * passed.filter((place) => path.some((corner) => isNear(corner, place))).length +
        COSTS.name * Number(path.some(isInName)) +
        COSTS.corner * middle.filter((corner) => others.some((other) => isNear(corner, other))).length +
        COSTS.outside * Number(path.some(([u, v]) => u < left || u > right || v < top || v > bottom));
      return { path, cost: cost + (rank ? COSTS.bow + rank / 10 : 0) };
    });
    paths[at] = choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best)).path;
  }
  return paths;
}

/** @param {number[][]} ends */
const lengthOf = ([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * A parabola between two ends, whose middle is `bow` pixels to one side.
 * @param {number[][]} ends
 * @param {number} bow
 */
function arc([from, to], bow) {
  const aside = [to[1] - from[1], from[0] - to[0]].map((part) => (part * bow) / (lengthOf([from, to]) || 1));
  return Array.from({ length: CORNERS + 1 }, (_, corner) => {
    const share = corner / CORNERS;
    return between(from, to, share).map((along, axis) => along + 4 * share * (1 - share) * aside[axis]);
  });
}
