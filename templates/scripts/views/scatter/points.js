// The points, each in its cluster's colour and shape.
import { clusterColour, colour } from "explainer/lib/palette";
import { pickWeights } from "explainer/model/chances";
import { rasterise } from "explainer/views/scatter/raster";
import { drawRing, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

// More points than this are written straight into pixels.
export const MOST_SPRITES = 3000;
const FAINT = 0.16;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawPoints(pen, scene) {
  const { state, trace, radius, hue } = scene;
  const picking = scene.picking ? pickWeights(trace, scene.centroids.length) : null;
  const takesFarthest = trace.init === "farthest";
  const weights = picking
    ? picking.weights.map((weight, row) => (takesFarthest ? Number(row === picking.farthest) : weight / picking.most))
    : state.interest;
  const { groups } = trace;
  const matches = groups && state.layers.includes("groups") && trace.groupHues.map(hue);
  /** @type {Shading} */
  const shading = {
    strength: weights && ((row) => FAINT + (1 - FAINT) * (weights[row] || 0)),
    group: matches ? (row) => matches[groups.codes[row]] : null,
    plain: colour(picking ? "ink" : "muted"),
  };
  if (trace.n > MOST_SPRITES) {
    rasterise(pen, scene, shading);
  } else {
    drawSprites(pen, scene, shading);
    ringSwitches(pen, scene);
  }
  pen.globalAlpha = 1;
  if (picking && takesFarthest) drawRing(pen, scene.centroidsAt(0)[scene.centroids.length], radius + 5);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function ringSwitches(pen, { replaced, labels, x, y, radius, progress }) {
  pen.globalAlpha = progress * 0.8;
  replaced?.forEach((label, row) => {
    if (label < 0 || label === labels?.[row]) return;
    drawRing(pen, [x[row], y[row]], radius * (3.4 - 1.7 * progress) + 1, undefined, 1);
  });
  pen.globalAlpha = 1;
}

/**
 * @typedef {object} Shading
 * @property {((row: number) => number) | null} strength a row's opacity, when some points matter more than others
 * @property {((row: number) => number) | null} group the palette place of a row's true group, when those are shown
 * @property {string} plain the colour of a point that has no cluster yet
 */

/**
 * Draw each point as a small cached picture. While the true groups are shown, a point has its group's marker, which is
 * hollow if the point is not in the cluster that is paired with that group.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Shading} shading
 */
function drawSprites(pen, { x, y, radius, labels, before, progress, hue }, { strength, group, plain }) {
  const ratio = pen.getTransform().a;
  /** @type {ImageBitmap[]} */
  const inUse = [];

  /** @type {(row: number, cluster: number, alpha: number) => void} */
  const paint = (row, cluster, alpha) => {
    const shown = group ? group(row) : hue(cluster);
    const hollow = cluster >= 0 && shown !== hue(cluster);
    const slot = 2 * (shown + 1) + Number(hollow);
    inUse[slot] ??= sprite(shown < 0 ? plain : clusterColour(shown), shown, hollow, radius * ratio);
    const image = inUse[slot];
    pen.globalAlpha = alpha * (strength ? strength(row) : shown < 0 ? 0.6 : 0.85);
    pen.drawImage(image, Math.round(x[row] * ratio - image.width / 2), Math.round(y[row] * ratio - image.width / 2));
  };

  // Whole device pixels keep the markers crisp, and are the quickest to copy.
  pen.save();
  pen.resetTransform();
  for (let row = 0; row < x.length; row++) {
    const was = before?.[row] ?? -1;
    const now = labels?.[row] ?? -1;
    if (was !== now && progress < 1) paint(row, was, 1 - progress);
    paint(row, now, was === now ? 1 : progress);
  }
  pen.restore();
}

/** @type {Map<string, ImageBitmap>} */
const sprites = new Map();

/**
 * @param {string} ink
 * @param {number} shape
 * @param {boolean} hollow
 * @param {number} radius in device pixels
 */
function sprite(ink, shape, hollow, radius) {
  const rounded = Math.round(radius * 4) / 4;
  const key = [ink, shape, hollow, rounded].join();
  let image = sprites.get(key);
  if (!image) {
    const side = Math.ceil(rounded * (hollow ? 4 : 3)) + 1;
    const canvas = new OffscreenCanvas(side, side);
    const pen = /** @type {Pen} */ (/** @type {unknown} */ (canvas.getContext("2d")));
    markerPath(pen, [side / 2, side / 2], shape, rounded * (hollow ? 1.1 : 1));
    Object.assign(pen, { fillStyle: ink, lineJoin: "round" });
    if (hollow) stroke(pen, ink, rounded * 0.4);
    else pen.fill();
    image = canvas.transferToImageBitmap();
    sprites.set(key, image);
  }
  return image;
}
