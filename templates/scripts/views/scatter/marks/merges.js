// A hierarchy: lone points are grey, each cluster has an outline, and a segment joins the two that merge.

import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { distanceIn } from "explainer/model/metric";
import { between } from "explainer/model/regions";
import { crossfader, fading, hull, labelsOf, membersOf, segmentsAt } from "explainer/views/scatter/marks/shapes";
import { drawNames, drawWords } from "explainer/views/scatter/names";
import { packColour } from "explainer/views/scatter/raster";
import { note } from "explainer/views/shared/card";
import { drawLine, drawRing, fill, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

// A cluster of one point is usually grey. In a cut with at most this many clusters it has a colour, to be counted.
const MOST_IN_COLOUR = 10;
const fadeOutlines = crossfader();

/**
 * Begin a path round these rows, a little way out, with round corners.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number[]} rows
 */
function outline(pen, { x, y, radius }, rows, gap = radius * 1.3 + 1.5) {
  const corners = hull(rows.map((row) => [x[row], y[row]]));
  const outwards = (/** @type {number[]} */ a, /** @type {number[]} */ b) => Math.atan2(a[0] - b[0], b[1] - a[1]);
  const apart = corners.some(([u, v]) => u !== corners[0][0] || v !== corners[0][1]);
  pen.beginPath();
  corners.forEach((corner, i) => {
    const [before, after] = [corners.at(i - 1) ?? corner, corners[(i + 1) % corners.length]];
    const [start, end] = apart ? [outwards(before, corner), outwards(corner, after)] : [0, 2 * Math.PI];
    // Rounding error can give a straight corner a slightly negative turn, which would be drawn as a full circle.
    const turn = (end - start + 2 * Math.PI) % (2 * Math.PI);
    pen.arc(corner[0], corner[1], gap, start, apart && turn > 4 ? start : end);
  });
  pen.closePath();
}

/** @type {(scene: Scene, step: number) => boolean} */
const isCut = ({ trace, state }, step) => step === trace.last || !!state.cut;

/**
 * Each cluster's number, beside its highest point.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number[][]} members
 */
function drawNumbers(pen, scene, members) {
  const { x, y, radius, em } = scene;
  members.forEach((rows, cluster) => {
    const top = rows.reduce((a, b) => (y[b] < y[a] ? b : a));
    const text = String(cluster + 1);
    const half = pen.measureText(text).width / 2;
    const places = [-1, 1].flatMap((down) =>
      [1, -1].map((side) => [x[top] + side * (radius + em / 2 + half), y[top] + down * (radius + em / 2)]),
    );
    drawWords(pen, scene, text, places);
  });
}

/**
 * The merges that a row has been through, each with the size of its own side and of the other.
 * @param {Trace} trace
 * @param {number} row
 */
function historyOf(trace, row) {
  const history = [];
  let [node, own] = [trace.rowNumber(row) - 1, 1];
  for (const [index, [left, right, height, size]] of (trace.merges ?? []).entries()) {
    if (left !== node && right !== node) continue;
    history.push({ merge: index + 1, own, other: size - own, height });
    [node, own] = [trace.total + index, size];
  }
  return history;
}

/** @type {import("explainer/views/scatter/marks").Painter} */
export const painter = {
  explains: ["switches", "segments"],
  // The other clusters are dimmed only a little during a merge, because the reader must still see them.
  dimmed: 0.7,
  key: () => ({ faint: t("marks.merge_lone"), outline: t("marks.merge_cluster"), segment: t("marks.merge_segment") }),

  look(scene, step) {
    const labels = labelsOf(scene, step);
    const members = membersOf(labels);
    if (!labels || (isCut(scene, step) && members.length <= MOST_IN_COLOUR)) return;
    const rgb = packColour(colour("muted"));
    return (row, look) => {
      if (members[labels[row]]?.length === 1) Object.assign(look, { rgb, shape: 0, alpha: 0.6 });
    };
  },

  under(pen, scene) {
    fadeOutlines(pen, scene, (layer, step) => {
      const labels = labelsOf(scene, step);
      const lit = scene.state.labels ? undefined : scene.trace.steps[step].marks.highlight;
      const members = membersOf(labels);
      members.forEach((rows, cluster) => {
        if (rows.length < 2) return;
        const strength = !lit || labels?.[lit[0]] === cluster ? 1 : 0.75;
        outline(layer, scene, rows);
        const ink = clusterColour(scene.hue(cluster));
        fill(layer, ink, 0.1 * strength);
        layer.globalAlpha = 0.7 * strength;
        stroke(layer, ink, scene.zoom);
      });
      // Dashed outlines show the two clusters as they were before they merged.
      layer.globalAlpha = 0.75;
      layer.setLineDash([3, 3]);
      membersOf(scene.trace.labelsAt(step - 1), lit ?? []).forEach((rows) => {
        outline(layer, scene, rows, scene.radius * 1.3 + 0.5);
        stroke(layer, colour("ink"), scene.zoom);
      });
    });
  },

  over(pen, scene) {
    const { trace, state, zoom, em, x, y } = scene;
    for (const [step, part] of fading(scene)) {
      const members = isCut(scene, step) ? membersOf(labelsOf(scene, step)) : [];
      pen.globalAlpha = part;
      if (members.length <= MOST_IN_COLOUR) drawNumbers(pen, scene, members);
    }
    for (const [step, part] of state.labels ? [] : fading(scene)) {
      const { marks, measures } = trace.steps[step];
      for (const ends of segmentsAt(scene, step)) {
        // With one column, points are drawn above or below their line. Each end of the segment moves to its point.
        const lit = marks.highlight ?? [];
        if (trace.d === 1 && lit.length) {
          for (const end of ends)
            end[1] = y[[...lit].reduce((a, b) => (Math.abs(x[b] - end[0]) < Math.abs(x[a] - end[0]) ? b : a))];
        }
        const [from, to] = ends;
        const middle = between(from, to, 0.5);
        const reach = step === state.step ? part : 1;
        pen.globalAlpha = part;
        drawLine(pen, [between(middle, from, reach), between(middle, to, reach)], colour("paper"), 5 * zoom);
        stroke(pen, colour("ink"), 2.25 * zoom);
        // The first merges are too short to find without a ring.
        const tiny = Math.hypot(to[0] - from[0], to[1] - from[1]) < 1.5 * em && lit.length < 8;
        if (tiny) drawRing(pen, middle, em * (3.5 - 2 * reach), undefined, 1.5);
        // The names are drawn again, so that they lie over the line and the ring.
        drawNames(pen, scene);
        // The distance is written only if it is this line's length, which is not so for average and Ward linkage.
        const length =
          marks.segments && distanceIn(trace)(marks.segments.subarray(0, trace.d), marks.segments.subarray(trace.d));
        const { height = NaN } = measures;
        if (!(Math.abs((length ?? NaN) - height) <= 1e-9 * height)) continue;
        const text = formatNumber(height);
        const half = pen.measureText(text).width / 2;
        const spots = (tiny ? [0.5] : [0.5, 0.3, 0.7]).map((share) => between(from, to, share));
        const places = (tiny ? [0.8, -0.8, 2, -2] : [0.8, 2, 3]).flatMap((away) =>
          [1, -1].flatMap((side) => {
            // The number is tried on each side of the line, and moved up or down so that it does not touch it.
            const rises = !tiny && side * (to[0] - from[0]) * (to[1] - from[1]) < 0;
            return spots.map(([u, v]) => [
              u + side * (half + em * (tiny ? 1.9 : 0.7)),
              v + (rises ? away : -away) * em,
            ]);
          }),
        );
        drawWords(pen, scene, text, places);
      }
    }
  },

  point(scene, row) {
    const { trace, state, current, labels } = scene;
    if (!trace.merges) return;
    const merged = state.labels ? trace.total - membersOf(labels).length : (current.marks.merged?.[0] ?? 0);
    const history = historyOf(trace, row);
    const [made, next] = [
      history.findLast(({ merge }) => merge <= merged),
      history.find(({ merge }) => merge > merged),
    ];
    const cut = isCut(scene, state.step);
    const size = { count: made ? made.own + made.other : 1, cluster: (labels?.[row] ?? 0) + 1 };
    return [
      element("p", {}, t(cut ? "marks.merge_numbered" : "marks.merge_size", size)),
      note(!!made && t("marks.merge_made", made)),
      note(!!next && t(cut ? "marks.merge_undone" : "marks.merge_next", { ...next, count: next.other })),
    ];
  },

  inspect(pen, scene, row) {
    const rows = membersOf(scene.labels)[scene.labels?.[row] ?? -1] ?? [];
    if (rows.length < 2) return;
    outline(pen, scene, rows);
    stroke(pen, colour("ink"), 1.5 * scene.zoom);
  },
};
