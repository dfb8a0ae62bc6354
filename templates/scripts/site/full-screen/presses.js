// How a slide's figure answers the clicker: a dozen presses at most go through its `vary` values, or else its run.
//
// This works the figure's own controls, as a reader would, so the figure needs to know nothing of slides.
import { FIGURE } from "explainer/site/full-screen/figures";

const MOST_PRESSES = 12;
// The first steps show how an algorithm works, so each of them gets a press.
const OPENING_STEPS = 3;
const PRESS_MS = 1500;
const SLOWEST_FRAME_MS = 220;
const MOST_FRAMES = 30;
// A figure of an author's own might never run out of steps.
const MOST_TURNS = 200;

/** @type {(() => void) | undefined} ends at once a press whose steps are still being played */
let finishPress;

/**
 * Ask a figure to take one step of its own: see onTurn in lib/dom.
 * @param {HTMLElement} figure
 * @param {number} direction 1 or -1
 * @returns {boolean} whether it had one to take
 */
export function stepOnce(figure, direction) {
  const parts = [figure, ...[...figure.querySelectorAll(FIGURE)].filter((part) => part.getClientRects().length)];
  return parts.some((part) => !part.dispatchEvent(new CustomEvent("turn", { detail: direction, cancelable: true })));
}

/**
 * Put a figure at its first press, or at its last when the lecturer is going backwards.
 * @param {HTMLElement} figure
 * @param {number} direction
 */
export function arrive(figure, direction) {
  // A playground starts only once it is seen, and then sets its own step.
  if (figure.matches("[data-playground]:not([data-ready])")) {
    const observer = new MutationObserver(() => figure.matches(".presented") && arrive(figure, direction));
    observer.observe(figure, { attributeFilter: ["data-ready"] });
  }
  const { history, vary } = controlsOf(figure);
  if (!history) {
    for (let turns = 0; turns < MOST_TURNS && stepOnce(figure, -direction); turns++);
    return;
  }
  if (vary) {
    // The values are compared at the step that the author chose, or else by their results.
    move(history, Number(history.defaultValue) || lastOf(history));
    move(vary, direction > 0 ? 0 : lastOf(vary));
  } else move(history, direction > 0 ? 0 : lastOf(history));
}

/**
 * Put a figure back as the lesson opens it, since the text around it may describe that state.
 * @param {HTMLElement} figure
 */
export function depart(figure) {
  finishPress?.();
  const { history, vary } = controlsOf(figure);
  if (vary) move(vary, JSON.parse(vary.parentElement?.dataset.runs ?? "").own);
  if (history) move(history, Number(history.defaultValue));
}

/**
 * @param {HTMLElement} figure
 * @param {number} direction
 * @returns {boolean} whether the figure used the press
 */
export function press(figure, direction) {
  finishPress?.();
  const { history, vary } = controlsOf(figure);
  const control = vary ?? history;
  if (!control) return stepOnce(figure, direction);
  const now = Number(control.value);
  const stops = vary ? spread(0, lastOf(vary), MOST_PRESSES) : runStops(figure, lastOf(control));
  const target = direction > 0 ? stops.find((stop) => stop > now) : stops.findLast((stop) => stop < now);
  // A single step is the figure's own, which it animates. So are the picks before a run's start.
  if (!vary && (target === undefined || target === now + direction)) return stepOnce(figure, direction);
  if (target === undefined) return false;
  if (vary || direction < 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) move(control, target);
  else play(figure, control, spread(now, target, MOST_FRAMES).slice(1));
  return true;
}

/**
 * The steps that presses stop at: the first few, each that brings a note, the last two, and others evenly between.
 * @param {HTMLElement} figure
 * @param {number} last
 */
function runStops(figure, last) {
  if (last <= MOST_PRESSES) return spread(0, last, last);
  /** @type {{notes?: {steps: number[]}[]}} */
  const { notes = [] } = JSON.parse(figure.dataset.setup ?? "{}");
  const noted = notes.map(({ steps }) => steps[0]).filter((step) => step > OPENING_STEPS && step < last - 1);
  const between = spread(OPENING_STEPS, last - 1, Math.max(1, MOST_PRESSES - OPENING_STEPS - 1 - noted.length));
  return [...spread(0, OPENING_STEPS, OPENING_STEPS), ...noted, ...between, last].sort((a, b) => a - b);
}

/**
 * Whole numbers from `first` to `last`, evenly apart, with at most `most` gaps between them.
 * @type {(first: number, last: number, most: number) => number[]}
 */
function spread(first, last, most) {
  const gaps = Math.max(1, Math.min(most, last - first));
  return Array.from({ length: gaps + 1 }, (_, i) => first + Math.round((i * (last - first)) / gaps));
}

/**
 * @param {HTMLElement} figure
 * @param {Control} history
 * @param {number[]} steps
 */
function play(figure, history, steps) {
  // A screen reader then reads only the last caption.
  const status = figure.querySelector("[role=status]");
  status?.setAttribute("aria-busy", "true");
  const target = steps[steps.length - 1];
  const finish = () => {
    clearInterval(timer);
    finishPress = undefined;
    move(history, target);
    status?.removeAttribute("aria-busy");
  };
  const next = () => (steps.length > 1 ? move(history, steps.shift() ?? target) : finish());
  const timer = setInterval(next, Math.min(SLOWEST_FRAME_MS, PRESS_MS / steps.length));
  finishPress = finish;
  next();
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * @param {HTMLElement} figure
 * @returns {{history: HTMLInputElement | null, vary: Control | null}}
 */
const controlsOf = (figure) => ({
  history: figure.querySelector(":scope > .player-frame .controls [type=range]"),
  vary: figure.querySelector(".vary :is(input, select)"),
});

/** @param {Control} control */
const lastOf = (control) => (control instanceof HTMLSelectElement ? control.length - 1 : Number(control.max));

/** @type {(control: Control, value: number) => void} */
function move(control, value) {
  control.value = String(value);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
