// The state that every view draws, and the interface that every view has.

/** @import { Trace } from "explainer/model/trace" */
/** @import { Note } from "explainer/views/scatter/notes" */

/**
 * A value in the state is replaced and never changed in place, so `!==` tells whether it is new.
 * @typedef {object} State
 * @property {Trace} trace
 * @property {number} count how many steps there are
 * @property {number} step
 * @property {number} from the step that the picture is leaving
 * @property {number} progress how far the animation from `from` to `step` has come, from 0 to 1
 * @property {boolean} playing
 * @property {number} speed
 * @property {boolean} loop
 * @property {number | null} pick how many of the start's centroids to show, when it is played pick by pick
 * @property {string[]} layers
 * @property {number[] | null} colours each cluster's place in the palette
 * @property {Float32Array | null} interest how strongly each row is selected, from 0 to 1
 * @property {number[] | null} axes the two columns to plot
 * @property {number[] | null} bounds left, bottom, right and top of the plot, if it is not to fit the data
 * @property {boolean} bare show the points alone, as they are before the start
 * @property {string | null} caption words to show in place of the step's own
 * @property {Int32Array | null} labels to show in place of the step's own, until the step or the run changes
 * @property {{clusters: number, height: number} | null} cut where the reader has cut a tree; it comes with `labels`
 * @property {string | null} varied the value of a varied setting, unless it is the scenario's own
 * @property {ArrayLike<number> | null} lit rows to highlight in place of the step's own
 * @property {number | null} pointed the row that the reader is inspecting
 * @property {(number | number[])[][]} [keepClear] the lines that a block draws over the plot, which names must not
 *   cover.
 *   Each line is its two ends, and each end is a row or a place in the clustered space.
 * @property {Note[]} [notes] all the author's notes; the plot shows those that belong to the step
 *
 * @typedef {{draw: (state: State) => void}} View
 * @typedef {{data: any, trace: Trace, set: (patch: Partial<State>) => void}} Context
 */

/**
 * @param {Partial<State>} patch
 * @returns {State}
 */
export function initialState(patch) {
  const { trace, step = 0 } = patch;
  return {
    // Controls that drive several plots have a count and no trace of their own.
    trace: /** @type {Trace} */ (trace),
    count: trace?.steps.length ?? 1,
    step,
    from: step,
    progress: 1,
    playing: false,
    speed: 1,
    loop: false,
    pick: null,
    layers: [],
    colours: null,
    interest: null,
    axes: null,
    bounds: null,
    bare: false,
    caption: null,
    labels: null,
    cut: null,
    varied: null,
    lit: null,
    pointed: null,
    ...patch,
  };
}

/**
 * Whether this run's start is one that plays pick by pick. Only the painter of Lloyd's loop draws the picks.
 * @param {Trace | undefined} trace
 */
export const picksInTurn = (trace) =>
  !!trace?.last && trace.painters.includes("lloyd") && trace.k > 1 && ["k-means++", "farthest"].includes(trace.init);
