// Draws and explains a run through its painters, which are in marks/. Each painter knows a few kinds of mark.

import { offeredScript } from "explainer/lib/page";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Look } from "explainer/views/scatter/marks/looks" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {(Node | string)[]} Card
 * @typedef {{name: string, values: (string | number)[]}} Column
 *
 * @typedef {object} Painter
 * @property {string[]} [explains] which of "segments" and "switches" it draws itself, so that marks/plain.js does not
 * @property {number} [dimmed] the opacity of the other points while some are highlighted
 * @property {(trace: Trace) => import("explainer/views/scatter/marks/key").Key} [key]
 * @property {(scene: Scene, step: number) => ((row: number, look: Look) => void) | undefined} [look]
 * @property {(pen: Pen, scene: Scene, painters: Painter[]) => void} [under] draws under the points
 * @property {(pen: Pen, scene: Scene, painters: Painter[]) => void} [over] draws over the points and centroids
 * @property {(scene: Scene, row: number) => Card | undefined} [point] a point's card, without its heading
 * @property {(scene: Scene, cluster: number) => Card | undefined} [centroid]
 * @property {(pen: Pen, scene: Scene, row: number) => void} [inspect] drawn while the point's card is open
 * @property {(trace: Trace) => Column[]} [columns] extra columns for Rows CSV, about the last step
 *
 * @typedef {object} Base A run's first painter also draws the points. Its cards show when no other painter has one.
 * @property {(pen: Pen, scene: Scene, painters: Painter[]) => void} points
 * @property {(scene: Scene, step: number, painters: Painter[]) => (row: number) => string} [colours] gives each point's
 *   colour
 * @property {(trace: Trace, painters: Painter[]) => Element[]} [legend] the entries of the key under the plot
 * @property {() => Promise<void>} [loadCards] is there until it has given the painter its `point` and `centroid`
 *
 * @typedef {NonNullable<ReturnType<typeof marksOf>>} Marks
 */

/** @type {Map<string, Painter & Base>} */
const loaded = new Map();

/** @param {Trace} trace */
export function paintersOf(trace) {
  const load = async (/** @type {string} */ name) => {
    const { painter } = await offeredScript(`views/scatter/marks/${name}`);
    loaded.set(name, painter);
    return /** @type {Painter} */ (painter);
  };
  return Promise.all(trace.painters.map(load));
}

/**
 * What the plot asks of all the painters together. It is undefined until `paintersOf` has loaded them.
 * @param {Trace} trace
 */
export function marksOf(trace) {
  const painters = trace.painters.flatMap((name) => loaded.get(name) ?? []);
  if (painters.length < trace.painters.length) return undefined;
  const [base] = painters;
  /** @type {(part: "under" | "over") => (pen: Pen, scene: Scene) => void} */
  const layer = (part) => (pen, scene) => {
    for (const painter of scene.state.bare ? [] : painters) {
      pen.save();
      painter[part]?.(pen, scene, painters);
      pen.restore();
    }
  };
  return {
    painters,
    key: base.legend?.(trace, painters),
    under: layer("under"),
    /** @type {(pen: Pen, scene: Scene) => void} */
    points: (pen, scene) => base.points(pen, scene, painters),
    over: layer("over"),
    /**
     * Each point's colour, so that the parallel view can match it.
     * @type {(scene: Scene, step: number) => ((row: number) => string) | undefined}
     */
    colours: (scene, step) => base.colours?.(scene, step, painters),
  };
}
