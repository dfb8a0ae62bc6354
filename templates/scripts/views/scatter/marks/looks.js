// The look of each point: it starts with its cluster's colour and shape, and the run's painters may change that.

import { clusterColour, colour } from "explainer/lib/palette";
import { crossfader, flags, labelsOf } from "explainer/views/scatter/marks/shapes";
import { MOST_SPRITES } from "explainer/views/scatter/points";
import { packColour, writePixels } from "explainer/views/scatter/raster";
import { fill, linePath, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Painter } from "explainer/views/scatter/marks" */
/** @import { Dot } from "explainer/views/scatter/raster" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/** @typedef {Dot & {style: "solid" | "hollow" | "cross"}} Look */

const DIMMED = 0.33;
const UNSELECTED = 0.16;
const MOST_ENLARGED = 64;
const fade = crossfader();

/** @param {number} rgb */
export const cssColour = (rgb) => `rgb(${rgb & 255} ${(rgb >> 8) & 255} ${rgb >> 16})`;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Painter[]} painters
 */
export function drawLooks(pen, scene, painters) {
  const { state, trace, x, y, radius } = scene;
  const strength = (!state.lit && painters.find(({ dimmed }) => dimmed)?.dimmed) || DIMMED;
  const isCrowd = trace.n > MOST_SPRITES;

  /** @type {(layer: Pen, step: number) => void} */
  const drawStep = (layer, step) => {
    const lookOf = looksAt(scene, step, painters);
    const lit = state.lit ?? (state.labels ? undefined : trace.steps[step].marks.highlight);
    const isLit = flags(trace, lit);
    const dimmed = (/** @type {number} */ row) => {
      const look = lookOf(row);
      if (lit && !isLit[row]) look.alpha *= strength;
      // With thousands of points, a marker is too small to be hollow or a cross, so such a point is paler instead.
      if (isCrowd && look.style !== "solid") look.alpha /= 2;
      return look;
    };
    if (isCrowd) writePixels(layer, scene, dimmed, "strongest");
    else
      for (let row = 0; row < trace.n; row++) if (!isLit[row]) drawLook(layer, [x[row], y[row]], dimmed(row), radius);
    if (!lit || lit.length > MOST_SPRITES) return;
    const size = lit.length > MOST_ENLARGED ? Math.max(1.6, radius) : Math.max(3, radius * 1.2);
    for (const row of Array.from(lit)) drawLook(layer, [x[row], y[row]], { ...lookOf(row), alpha: 1 }, size);
  };
  fade(pen, scene, drawStep, [state.lit, state.interest]);
}

/**
 * @param {Scene} scene
 * @param {number} step
 * @param {Painter[]} painters
 * @returns {(row: number) => Look} the same object each time, since there may be 100,000 rows
 */
export function looksAt(scene, step, painters) {
  const labels = labelsOf(scene, step);
  const { interest } = scene.state;
  const changes = painters.flatMap(({ look }) => look?.(scene, step) ?? []);
  /** @type {number[]} Packed colours: the first is for a point with no cluster, and the palette's follow. */
  const pixels = [];
  /** @type {Look} */
  const look = { rgb: 0, shape: 0, style: "solid", alpha: 1 };
  return (row) => {
    const hue = scene.hue(labels?.[row] ?? -1);
    pixels[hue + 1] ??= packColour(clusterColour(hue));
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
