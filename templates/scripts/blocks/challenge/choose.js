/** A choice of one option, with what the build says to draw: links to choose among, named points, or a point's reach. */

import { pathsApart } from "explainer/blocks/challenge/bows";
import { clickNearest, drawLink, drawPath, linkStyle } from "explainer/blocks/challenge/prediction";
import { createKind } from "explainer/blocks/quiz/choice";
import { colour } from "explainer/lib/palette";
import { planeOf } from "explainer/model/plane";
import { drawRingedNames } from "explainer/views/scatter/names";
import { clipTo, drawRing, stroke } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */

/**
 * @typedef {number | number[]} Spot a row of the page, or a place in the clustered space
 * @typedef {object} Drawing
 * @property {number} [point] the row that is asked about
 * @property {Spot[][]} [links] the two ends of each option's line
 * @property {boolean} [betweenClusters] whether the lines join clusters that could merge
 * @property {[number, string][]} [names] rows to ring, each with its name
 * @property {{eps: number, metric: string}} [reach]
 * @property {number[]} [neighbours] rows within reach of the point
 * @property {number | null} [anchor] a core row that reaches the point
 * @property {number} [until] the step that shows the answer
 */

// Seen from this many times eps each way, a point's neighbours can be counted, and theirs too.
const CLOSE_UP = 2.4;
// A reach in Manhattan distance is a diamond. The first corner comes again, to close it.
const DIAMOND_CORNERS = [0, 1, 2, 3, 4].map((quarter) => (quarter * Math.PI) / 2);
// A line between two clusters is chosen anywhere but near its ends, which other lines may share.
const CORNERS_AT_AN_END = 5;

/** @type {import("explainer/blocks/challenge/prediction").Predict<{step: number}>} */
export function predict(caseRoot, { step }, scatter, trace) {
  /** @type {Drawing} */
  const drawing = JSON.parse(caseRoot.dataset.drawing ?? "");
  const { point, links = [], betweenClusters, names = [], reach, neighbours = [], anchor, until } = drawing;
  const inputs = [...caseRoot.querySelectorAll("input")];
  const plane = planeOf(trace);

  /** @param {Spot} spot */
  const pixelOf = (spot) =>
    typeof spot === "number" ? scatter.locate({ kind: "point", index: spot }) : scatter.toPixel(plane.project(spot));

  /** The corners of each option's line. Only lines between clusters are bent, as only they are chosen along their length. */
  function paths() {
    const lines = links.map((ends) => ends.map(pixelOf));
    return betweenClusters && scatter.scene ? pathsApart(lines, scatter.scene) : lines;
  }

  /** @type {(pen: Pen, row: number, token: string) => void} */
  function drawReach(pen, row, token) {
    const [x, y] = pixelOf(row);
    const radius = scatter.toPixel([plane.x[row] + (reach?.eps ?? 0), 0])[0] - x;
    pen.beginPath();
    // With one column, only the distance across counts.
    if (trace.d === 1) pen.rect(x - radius, -1, 2 * radius, scatter.area[3] + 2);
    else if (reach?.metric === "euclidean") pen.arc(x, y, radius, 0, 2 * Math.PI);
    else for (const angle of DIAMOND_CORNERS) pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    stroke(pen, colour(token), 1.5, [5, 5]);
  }

  return {
    ...createKind(caseRoot),
    layers: [],
    until,
    view: {
      bounds: reach && point !== undefined && trace.d === 2 ? closeUp(plane, point, CLOSE_UP * reach.eps) : null,
      // Labels that are given outright are drawn without the merge that led to them.
      labels: betweenClusters ? trace.labelsAt(step - 1) : null,
      keepClear: links,
    },

    tap(pixel) {
      const targets = paths().map((path) =>
        betweenClusters ? path.slice(CORNERS_AT_AN_END, -CORNERS_AT_AN_END) : path.slice(-1),
      );
      const owners = targets.flatMap((places, at) => places.map(() => inputs[at]));
      clickNearest(owners, targets.flat(), pixel);
    },

    paint(pen, committed) {
      clipTo(pen, scatter.area);
      for (const [at, path] of paths().entries()) {
        if (!committed && !inputs[at].checked && point !== undefined) continue;
        const style = linkStyle(inputs[at], committed);
        if (!betweenClusters) drawLink(pen, path[0], path[1], style);
        // The true merge is drawn by the step itself, as the key shows it.
        else if (style.token !== "right") drawPath(pen, path, style);
      }
      for (const [row] of betweenClusters ? [] : names) {
        drawRing(pen, pixelOf(row), 9, colour("paper"), 4);
        drawRing(pen, pixelOf(row), 9, colour("ink"), 1.5);
      }
      const ringed = names.map(([row, text]) => ({ row, text, ink: colour("ink") }));
      drawRingedNames(pen, scatter, ringed);
      if (point === undefined) return;
      if (reach) drawReach(pen, point, "ink");
      if (committed) {
        for (const row of neighbours) drawLink(pen, pixelOf(point), pixelOf(row), { token: "muted" }, 6);
        if (typeof anchor === "number") {
          drawReach(pen, anchor, "right");
          drawRing(pen, pixelOf(anchor), 9, colour("right"));
        }
      }
      // Nothing may hide a neighbour that the reader has to count.
      if (reach) return drawRing(pen, pixelOf(point), 7, colour("ink"), 1.5);
      if (!committed) {
        // The point's colour would hint at the answer.
        drawRing(pen, pixelOf(point), 5, colour("paper"), 10);
        drawRing(pen, pixelOf(point), 2, colour("ink"), 4);
      }
      drawRing(pen, pixelOf(point), 11, colour("paper"), 5);
      drawRing(pen, pixelOf(point), 11);
    },
  };
}

/**
 * Bounds of `half` each way round a row; null when the whole plot is no larger.
 * @param {import("explainer/model/plane").Plane} plane
 * @param {number} row
 * @param {number} half
 */
function closeUp({ x, y, bounds: [left, bottom, right, top] }, row, half) {
  if (2 * half >= Math.max(right - left, top - bottom)) return null;
  return [x[row] - half, y[row] - half, x[row] + half, y[row] + half];
}
