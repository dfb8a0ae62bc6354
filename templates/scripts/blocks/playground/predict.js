// Which cluster a new point would join.
import { placeAt, readout, standing } from "explainer/blocks/playground/places";
import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { nearest } from "explainer/model/distance";
import { markerPath, stroke, tracePath } from "explainer/views/markers";

/** @import { Gesture } from "explainer/blocks/playground/edits" */
/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Pen } from "explainer/views/markers" */

/**
 * A gesture that changes nothing, and leaves its answer on show.
 * @param {Session} session
 * @returns {Gesture}
 */
export function predict(session) {
  const { scatter, playback } = session;
  playback.pause();
  /** @param {number[]} pixel */
  function to(pixel) {
    const [spot, centroids] = [placeAt(session, pixel), standing(session)];
    if (!centroids.length) return;
    const cluster = nearest(spot, centroids);
    if (playback.state.pick !== null) playback.set({ pick: null });
    session.say(t("playground.would_join", { ...readout(session, spot), number: cluster + 1 }), (pen) =>
      drawGuest(pen, scatter.toPixel(spot), scatter.toPixel(centroids[cluster]), cluster),
    );
  }
  return { to, end() {}, cancel: () => session.say(null) };
}

/**
 * A hollow marker in the cluster's shape, tied to its centroid.
 * @param {Pen} pen
 * @param {number[]} at
 * @param {number[]} centroid
 * @param {number} cluster
 */
function drawGuest(pen, at, centroid, cluster) {
  pen.beginPath();
  tracePath(pen, [centroid, at]);
  pen.setLineDash([4, 4]);
  stroke(pen, colour("ink"), 1.5);
  pen.setLineDash([]);
  markerPath(pen, at, cluster, 7);
  pen.fillStyle = colour("paper");
  pen.fill();
  stroke(pen, clusterColour(cluster), 3);
}
