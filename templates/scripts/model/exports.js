// A run as files to keep: the public trace format, and its rows as CSV.
import { t } from "explainer/lib/strings";
import { squaredDistance } from "explainer/model/distance";
import { centroidDistance, rowDistance } from "explainer/model/metric";

/** @import { Trace } from "explainer/model/trace" */

/** @typedef {{width: number, height: number, rgba: ArrayLike<number>}} Pixels */

// As in explainer/core/marks.py.
const PASSING = ["highlight", "batch", "discs", "segments"];

/**
 * The last labels, and what is measured from each point's centroid if every point has one.
 * @param {Trace} trace
 * @returns {{labels: number[], distances?: number[], inertias?: number[], inertia?: number | null}}
 */
function ending(trace) {
  const { centroids, inertia, inertias } = trace.steps[trace.last];
  const labels = [...(trace.labelsAt(trace.last) ?? Array(trace.n).fill(-1))];
  if (!centroids.length || labels.includes(-1)) return { labels };
  const distances = labels.map((label, row) => centroidDistance(trace, trace.steps[trace.last], row, label));
  if (inertias.length) return { inertia, labels, distances, inertias };
  // A sample's sums are not the run's, and a matrix has no inertia.
  if (trace.n < trace.total || trace.matrix) return { labels, distances };
  const sums = centroids.map(() => 0);
  for (const [row, label] of labels.entries()) sums[label] += squaredDistance(trace.point(row), centroids[label]);
  return { inertia: sums.reduce((a, b) => a + b), labels, distances, inertias: sums };
}

/**
 * What traces/NAME.json holds. A sample has only the page's rows, and says under `sample` which they are.
 * @param {Trace} trace
 * @param {Pixels | null} photo
 */
export function traceJson(trace, photo) {
  const { title, k, stop, iterations, scaling, groups, names, sample, keys, merges, steps } = trace;
  const { columns, label } = trace.untranslated ?? { columns: trace.columns, label: groups?.column };
  const { centroids, measures } = steps[trace.last];
  const points = Array.from({ length: trace.n }, (_, row) => [...trace.point(row)]);
  const optional = {
    centroids: centroids.length && centroids,
    merges,
    matrix: trace.matrix && points.map((_, row) => points.map((_, other) => rowDistance(trace, row, other))),
    scaling,
    groups: groups && { ...groups, column: label, codes: Array.from(groups.codes) },
    names,
    left_out: trace.leftOut,
    tile: trace.tile && [trace.tile.width, trace.tile.height],
    image: photo && { width: photo.width, height: photo.height, clear: clearPixels(photo.rgba) },
    sample: trace.n < trace.total && { of: trace.total, ...(sample && { rows: Array.from(sample) }) },
  };
  // JSON leaves out the keys that are undefined.
  return JSON.stringify({
    ...{ format: 1, title, k, columns, points, stop, iterations, log_likelihood: measures.log_likelihood },
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
    ...ending(trace),
    ...(trace.matrix && { distances: undefined }),
    ...keys,
    steps: steps.map((_, index) => stepKeys(trace, index)),
  });
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
function stepKeys(trace, index) {
  const { phase, round, centroids, sizes, inertia, measures, labelsFrom } = trace.steps[index];
  const labelled = labelsFrom >= 0;
  // A file that names no algorithm is a run of k-means, and the format gives its steps fewer keys.
  if (!trace.keys.algorithm) {
    return { phase, centroids, ...(phase === "assign" && switches(trace, index)), ...(labelled && { sizes, inertia }) };
  }
  return {
    phase,
    round,
    centroids: centroids.length ? centroids : undefined,
    ...(labelled && switches(trace, index)),
    measures: Object.values(measures).some((value) => value !== undefined) ? measures : undefined,
    caption: trace.ownCaptions.includes(index) ? trace.captions[index] : undefined,
    ...newMarks(trace, index),
  };
}

/**
 * The marks that a step made, in the shapes of core/marks.py.
 * @param {Trace} trace
 * @param {number} index
 */
function newMarks({ steps, d, keys }, index) {
  const { marks, centroids } = steps[index];
  const entries = Object.entries(marks).map(([name, mark]) => {
    if (!mark || (!PASSING.includes(name) && mark === steps[index - 1]?.marks[name])) return [name, undefined];
    if (name === "radius" || name === "merged") return [name, mark[0]];
    if (name !== "covariances") return [name, nested([...mark], name === "segments" ? [2, d] : [])];
    const each = mark.length / centroids.length;
    const kind = keys.settings?.covariance ?? (each === d * d ? "full" : each === d && "diag");
    return [name, nested([...mark], kind === "full" ? [d, d] : kind === "diag" ? [d] : [])];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {number[]} cells
 * @param {number[]} shape without its first length
 * @returns {unknown[]}
 */
function nested(cells, shape) {
  const size = shape.reduce((a, b) => a * b, 1);
  if (!shape.length) return cells;
  return Array.from({ length: cells.length / size }, (_, i) =>
    nested(cells.slice(i * size, (i + 1) * size), shape.slice(1)),
  );
}

/** @param {ArrayLike<number>} rgba */
function clearPixels(rgba) {
  return [...Array(rgba.length / 4).keys()].filter((pixel) => !rgba[pixel * 4 + 3]);
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
function switches(trace, index) {
  const before = trace.labelsAt(index - 1);
  const labels = trace.labelsAt(index) ?? [];
  const changed = [...labels.keys()].filter((row) => labels[row] !== (before?.[row] ?? -1));
  return { changed, to: changed.map((row) => labels[row]) };
}

/**
 * Each row in the data's units, with its final cluster (from 1, as on the page; blank for none) and distance.
 * @param {Trace} trace
 * @param {number} step before the last, the clusters at this step are added
 * @param {{name: string, values: (string | number)[]}[]} more further columns
 */
export function rowsCsv(trace, step = trace.last, more = []) {
  const { labels, distances } = ending(trace);
  const columns = distances ? [{ name: t("player.csv_distance"), values: distances }, ...more] : more;
  const current = step < trace.last ? trace.labelsAt(step) : null;
  const { names, groups } = trace;
  const header = [
    t("player.csv_row"),
    names && t("player.csv_name"),
    ...trace.columns,
    groups?.column,
    t("player.csv_cluster"),
    ...columns.map(({ name }) => name),
    current && t("player.csv_cluster_at", { step: String(step) }),
  ];
  const rows = labels.map((label, row) => [
    trace.rowNumber(row),
    names?.[row],
    ...trace.values(row),
    groups?.names[groups.codes[row]],
    label + 1 || "",
    ...columns.map(({ values }) => values[row]),
    current && (current[row] + 1 || ""),
  ]);
  // The byte order mark tells Excel that this is UTF-8.
  return `\ufeff${[header, ...rows].map(csvLine).join("")}`;
}

/** @param {(string | number | null | undefined)[]} cells those that the run does not have are left out */
function csvLine(cells) {
  return `${cells.flatMap((cell) => (typeof cell === "string" ? csvText(cell) : (cell ?? []))).join(",")}\r\n`;
}

/** @param {string} text */
function csvText(text) {
  // An apostrophe stops a spreadsheet from running the cell as a formula.
  const inert = /^(\s*[=+\-@]|[\t\r])/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
