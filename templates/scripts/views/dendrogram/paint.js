// Paints a tree: its axis, its links in their clusters' colours, its leaves, and what the reader is pointing at.

import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { drawGrid } from "explainer/views/shared/axes";
import { clipTo, drawLabel, drawLine, drawRing, fill, linePath, markerPath, stroke } from "explainer/views/shared/pen";

/** @import { Layout } from "explainer/views/dendrogram/layout" */
/** @import { Pen } from "explainer/views/shared/pen" */

// A branch that is narrower than this many pixels is drawn as one vertical line.
const NARROWEST = 2.5;
const FAINT = 0.3;

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {{merged: number, chosen: number | null, leaf: number | null, isCut: boolean, cutHeight: number}} shown
 */
export function paintTree(pen, layout, { merged, chosen, leaf, isCut, cutHeight }) {
  const { tree, grown, before, zoom, spacing, progress } = layout;
  const { n, firsts, sizes, leaves, parents } = tree;
  const labels = tree.labels(merged);
  // While the tree grows, a point that is still alone is grey, so that the merges stand out.
  const hueOf = (/** @type {number} */ row) =>
    isCut || (parents[row] >= 0 && parents[row] < n + merged) ? labels[row] : -1;
  /** @type {(place: number) => number} */
  const strength = (place) =>
    chosen === null || (place >= firsts[chosen] && place < firsts[chosen] + sizes[chosen]) ? 1 : FAINT;
  const width = zoom * Math.max(1, Math.min(2, (0.3 * spacing) / zoom));

  if (chosen !== null) shadeBranch(pen, layout, chosen);
  // The handle of the cut lies over the axis, and would hide a part of any number that is near it.
  const isUnderHandle = (/** @type {number} */ at) => isCut && Math.abs(at - layout.yOf(cutHeight)) < 1.5 * layout.em;
  const ticks = layout.ticks.map(({ text, at }) => ({ text: isUnderHandle(at) ? "" : text, at }));
  drawGrid(pen, layout, [[], ticks], ["", t("dendrogram.height")]);
  pen.save();
  // A widened tree scrolls, and its axis stays.
  if (layout.overflow) clipTo(pen, [layout.area[0], 0, layout.area[2], pen.canvas.clientHeight]);
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  for (let node = n; node < n + (progress < 1 ? Math.max(grown, before) : grown); node++) {
    const inForce = node < n + merged;
    const alpha = chosen !== null && node > chosen ? FAINT : strength(firsts[node]);
    const key = `${inForce ? clusterColour(labels[leaves[firsts[node]]]) : colour("muted")} ${alpha}`;
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  for (const [key, nodes] of groups) {
    const [ink, alpha] = key.split(" ");
    pen.globalAlpha = Number(alpha);
    traceLinks(pen, layout, nodes);
    stroke(pen, ink, width);
  }
  pen.globalAlpha = 1;
  const bold = chosen ?? (isCut ? -1 : n + grown - 1);
  if (bold >= n) {
    traceLinks(pen, layout, [bold]);
    stroke(pen, colour("ink"), width + zoom);
  }
  paintLeaves(pen, layout, hueOf, strength);
  const marked = chosen === null ? leaf : chosen < n ? chosen : null;
  if (marked !== null) paintLineage(pen, layout, marked, width + zoom);
  pen.restore();
}

/**
 * Begin a path of these nodes' links. In an animation a new link rises from its parts, and an undone link sinks back.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {number[]} nodes
 */
function traceLinks(pen, { tree, x, yOf, grown, before, progress, edges, area }, nodes) {
  const { n, heights, sizes, firsts } = tree;
  const settled = n + Math.min(grown, before);
  const risen = grown > before ? progress : 1 - progress;
  const floor = heights[settled - 1];
  /** @param {number} node */
  const y = (node) => {
    if (node < settled) return yOf(heights[node]);
    const start = Math.min(floor, Math.max(...tree.parts(node).map((part) => heights[part])));
    return yOf(start + (heights[node] - start) * risen);
  };
  const crisp = (/** @type {number} */ pixel) => Math.floor(pixel) + 0.5;
  /** @type {Map<number, number>} the tallest narrow branch in each column of pixels */
  const columns = new Map();
  const links = [];
  for (const node of nodes) {
    if (edges[firsts[node] + sizes[node]] - edges[firsts[node]] < NARROWEST) {
      columns.set(crisp(x[node]), y(node));
      continue;
    }
    const [one, other] = tree.parts(node);
    const corners = [
      [x[one], y(one)],
      [x[one], y(node)],
      [x[other], y(node)],
      [x[other], y(other)],
    ];
    links.push(corners.map((corner) => corner.map(crisp)));
  }
  for (const [across, up] of columns) links.push([area[3], up].map((down) => [across, down]));
  linePath(pen, links);
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {number} node
 */
function shadeBranch(pen, { tree, edges, yOf, area, zoom }, node) {
  const [start, end] = [edges[tree.firsts[node]], edges[tree.firsts[node] + tree.sizes[node]]];
  const y = yOf(tree.heights[node]) - 8 * zoom;
  pen.beginPath();
  pen.roundRect(start - 1, y, end - start + 2, area[3] + 9 * zoom - y, 4);
  fill(pen, colour("surface"));
}

/**
 * Paint a marker for each leaf if there is room, and otherwise one band in the leaves' colours.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {(row: number) => number} hueOf
 * @param {(place: number) => number} strength
 */
function paintLeaves(pen, layout, hueOf, strength) {
  const { tree, x, spacing, edges, zoom, em } = layout;
  const [left, , right, bottom] = layout.area;
  const radius = Math.min(0.36 * spacing, 5 * zoom);
  let painted = Math.round(edges[0]);
  for (const [place, row] of tree.leaves.entries()) {
    const [start, end] = [painted, Math.round(edges[place + 1])];
    if (end === start) continue;
    painted = end;
    const hue = hueOf(row);
    pen.fillStyle = clusterColour(hue);
    pen.globalAlpha = strength(place) * (hue < 0 && radius < 2.2 * zoom ? 0.5 : 1);
    if (radius < 2.2 * zoom) {
      pen.fillRect(start, bottom + 2 * zoom, end - start, 5 * zoom);
    } else {
      markerPath(pen, [x[row], bottom], hue, radius);
      pen.fill();
    }
    if (layout.named && x[row] > left && x[row] < right) paintName(pen, layout, row, place);
  }
  Object.assign(pen, { globalAlpha: 1, fillStyle: colour("muted"), textAlign: "center" });
  if (!layout.named) pen.fillText(t("dendrogram.leaves", { count: tree.n }), (left + right) / 2, bottom + 1.45 * em);
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {number} row
 * @param {number} place
 */
function paintName(pen, { x, area, em, nameOf, nameRows, nameRoom }, row, place) {
  let name = nameOf(row);
  pen.save();
  pen.fillStyle = colour("ink");
  if (nameRows) {
    const across = Math.min(x[row], area[2] - pen.measureText(name).width / 2);
    pen.textAlign = "center";
    pen.fillText(name, across, area[3] + em * (1.3 + 1.15 * (place % nameRows)));
  } else {
    // A long name is shortened in the middle, since its end may be what tells "Student 12" from "Student 13".
    const letters = [...name].slice(0, 60);
    const end = [...name].slice(-3).join("").split(" ").at(-1);
    while (letters.length > 1 && pen.measureText(name).width > nameRoom && letters.pop()) {
      name = `${letters.join("")}…${end}`;
    }
    pen.translate(x[row], area[3] + 0.9 * em);
    pen.rotate(-Math.PI / 2);
    pen.textAlign = "right";
    pen.fillText(name, 0, 0);
  }
  pen.restore();
}

/**
 * Highlight a leaf, and its path up through every merge that it has been part of.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {number} row
 * @param {number} width
 */
function paintLineage(pen, { tree, x, yOf, grown, zoom, area, named, nameOf, em }, row, width) {
  const corners = [[x[row], area[3]]];
  for (let node = row; tree.parents[node] >= 0 && tree.parents[node] < tree.n + grown; node = tree.parents[node]) {
    const y = yOf(tree.heights[tree.parents[node]]);
    corners.push([x[node], y], [x[tree.parents[node]], y]);
  }
  drawLine(pen, corners, colour("ink"), width);
  drawRing(pen, corners[0], (named ? 8 : 5) * zoom);
  if (named) return;
  const side = x[row] < (area[0] + area[2]) / 2 ? 1 : -1;
  drawLabel(pen, [x[row] + side * em * 0.7, area[3] - em], nameOf(row), undefined, side > 0 ? "left" : "right");
}
