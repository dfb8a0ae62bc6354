// Places the label of each note: near the spot that it points to (its pin), inside the plot, and over few points.

/**
 * @typedef {{at: number[], radius: number, size: number[], offset?: number[]}} Label `offset` is from its pin
 * @typedef {{area: number[], points: number[][], centroids: number[][], names?: number[][], em: number}} Obstacles
 *   `names` are the boxes of named points, and of their names
 */

const DIRECTIONS = 16;
// The distances from its pin at which a label is tried, and the gap that it keeps from other things, in ems.
const DISTANCES = [1.3, 2.4, 3.8, 5.5, 8, 11, 15, 20];
const GAP = 0.3;
// A place costs its distance from the pin in ems, plus these amounts for what it covers, crosses or changes.
const COSTS = { point: 2, allPoints: 120, centroid: 40, name: 20, crossing: 12, moving: 2.5 };

/** @type {(box: number[], place: number[], gap: number) => boolean} */
const holds = ([left, top, right, bottom], [x, y], gap) =>
  x > left - gap && x < right + gap && y > top - gap && y < bottom + gap;

/** @type {(a: number[], b: number[], gap: number) => boolean} */
const overlap = (a, b, gap) => a[0] < b[2] + gap && b[0] < a[2] + gap && a[1] < b[3] + gap && b[1] < a[3] + gap;

/** @type {(box: number[], place: number[]) => number[]} */
export const nearestIn = ([left, top, right, bottom], [x, y]) => [
  Math.max(left, Math.min(right, x)),
  Math.max(top, Math.min(bottom, y)),
];

/**
 * A label's box at an offset from its pin, pushed inside the area.
 * @param {Label} label
 * @param {number[]} offset
 * @param {number[]} area
 */
export function boxOf({ at, size: [width, height] }, offset, [left, top, right, bottom]) {
  const [x, y] = nearestIn(
    [left + 2, top + 2, right - width - 2, bottom - height - 2],
    [at[0] + offset[0], at[1] + offset[1]],
  );
  return [x, y, x + width, y + height];
}

/**
 * The best offset for a label, given the boxes and lines of those before it; undefined if there is no room.
 * @param {Label} label
 * @param {Label[]} all
 * @param {{box: number[], line: number[][]}[]} taken the labels that are placed already; this one is added
 * @param {Obstacles} obstacles
 */
export function placeLabel(label, all, taken, { area, points, centroids, names = [], em }) {
  const { at, radius, size } = label;
  const offsets = DISTANCES.flatMap((distance) =>
    Array.from({ length: DIRECTIONS }, (_, turn) => {
      const angle = (2 * Math.PI * (turn - 2)) / DIRECTIONS;
      return [Math.cos(angle), Math.sin(angle)].map(
        (along, axis) =>
          along * (radius + distance * em) + (size[axis] / 2) * (Math.max(-1, Math.min(1, 2 * along)) - 1),
      );
    }),
  );
  const pointCost = Math.min(COSTS.point * 4, Math.max(COSTS.point / 2, COSTS.allPoints / points.length));
  let best;
  let lowest = Infinity;
  for (const offset of label.offset ? [label.offset, ...offsets] : offsets) {
    const box = boxOf(label, offset, area);
    if (box[3] > area[3] || taken.some((other) => overlap(box, other.box, GAP * em))) continue;
    if (all.some((other) => holds(box, other.at, other.radius + GAP * em))) continue;
    const end = nearestIn(box, at);
    const line = Array.from({ length: 12 }, (_, i) =>
      at.map((from, axis) => from + ((end[axis] - from) * (i + 1)) / 12),
    );
    const crosses = (/** @type {(typeof taken)[0]} */ other) =>
      line.some((place) => holds(other.box, place, 0)) || other.line.some((place) => holds(box, place, 0));
    const cost =
      Math.hypot(end[0] - at[0], end[1] - at[1]) / em +
      pointCost * points.filter((place) => holds(box, place, GAP * em)).length +
      COSTS.centroid * centroids.filter((place) => holds(box, place, 1.6 * em)).length +
      COSTS.name * names.filter((name) => overlap(box, name, GAP * em)).length +
      COSTS.crossing * taken.filter(crosses).length +
      (offset === label.offset ? 0 : COSTS.moving);
    if (cost < lowest) [best, lowest] = [{ box, line }, cost];
  }
  if (best) taken.push(best);
  return best && [best.box[0] - at[0], best.box[1] - at[1]];
}
