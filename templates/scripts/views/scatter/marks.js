// Draws and explains a run that is not k-means. Each painter in marks/ knows a few of the marks that a step can hold.

import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { centroidCard, pointCard } from "explainer/views/scatter/marks/cards";
import { keyEntries } from "explainer/views/scatter/marks/key";
import { cssColour, drawLooks, looksAt } from "explainer/views/scatter/marks/looks";
import { fading, segmentsAt } from "explainer/views/scatter/marks/shapes";
import { drawPoints, MOST_SPRITES, ringSwitches } from "explainer/views/scatter/points";
import { pointHeading } from "explainer/views/shared/card";
import { linePath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Look } from "explainer/views/scatter/marks/looks" */
/** @import { Item, Scatter } from "explainer/views/scatter" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {(Node | string)[]} Card
 * @typedef {{name: string, values: (string | number)[]}} Column
 *
 * @typedef {object} Painter
 * @property {string[]} [explains] which of "segments" and "switches" it shows in its own way
 * @property {number} [dimmed] how strong the points stay while others are lit
 * @property {(trace: Trace) => import("explainer/views/scatter/marks/key").Key} key
 * @property {(scene: Scene, step: number) => ((row: number, look: Look) => void) | undefined} [look]
 * @property {(pen: Pen, scene: Scene) => void} [under] the points
 * @property {(pen: Pen, scene: Scene) => void} [over] the points and centroids
 * @property {(scene: Scene, row: number) => Card | undefined} [point] what follows the heading
 * @property {(scene: Scene, cluster: number) => Card | undefined} [centroid]
 * @property {(pen: Pen, scene: Scene, row: number) => void} [inspect] drawn while the point's card is open
 * @property {(trace: Trace) => Column[]} [columns] for Rows CSV, about the last step
 *
 * @typedef {ReturnType<typeof combine>} Marks
 */

/**
 * @param {Trace} trace
 * @returns {Promise<Painter[]>}
 */
export async function paintersOf(trace) {
  const modules = await Promise.all(
    trace.recorded?.painters.map((name) => import(`explainer/views/scatter/marks/${name}`)) ?? [],
  );
  return modules.map(({ painter }) => painter);
}

/**
 * @param {Scatter} scatter
 * @param {Trace} trace
 */
export async function addMarks(scatter, trace) {
  const painters = await paintersOf(trace);
  if (scatter.state?.trace !== trace) return;
  if (scatter.element.ariaLabel === t("player.plot") && !trace.steps[trace.last].centroids.length) {
    scatter.element.ariaLabel = t("marks.plot");
  }
  scatter.marks = combine(trace, painters);
  scatter.redraw();
}

/**
 * What the plot and its inspector ask of all the painters together.
 * @param {Trace} trace
 * @param {Painter[]} painters
 */
function combine(trace, painters) {
  const isPlain = (/** @type {string} */ name) => !painters.some(({ explains }) => explains?.includes(name));
  /** @type {(part: "under" | "over", pen: Pen, scene: Scene) => void} */
  const paint = (part, pen, scene) => {
    for (const painter of scene.state.bare ? [] : painters) {
      pen.save();
      painter[part]?.(pen, scene);
      pen.restore();
    }
  };
  return {
    keyboardHelp: trace.steps.some(({ centroids }) => centroids.length) ? undefined : t("marks.plot_keys"),
    key: painters.flatMap(({ key }) => keyEntries(key(trace))),
    /** @type {(pen: Pen, scene: Scene) => void} */
    under: (pen, scene) => paint("under", pen, scene),
    /** @type {(pen: Pen, scene: Scene) => void} */
    points(pen, scene) {
      if (scene.state.bare || (trace.groups && scene.state.layers.includes("groups"))) {
        // Noise is outside its group's cluster, so it gets a label that no group has.
        const { noise } = scene.current.marks;
        const labels = scene.labels?.map((label) => (noise && label < 0 ? trace.total : label)) ?? null;
        return drawPoints(pen, { ...scene, labels, replaced: null });
      }
      drawLooks(pen, scene, painters);
      if (isPlain("switches") && trace.n <= MOST_SPRITES) ringSwitches(pen, scene);
    },
    /** @type {(pen: Pen, scene: Scene) => void} */
    over(pen, scene) {
      if (isPlain("segments") && !scene.state.bare) drawSegments(pen, scene);
      paint("over", pen, scene);
    },
    /** @type {(scene: Scene, kind: Item["kind"], index: number) => Card} */
    explain(scene, kind, index) {
      const card = painters.map((painter) => painter[kind]?.(scene, index)).find(Boolean);
      if (kind === "centroid") return card ?? centroidCard(scene, index);
      return [pointHeading(scene, index), ...(card ?? pointCard(scene, index))];
    },
    /** @type {(scene: Scene, step: number) => (row: number) => string} each row's, for a view beside the plot */
    colours(scene, step) {
      const lookOf = looksAt(scene, step, painters);
      return (row) => cssColour(lookOf(row).rgb);
    },
    inspect: painters.find(({ inspect }) => inspect)?.inspect,
  };
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawSegments(pen, scene) {
  for (const [step, alpha] of fading(scene)) {
    pen.globalAlpha = 0.8 * alpha;
    linePath(pen, segmentsAt(scene, step));
    stroke(pen, colour("ink"), 1.5 * scene.zoom);
  }
  pen.globalAlpha = 1;
}
