// Draws a row or a centroid as a small picture, in the theme's text colour.

import { element } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { pointTitle } from "explainer/views/shared/card";

/** @import { Trace } from "explainer/model/trace" */

/**
 * @param {Trace} trace
 * @param {ArrayLike<number>} point in the clustered space
 * @param {string} name
 * @param {HTMLCanvasElement} [canvas] an earlier picture, which is painted again in place of a new one
 */
export function tilePicture(trace, point, name, canvas = element("canvas", { class: "tile", role: "img" })) {
  if (!trace.tile) return canvas;
  const { width, height, low, high } = trace.tile;
  const pixels = new ImageData(width, height);
  const ink = [1, 3, 5].map((at) => Number.parseInt(colour("ink").slice(at, at + 2), 16));
  for (let i = 0; i < point.length; i++) {
    pixels.data.set([...ink, (255 * (trace.toDataUnits(point[i], i) - low)) / (high - low || 1)], 4 * i);
  }
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(pixels, 0, 0);
  canvas.setAttribute("aria-label", t("tiles.picture", { name }));
  return canvas;
}

/**
 * Put a picture in each of the plot's cards.
 * @param {import("explainer/views/scatter").Scatter} scatter
 */
export function addTo(scatter) {
  scatter.pictureOf = ({ trace, current }, { kind, index }) =>
    kind === "point"
      ? tilePicture(trace, trace.point(index), pointTitle(trace, index))
      : tilePicture(trace, current.centroids[index], t("tiles.cluster", { number: index + 1 }));
}
