// Many thousands of points, written straight into pixels: a canvas call for each would be far too slow.
import { clusterColour, colour } from "explainer/lib/palette";
import { markerPath } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Shading } from "explainer/views/scatter/points" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {object} Dot
 * @property {number} rgb as `packColour` gives it: red in the lowest byte
 * @property {number} shape a place in the palette, from 0
 * @property {number} alpha
 */

const MOST_POINTS = 100000;
const pictureOf = pictureCache();
let image = new ImageData(1, 1);

/**
 * Draw the points. Each step's picture is made once, and an animation only fades one picture into the other.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Shading} shading
 */
export function rasterise(pen, scene, shading) {
  const { state, progress } = scene;

  /** @type {(step: number, alpha: number) => void} */
  const show = (step, alpha) => {
    const { interest, pick, colours, bare } = state;
    const shows = [step, scene.x, interest, pick, String(colours), bare, !shading.group];
    pen.globalAlpha = alpha;
    drawPicture(
      pen,
      pictureOf(pen, shows, (layer) => writePixels(layer, scene, dotsAt(scene, shading, step), "add")),
    );
  };

  // The opacities follow a curve, so that points which are the same in both pictures do not turn pale half-way.
  if (progress < 1) show(state.from, 1 - progress ** 2);
  show(state.step, 1 - (1 - progress) ** 2);
}

export const blankPen = () => /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

/** @type {(pen: Pen, picture: HTMLCanvasElement) => void} Draw a picture over the whole plot. */
export function drawPicture(pen, picture) {
  const ratio = pen.getTransform().a;
  pen.drawImage(picture, 0, 0, picture.width / ratio, picture.height / ratio);
}

/**
 * Makes a cache of each plot's last two pictures. `shows` is a picture's key, and `draw` is called when it is new.
 * @returns {(plot: Pen, shows: unknown[], draw: (pen: Pen) => void) => HTMLCanvasElement}
 */
export function pictureCache() {
  /** @type {WeakMap<Pen, {pen: Pen, shows: unknown[]}[]>} The picture that was used last is at the end. */
  const picturesOf = new WeakMap();
  return (plot, contents, draw) => {
    const { width, height } = plot.canvas;
    const shows = [...contents, width, colour("ink")];
    const pictures = picturesOf.get(plot) ?? [0, 1].map(() => ({ pen: blankPen(), shows: [] }));
    picturesOf.set(plot, pictures);
    const ready = pictures.map((picture) => shows.every((part, i) => part === picture.shows[i]));
    if (!ready[1]) pictures.reverse();
    const { pen } = pictures[1];
    if (!ready.includes(true)) {
      Object.assign(pen.canvas, { width, height });
      pen.setTransform(plot.getTransform());
      pen.lineJoin = "round";
      draw(pen);
      pictures[1].shows = shows;
    }
    return pen.canvas;
  };
}

/**
 * How each point looks. One that has just switched cluster takes the text colour, as a ring would hide its neighbours.
 * @param {Scene} scene
 * @param {Shading} shading
 * @param {number} step
 * @returns {(row: number) => Dot} the same object each time
 */
function dotsAt({ trace, state, hue }, { strength, group, plain }, step) {
  const labels = state.bare ? null : trace.labelsAt(step);
  const replaced = group ? null : trace.labelsReplacedAt(step);
  /** @type {number[]} Packed colours: the first is for a point with no cluster, and the palette's follow. */
  const pixels = [packColour(plain)];
  const ink = packColour(colour("ink"));
  const dot = { rgb: 0, shape: 0, alpha: (trace.n > 20000 ? 130 : 215) / 255 };
  return (row) => {
    const shown = group ? group(row) : hue(labels ? labels[row] : -1);
    pixels[shown + 1] ??= packColour(clusterColour(shown));
    dot.rgb = replaced && labels && replaced[row] !== labels[row] ? ink : pixels[shown + 1];
    dot.shape = Math.max(0, shown);
    if (strength) dot.alpha = strength(row) ** 2;
    return dot;
  };
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {(row: number) => Dot} dotOf
 * @param {"add" | "strongest"} overlaps whether points in one place add up, or only the strongest shows
 */
export function writePixels(pen, { x, y, radius }, dotOf, overlaps) {
  const { width, height } = pen.canvas;
  const ratio = pen.getTransform().a;
  if (image.width !== width || image.height !== height) image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  /** @type {Int32Array[]} For each shape, the pixels that it covers, from `offsetsOf`. */
  const markers = [];
  const margin = radius * ratio * 1.5 + 1;
  const stride = Math.max(1, x.length / MOST_POINTS);
  const adds = overlaps === "add";

  for (let place = 0; place < x.length; place += stride) {
    const row = Math.floor(place);
    const across = x[row] * ratio;
    const down = y[row] * ratio;
    if (!(across > margin && across < width - margin && down > margin && down < height - margin)) continue;
    const { rgb, shape, alpha } = dotOf(row);
    markers[shape] ??= offsetsOf(pen, shape, radius);
    const offsets = markers[shape];
    const opacity = Math.ceil(255 * alpha);
    const centre = Math.floor(down) * width + Math.floor(across);
    for (let i = 0; i < offsets.length; i++) {
      const at = centre + offsets[i];
      if (adds) pixels[at] = rgb | (Math.min(255, (pixels[at] >>> 24) + opacity) << 24);
      else if (opacity >= pixels[at] >>> 24) pixels[at] = rgb | (opacity << 24);
    }
  }
  pen.putImageData(image, 0, 0);
}

/** @param {string} hex "#rrggbb" */
export function packColour(hex) {
  return Number.parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);
}

/**
 * The pixels that a marker covers, each as an offset from the index of its centre in the image's array.
 * @param {Pen} pen
 * @param {number} hue
 * @param {number} radius
 */
function offsetsOf(pen, hue, radius) {
  markerPath(pen, [0, 0], hue, radius);
  const reach = Math.floor(radius * pen.getTransform().a * 1.5);
  const offsets = [];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      if (pen.isPointInPath(across, down)) offsets.push(down * pen.canvas.width + across);
    }
  }
  return Int32Array.from(offsets);
}
