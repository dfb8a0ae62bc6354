/** Where does this centroid go next? The reader's guess is a place in the space that was clustered. */

import { drawLink } from "explainer/blocks/challenge/prediction";
import { element, find } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";
import { squaredDistance, toClustered } from "explainer/model/distance";
import { planeOf } from "explainer/model/plane";
import { drawRing, markerPath, stroke } from "explainer/views/shared/pen";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// The question shows its numbers to four significant digits, so a mean worked out from them can be off by this share.
const SHOWN_ROUNDING = 0.0005;
// In log10: about 1%, which covers three significant figures.
const LOG_ROUNDING = 0.005;

/** @type {import("explainer/blocks/challenge/prediction").Predict<{step: number, cluster: number, tolerance: number}>} */
export function predict(caseRoot, { step, cluster, tolerance }, scatter, trace) {
  const [start, mean] = [step - 1, step].map((index) => trace.steps[index].centroids[cluster]);
  const inputs = [...caseRoot.querySelectorAll("input")];
  let guess = start;
  /** @type {string[]} what is wrong with each typed coordinate */
  let problems = [];
  /** Whether each coordinate comes from pointing at the plot, where near is enough. A typed one must be exact. */
  let pointed = start.map(() => false);

  /** @param {number[]} place */
  const pixelOf = (place) => scatter.toPixel(planeOf(trace).project(place));
  /** @param {number} column */
  const unit = (column) => trace.scaling?.scale[column] ?? 1;
  const log = trace.scaling?.kind === "log";
  const decimals = start.map((_, column) =>
    Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(tolerance * unit(column))))),
  );

  /** @param {number} column */
  function isExact(column) {
    if (log) return Math.abs(guess[column] - mean[column]) <= Math.min(tolerance, LOG_ROUNDING);
    const rounding = Math.min(SHOWN_ROUNDING * Math.abs(trace.toDataUnits(mean[column], column)), 0.5);
    return Math.abs(guess[column] - mean[column]) * unit(column) <= 10 ** -decimals[column] / 2 + rounding;
  }

  /** @param {number[]} place */
  function put(place) {
    guess = place;
    problems = [];
    for (const [column, input] of inputs.entries()) {
      const value = trace.toDataUnits(place[column], column);
      const rounded = Number(log ? value.toPrecision(4) : value.toFixed(decimals[column]));
      // With a decimal comma, three decimals would read as thousands.
      input.value = `${rounded}`.replace(/\.\d{3}$/, (digits) => `${digits}0`).replace(".", t("number.decimal"));
    }
  }

  /** @param {number[]} pixel */
  function moveTo([x, y]) {
    const [left, top, right, bottom] = scatter.area;
    const within = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
    put(scatter.fromPixel(within).slice(0, trace.d));
    pointed = start.map(() => true);
    caseRoot.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const [column, input] of inputs.entries()) {
    input.addEventListener("input", () => {
      const typed = parseNumber(input.value);
      pointed[column] = false;
      problems[column] = "problem" in typed ? t(`quiz.number_${typed.problem}`, { text: input.value }) : "";
      if (!("value" in typed)) return;
      if (log && typed.value <= 0) problems[column] = t("challenge.move_positive");
      else guess = guess.with(column, toClustered(trace.scaling, typed.value, column));
    });
  }
  put(start);
  const steps = [...new Set(decimals)].map((places) => formatNumber(10 ** -places)).join(t("number.separator"));
  const precision = element(
    "p",
    { class: "question-how" },
    t(log ? "challenge.move_figures" : "challenge.move_digits", { steps }),
  );
  find(caseRoot, ".challenge-place").after(precision);

  return {
    layers: ["trails"],
    answer: () => guess.map((value) => Number(value.toPrecision(15))).join(" "),
    tap: moveTo,
    drag: moveTo,

    fill(answer, result) {
      const place = answer.split(" ").map(Number);
      if (place.length === trace.d && place.every(Number.isFinite)) put(place);
      // The saved answer does not say how it was given, so read it in the way that gives its saved result.
      pointed = start.map(() => result === "right");
    },

    press(event) {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const stride = tolerance * (event.shiftKey ? 2 : 0.5);
      moveTo(pixelOf(guess.map((value, column) => value + arrow[column] * stride)));
    },

    judge() {
      const message = problems.find(Boolean) || (guess === start && t("challenge.move_first"));
      if (message) return { message };
      const inexact = [...guess.keys()].filter((column) => !isExact(column));
      const isNear = squaredDistance(guess, mean) <= tolerance ** 2;
      if (!isNear || inexact.some((column) => !pointed[column])) return { result: "wrong" };
      return { result: "right", message: inexact.length ? t("challenge.close") : undefined };
    },

    paint(pen, committed) {
      const [from, to, truth] = [start, guess, mean].map(pixelOf);
      if (committed && pointed.every(Boolean)) {
        drawRing(pen, truth, pixelOf(mean.with(0, mean[0] + tolerance))[0] - truth[0], colour("right"), 1.5, [3, 4]);
      } else if (!committed) {
        drawLink(pen, from, to, { token: "accent", dashed: true });
        drawRing(pen, to, 16, colour("accent"));
      }
      markerPath(pen, to, cluster, 8);
      stroke(pen, colour("paper"), 5);
      stroke(pen, colour("accent"), 2);
    },
  };
}
