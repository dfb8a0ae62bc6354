// The one store of a figure's state, and the clock that moves it on.
import { initialState, picksInTurn } from "explainer/views/shared/view";

/** @import { Trace } from "explainer/model/trace" */
/** @import { State } from "explainer/views/shared/view" */

const STEP_MS = 1000;
const TWEEN_MS = 650;
const PICK_MS = 700;
const ALL_PICKS_MS = 2000;
const REST_BEFORE_LOOP_MS = 2500;
const UNCHANGED_STEP_MS = 150;
// These views do not draw the picks.
const PICTURES = ["image", "frames"];

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  /** @type {((state: State) => void)[]} */
  #listeners = [];
  #onScreen = true;
  #timer = 0;
  #frame = 0;
  #view;

  /**
   * @param {HTMLElement} root names its `data-view` and keeps `data-step`; the clock waits while it is off screen
   * @param {Partial<State>} patch
   */
  constructor(root, patch = {}) {
    this.state = initialState(patch);
    this.#view = root.dataset.view ?? "";
    this.watch(["step"], ({ step }) => root.setAttribute("data-step", String(step)));
    new IntersectionObserver((entries) => {
      const onScreen = entries[entries.length - 1].isIntersecting;
      if (onScreen === this.#onScreen) return;
      this.#onScreen = onScreen;
      this.#schedule();
    }).observe(root);
  }

  /** @param {Partial<State>} patch */
  set(patch) {
    this.state = { ...this.state, ...patch };
    for (const listener of this.#listeners) listener(this.state);
  }

  /**
   * Call `listener` now and after every change.
   * @param {(state: State) => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener(this.state);
  }

  /**
   * Call `listener` now and whenever one of `keys` changes.
   * @param {(keyof State)[]} keys
   * @param {(state: State) => void} listener
   */
  watch(keys, listener) {
    /** @type {State | undefined} */
    let seen;
    this.subscribe((state) => {
      const same = keys.every((key) => seen && seen[key] === state[key]);
      seen = state;
      if (!same) listener(state);
    });
  }

  /**
   * Show another run, paused.
   * @param {Trace} trace
   * @param {Partial<State>} [patch]
   */
  load(trace, patch = {}) {
    this.#leave();
    const step = Math.min(patch.step ?? 0, trace.last);
    this.set({ trace, count: trace.last + 1, from: step, progress: 1, pick: null, playing: false, ...patch, step });
    this.#schedule();
  }

  /**
   * @param {number} target during the picks, one before the start goes back a pick
   * @param {{tween?: boolean, duration?: number}} [options] by default only a move of one step is tweened
   */
  goTo(target, { tween, duration = TWEEN_MS / this.state.speed } = {}) {
    const { step: from, count, pick } = this.state;
    if (target < 0 && pick) return this.set({ pick: Math.max(1, pick - 1) });
    const step = Math.max(0, Math.min(count - 1, target));
    const moves = step !== from && (tween ?? Math.abs(step - from) === 1) && this.#onScreen && !reducedMotion.matches;
    this.#leave();
    this.set({ step, from: moves ? from : step, progress: moves ? 0 : 1, pick: null });
    if (moves) this.#tween(performance.now(), duration);
  }

  /**
   * Stop playing, and go to a step.
   * @type {Playback["goTo"]}
   */
  pauseAt(step, options) {
    this.pause();
    this.goTo(step, options);
  }

  /** @param {{wait?: boolean}} [options] wait a beat before the first move, as when nobody pressed Play */
  play({ wait = false } = {}) {
    const { step, count, pick, trace } = this.state;
    const again = step === count - 1;
    if (again) this.goTo(0, { tween: false });
    const opensWithPicks =
      this.state.step === 0 && pick === null && picksInTurn(trace) && !PICTURES.includes(this.#view);
    this.set({ playing: true, pick: opensWithPicks ? 1 : this.state.pick });
    if (wait || again || opensWithPicks) this.#schedule();
    else this.#advance();
  }

  pause() {
    this.set({ playing: false });
    this.#schedule();
  }

  #leave() {
    cancelAnimationFrame(this.#frame);
    if (this.state.labels) this.state = { ...this.state, labels: null, caption: null, cut: null };
  }

  #advance() {
    const { step, count, pick, trace, loop } = this.state;
    if (pick !== null && pick < trace.k) this.set({ pick: pick + 1 });
    else if (step < count - 1) this.goTo(step + 1);
    else if (loop) this.play();
    if (this.state.step === count - 1 && !loop) this.set({ playing: false });
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    const { playing, step, count, pick, trace, speed } = this.state;
    if (!playing || !this.#onScreen) return;
    // A photo's start is painted as its first assign, so that step shows nothing new.
    const unchanged = this.#view === "image" && step === 1 && !trace?.listsLabels;
    const stepWait = step === count - 1 ? REST_BEFORE_LOOP_MS : unchanged ? UNCHANGED_STEP_MS : STEP_MS;
    const wait = pick === null ? stepWait : Math.min(PICK_MS, ALL_PICKS_MS / trace.k);
    this.#timer = setTimeout(() => this.#advance(), wait / speed);
  }

  /**
   * @param {number} began
   * @param {number} duration
   */
  #tween(began, duration) {
    this.#frame = requestAnimationFrame(() => {
      const time = Math.min(1, (performance.now() - began) / duration);
      if (time < 1) this.#tween(began, duration);
      this.set({ progress: time * time * (3 - 2 * time) });
    });
  }
}
