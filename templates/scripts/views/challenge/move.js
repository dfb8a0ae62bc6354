/** Where does this centroid go next? The reader's guess is a place in the space that was clustered. */

import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";
import { squaredDistance } from "explainer/model/distance";
import { planeOf } from "explainer/model/plane";
import { drawLink } from "explainer/views/challenge/prediction";
import { drawRing, markerPath, stroke } from "explainer/views/markers";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} sheet
 * @param {{step: number, cluster: number, tolerance: number}} question
 * @param {import("explainer/views/scatter").Scatter} scatter
 * @param {import("explainer/model/trace").Trace} trace
 * @returns {import("explainer/views/challenge/prediction").Prediction}
 */
export function predict(sheet, { step, cluster, tolerance }, scatter, trace) {
  const [start, mean] = [step - 1, step].map((index) => trace.steps[index].centroids[cluster]);
  const inputs = [...sheet.querySelectorAll("input")];
  let guess = start;
  /** @type {string[]} what is wrong with each typed coordinate */
  let problems = [];

  /** @param {number[]} place */
  const pixelOf = (place) => scatter.toPixel(planeOf(trace).project(place));
  /** @param {number} column */
  const unit = (column) => trace.scaling?.scale[column] ?? 1;

  /** @param {number[]} place */
  function put(place) {
    guess = place;
    problems = [];
    for (const [column, input] of inputs.entries()) {
      const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(tolerance * unit(column)))));
      const rounded = Number(trace.toDataUnits(place[column], column).toFixed(decimals));
      // With a decimal comma, three decimals would read as thousands.
      input.value = `${rounded}`.replace(/\.\d{3}$/, (decimals) => `${decimals}0`).replace(".", t("number.decimal"));
    }
  }

  /** @param {number[]} pixel */
  function moveTo([x, y]) {
    const [left, top, right, bottom] = scatter.area;
    const within = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
    put(scatter.fromPixel(within).slice(0, trace.d));
    sheet.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const [column, input] of inputs.entries()) {
    input.addEventListener("input", () => {
      const typed = parseNumber(input.value);
      problems[column] = "problem" in typed ? t(`quiz.number_${typed.problem}`, { text: input.value }) : "";
      if ("value" in typed) guess = guess.with(column, (typed.value - trace.toDataUnits(0, column)) / unit(column));
    });
  }
  put(start);

  return {
    layers: ["trails"],
    answer: () => guess.map((value) => Number(value.toPrecision(15))).join(" "),
    tap: moveTo,
    drag: moveTo,

    fill(answer) {
      const place = answer.split(" ").map(Number);
      if (place.length === trace.d && place.every(Number.isFinite)) put(place);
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
      return { result: squaredDistance(guess, mean) <= tolerance ** 2 ? "right" : "wrong" };
    },

    paint(pen, committed) {
      const [from, to, truth] = [start, guess, mean].map(pixelOf);
      if (committed) {
        pen.setLineDash([3, 4]);
        drawRing(pen, truth, pixelOf(mean.with(0, mean[0] + tolerance))[0] - truth[0], colour("right"), 1.5);
        pen.setLineDash([]);
      } else {
        drawLink(pen, from, to, { token: "accent", dashed: true });
        drawRing(pen, to, 16, colour("accent"));
      }
      markerPath(pen, to, cluster, 8);
      stroke(pen, colour("paper"), 5);
      stroke(pen, colour("accent"), 2);
    },
  };
}
