// Works out the scene: where each point and centroid of a state lies on the plot, in CSS pixels. Painters draw from it.
import { between } from "explainer/model/regions";

/** @import { Plane } from "explainer/model/plane" */
/** @import { State } from "explainer/views/shared/view" */

/**
 * @typedef {ReturnType<typeof fit>} Frame
 * @typedef {ReturnType<typeof sceneOf>} Scene
 */

/**
 * Fit `bounds` into `area`. Both axes get the same scale, so that the nearest centroid also looks nearest.
 * @param {Plane} plane
 * @param {number[]} bounds left, bottom, right, top in the plane
 * @param {number[]} area left, top, right, bottom in pixels
 * @param {number} em the height of the text
 */
export function fit(plane, [x0, y0, x1, y1], area, em) {
  const [left, top, right, bottom] = area;
  // The zoom is above 1 in full screen, where lines and gaps grow with the text.
  const zoom = Math.max(1, em / 12);
  const padding = Math.min(56 * zoom, 0.14 * Math.min(right - left, bottom - top));
  const [width, height] = [right - left - padding, bottom - top - padding];
  const tightest = Math.min(width / (x1 - x0), height / (y1 - y0));
  const scale = Number.isFinite(tightest) ? tightest : height / 2;
  const [midX, midY, centreX, centreY] = [(x0 + x1) / 2, (y0 + y1) / 2, (left + right) / 2, (top + bottom) / 2];
  const spacing = Math.sqrt((width * height) / (plane.x.length || 1));
  return {
    plane,
    area,
    zoom,
    em,
    scale,
    toPixel: (/** @type {number[]} */ [x, y]) => [centreX + (x - midX) * scale, centreY - (y - midY) * scale],
    fromPixel: (/** @type {number[]} */ [x, y]) => [midX + (x - centreX) / scale, midY - (y - centreY) / scale],
    x: plane.x.map((x) => centreX + (x - midX) * scale),
    y: plane.y.map((y) => centreY - (y - midY) * scale),
    radius: Math.max(0.8, Math.min(0.64 * Math.sqrt(spacing), Math.max(3.2 + height / 170, height / 75))),
  };
}

/**
 * @param {State} state
 * @param {Frame} frame
 */
export function sceneOf(state, frame) {
  const { trace, step, from, progress, pick, bare, colours } = state;
  /** Where a place in the clustered space lies on the plot. */
  const pixelAt = (/** @type {ArrayLike<number>} */ vector) => frame.toPixel(frame.plane.project(vector));
  /** Where the centroids stand after a step. */
  const centroidsAt = (/** @type {number} */ index) => trace.steps[index].centroids.map(pixelAt);
  const leaving = centroidsAt(from);
  const labels = bare ? null : (state.labels ?? trace.labelsAt(step));
  const [left, top, right, bottom] = frame.area;
  const roomEach = Math.sqrt(((right - left) * (bottom - top)) / (trace.k || 1));
  return {
    ...frame,
    state,
    trace,
    current: trace.steps[step],
    progress,
    pixelAt,
    centroidsAt,
    centroids: centroidsAt(step)
      .map((centroid, cluster) => between(leaving[cluster] ?? centroid, centroid, progress))
      .slice(0, bare ? 0 : (pick ?? undefined)),
    centroidRadius: Math.max(3.5, Math.min(roomEach / 12, Math.max(5 + (bottom - top) / 105, (bottom - top) / 46))),
    /** Whether some of the start's centroids are still to be picked. */
    picking: pick !== null && pick < trace.k,
    labels,
    before: progress < 1 && !bare ? trace.labelsAt(from) : labels,
    replaced: labels && trace.labelsReplacedAt(step),
    /** @type {number[][]} each name's middle, half width and half height, once views/scatter/names has drawn them */
    nameBoxes: [],
    /** A cluster's place in the palette. A point with no cluster has -1, which stays -1. */
    hue: (/** @type {number} */ cluster) => colours?.[cluster] ?? cluster,
  };
}
