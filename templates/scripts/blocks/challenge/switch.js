/** Which of the ringed points are about to change cluster? */

import { clickNearest } from "explainer/blocks/challenge/prediction";
import { createKind } from "explainer/blocks/quiz/choice";
import { element } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { drawRingedNames } from "explainer/views/scatter/names";
import { drawRing } from "explainer/views/shared/pen";

/** @type {import("explainer/blocks/challenge/prediction").Predict<{points: number[]}>} */
export function predict(caseRoot, { points }, scatter, trace) {
  const inputs = [...caseRoot.querySelectorAll("input")];
  const places = () => points.map((index) => scatter.locate({ kind: "point", index }));
  const choice = createKind(caseRoot);
  const interest = new Float32Array(trace.n);
  for (const index of points) interest[index] = 1;

  return {
    ...choice,
    view: { interest, keepClear: points.map((row) => [row]) },
    layers: ["regions"],
    tap: (pixel) => clickNearest(inputs, places(), pixel),

    judge() {
      const { result, message } = choice.judge();
      if (!result) return { message };
      for (const row of caseRoot.querySelectorAll("[data-right]:not([data-mark])")) {
        row.setAttribute("data-mark", "missed");
        row.querySelector("label")?.append(element("em", { class: "challenge-missed" }, t("challenge.missed")));
      }
      return { result };
    },

    paint(pen) {
      const names = places().map(([x, y], at) => {
        const { checked, dataset } = inputs[at];
        const mark = inputs[at].closest("li")?.dataset.mark;
        const token = mark === "missed" ? "right" : (mark ?? (checked && "accent"));
        const ink = colour(token || "ink");
        drawRing(pen, [x, y], 9, ink, token ? 3.5 : 1.25, mark === "missed" ? [3, 6.5] : []);
        return { row: points[at], text: dataset.name ?? "", ink };
      });
      drawRingedNames(pen, scatter, names);
    },
  };
}
