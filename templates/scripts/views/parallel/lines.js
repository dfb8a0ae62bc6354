// Paints the parallel view. Rows, selected rows and centroids each have a canvas, so each can be repainted alone.

import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { extent } from "explainer/model/plane";
import { between } from "explainer/model/regions";
import { clearedPen, drawCentroid, drawLine, linePath, stroke } from "explainer/views/shared/pen";

/** @import { Selection } from "explainer/views/parallel/brushes" */
/** @import { Axis } from "explainer/views/parallel/scales" */
/** @import { State } from "explainer/views/shared/view" */

/** @typedef {(row: number) => string} Colours */

// More lines than this are slow to stroke, and add nothing that the eye can follow.
export const MOST_LINES = 800;

/**
 * At most `most` of the rows, evenly spaced.
 * @param {number[]} rows
 * @param {number} most
 */
function thinned(rows, most) {
  return rows.length <= most
    ? rows
    : Array.from({ length: most }, (_, i) => rows[Math.floor((i * rows.length) / most)]);
}

export class Lines {
  canvases = ["rows", "selected", "centroids"].map((name) => element("canvas", { class: `lines-${name}` }));
  /** @type {{axis: Axis, at: (value: number) => number[]}[]} */
  #placed = [];
  #size = [0, 0];

  /**
   * Read where the style sheet has put the axes.
   * @param {HTMLElement} box
   * @param {{axis: Axis, track: HTMLElement, upright: boolean}[]} controls
   */
  place(box, controls) {
    const frame = box.getBoundingClientRect();
    this.#size = [frame.width, frame.height];
    this.#placed = controls.map(({ axis, track, upright }) => {
      const { x, y, width, height } = track.getBoundingClientRect();
      const at = (/** @type {number} */ value) => {
        const share = (value - axis.min) / (axis.max - axis.min);
        return [x - frame.x + width * (upright ? 0.5 : share), y - frame.y + height * (upright ? 1 - share : 0.5)];
      };
      return { axis, at };
    });
  }

  /**
   * Every row, faintly, and over them those that have just switched.
   * @param {State} state
   * @param {Colours} colours
   */
  paintRows({ trace, step }, colours) {
    const pen = this.#cleared(0);
    const labels = trace.labelsAt(step);
    const before = trace.labelsReplacedAt(step);
    const all = Array.from({ length: trace.n }, (_, row) => row);
    // The rows at the ends of each axis are always drawn, since a sample would probably miss them.
    const ends = this.#placed.flatMap(({ axis: { values } }) => extent([values]).map((end) => values.indexOf(end)));
    const rows = new Set([...thinned(all, MOST_LINES), ...ends]);
    const switched = [...rows].filter((row) => before && before[row] !== labels?.[row]);
    pen.globalAlpha = Math.min(0.8, 4 / Math.sqrt(rows.size)) * (labels ? 1 : 0.7);
    for (const row of rows) this.#stroke(pen, row, colours);
    pen.globalAlpha = 0.9;
    pen.lineWidth = 1.5;
    for (const row of switched) this.#stroke(pen, row, colours);
  }

  /**
   * The selected rows, each as strong as its degree of interest.
   * @param {Selection} selection
   * @param {Colours} colours
   */
  paintSelected({ interest, full, partial }, colours) {
    const pen = this.#cleared(1);
    // Rows that are selected only in part come first, so that fully selected rows lie over them.
    const rows = thinned(partial.concat(full), MOST_LINES / 2);
    const strength = Math.min(1, 7 / Math.sqrt(rows.length));
    if (rows.length <= 60) pen.lineWidth = 1.5;
    for (const row of rows) {
      pen.globalAlpha = strength * (interest?.[row] ?? 0);
      this.#stroke(pen, row, colours);
    }
  }

  /** @param {State} state */
  paintCentroids({ trace, step, from, progress, pick }) {
    const pen = this.#cleared(2);
    const earlier = trace.steps[from].centroids;
    const paths = trace.steps[step].centroids.slice(0, pick ?? undefined).map((centroid, cluster) => {
      const place = between(earlier[cluster] ?? centroid, centroid, progress);
      return this.#placed.flatMap(({ axis: { column, log }, at }) =>
        column === undefined ? [] : [at(log ? place[column] : trace.toDataUnits(place[column], column))],
      );
    });
    paths.forEach((path, cluster) => {
      drawLine(pen, path, colour("paper"), 7);
      stroke(pen, clusterColour(cluster), 3.5);
    });
    paths.forEach((path, cluster) => {
      for (const corner of path) drawCentroid(pen, corner, cluster, 5);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} row
   * @param {Colours} colours
   */
  #stroke(pen, row, colours) {
    pen.strokeStyle = colours(row);
    linePath(pen, [this.#placed.map(({ axis, at }) => at(axis.values[row]))]);
    pen.stroke();
  }

  /** @param {number} layer */
  #cleared(layer) {
    const pen = clearedPen(this.canvases[layer], this.#size);
    // Browsers draw a line that is one device pixel wide much more quickly than any other.
    pen.lineWidth = 1 / devicePixelRatio;
    return pen;
  }
}
