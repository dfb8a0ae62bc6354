/** Which of the ringed points are about to change cluster? */

import { colour } from "explainer/lib/palette";
import { FEW_POINTS } from "explainer/model/plane";
import { clickNearest } from "explainer/views/challenge/prediction";
import { drawLabel, drawRing } from "explainer/views/markers";
import { attach } from "explainer/views/quiz/choice";

/**
 * @param {HTMLElement} sheet
 * @param {{points: number[]}} question
 * @param {import("explainer/views/scatter").Scatter} scatter
 * @param {import("explainer/model/trace").Trace} trace
 * @returns {import("explainer/views/challenge/prediction").Prediction}
 */
export function predict(sheet, { points }, scatter, trace) {
  const inputs = [...sheet.querySelectorAll("input")];
  const places = () => points.map((index) => scatter.locate({ kind: "point", index }));
  const choice = attach(sheet);
  const interest = new Float32Array(trace.n);
  for (const index of points) interest[index] = 1;
  const plotShowsNames = trace.names && trace.n <= FEW_POINTS;

  return {
    ...choice,
    interest,
    layers: ["regions"],
    tap: (pixel) => clickNearest(inputs, places(), pixel),

    judge() {
      const verdict = choice.judge();
      const missed = verdict.result ? sheet.querySelectorAll("[data-right]:not([data-mark])") : [];
      for (const row of missed) row.setAttribute("data-mark", "wrong");
      return verdict;
    },

    paint(pen) {
      pen.font = `700 15px ${getComputedStyle(sheet).fontFamily}`;
      for (const [at, [x, y]] of places().entries()) {
        const { checked, dataset } = inputs[at];
        const token = inputs[at].closest("li")?.dataset.mark ?? (checked && "accent");
        const ink = colour(token || "ink");
        drawRing(pen, [x, y], 9, ink, token ? 3.5 : 1.25);
        if (plotShowsNames) continue;
        const name = dataset.name ?? "";
        // A long name that would run off the left edge goes on the other side of its point.
        const side = pen.measureText(name).width < x - 9 ? -1 : 1;
        drawLabel(pen, [x + 9 * side, y - 13], name, ink, side < 0 ? "right" : "left");
      }
    },
  };
}
