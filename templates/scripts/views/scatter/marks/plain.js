// Draws what any run may hold: its points, its switches and its segments. Other painters change the look of the points.

import { colour } from "explainer/lib/palette";
import { centroidCard, pointCard } from "explainer/views/scatter/marks/cards";
import { keyEntries } from "explainer/views/scatter/marks/key";
import { cssColour, drawLooks, looksAt } from "explainer/views/scatter/marks/looks";
import { fading, segmentsAt } from "explainer/views/scatter/marks/shapes";
import { drawPoints, MOST_SPRITES, ringSwitches } from "explainer/views/scatter/points";
import { linePath, stroke } from "explainer/views/shared/pen";

/** @import { Base, Painter } from "explainer/views/scatter/marks" */

/** @type {(painters: Painter[], name: string) => boolean} */
const isExplained = (painters, name) => painters.some(({ explains }) => explains?.includes(name));

/** @type {Painter & Base} */
export const painter = {
  point: pointCard,
  centroid: centroidCard,
  legend: (trace, painters) => painters.flatMap(({ key }) => keyEntries(key?.(trace) ?? {})),
  points(pen, scene, painters) {
    const { trace, state } = scene;
    if (state.bare || (trace.groups && state.layers.includes("groups"))) {
      // With true groups on, a point outside its group's cluster is hollow. Noise gets an unused label, to be hollow
      // too.
      const { noise } = scene.current.marks;
      const labels = scene.labels?.map((label) => (noise && label < 0 ? trace.total : label)) ?? null;
      return drawPoints(pen, { ...scene, labels, replaced: null });
    }
    drawLooks(pen, scene, painters);
    if (!isExplained(painters, "switches") && trace.n <= MOST_SPRITES) ringSwitches(pen, scene);
  },
  over(pen, scene, painters) {
    for (const [step, alpha] of isExplained(painters, "segments") ? [] : fading(scene)) {
      pen.globalAlpha = 0.8 * alpha;
      linePath(pen, segmentsAt(scene, step));
      stroke(pen, colour("ink"), 1.5 * scene.zoom);
    }
  },
  colours(scene, step, painters) {
    const lookOf = looksAt(scene, step, painters);
    return (row) => cssColour(lookOf(row).rgb);
  },
};
