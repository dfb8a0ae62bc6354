// Lloyd's loop. Its cards load when the reader first needs them, so that a player starts sooner.
import { drawPoints } from "explainer/views/scatter/points";

/** @type {import("explainer/views/scatter/marks").Painter & import("explainer/views/scatter/marks").Base} */
export const painter = {
  points: drawPoints,
  async loadCards() {
    const { explainPoint, explainCentroid } = await import("explainer/views/scatter/marks/lloyd-cards");
    Object.assign(painter, { point: explainPoint, centroid: explainCentroid, loadCards: undefined });
  },
};
