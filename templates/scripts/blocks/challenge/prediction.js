/** What each kind of challenge gives to blocks/challenge/mount, and the strokes that they share. */

import { colour } from "explainer/lib/palette";
import { between } from "explainer/model/regions";
import { drawLine } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scatter } from "explainer/views/scatter" */

/**
 * @typedef {object} Prediction
 * @property {string[]} layers shown with the true step
 * @property {Partial<import("explainer/views/shared/view").State>} [view] how else the plot is to show the question
 * @property {number} [until] the step that shows the answer, if it is another one
 * @property {() => string} answer
 * @property {(answer: string, result: import("explainer/model/progress").Result) => void} fill
 * @property {() => {result?: "right" | "wrong", message?: string}} judge `message` replaces the usual verdict
 * @property {(pen: Pen, committed: boolean) => void} paint
 * @property {(pixel: number[]) => void} tap
 * @property {(pixel: number[]) => void} [drag]
 * @property {(event: KeyboardEvent) => void} [press] a key, while the plot has the focus
 */

/**
 * @template Question
 * @typedef {(caseRoot: HTMLElement, question: Question, scatter: Scatter, trace: Trace) => Prediction} Predict
 */

// About a fingertip, in CSS pixels.
const REACH = 32;
const MARGIN = 11;

/**
 * Click the input whose place on the plot is nearest to `pixel`, if any is in reach.
 * @param {HTMLInputElement[]} inputs
 * @param {number[][]} places
 * @param {number[]} pixel
 */
export function clickNearest(inputs, places, [x, y]) {
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  const least = Math.min(...distances);
  if (least <= REACH) inputs[distances.indexOf(least)].click();
}

/**
 * A line that stops short of the markers at its ends.
 * @param {Pen} pen
 * @param {number[]} from
 * @param {number[]} to
 * @param {{token: string, dashed?: boolean}} style
 */
export function drawLink(pen, from, to, style, margin = MARGIN) {
  const share = margin / Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (share >= 0.5) return;
  drawPath(pen, [between(from, to, share), between(to, from, share)], style);
}

/** @type {(pen: Pen, corners: number[][], style: {token: string, dashed?: boolean}) => void} */
export function drawPath(pen, corners, { token, dashed = false }) {
  drawLine(pen, corners, colour(token), dashed ? 1.25 : 2, dashed ? [4, 5] : []);
}

/**
 * An option's line is solid once it is chosen or known to be right.
 * @param {HTMLInputElement} input
 * @param {boolean} committed
 */
export function linkStyle(input, committed) {
  if (committed && input.closest("[data-right]")) return { token: "right" };
  return input.checked ? { token: committed ? "wrong" : "accent" } : { token: "muted", dashed: true };
}
