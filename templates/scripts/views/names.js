// The names of a few points, and room for other words among them.
import { colour } from "explainer/lib/palette";
import { drawLabel } from "explainer/views/pen";

/** @import { Pen } from "explainer/views/pen" */
/** @import { Scene } from "explainer/views/scene" */

/** @type {WeakMap<Scene["x"], number[][]>} the middle and half width of each named point, and of each name */
export const takenPlaces = new WeakMap();

/**
 * The first place that is inside the plot and covers no named point or name; failing that, the first inside.
 * @param {Scene} scene
 * @param {number[][]} places each the middle and half width of a label
 */
export function freePlace(scene, places) {
  const { em, area } = scene;
  const taken = takenPlaces.get(scene.x) ?? [];
  const inside = places.filter(
    ([u, v, half]) => u - half > area[0] && u + half < area[2] && v - em / 2 > area[1] && v + em / 2 < area[3],
  );
  const free = inside.find(([u, v, half]) =>
    taken.every(([a, b, c]) => Math.abs(u - a) > half + c || Math.abs(v - b) > em),
  );
  return free ?? inside[0] ?? places[0];
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function drawNames(pen, scene) {
  const { trace, x, y, radius, em } = scene;
  const names = trace.names ?? [];
  const taken = names.map((_, row) => [x[row], y[row], radius]);
  takenPlaces.set(x, taken);
  for (const [row, name] of names.entries()) {
    const half = pen.measureText(name).width / 2;
    const [across, down] = [radius + half + em / 2, radius + 1.25 * em];
    const places = [
      [0, down],
      [across, 0],
      [0, -down],
      [-across, 0],
    ].map(([u, v]) => [x[row] + u, y[row] + v, half]);
    const place = freePlace(scene, places);
    taken.push(place);
    drawLabel(pen, place, name, colour("muted"), "center");
  }
}
