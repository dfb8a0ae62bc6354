// The centroids, with their regions, their trails and the lines from their points.

import { clusterColour, colour } from "explainer/lib/palette";
import { between, regions } from "explainer/model/regions";
import { drawCentroid, drawLabel, drawLine, fill, linePath, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

const MOST_LINES = 1500;
const MOST_NUMBERED = 16;
// Where a centroid's number is tried, in centroid radii from its middle, best first.
const NUMBER_CORNERS = [
  [1.3, -1.4],
  [-1.3, -1.4],
  [1.3, 1.4],
  [-1.3, 1.4],
];
// A centroid's marker fades to an outline as the share of its points that it would hide rises between these two.
const SOLID_UP_TO = 0.2;
const HOLLOW_FROM = 1 / 3;
const FEW_MEMBERS = 12;
// How far a marker, and the pale halo round it, reach from its middle, in centroid radii.
const MARKER_REACH = 1.3;
const HALO_REACH = 1.6;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawRegions(pen, { centroids, area, hue, zoom }) {
  regions(centroids, area).forEach((polygon, cluster) => {
    linePath(pen, [polygon]);
    pen.closePath();
    fill(pen, clusterColour(hue(cluster)), 0.08);
    pen.globalAlpha = 0.22;
    stroke(pen, colour("muted"), zoom);
  });
  pen.globalAlpha = 1;
}

/**
 * Draw a line from each point to its centroid. During an assign step, it swings from the old centroid to the new one.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} [only] if given, only this cluster's lines are drawn
 */
export function drawCentroidLines(pen, { x, y, labels, before, centroids, progress, hue, zoom }, only) {
  const owners = progress < 0.5 ? (before ?? labels) : (labels ?? before);
  if (!owners) return;
  const stride = Math.ceil(x.length / MOST_LINES);
  pen.globalAlpha = x.length > 50 ? 0.28 : 0.6;
  for (let row = 0; row < x.length; row += stride) {
    if (!centroids[owners[row]] || (only !== undefined && owners[row] !== only)) continue;
    const point = [x[row], y[row]];
    const [from, to] = [before, labels].map((list) => centroids[list?.[row] ?? -1] ?? point);
    drawLine(pen, [point, between(from, to, progress)], clusterColour(hue(owners[row])), zoom);
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawTrails(pen, { state, trace, centroids, centroidsAt, centroidRadius, progress, hue }) {
  const reached = progress < 1 ? Math.min(state.from, state.step) : state.step;
  const width = Math.max(1.25, centroidRadius / 7);
  const lists = trace.steps.slice(0, reached + 1).map((step) => step.centroids);
  // When a step drops a centroid, the others may get new numbers, so the trails begin again there.
  const first = lists.findLastIndex((list, i) => list.length < lists[i - 1]?.length);
  const visits = lists.flatMap((list, i) => (i < first || list === lists[i - 1] ? [] : [centroidsAt(i)]));
  centroids.forEach((centroid, cluster) => {
    const path = [...visits.map((places) => places[cluster]).filter(Boolean), centroid];
    pen.globalAlpha = 0.7;
    drawLine(pen, path, colour("paper"), 2.8 * width);
    stroke(pen, colour("ink"), width);
    pen.globalAlpha = 1;
    path.slice(0, -1).forEach((place, i) => {
      // A place gets no mark if the next one is very near, or the small last moves would be one dark spot.
      if (i && Math.hypot(place[0] - path[i + 1][0], place[1] - path[i + 1][1]) < 6) return;
      markerPath(pen, place, hue(cluster), centroidRadius * (i ? 0.3 : 0.5));
      fill(pen, colour("paper"));
      stroke(pen, colour("ink"), 1);
    });
  });
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {boolean} numbered
 */
export function drawCentroids(pen, scene, numbered) {
  const { centroids, centroidRadius: radius, hue, area, nameBoxes, em } = scene;
  for (const [cluster, hidden] of sharesHidden(scene).entries()) {
    const solid = (HOLLOW_FROM - hidden) / (HOLLOW_FROM - SOLID_UP_TO);
    drawCentroid(pen, centroids[cluster], hue(cluster), radius, Math.max(0, Math.min(1, solid)));
  }
  if (!numbered || centroids.length > MOST_NUMBERED) return;
  // A number keeps away from other centroids, where it would seem to belong to them, and from all other words.
  const taken = [...centroids.map((place) => [...place, radius, radius]), ...nameBoxes];
  for (const [cluster, [x, y]] of centroids.entries()) {
    const text = String(cluster + 1);
    const half = [pen.measureText(text).width / 2, em / 2];
    const boxes = [1, 1.7].flatMap((farther) =>
      NUMBER_CORNERS.map(([across, down]) => [
        x + across * radius * farther + Math.sign(across) * half[0],
        y + down * radius * farther,
        ...half,
      ]),
    );
    const touches = (/** @type {number[]} */ box, /** @type {number[]} */ other) =>
      [0, 1].every((axis) => Math.abs(box[axis] - other[axis]) < box[axis + 2] + other[axis + 2]);
    const box = boxes.find((each) => each[0] + half[0] < area[2] && !taken.some((other) => touches(each, other)));
    // With no free place, the number is left out. The marker's colour and shape still tell which centroid it is.
    if (!box) continue;
    taken.push(box);
    drawLabel(pen, box, text, undefined, "center");
  }
}

/**
 * For each centroid, the share of its own points that its marker would hide. In a cluster of a few points, each one
 * matters, so hiding any counts as hiding all.
 * @param {Scene} scene
 */
function sharesHidden({ x, y, labels, centroids, centroidRadius }) {
  /** @type {number[][]} */
  const distances = centroids.map(() => []);
  const stride = Math.ceil(x.length / MOST_LINES);
  for (let row = 0; labels && row < x.length; row += stride) {
    const centroid = centroids[labels[row]];
    if (centroid) distances[labels[row]].push(Math.hypot(x[row] - centroid[0], y[row] - centroid[1]) / centroidRadius);
  }
  return distances.map((own) => {
    if (own.length > FEW_MEMBERS) return own.filter((distance) => distance < MARKER_REACH).length / own.length;
    // A start or a medoid always stands exactly on a point. It stays filled, unless that point is its only one.
    return Number(own.some((distance) => (distance > 0 || own.length === 1) && distance < HALO_REACH));
  });
}
