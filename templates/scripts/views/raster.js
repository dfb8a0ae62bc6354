// Many thousands of points, written straight into pixels: a canvas call for each would be far too slow.
import { clusterColour, colour } from "explainer/lib/palette";
import { markerPath } from "explainer/views/markers";

/** @import { Pen } from "explainer/views/markers" */
/** @import { Shading } from "explainer/views/points" */
/** @import { Scene } from "explainer/views/scene" */

const MOST_POINTS = 100000;
const layer = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));
let image = new ImageData(1, 1);

/**
 * A point that has just switched cluster is drawn in ink, as a ring would hide its neighbours.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Shading} shading
 */
export function rasterise(pen, { trace, x, y, radius, labels, before, replaced, progress, hue }, shading) {
  const { width, height } = pen.canvas;
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(layer.canvas, { width, height });
  }
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const ratio = pen.getTransform().a;
  const { strength, known, plain } = shading;
  const hues = Array.from({ length: trace.k }, (_, cluster) => hue(cluster));
  const unlabelled = { rgb: pixelOf(plain), offsets: offsetsOf(0, radius * ratio, width) };
  const ink = pixelOf(colour("ink"));
  /** @type {(typeof unlabelled)[]} */
  const brushes = [];
  const opacity = trace.n > 20000 ? 130 : 215;
  const margin = radius * ratio * 1.5 + 1;
  const stride = Math.max(1, trace.n / MOST_POINTS);

  for (let place = 0; place < trace.n; place += stride) {
    const row = Math.floor(place);
    const across = x[row] * ratio;
    const down = y[row] * ratio;
    if (!(across > margin && across < width - margin && down > margin && down < height - margin)) continue;
    // Points take their turns to change, which reads as a fade.
    const arrived = (row * 0.618) % 1 < progress;
    const shown = arrived ? labels : before;
    const own = known ? known(row) : shown ? hues[shown[row]] : -1;
    if (own >= 0) brushes[own] ??= { rgb: pixelOf(clusterColour(own)), offsets: offsetsOf(own, radius * ratio, width) };
    const { rgb, offsets } = own < 0 ? unlabelled : brushes[own];
    const paint = arrived && replaced && labels && replaced[row] !== labels[row] ? ink : rgb;
    const alpha = strength ? Math.ceil(255 * strength(row) ** 2) : opacity;
    const centre = Math.floor(down) * width + Math.floor(across);
    for (let i = 0; i < offsets.length; i++) {
      const at = centre + offsets[i];
      pixels[at] = paint | (Math.min(255, (pixels[at] >>> 24) + alpha) << 24);
    }
  }
  layer.putImageData(image, 0, 0);
  pen.drawImage(layer.canvas, 0, 0, width / ratio, height / ratio);
}

/** @param {string} hex "#rrggbb" */
function pixelOf(hex) {
  return Number.parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);
}

/**
 * The pixels that a marker covers, as distances in the image from its centre.
 * @param {number} hue
 * @param {number} radius in device pixels
 * @param {number} width of the image
 */
function offsetsOf(hue, radius, width) {
  markerPath(layer, [0, 0], hue, radius);
  const reach = Math.floor(radius * 1.5);
  const offsets = [];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      if (layer.isPointInPath(across, down)) offsets.push(down * width + across);
    }
  }
  return Int32Array.from(offsets);
}
