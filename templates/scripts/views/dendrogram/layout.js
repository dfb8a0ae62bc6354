// Where each node of a growing tree lies, in CSS pixels. explainer/figures/draw/tree.py draws the same in frames.

import { formatNumber } from "explainer/lib/strings";
import { roundGap } from "explainer/views/shared/axes";

/** @import { Dendrogram } from "explainer/model/dendrogram" */
/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { State } from "explainer/views/shared/view" */

/** @typedef {ReturnType<typeof layOut>} Layout */

// Rows that have no names go by their numbers, which are not worth scrolling for.
const [MOST_NAMED, MOST_NUMBERED] = [100, 40];
const MOST_ON_A_FIXED_AXIS = 40;
// The last merges join this many branches, and each of them is given about this many pixels at least.
const TOP_BRANCHES = 8;
const NARROWEST_TOP_BRANCH = 12;

/**
 * At a step: how many merges are in force (`merged`), how many are drawn (`grown`), and whether the tree is cut.
 * @param {Trace} trace
 * @param {number} step
 */
export function growthAt(trace, step) {
  const counts = trace.steps.slice(0, step + 1).map(({ marks }) => marks.merged?.[0] ?? 0);
  const merged = counts[step];
  return { merged, grown: Math.max(...counts), isCut: counts[step - 1] === trace.merges?.length };
}

/**
 * @param {Pen} pen measures the text
 * @param {State} state
 * @param {Dendrogram} tree
 * @param {number[]} size
 * @param {number} em
 * @param {number | null} scrolled how far a tree that is widened for its names is scrolled; null shows all of it
 */
export function layOut(pen, { trace, step, from, progress }, tree, [width, height], em, scrolled) {
  const { n, heights, sizes, firsts, parents, leaves } = tree;
  const zoom = Math.max(1, em / 12);
  const [before, grown] = [from, step].map((index) => growthAt(trace, index).grown);
  const tallest = axisTop(tree, before) ** (1 - progress) * axisTop(tree, grown) ** progress;
  const nameOf = (/** @type {number} */ row) => (!trace.sample && trace.names?.[row]) || String(row + 1);
  const widthOf = (/** @type {string} */ text) => pen.measureText(text).width;

  const labels = [0, n - 1].flatMap((made) => ticksTo(axisTop(tree, made), 6).map(formatNumber));
  const left = Math.round(Math.max(em, ...labels.map(widthOf)) + 0.75 * em);
  const right = width - 1;
  const fitted = (right - left - 4 * zoom) / n;
  const hasNames = !!trace.names && !trace.sample && n <= MOST_NAMED;
  const isCrowded = hasNames && fitted < em;
  const spacing = isCrowded && scrolled !== null ? 1.15 * em : fitted;
  const overflow = (spacing - fitted) * n;
  const named = (hasNames || n <= MOST_NUMBERED) && spacing >= em;
  const longest = named ? Math.max(...Array.from(leaves, (row) => widthOf(nameOf(row)))) : 0;
  const nameRoom = Math.min(longest, (isCrowded ? 0.36 : 0.26) * height);
  // Horizontal names alternate between up to three rows. If they still do not fit, there are 0 rows: they are vertical.
  const rowCounts = nameRoom < longest ? [1, 2, 3] : [1, 2];
  const nameRows = named ? (rowCounts.find((rows) => longest + 0.3 * em <= rows * spacing) ?? 0) : 1;
  const top = 2 * em;
  const bottom = Math.round(height - (nameRows ? (1.05 + 1.15 * nameRows) * em : nameRoom + 1.1 * em));

  const x = new Float64Array(2 * n - 1);
  const edges = leafEdges(
    tree,
    left + 2 * zoom - Math.min(scrolled ?? 0, overflow),
    spacing,
    NARROWEST_TOP_BRANCH * zoom,
  );
  for (let row = 0; row < n; row++) x[row] = (edges[firsts[row]] + edges[firsts[row] + 1]) / 2;
  for (let node = n; node < x.length; node++) x[node] = tree.parts(node).reduce((sum, part) => sum + x[part] / 2, 0);
  const yOf = (/** @type {number} */ value) => bottom - (value / tallest) * (bottom - top);
  const heightAt = (/** @type {number} */ y) => ((bottom - y) / (bottom - top)) * tallest;
  const ticks = ticksTo(tallest, Math.min(6, (bottom - top) / (2.6 * em)));
  const isMade = (/** @type {number} */ node) => node >= 0 && node < n + grown;

  /**
   * The highest node above the leaf at this place whose height is at most `limit`.
   * @param {number} place
   * @param {number} limit
   */
  function climb(place, limit) {
    let node = leaves[place];
    while (isMade(parents[node]) && heights[parents[node]] <= limit) node = parents[node];
    return node;
  }

  return {
    ...{ tree, em, zoom, spacing, edges, x, yOf, heightAt, nameOf, named, nameRows, nameRoom, grown, before, progress },
    isCrowded,
    overflow,
    area: [left, top, right, bottom],
    ticks: ticks.map((value) => ({ text: formatNumber(value), at: Math.floor(yOf(value)) })),
    tallestNode: () => (grown ? n + grown - 1 : leaves[0]),
    /** @type {(across: number, down: number) => number | null} the cluster under a pixel, at that pixel's height */
    nodeAt(across, down) {
      if (across < left || down < top - em / 2) return null;
      const place = Math.min(
        n - 1,
        Math.max(
          0,
          edges.findLastIndex((edge) => edge <= across),
        ),
      );
      return down > bottom ? leaves[place] : climb(place, heightAt(down - 5 * zoom));
    },
    /** @type {(node: number, key: string) => number} */
    nodeBeside(node, key) {
      if (key === "ArrowUp") return isMade(parents[node]) ? parents[node] : node;
      if (key === "ArrowDown") return node < n ? node : tree.parts(node)[0];
      const place = key === "ArrowLeft" ? firsts[node] - 1 : firsts[node] + sizes[node];
      if (place < 0 || place >= n) return node;
      if (node < n && isMade(parents[node])) return leaves[place];
      // Go to the neighbouring cluster, as it was just before this one merged.
      let other = leaves[place];
      while (isMade(parents[other]) && parents[other] < parents[node]) other = parents[other];
      return other;
    },
  };
}

/**
 * Where each leaf's room begins, from left to right, and where the last one's ends. A small branch that merges late
 * gets extra room. Without it, the last merges of single linkage would be drawn on top of each other.
 * @param {Dendrogram} tree
 * @param {number} start
 * @param {number} spacing the room of a leaf, if all had the same
 * @param {number} least the room of a top branch
 */
function leafEdges(tree, start, spacing, least) {
  const labels = tree.labels(Math.max(0, tree.n - TOP_BRANCHES));
  const sizes = new Int32Array(TOP_BRANCHES);
  for (const label of labels) sizes[label]++;
  const edges = [0];
  for (const row of tree.leaves) edges.push(edges[edges.length - 1] + Math.max(spacing, least / sizes[labels[row]]));
  return edges.map((edge) => start + (edge * spacing * tree.n) / edges[tree.n]);
}

/**
 * The top of the height axis. It doubles as a large tree grows, so that the early, low merges can be seen.
 * @param {Dendrogram} tree
 * @param {number} grown
 */
function axisTop({ n, heights }, grown) {
  const root = heights[2 * n - 2];
  const reached = heights[n - 1 + Math.max(grown, n >> 1)];
  const halvings = reached && n > MOST_ON_A_FIXED_AXIS ? Math.floor(Math.log2(root / reached)) : 0;
  return (1.08 * root) / 2 ** halvings || 1;
}

/**
 * @param {number} high
 * @param {number} most
 */
function ticksTo(high, most) {
  const gap = roundGap(high / most);
  return Array.from({ length: Math.floor(high / gap) + 1 }, (_, i) => i * gap);
}
