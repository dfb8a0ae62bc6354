// The edits that a stroke over the plot makes, whether a mouse, a finger or the arrow keys make it.
import { describe, inside, placeAt, standing } from "explainer/blocks/playground/places";
import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { squaredDistance } from "explainer/model/distance";
import { edited, given } from "explainer/model/setup";
import { drawRing } from "explainer/views/markers";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Setup } from "explainer/model/setup" */
/** @import { Item } from "explainer/views/scatter" */

/** @typedef {{to: (pixel: number[]) => void, end: () => void, cancel: () => void}} Gesture */

const BRUSH_RADIUS = 13;
const BRUSH_SPACING = 4;
const ERASER_RADIUS = 16;

/**
 * Move a centroid or a point. The new run starts from where the centroids stand.
 * @param {Session} session
 * @param {Item} item
 */
export function carry(session, { kind, index }) {
  const { setup } = session;
  const centroids = standing(session);
  return editing(session, (pixel) => {
    const place = placeAt(session, pixel);
    const next =
      kind === "centroid"
        ? edited(setup, {}, centroids.with(index, place))
        : edited(setup, { points: setup.data.points.with(index, place) }, centroids);
    return { next, remark: describe(session, { kind, index }, place), ring: 14 };
  });
}

/**
 * One point for a tap, and a spray of them along a stroke.
 * @param {Session} session
 * @param {number} mostPoints
 */
export function draw(session, mostPoints) {
  const { setup } = session;
  const centroids = standing(session);
  let { points } = setup.data;
  /** @type {number[] | undefined} */
  let nib;
  return editing(session, (pixel) => {
    const dabs = nib ? between(nib, pixel, BRUSH_SPACING).map(jitter) : [pixel];
    if (dabs.length) nib = pixel;
    points = [...points, ...dabs.map((dab) => placeAt(session, dab))].slice(0, mostPoints);
    const full = points.length === mostPoints;
    if (points.length === setup.data.points.length) return { next: setup, remark: t("playground.full"), ring: 0 };
    // Drawn points belong to no true group.
    const next = edited(setup, { shape: "own", points, groups: null }, centroids);
    return { next, remark: t(full ? "playground.full" : "playground.count", { count: points.length }), ring: 0 };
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
  const centroids = standing(session);
  const pixels = points.map((point) => scatter.toPixel(point));
  let kept = [...points.keys()].filter((row) => row !== onlyRow);
  /** @type {number[] | undefined} */
  let nib;
  return editing(session, (pixel) => {
    const dabs = onlyRow === undefined ? [pixel, ...between(nib ?? pixel, pixel, ERASER_RADIUS / 2)] : [];
    nib = pixel;
    kept = kept.filter((row) => dabs.every((dab) => squaredDistance(pixels[row], dab) > ERASER_RADIUS ** 2));
    const left = {
      shape: "own",
      points: kept.map((row) => points[row]),
      groups: groups && { ...groups, codes: kept.map((row) => groups.codes[row]) },
    };
    const next = kept.length === points.length ? setup : edited(setup, left, kept.length ? centroids : []);
    return { next, remark: t("playground.count", { count: kept.length }), ring: ERASER_RADIUS };
  });
}

/**
 * Put down the next centroid of a start made by hand.
 * @param {Session} session
 */
export function place(session) {
  const { setup } = session;
  const { centroids } = setup.start;
  return editing(session, (pixel) => {
    const spot = placeAt(session, pixel);
    const remark = describe(session, { kind: "centroid", index: centroids.length }, spot);
    return { next: { ...setup, start: given([...centroids, spot]) }, remark, ring: 14 };
  });
}

/**
 * A gesture that previews each change, and commits the last.
 * @param {Session} session
 * @param {(pixel: number[]) => {next: Setup, remark: string, ring: number}} change
 * @returns {Gesture}
 */
function editing(session, change) {
  const from = session.moment;
  // A run that was under way shows its new assignment at once; one that had not begun stays at its start.
  const step = Math.min(from.step, 1);
  const wasBlank = !from.setup.data.points.length;
  let latest = from.setup;
  const cancel = () => session.restore(from);
  return {
    to(pixel) {
      const { next, remark, ring } = change(pixel);
      latest = next;
      if (next !== from.setup) session.preview(next, step, wasBlank);
      const { trace, step: shown } = session.playback.state;
      const { inertia } = trace.steps[shown];
      const words = inertia === null ? remark : `${remark} ${t("caption.inertia", { inertia })}`;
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
function between(from, to, spacing) {
  const count = Math.floor(Math.sqrt(squaredDistance(from, to)) / spacing);
  return Array.from({ length: count }, (_, i) =>
    from.map((start, axis) => start + ((to[axis] - start) * (i + 1)) / count),
  );
}

/** @param {number[]} pixel */
const jitter = (pixel) => pixel.map((value) => value + BRUSH_RADIUS * (Math.random() - Math.random()));
