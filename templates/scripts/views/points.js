// The points, each in its cluster's colour and shape.
import { clusterColour, colour } from "explainer/lib/palette";
import { pickChances } from "explainer/model/chances";
import { groupHues } from "explainer/model/groups";
import { drawLabel, drawRing, markerPath, stroke } from "explainer/views/markers";
import { rasterise } from "explainer/views/raster";

/** @import { Pen } from "explainer/views/markers" */
/** @import { Scene } from "explainer/views/scene" */

const MOST_SPRITES = 3000;
const MOST_NAMED = 30;
const FAINT = 0.13;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawPoints(pen, scene) {
  const { state, trace, x, y, radius, replaced, labels, progress, hue } = scene;
  const picking = state.pick !== null && state.pick < trace.k ? pickChances(trace, state.pick) : null;
  const weights = picking
    ? picking.chances.map((chance) => chance / picking.chances[picking.farthest])
    : state.interest;
  const { groups } = trace;
  const matches = groups && state.layers.includes("groups") && groupHues(trace).map(hue);
  /** @type {Shading} */
  const shading = {
    strength: weights && ((row) => FAINT + (1 - FAINT) * (weights[row] || 0)),
    known: matches ? (row) => matches[groups.codes[row]] : null,
    plain: colour(picking ? "ink" : "muted"),
  };
  if (trace.n > MOST_SPRITES) {
    rasterise(pen, scene, shading);
  } else {
    stamp(pen, scene, shading);
    pen.globalAlpha = progress * 0.8;
    replaced?.forEach((label, row) => {
      if (label !== labels?.[row]) drawRing(pen, [x[row], y[row]], radius * (3.4 - 1.7 * progress) + 1, undefined, 1);
    });
  }
  pen.globalAlpha = 1;
  if (picking && trace.init === "farthest") drawRing(pen, [x[picking.farthest], y[picking.farthest]], radius + 5);
  if (trace.n <= MOST_NAMED) {
    trace.names?.forEach((name, row) => {
      drawLabel(pen, [x[row], y[row] + radius + 11], name, colour("muted"), "center");
    });
  }
}

/**
 * @typedef {object} Shading
 * @property {((row: number) => number) | null} strength from 0 to 1, when some points matter more than others
 * @property {((row: number) => number) | null} known the palette place of a row's true group, when those are shown
 * @property {string} plain the colour of a point that has no cluster yet
 */

/**
 * A true group gives a point its outline and shape, and its cluster still gives the fill,
 * so a point on which the two disagree has two colours.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Shading} shading
 */
function stamp(pen, { x, y, radius, labels, before, progress, hue }, { strength, known, plain }) {
  const ratio = pen.getTransform().a;
  /** @type {HTMLCanvasElement[][]} */
  const inUse = [];

  /** @type {(row: number, cluster: number, alpha: number) => void} */
  const paint = (row, cluster, alpha) => {
    const outline = known ? known(row) : -1;
    const own = cluster < 0 ? -1 : hue(cluster);
    inUse[own + 1] ??= [];
    inUse[own + 1][outline + 1] ??= sprite(own, outline, plain, radius * ratio);
    const image = inUse[own + 1][outline + 1];
    pen.globalAlpha = alpha * (strength ? strength(row) : cluster < 0 && !known ? 0.6 : 0.85);
    pen.drawImage(image, Math.round(x[row] * ratio - image.width / 2), Math.round(y[row] * ratio - image.width / 2));
  };

  // Whole device pixels keep the markers crisp, and are the quickest to copy.
  pen.save();
  pen.resetTransform();
  for (let row = 0; row < x.length; row++) {
    const was = before?.[row] ?? -1;
    const now = labels?.[row] ?? -1;
    if (was !== now) paint(row, was, 1 - progress);
    paint(row, now, was === now ? 1 : progress);
  }
  pen.restore();
}

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/**
 * @param {number} own the palette place of the fill, or -1 for none
 * @param {number} outline likewise
 * @param {string} plain
 * @param {number} radius in device pixels
 */
function sprite(own, outline, plain, radius) {
  const outlined = outline >= 0;
  const fill = own >= 0 ? clusterColour(own) : outlined ? colour("paper") : plain;
  const shape = Math.max(0, outlined ? outline : own);
  const key = [fill, shape, outlined && clusterColour(outline), radius.toFixed(1)].join();
  let canvas = sprites.get(key);
  if (!canvas) {
    canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.ceil(radius * (outlined ? 4.4 : 3)) + 1;
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    markerPath(pen, [canvas.width / 2, canvas.width / 2], shape, radius * (outlined ? 1.15 : 1));
    pen.fillStyle = fill;
    pen.fill();
    pen.lineJoin = "round";
    if (outlined) stroke(pen, clusterColour(outline), radius / 2);
    sprites.set(key, canvas);
  }
  return canvas;
}
