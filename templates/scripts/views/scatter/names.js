// Writes the names of points, and other labels, on the plot. Each goes to the place where it covers least.
import { colour } from "explainer/lib/palette";
import { FEW_POINTS } from "explainer/model/plane";
import { between } from "explainer/model/regions";
import { drawLabel, drawLine } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {number[]} Box x and y of its middle, half its width, half its height, and its weight (see WEIGHTS)
 * @typedef {{row: number, text: string, ink?: string}} Name
 * @typedef {{box: Box, line: number[][] | null, covers: Box[]}} Place `line` joins a name to its point, if it needs one
 * @typedef {{names: Name[], places: Place[], font: string}} Layout
 */

// The directions from a point in which its name is tried, as [across, down], best first.
const SIDES = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
  [0.6, -0.6],
  [0.6, 0.6],
  [-0.6, -0.6],
  [-0.6, 0.6],
];
// The gap between a point and its name in ems, as [across, down].
const GAPS = [0.5, 0.75];
// Every place that is tried: a direction, and how many ems beyond the usual gap.
const OFFSETS = [0, 1, 2, 3].flatMap((farther) => SIDES.map((side) => [...side, farther]));
// Where two boxes overlap, each pixel costs the product of their weights.
const WEIGHTS = { words: 2, margin: 0.2, point: 2, crowd: 0.15, line: 2, outside: 4 };
const COSTS = { line: 40, farther: 15, rank: 8 };
const MARGIN = 7;
// A name that is placed later may crowd an earlier one, so all the names are placed again, this many times in all.
const PASSES = 3;
const RING_RADIUS = 10;
const MOST_POINTS_AVOIDED = 300;

/**
 * Each plot's layout is kept, so that names hold still from step to step.
 * @type {WeakMap<Scene["x"], Layout & {keepClear: unknown}>}
 */
const layouts = new WeakMap();
/** @type {WeakMap<Scene, Box[]>} */
const otherWords = new WeakMap();

const showsNames = (/** @type {Scene["trace"]} */ trace) => trace.plotScripts.includes("views/scatter/names");

/** @param {import("explainer/views/scatter").Scatter} scatter */
export function addTo(scatter) {
  scatter.drawNames = drawNames;
  scatter.redraw();
}

/**
 * The names of a run with few points.
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawNames(pen, scene) {
  const { trace, state, x, radius } = scene;
  if (!showsNames(trace)) return;
  let layout = layouts.get(x);
  if (!layout || layout.keepClear !== state.keepClear) {
    const names = (trace.names ?? []).map((text, row) => ({ row, text }));
    layout = { ...layOut(pen, scene, names, radius, obstaclesIn(scene)), keepClear: state.keepClear };
    layouts.set(x, layout);
  }
  scene.nameBoxes = layout.places.map(({ box }) => box);
  draw(pen, layout);
}

/**
 * The names of ringed points, unless the plot already shows them.
 * @param {Pen} pen
 * @param {{scene?: Scene}} scatter
 * @param {Name[]} names
 */
export function drawRingedNames(pen, { scene }, names) {
  if (!scene || showsNames(scene.trace)) return;
  const { state, centroidsAt, centroidRadius } = scene;
  pen.font = `700 ${pen.font}`;
  // The box round a centroid is twice its size, to include the number at one of its corners.
  const reach = 2 * centroidRadius;
  const centroids = centroidsAt(state.step).map((at) => [...at, reach, reach, 1]);
  draw(
    pen,
    layOut(pen, scene, names, 0.7 * RING_RADIUS, [
      ...obstaclesIn(scene),
      ...(otherWords.get(scene) ?? []),
      ...centroids,
    ]),
  );
}

/**
 * Write `text` at one of `middles`, which are listed best first.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {string} text
 * @param {number[][]} middles
 */
export function drawWords(pen, scene, text, middles) {
  const taken = [...obstaclesIn(scene), ...scene.nameBoxes.flatMap((box) => [box, marginOf(box)])];
  const boxes = middles.map((middle) => [...middle, ...halfSize(pen, text), WEIGHTS.words]);
  const box = cheapest(boxes, (each, rank) => costOf([each], taken, scene.area) + COSTS.rank * rank);
  otherWords.set(scene, [...(otherWords.get(scene) ?? []), box]);
  drawLabel(pen, box, text, undefined, "center");
}

/**
 * The boxes that a label should not cover: the points, and the rings and lines that a block draws over the plot.
 * @param {Scene} scene
 */
function obstaclesIn({ x, y, radius, state, pixelAt }) {
  const cost = x.length > FEW_POINTS ? WEIGHTS.crowd : WEIGHTS.point;
  const stride = Math.ceil(x.length / MOST_POINTS_AVOIDED);
  const boxes = [];
  for (let row = 0; row < x.length; row += stride) boxes.push([x[row], y[row], radius, radius, cost]);
  for (const spots of state.keepClear ?? []) {
    const ends = spots.map((spot) => (typeof spot === "number" ? [x[spot], y[spot]] : pixelAt(spot)));
    boxes.push(...ends.map((end) => [...end, RING_RADIUS, RING_RADIUS, WEIGHTS.point]), ...boxesAlong(ends));
  }
  return boxes;
}

/**
 * @param {Pen} pen measures the text
 * @param {Scene} scene
 * @param {Name[]} names
 * @param {number} radius the radius of the marker or ring that is named
 * @param {Box[]} obstacles
 * @returns {Layout}
 */
function layOut(pen, { x, y, em, area }, names, radius, obstacles) {
  const points = names.map(({ row }) => [x[row], y[row]]);
  const halves = names.map(({ text }) => halfSize(pen, text));
  /** @type {Place[]} */
  const places = [];

  /** @type {(own: number, offset: number[]) => Place} */
  const placeAt = (own, [across, down, farther]) => {
    const half = halves[own];
    const middle = [across, down].map((way, axis) => {
      const gap = radius + (GAPS[axis] + farther) * em;
      const wanted = points[own][axis] + way * gap + Math.sign(way) * half[axis];
      return Math.max(area[axis] + half[axis] + 2, Math.min(area[axis + 2] - half[axis] - 2, wanted));
    });
    return withLine([...middle, ...half, WEIGHTS.words], points, own, radius, farther > 0);
  };

  for (let turn = 0; turn < PASSES * names.length; turn++) {
    const own = turn % names.length;
    const others = places.flatMap(({ box, covers }, other) => (other === own ? [] : [...covers, marginOf(box)]));
    const taken = [...obstacles, ...others];
    const best = cheapest(OFFSETS, (offset) => {
      const { covers, line } = placeAt(own, offset);
      return costOf(covers, taken, area) + (line ? COSTS.line + COSTS.farther * offset[2] : 0);
    });
    places[own] = placeAt(own, best);
  }
  return { names, places, font: pen.font };
}

/**
 * Add a line from a name to its point, if the name is far from that point or just as near to another.
 * @param {Box} box
 * @param {number[][]} points all that are named
 * @param {number} own
 * @param {number} radius
 * @param {boolean} isFar
 * @returns {Place}
 */
function withLine(box, points, own, radius, isFar) {
  const edges = points.map((at) =>
    at.map((value, axis) => Math.max(box[axis] - box[axis + 2], Math.min(box[axis] + box[axis + 2], value))),
  );
  const gaps = points.map(([u, v], i) => Math.hypot(u - edges[i][0], v - edges[i][1]));
  const inDoubt = isFar || gaps.some((gap, other) => other !== own && gap <= gaps[own]);
  if (!inDoubt || gaps[own] <= radius + 2) return { box, line: null, covers: [box] };
  const line = [between(points[own], edges[own], (radius + 2) / gaps[own]), edges[own]];
  return { box, line, covers: [box, ...boxesAlong(line)] };
}

/** @type {(box: Box) => Box} A wider and lighter box round a label, which keeps labels apart when there is room. */
const marginOf = ([u, v, across, down]) => [u, v, across + MARGIN, down + MARGIN, WEIGHTS.margin];

/** @param {number[][]} ends */
function boxesAlong([from, to = from]) {
  const count = Math.round(Math.hypot(to[0] - from[0], to[1] - from[1]) / 4);
  return Array.from({ length: count }, (_, i) => [...between(from, to, (i + 0.5) / count), 2, 2, WEIGHTS.line]);
}

/**
 * What it costs to cover these boxes: whatever of `taken` they hide, and whatever of them is outside the area.
 * @param {Box[]} boxes
 * @param {Box[]} taken
 * @param {number[]} area
 */
function costOf(boxes, taken, [left, top, right, bottom]) {
  const plot = [(left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2];
  let cost = 0;
  for (const box of boxes) {
    cost += box[4] * WEIGHTS.outside * (4 * box[2] * box[3] - overlap(box, plot));
    for (const other of taken) cost += box[4] * other[4] * overlap(box, other);
  }
  return Math.round(cost);
}

/** @type {(a: Box, b: Box) => number} the area that they share */
function overlap(a, b) {
  const across = Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0] - a[2], b[0] - b[2]);
  const down = Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1] - a[3], b[1] - b[3]);
  return across > 0 && down > 0 ? across * down : 0;
}

/**
 * The option that costs least. A tie goes to the first.
 * @type {<T>(options: T[], costOf: (option: T, rank: number) => number) => T}
 */
function cheapest(options, costOf) {
  let [best, lowest] = [options[0], Infinity];
  for (let rank = 0; rank < options.length && lowest > 0; rank++) {
    const cost = costOf(options[rank], rank);
    if (cost < lowest) [best, lowest] = [options[rank], cost];
  }
  return best;
}

/** @type {(pen: Pen, text: string) => number[]} */
const halfSize = (pen, text) => [pen.measureText(text).width / 2, 0.55 * Number(/([\d.]+)px/.exec(pen.font)?.[1])];

/** @type {(pen: Pen, layout: Layout) => void} */
function draw(pen, { names, places, font }) {
  pen.save();
  Object.assign(pen, { font, globalAlpha: 1 });
  for (const [i, { text, ink = colour("muted") }] of names.entries()) {
    const { box, line } = places[i];
    if (line) drawLine(pen, line, ink, 1);
    drawLabel(pen, box, text, ink, "center");
  }
  pen.restore();
}
