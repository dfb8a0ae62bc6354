// One playground's current setup, the run that the player shows for it, and the way back to earlier setups.

import { traceOf, unplaced, usableK } from "explainer/blocks/playground/setup";
import { t } from "explainer/lib/strings";
import { planeOf, unionOf } from "explainer/model/plane";
import { Playback } from "explainer/player/playback";

/** @import { Setup } from "explainer/blocks/playground/setup" */
/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scatter } from "explainer/views/scatter" */

/** @typedef {{setup: Setup, step: number, bounds: number[] | null}} Checkpoint */

const UNDOS_KEPT = 100;
// Past this many distances in one assign, a whole run is too slow to work out at every notch of a slider.
const QUICK_DISTANCES = 10_000;
const SLIDER_REST_MS = 200;
const FIRST_ASSIGN_ONLY = { maxIter: 0 };
const BLANK_BOUNDS = [0, 0, 10, 10];

export class Session {
  /** @type {Checkpoint[]} */
  #past = [];
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {((pen: Pen) => void) | null} */
  #mark = null;
  /** @type {string | undefined} */
  #lastSlider;
  #settling = 0;
  /** Whether the player shows a drag under way, and not the setup's whole run. */
  previewing = false;

  /**
   * @param {HTMLElement} root
   * @param {Scatter} scatter
   * @param {Setup} setup
   * @param {{step: number, layers: string[]}} opening
   */
  constructor(root, scatter, setup, { step, layers }) {
    this.scatter = scatter;
    this.setup = setup;
    const trace = traceOf(setup);
    this.playback = new Playback(root, { trace, layers, step: Math.min(step, trace.last), bounds: boundsOf(trace) });
    this.playback.watch(["step", "pick"], () => this.say(null));
    scatter.overlays.add((pen) => this.#mark?.(pen));
    // A narrower plot could hide what was drawn in the margins of a wider one.
    new ResizeObserver(() => {
      const { bounds, trace } = this.playback.state;
      if (bounds && trace.n) this.playback.set({ bounds: unionOf([bounds, boundsOf(trace)]) });
    }).observe(scatter.element);
  }

  /** @returns {Checkpoint} */
  get checkpoint() {
    const { step, bounds } = this.playback.state;
    return { setup: this.setup, step, bounds };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /**
   * Call `listener` now and after each change of setup.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * @param {Setup} setup
   * @param {object} [options]
   * @param {number} [options.step]
   * @param {boolean} [options.refit] fit the axes to new data; otherwise they hold still
   * @param {string} [options.slider] the one that made the change; its changes in a row are undone together
   * @param {Checkpoint} [options.from] what Undo goes back to
   */
  commit(setup, { step = 0, refit = false, slider, from = this.checkpoint } = {}) {
    if (!slider || slider !== this.#lastSlider) this.#past = [...this.#past, from].slice(-UNDOS_KEPT);
    this.#lastSlider = slider;
    const firstAssignOnly = !!slider && !step && setup.data.points.length * setup.k > QUICK_DISTANCES;
    this.restore({ setup, step, bounds: refit ? null : from.bounds }, firstAssignOnly);
  }

  /** Work out the rest of a run that a moving slider left at its first assign. */
  settle() {
    if (this.#settling) this.restore(this.checkpoint);
  }

  undo() {
    const checkpoint = this.#past.pop();
    this.#lastSlider = undefined;
    if (checkpoint) this.restore(checkpoint);
  }

  /** @param {Checkpoint} checkpoint */
  restore({ setup, step, bounds }, firstAssignOnly = false) {
    const trace = traceOf(setup, firstAssignOnly ? FIRST_ASSIGN_ONLY : undefined);
    this.setup = setup;
    this.previewing = firstAssignOnly;
    clearTimeout(this.#settling);
    this.#settling = firstAssignOnly ? setTimeout(() => this.settle(), SLIDER_REST_MS) : 0;
    this.playback.load(trace, { step, bounds: bounds ?? boundsOf(trace), bare: false });
    this.say(null);
    for (const listener of this.#listeners) listener();
  }

  /**
   * Show a setup in the middle of a drag. Only its first assign is worked out, which keeps large ones smooth.
   * @param {Setup} setup
   * @param {number} step
   * @param {boolean} bare whether to hide the centroids
   */
  preview(setup, step, bare) {
    this.previewing = true;
    this.playback.load(traceOf(setup, FIRST_ASSIGN_ONLY), { step, bare });
  }

  /**
   * Put a message in place of the caption, and a mark on the plot, until the step or the setup changes.
   * @param {string | null} message
   * @param {((pen: Pen) => void) | null} [mark]
   */
  say(message, mark = null) {
    this.#mark = mark;
    this.playback.set({ caption: message ?? (this.playback.state.step ? null : adviceOn(this.setup)) });
  }
}

/** @param {Trace} trace */
const boundsOf = (trace) => (trace.n ? planeOf(trace).bounds : BLANK_BOUNDS);

/**
 * What the reader has to know before the run can be what they asked for.
 * @param {Setup} setup
 */
function adviceOn(setup) {
  const k = usableK(setup);
  if (!k) return t("playground.no_points");
  if (unplaced(setup)) return t("playground.place_next", { number: setup.start.centroids.length + 1, k });
  return k < setup.k ? t("playground.too_few", { count: k, k: setup.k }) : null;
}
