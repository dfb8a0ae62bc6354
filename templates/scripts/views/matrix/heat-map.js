// The distances as shades, with rows and columns sorted by cluster. A tight cluster is a strong square on the diagonal.

import { element } from "explainer/lib/dom";
import { clusterColour, colour, onThemeChange } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { dendrogramOf } from "explainer/model/dendrogram";
import { reach, rowDistance } from "explainer/model/metric";
import { pointTitle } from "explainer/views/shared/card";
import { boxWithin } from "explainer/views/shared/card-box";
import { clearedPen, fill, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { State } from "explainer/views/shared/view" */

/**
 * @param {import("explainer/model/trace").Trace} trace
 * @returns {import("explainer/views/matrix").Picture}
 */
export function createHeatMap(trace) {
  const { n, names, merges } = trace;
  const between = new Float64Array(n * n).map((_, at) => rowDistance(trace, Math.floor(at / n), at % n));
  const largest = between.reduce((a, b) => Math.max(a, b));
  const [eps] = trace.steps[0].marks.radius ?? [];
  const [canvas, shades] = [element("canvas", { "aria-hidden": true }), element("canvas", { width: n, height: n })];
  const grid = element("div", {}, canvas);
  const scale = element("span", {}, `${t("matrix.distance")} 0`, element("i"), formatNumber(largest));
  const within = eps ? element("span", {}, element("i", { class: "within" }), t("matrix.heat_within")) : "";
  const key = element("p", {}, scale, within, element("span", {}, t("matrix.heat_key")));
  /** @type {number[]} */
  let order = [];
  let [left, top, unit] = [0, 0, 1];
  let redraw = () => {};

  /** Paint one pixel for each entry. */
  function shade() {
    const image = new ImageData(n, n);
    const [ink, accent] = ["ink", "accent"].map((token) =>
      [1, 3, 5].map((at) => Number.parseInt(colour(token).slice(at, at + 2), 16)),
    );
    for (let at = 0; at < n * n; at++) {
      const distance = between[order[Math.floor(at / n)] * n + order[at % n]];
      // For DBSCAN the greys are fainter, so that the entries within eps stand out.
      const alpha = (eps ? 110 : 230) * (1 - distance / (largest || 1));
      image.data.set(distance <= reach(eps) ? [...accent, 255] : [...ink, alpha], 4 * at);
    }
    shades.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @type {(state: State, cell: number[] | null) => void} */
  function draw(state, cell) {
    redraw = () => draw(state, cell);
    const labels = state.bare ? null : (state.labels ?? trace.labelsAt(state.step));
    const rank = (/** @type {number} */ row) => ((labels?.[row] ?? -1) < 0 ? n : (labels?.[row] ?? n));
    // In the order of a tree's leaves, every cluster of every step is in one piece.
    const sorted = merges ? [...dendrogramOf(merges).leaves] : [...Array(n).keys()].sort((a, b) => rank(a) - rank(b));
    if (String(sorted) !== String(order)) {
      order = sorted;
      shade();
    }
    const { clientWidth: width, clientHeight: height } = grid;
    const { fontSize, fontFamily } = getComputedStyle(grid);
    const pen = Object.assign(clearedPen(canvas, [width, height]), { font: `${fontSize} ${fontFamily}` });
    const em = Number.parseFloat(fontSize);
    const longest = names ? Math.max(...names.map((name) => pen.measureText(name).width)) : Infinity;
    const nameRoom = Math.min(width - longest, height) - 1.5 * em >= n * em ? longest + em / 3 : 0;
    unit = (Math.min(width - nameRoom, height) - em - 2) / n;
    [left, top] = [(width + nameRoom + em - n * unit) / 2, em];
    pen.imageSmoothingEnabled = unit * devicePixelRatio < 1;
    pen.drawImage(shades, left, top, n * unit, n * unit);

    for (let start = 0, end = 1; start < n; start = end++) {
      const label = labels?.[order[start]] ?? -1;
      while (end < n && labels?.[order[end]] === label) end++;
      // While a tree grows, a point that is still alone has no colour.
      if (label < 0 || (merges && end - start === 1 && state.step < trace.last)) continue;
      const [x, y, side] = [left + start * unit, top + start * unit, (end - start) * unit];
      pen.fillStyle = clusterColour(label);
      pen.fillRect(x, top - 0.75 * em, side, em / 2);
      pen.fillRect(left - 0.75 * em, y, em / 2, side);
      pen.beginPath();
      pen.rect(x, y, side, side);
      stroke(pen, clusterColour(label), 2);
    }
    for (const [cluster, row] of (state.bare ? [] : (trace.steps[state.step].marks.medoids ?? [])).entries()) {
      markerPath(pen, [left + (order.indexOf(row) + 0.5) * unit, top / 2], cluster, 0.4 * em);
      stroke(pen, colour("ink"), 2.5);
      fill(pen, clusterColour(cluster));
    }
    Object.assign(pen, { fillStyle: colour("ink"), textAlign: "right" });
    for (const [line, row] of nameRoom ? order.entries() : []) {
      pen.fillText(pointTitle(trace, row), left - 1.1 * em, top + (line + 0.5) * unit);
    }
    if (!cell) return;
    pen.beginPath();
    pen.rect(left + cell[1] * unit - 2, top + cell[0] * unit - 2, unit + 4, unit + 4);
    stroke(pen, colour("paper"), 5);
    stroke(pen, colour("ink"), 2);
  }

  onThemeChange(() => {
    order = [];
    redraw();
  });
  return {
    element: element("div", { class: "heat-map" }, grid, key),
    grid,
    draw,
    size: () => n,
    cellAt({ clientX, clientY }) {
      const { x, y } = grid.getBoundingClientRect();
      const cell = [clientY - y - top, clientX - x - left].map((pixels) => Math.floor(pixels / unit));
      return cell.every((at) => at >= 0 && at < n) ? cell : null;
    },
    boxOf([line, column], origin) {
      const [x, y] = boxWithin(origin, grid);
      const corner = [x + left + column * unit, y + top + line * unit];
      return [...corner.map((at) => at - 8), ...corner.map((at) => at + unit + 8)];
    },
    entry(cell) {
      const rows = cell.map((line) => order[line]);
      const text = formatNumber(between[rows[0] * n + rows[1]]);
      return { names: rows.map((row) => pointTitle(trace, row)), rows, text };
    },
  };
}
