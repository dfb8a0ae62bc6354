// Colours for the true groups that make them easy to compare with the clusters.

/** @import { Trace } from "explainer/model/trace" */

/** @type {WeakMap<Trace, number[]>} */
const known = new WeakMap();

/**
 * For each group, the final cluster whose colour it borrows, largest overlaps first; spare groups count on from k.
 * @param {Trace} trace
 */
export function groupHues(trace) {
  const { groups, k } = trace;
  let hues = known.get(trace);
  if (hues || !groups) return hues ?? [];
  /** @type {Map<number, number>} */
  const overlaps = new Map();
  trace.labelsAt(trace.last)?.forEach((cluster, row) => {
    const pair = groups.codes[row] * k + cluster;
    overlaps.set(pair, (overlaps.get(pair) ?? 0) + 1);
  });
  /** @type {number[]} */
  const matched = [];
  for (const [pair] of [...overlaps].sort((a, b) => b[1] - a[1])) {
    if (!matched.includes(pair % k)) matched[Math.floor(pair / k)] ??= pair % k;
  }
  let spare = trace.last ? k : 0;
  hues = groups.names.map((_, group) => matched[group] ?? spare++);
  known.set(trace, hues);
  return hues;
}
