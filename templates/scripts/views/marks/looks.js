// The points of a marked run. Each starts in its cluster's colour and shape, and the painters may change that.

import { clusterColour, colour } from "explainer/lib/palette";
import { crossfader, flags, labelsOf } from "explainer/views/marks/shapes";
import { fill, linePath, markerPath, stroke } from "explainer/views/pen";
import { drawNames, MOST_SPRITES } from "explainer/views/points";
import { offsetsOf, pixelOf } from "explainer/views/raster";

/** @import { Pen } from "explainer/views/pen" */
/** @import { Painter } from "explainer/views/marks" */
/** @import { Scene } from "explainer/views/scene" */

/**
 * @typedef {object} Look
 * @property {number} rgb as `pixelOf` gives it: red in the lowest byte
 * @property {number} shape a place in the palette
 * @property {"solid" | "hollow" | "cross"} style
 * @property {number} alpha
 */

const DIMMED = 0.33;
const UNSELECTED = 0.16;
const MOST_ENLARGED = 64;
const fade = crossfader();

/** @param {number} rgb */
const cssColour = (rgb) => `rgb(${rgb & 255} ${(rgb >> 8) & 255} ${rgb >> 16})`;

/**
 * Each row's colour, for a view that is linked to the plot.
 * @param {Scene} scene
 * @param {number} step
 * @param {Painter[]} painters
 */
export function coloursAt(scene, step, painters) {
  const lookOf = looksAt(scene, step, painters);
  return (/** @type {number} */ row) => cssColour(lookOf(row).rgb);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Painter[]} painters
 */
export function drawLooks(pen, scene, painters) {
  const { state, trace, x, y, radius } = scene;
  const strength = (!state.lit && painters.find(({ dimmed }) => dimmed)?.dimmed) || DIMMED;
  fade(
    pen,
    scene,
    (layer, step) => {
      const lookOf = looksAt(scene, step, painters);
      const lit = state.lit ?? (state.labels ? undefined : trace.steps[step].marks.highlight);
      const isLit = flags(trace, lit);
      const dimmed = (/** @type {number} */ row) => {
        const look = lookOf(row);
        look.alpha *= !lit || isLit[row] ? 1 : strength;
        return look;
      };
      if (trace.n > MOST_SPRITES) writePixels(layer, scene, dimmed);
      else
        for (let row = 0; row < trace.n; row++) if (!isLit[row]) drawLook(layer, [x[row], y[row]], dimmed(row), radius);
      if (!lit || lit.length > MOST_SPRITES) return;
      const size = lit.length > MOST_ENLARGED ? Math.max(1.6, radius) : Math.max(3, radius * 1.2);
      for (const row of Array.from(lit)) drawLook(layer, [x[row], y[row]], { ...lookOf(row), alpha: 1 }, size);
    },
    [state.lit, state.interest],
  );
  drawNames(pen, scene);
}

/**
 * @param {Scene} scene
 * @param {number} step
 * @param {Painter[]} painters
 * @returns {(row: number) => Look} the same object each time, since there may be 100,000 rows
 */
function looksAt(scene, step, painters) {
  const labels = labelsOf(scene, step);
  const { interest } = scene.state;
  const changes = painters.flatMap(({ look }) => look?.(scene, step) ?? []);
  /** @type {number[]} by palette place, after the one for a point with no cluster */
  const pixels = [];
  /** @type {Look} */
  const look = { rgb: 0, shape: 0, style: "solid", alpha: 1 };
  return (row) => {
    const hue = scene.hue(labels?.[row] ?? -1);
    pixels[hue + 1] ??= pixelOf(clusterColour(hue));
    look.rgb = pixels[hue + 1];
    look.shape = Math.max(0, hue);
    look.style = "solid";
    look.alpha = hue < 0 ? 0.6 : 0.88;
    for (const change of changes) change(row, look);
    if (interest) look.alpha = UNSELECTED + (1 - UNSELECTED) * (interest[row] || 0);
    return look;
  };
}

/**
 * @param {Pen} pen
 * @param {number[]} at
 * @param {Look} look
 * @param {number} radius
 */
function drawLook(pen, [x, y], { rgb, shape, style, alpha }, radius) {
  const paint = cssColour(rgb);
  pen.globalAlpha = alpha;
  if (style === "cross") {
    const arm = radius * 0.8;
    const diagonals = [arm, -arm].map((tilt) => [-1, 1].map((end) => [x + end * arm, y + end * tilt]));
    linePath(pen, diagonals);
  } else {
    markerPath(pen, [x, y], shape, style === "solid" ? radius : radius * 0.88);
    fill(pen, style === "solid" ? paint : colour("paper"));
  }
  if (style !== "solid") stroke(pen, paint, Math.max(1, radius * 0.34));
}

/**
 * Among so many, a marker is too small to be hollow or crossed, so such a point is paler instead.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {(row: number) => Look} lookOf
 */
function writePixels(pen, { x, y, radius }, lookOf) {
  const { width, height } = pen.canvas;
  const ratio = pen.getTransform().a;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  /** @type {Int32Array[]} */
  const brushes = [];
  const margin = radius * ratio * 1.5 + 1;
  pen.save();
  pen.resetTransform();
  for (let row = 0; row < x.length; row++) {
    const across = x[row] * ratio;
    const down = y[row] * ratio;
    if (!(across > margin && across < width - margin && down > margin && down < height - margin)) continue;
    const { rgb, shape, style, alpha } = lookOf(row);
    brushes[shape] ??= offsetsOf(pen, shape, radius * ratio);
    const offsets = brushes[shape];
    const opacity = Math.ceil(255 * alpha * (style === "solid" ? 1 : 0.5));
    const centre = Math.floor(down) * width + Math.floor(across);
    for (let i = 0; i < offsets.length; i++) {
      const at = centre + offsets[i];
      if (opacity >= pixels[at] >>> 24) pixels[at] = rgb | (opacity << 24);
    }
  }
  pen.restore();
  pen.putImageData(image, 0, 0);
}
