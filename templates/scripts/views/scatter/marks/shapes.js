// Geometry and fading that the painters share. All places are in CSS pixels.
import { blankPen, drawPicture, pictureCache } from "explainer/views/scatter/raster";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * The steps to draw, each with its opacity. During an animation the old step fades out while the new one fades in.
 * @param {Scene} scene
 */
export function fading({ state: { from, step }, progress }) {
  return [
    [from, 1 - progress],
    [step, progress],
  ].slice(progress < 1 ? 0 : 1);
}

/**
 * Makes a function that draws what is too slow to draw in every frame. It draws each step once, and an animation fades
 * one picture into the other.
 * @returns {(pen: Pen, scene: Scene, draw: (pen: Pen, step: number) => void, depends?: unknown[]) => void}
 */
export function crossfader() {
  const pictureOf = pictureCache();
  return (pen, scene, draw, depends = []) => {
    const { colours, labels } = scene.state;
    const shown = fading(scene).map(([step, alpha]) => {
      const shows = [step, scene.x, String(colours), labels, ...depends];
      const canvas = pictureOf(pen, shows, (layer) => draw(layer, step));
      return { canvas, alpha };
    });
    drawPicture(pen, shown.length > 1 ? mixed(shown) : shown[0].canvas);
  };
}

/** @type {Pen | undefined} */
let mixer;

/**
 * Blend two pictures by adding them. If one lay over the other, whatever is in both would turn pale half-way.
 * @param {{canvas: HTMLCanvasElement, alpha: number}[]} layers
 */
function mixed(layers) {
  mixer ??= blankPen();
  const { width, height } = layers[0].canvas;
  if (mixer.canvas.width !== width || mixer.canvas.height !== height) Object.assign(mixer.canvas, { width, height });
  for (const [i, { canvas, alpha }] of layers.entries()) {
    mixer.globalCompositeOperation = i ? "lighter" : "copy";
    mixer.globalAlpha = alpha;
    mixer.drawImage(canvas, 0, 0);
  }
  return mixer.canvas;
}

/**
 * The labels on show at a step of the scene.
 * @param {Scene} scene
 * @param {number} step
 */
export const labelsOf = ({ state, trace }, step) => state.labels ?? trace.labelsAt(step);

/**
 * The rows of each cluster.
 * @param {Int32Array | null} labels
 * @param {Iterable<number>} [rows]
 */
export function membersOf(labels, rows = labels?.keys() ?? []) {
  /** @type {number[][]} */
  const members = [];
  for (const row of rows) {
    const label = labels?.[row] ?? -1;
    if (label < 0) continue;
    members[label] ??= [];
    members[label].push(row);
  }
  return members;
}

/**
 * How far one unit along each column moves a point across and down the plot.
 * @param {Scene} scene
 */
export function basisOf({ trace, plane: { columns }, scale }) {
  return trace.columns.map((_, column) =>
    [scale, -scale].map(
      (unit, axis) => unit * (columns ? Number(columns[axis] === column) : (trace.plane?.axes[axis][column] ?? 0)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} step
 */
export function segmentsAt({ trace: { steps, d }, pixelAt }, step) {
  const cells = steps[step].marks.segments ?? new Float64Array();
  return Array.from({ length: cells.length / (2 * d) }, (_, i) =>
    [2 * i, 2 * i + 1].map((end) => pixelAt(cells.subarray(end * d, (end + 1) * d))),
  );
}

/**
 * The convex hull, by Andrew's monotone chain.
 * @param {number[][]} places
 */
export function hull(places) {
  const sorted = places.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (/** @type {number[][]} */ list) => {
    /** @type {number[][]} */
    const chain = [];
    for (const [x, y] of list) {
      while (chain.length > 1) {
        const [[ax, ay], [bx, by]] = chain.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        chain.pop();
      }
      chain.push([x, y]);
    }
    return chain.slice(0, -1);
  };
  return places.length < 2 ? places : [...half(sorted), ...half(sorted.toReversed())];
}

/**
 * For each row of the run, 1 if it is among `rows` and otherwise 0.
 * @param {{n: number}} trace
 * @param {ArrayLike<number>} [rows]
 */
export function flags({ n }, rows = []) {
  const set = new Uint8Array(n);
  for (let i = 0; i < rows.length; i++) set[rows[i]] = 1;
  return set;
}
