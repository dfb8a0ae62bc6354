/** Which centroid takes the ringed point? */

import { clickNearest, drawLink, linkStyle } from "explainer/blocks/challenge/prediction";
import { createKind } from "explainer/blocks/quiz/choice";
import { colour } from "explainer/lib/palette";
import { drawRing } from "explainer/views/shared/pen";

/** @type {import("explainer/blocks/challenge/prediction").Predict<{point: number}>} */
export function predict(caseRoot, { point }, scatter) {
  const inputs = [...caseRoot.querySelectorAll("input")];
  /** @param {HTMLInputElement} input */
  const centroidOf = (input) => scatter.locate({ kind: "centroid", index: Number(input.value) });

  return {
    ...createKind(caseRoot),
    layers: ["regions"],
    tap: (pixel) => clickNearest(inputs, inputs.map(centroidOf), pixel),

    paint(pen, committed) {
      const at = scatter.locate({ kind: "point", index: point });
      for (const input of inputs) {
        if (committed || input.checked) drawLink(pen, at, centroidOf(input), linkStyle(input, committed));
      }
      drawRing(pen, at, 11, colour("paper"), 5);
      drawRing(pen, at, 11);
    },
  };
}
