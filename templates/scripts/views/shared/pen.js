// Helpers that paint lines, markers and labels on a canvas. A "pen" is a canvas's context, scaled to CSS pixels.
import { clusterColour, clusterShape, colour } from "explainer/lib/palette";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * A canvas's pen, with the canvas cleared and fitted to this size.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 */
export function clearedPen(canvas, size) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { globalAlpha: 1, textBaseline: "middle", lineJoin: "round" });
}

/**
 * Begin a path of lines.
 * @param {Pen} pen
 * @param {number[][][]} lines the corners of each
 */
export function linePath(pen, lines) {
  pen.beginPath();
  for (const corners of lines) {
    corners.forEach(([x, y], i) => {
      if (i) pen.lineTo(x, y);
      else pen.moveTo(x, y);
    });
  }
}

/**
 * Begin a path in the shape of a marker.
 * @param {Pen} pen
 * @param {number[]} at
 * @param {number} hue a place in the palette
 * @param {number} radius
 */
export function markerPath(pen, [x, y], hue, radius) {
  const corners = clusterShape(hue).map(([u, v]) => [x + u * radius, y - v * radius]);
  linePath(pen, [corners]);
  pen.closePath();
}

/** @type {(pen: Pen, ink: string, alpha?: number) => void} */
export function fill(pen, ink, alpha) {
  if (alpha !== undefined) pen.globalAlpha = alpha;
  pen.fillStyle = ink;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} ink
 * @param {number} width
 * @param {number[]} [dash]
 */
export function stroke(pen, ink, width, dash) {
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  if (dash) pen.setLineDash(dash);
  pen.stroke();
  if (dash) pen.setLineDash([]);
}

/** @type {(pen: Pen, corners: number[][], ink: string, width: number, dash?: number[]) => void} */
export function drawLine(pen, corners, ink, width, dash) {
  linePath(pen, [corners]);
  stroke(pen, ink, width, dash);
}

/** @type {(pen: Pen, area: number[]) => void} */
export function clipTo(pen, [left, top, right, bottom]) {
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
}

/**
 * @param {Pen} pen
 * @param {number[]} at
 * @param {number} hue
 * @param {number} [radius]
 * @param {number} [solid] from 1 for a filled marker, to 0 for an outline through which points can be seen
 */
export function drawCentroid(pen, at, hue, radius = 8, solid = 1) {
  markerPath(pen, at, hue, radius);
  pen.save();
  pen.globalAlpha *= solid;
  stroke(pen, colour("paper"), radius * 0.8);
  fill(pen, clusterColour(hue));
  pen.restore();
  stroke(pen, colour("ink"), radius / 4.5);
}

/**
 * @param {Pen} pen
 * @param {number[]} at
 * @param {number} radius
 * @param {string} [ink]
 * @param {number} [width]
 * @param {number[]} [dash]
 */
export function drawRing(pen, [x, y], radius, ink = colour("ink"), width = 2, dash) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(pen, ink, width, dash);
}

/**
 * Text with a halo, so that it can be read over the points.
 * @param {Pen} pen
 * @param {number[]} at
 * @param {string} text
 * @param {CanvasTextAlign} [align]
 */
export function drawLabel(pen, [x, y], text, ink = colour("ink"), align = "left") {
  pen.textAlign = align;
  pen.strokeStyle = colour("paper");
  pen.lineWidth = 3;
  pen.strokeText(text, x, y);
  pen.fillStyle = ink;
  pen.fillText(text, x, y);
}
