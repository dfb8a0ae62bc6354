// What each tool does with a stroke over the plot, whether a mouse, a finger or the arrow keys make it.

import { currentCentroids, describe, inside, placeAt, readout } from "explainer/blocks/playground/places";
import { edited } from "explainer/blocks/playground/setup";
import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { nearest, squaredDistance } from "explainer/model/distance";
import { drawLine, drawRing, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Setup } from "explainer/blocks/playground/setup" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Item } from "explainer/views/scatter" */

/** @typedef {{to: (pixel: number[]) => void, end: () => void, cancel: () => void}} Gesture */

const BRUSH_RADIUS = 13;
const BRUSH_SPACING = 4;
const ERASER_RADIUS = 16;

/**
 * Move a centroid or a point, or put down the next centroid of a start made by hand.
 * The new run starts from where the centroids stand.
 * @param {Session} session
 * @param {Item} item
 */
export function carry(session, { kind, index }) {
  const { setup } = session;
  const centroids = currentCentroids(session);
  return editing(session, (pixel) => {
    const place = placeAt(session, pixel);
    const next =
      kind === "centroid"
        ? edited(setup, {}, centroids.toSpliced(index, 1, place))
        : edited(setup, { points: setup.data.points.with(index, place) }, centroids);
    return { next, message: describe(session, { kind, index }, place), ring: 14 };
  });
}

/**
 * One point for a tap, and a spray of them along a stroke.
 * @param {Session} session
 * @param {number} mostPoints
 */
export function draw(session, mostPoints) {
  const { setup } = session;
  const centroids = currentCentroids(session);
  let { points } = setup.data;
  /** @type {number[] | undefined} */
  let lastPixel;
  return editing(session, (pixel) => {
    const samples = lastPixel ? pixelsAlong(lastPixel, pixel, BRUSH_SPACING).map(spray) : [pixel];
    if (samples.length) lastPixel = pixel;
    points = [...points, ...samples.map((sample) => placeAt(session, sample))].slice(0, mostPoints);
    const full = points.length === mostPoints;
    if (points.length === setup.data.points.length) return { next: setup, message: t("playground.full"), ring: 0 };
    // Drawn points belong to no true group.
    const next = edited(setup, { shape: "own", points, groups: null }, centroids);
    return { next, message: t(full ? "playground.full" : "playground.count", { count: points.length }), ring: 0 };
  });
}

/**
 * Rub out the points under a stroke, or just the one that the keyboard chose.
 * @param {Session} session
 * @param {number} [onlyRow]
 */
export function erase(session, onlyRow) {
  const { setup, scatter } = session;
  const { points, groups } = setup.data;
  const centroids = currentCentroids(session);
  const pixels = points.map((point) => scatter.toPixel(point));
  let kept = [...points.keys()].filter((row) => row !== onlyRow);
  /** @type {number[] | undefined} */
  let lastPixel;
  return editing(session, (pixel) => {
    const samples = onlyRow === undefined ? [pixel, ...pixelsAlong(lastPixel ?? pixel, pixel, ERASER_RADIUS / 2)] : [];
    lastPixel = pixel;
    kept = kept.filter((row) => samples.every((sample) => squaredDistance(pixels[row], sample) > ERASER_RADIUS ** 2));
    const left = {
      shape: "own",
      points: kept.map((row) => points[row]),
      groups: groups && { ...groups, codes: kept.map((row) => groups.codes[row]) },
    };
    const next = kept.length === points.length ? setup : edited(setup, left, kept.length ? centroids : []);
    return { next, message: t("playground.count", { count: kept.length }), ring: ERASER_RADIUS };
  });
}

/**
 * Say which cluster a new point would join. This changes nothing, and its answer stays on show.
 * @param {Session} session
 * @returns {Gesture}
 */
export function predict(session) {
  const { scatter, playback } = session;
  playback.pause();
  /** @param {number[]} pixel */
  function to(pixel) {
    const [spot, centroids] = [placeAt(session, pixel), currentCentroids(session)];
    if (!centroids.length) return;
    const cluster = nearest(spot, centroids);
    if (playback.state.pick !== null) playback.set({ pick: null });
    session.say(t("playground.would_join", { ...readout(session, spot), number: cluster + 1 }), (pen) =>
      drawNewPoint(pen, scatter.toPixel(spot), scatter.toPixel(centroids[cluster]), cluster),
    );
  }
  return { to, end() {}, cancel: () => session.say(null) };
}

/**
 * A hollow marker in the cluster's shape, tied to its centroid.
 * @param {Pen} pen
 * @param {number[]} at
 * @param {number[]} centroid
 * @param {number} cluster
 */
function drawNewPoint(pen, at, centroid, cluster) {
  drawLine(pen, [centroid, at], colour("ink"), 1.5, [4, 4]);
  markerPath(pen, at, cluster, 7);
  pen.fillStyle = colour("paper");
  pen.fill();
  stroke(pen, clusterColour(cluster), 3);
}

/**
 * A gesture that previews each change, and commits the last.
 * @param {Session} session
 * @param {(pixel: number[]) => {next: Setup, message: string, ring: number}} change
 * @returns {Gesture}
 */
function editing(session, change) {
  const from = session.checkpoint;
  // A run that was under way shows its new assignment at once; one that had not begun stays at its start.
  const step = Math.min(from.step, 1);
  const wasBlank = !from.setup.data.points.length;
  let latest = from.setup;
  const cancel = () => session.restore(from);
  return {
    to(pixel) {
      const { next, message, ring } = change(pixel);
      latest = next;
      if (next !== from.setup) session.preview(next, step, wasBlank);
      const { trace, step: shown } = session.playback.state;
      const { inertia } = trace.steps[shown];
      const words = inertia === null ? message : `${message} ${t("caption.inertia", { inertia })}`;
      session.say(words, (pen) => drawRing(pen, inside(pixel, session.scatter.area), ring, colour("accent")));
    },
    end: () => (latest === from.setup ? cancel() : session.commit(latest, { step, from })),
    cancel,
  };
}

/**
 * Pixels about `spacing` apart on the way from one to another; none if the two are nearer than that.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} spacing
 */
function pixelsAlong(from, to, spacing) {
  const count = Math.floor(Math.sqrt(squaredDistance(from, to)) / spacing);
  return Array.from({ length: count }, (_, i) =>
    from.map((start, axis) => start + ((to[axis] - start) * (i + 1)) / count),
  );
}

/** @param {number[]} pixel */
const spray = (pixel) => pixel.map((value) => value + BRUSH_RADIUS * (Math.random() - Math.random()));
