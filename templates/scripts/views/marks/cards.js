// What a card can say of any run that is not k-means.

import { formatNumber, t } from "explainer/lib/strings";
import { distanceIn } from "explainer/model/metric";
import {
  bestFew,
  centroidHeading,
  clusterLines,
  columnLines,
  distancesTitle,
  note,
  pointHeading,
} from "explainer/views/card";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Scene } from "explainer/views/scene" */

/** @type {(trace: Trace, row: number) => string | number} */
export const pointName = (trace, row) => trace.names?.[row] ?? trace.rowNumber(row);

/** @type {(scene: Scene, row: number) => number[]} */
export const distancesFrom = ({ trace, current }, row) =>
  current.centroids.map((centroid) => distanceIn(trace)(trace.point(row), centroid));

/**
 * The sum behind a row's distance to each of the nearest centroids, with the least in bold.
 * @param {Scene} scene
 * @param {number} row
 */
export function distanceLines(scene, row) {
  const { trace, current } = scene;
  const distances = distancesFrom(scene, row);
  return clusterLines(scene, bestFew(distances), (cluster) => {
    const distance = formatNumber(distances[cluster]);
    if (trace.d !== 2) return distance;
    const centroid = current.centroids[cluster];
    const [across, up] = centroid.map((value, column) => formatNumber(Math.abs(trace.point(row)[column] - value)));
    return trace.metric === "manhattan" ? `${across} + ${up} = ${distance}` : `√(${across}² + ${up}²) = ${distance}`;
  });
}

/**
 * @param {Scene} scene
 * @param {number} row
 */
export function pointCard(scene, row) {
  const { trace, labels, replaced } = scene;
  const lines = distanceLines(scene, row);
  const [own, was] = [labels?.[row] ?? -1, replaced?.[row] ?? -1];
  const fate = own < 0 ? "marks.in_none" : was < 0 || was === own ? "marks.in_cluster" : "player.point_switched";
  return [
    pointHeading(scene, row),
    note(lines.length > 0 && distancesTitle(trace)),
    ...lines,
    note(t(fate, { was: was + 1, cluster: own + 1 })),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} cluster
 */
export function placeLines({ trace, current }, cluster) {
  const centroid = current.centroids[cluster];
  return columnLines(trace, (column) => formatNumber(trace.toDataUnits(centroid[column], column)));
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
