// Makes a small selection stand out in the scatter view, where dimming the rest is not enough to find it.
import { clusterColour, colour } from "explainer/lib/palette";
import { markerPath, stroke } from "explainer/views/markers";

const MOST_ENLARGED = 60;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("explainer/views/scatter").Scatter} scatter
 * @param {number[]} rows the selected ones
 */
export function enlargeSelected(pen, scatter, rows) {
  if (!scatter.state || rows.length > MOST_ENLARGED) return;
  const { trace, step, interest } = scatter.state;
  const labels = trace.labelsAt(step);
  for (const row of rows) {
    pen.globalAlpha = interest?.[row] ?? 0;
    markerPath(pen, scatter.locate({ kind: "point", index: row }), labels?.[row] ?? 0, 4);
    stroke(pen, colour("paper"), 2);
    pen.fillStyle = labels ? clusterColour(labels[row]) : colour("ink");
    pen.fill();
  }
}
