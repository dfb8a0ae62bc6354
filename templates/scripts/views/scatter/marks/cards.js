// The cards for a point and for a centroid, when no painter has more to say about them.

import { formatNumber, t } from "explainer/lib/strings";
import { centroidHeading, columnLines, distanceLines, note } from "explainer/views/shared/card";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/** @type {(trace: Trace, row: number) => string | number} */
export const pointName = (trace, row) => trace.names?.[row] ?? trace.rowNumber(row);

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function pointCard(scene, row) {
  const { labels, replaced } = scene;
  const [own, was] = [labels?.[row] ?? -1, replaced?.[row] ?? -1];
  const fate = own < 0 ? "marks.in_none" : was < 0 || was === own ? "marks.in_cluster" : "player.point_switched";
  return [...distanceLines(scene, row), note(t(fate, { was: was + 1, cluster: own + 1 }))];
}

/**
 * @param {Scene} scene
 * @param {number} cluster
 */
export function placeLines({ trace, current }, cluster) {
  const centroid = current.centroids[cluster];
  return trace.matrix ? [] : columnLines(trace, (column) => formatNumber(trace.toDataUnits(centroid[column], column)));
}

/**
 * @param {Scene} scene
 * @param {number} cluster
 */
export function centroidCard(scene, cluster) {
  const count = scene.current.sizes[cluster];
  return [
    centroidHeading(scene, cluster),
    note(count !== undefined && t("marks.size", { count })),
    ...placeLines(scene, cluster),
  ];
}
