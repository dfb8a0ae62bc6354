// The axes of the parallel view: one for each column, then the known label, the distance and the margin.

import { formatNumber, t } from "explainer/lib/strings";
import { nearest, squaredDistance } from "explainer/model/distance";
import { extent, jitter } from "explainer/model/plane";

/** @import { Trace } from "explainer/model/trace" */

/**
 * @typedef {object} Axis
 * @property {string} id
 * @property {string} name
 * @property {Float64Array} values one for each row
 * @property {number} min
 * @property {number} max
 * @property {number} unit brushes end on multiples of this
 * @property {(row: number) => string} text a row's value, as it is printed
 * @property {number} [column]
 * @property {boolean} [log] whether `values`, `min`, `max` and `unit` are logarithms to base 10
 * @property {string[]} [categories] category i fills the axis from i to i + 1
 */

const LEAST_DECADES = 1.5;

/**
 * The nearest multiple of `unit`, without the rounding error that would leave 5.1 outside a brush ending at 5.1.
 * @param {number} value
 * @param {number} unit
 */
export const snap = (value, unit, round = Math.round) => Number((round(value / unit + 1e-9) * unit).toPrecision(15));

/**
 * @param {string} id
 * @param {string} name
 * @param {Float64Array} values
 * @param {ArrayLike<number>[]} others more values that the axis has to reach
 * @returns {Axis}
 */
function numberAxis(id, name, values, others) {
  const [low, high] = extent([values, ...others]);
  const range = Math.max(high - low, Math.abs(high) * 1e-11) || 1;
  const unit = 10 ** Math.floor(Math.log10(range / 40));
  const [min, max] = [snap(low, unit), snap(high, unit)];
  const flat = min === max;
  return {
    id,
    name,
    values,
    unit,
    min: flat || min > low ? snap(min - unit, unit) : min,
    max: flat || max < high ? snap(max + unit, unit) : max,
    text: (row) => formatNumber(values[row]),
  };
}

/**
 * @param {Trace} trace
 * @param {number} column
 * @returns {Axis}
 */
export function columnAxis(trace, column) {
  const cells = trace.cells.values;
  const values = new Float64Array(trace.n).map((_, row) => cells[row * trace.d + column]);
  const [id, name] = [`column-${column}`, trace.columns[column]];
  const visited = [...new Set(trace.steps.map((step) => step.centroids))].flat().map((centroid) => centroid[column]);
  if (trace.scaling?.kind !== "log") {
    return { ...numberAxis(id, name, values, [visited.map((place) => trace.toDataUnits(place, column))]), column };
  }
  const logarithms = values.map(Math.log10);
  const [low, high] = extent([logarithms, visited]);
  // A long axis ends on powers of ten, which are easy to read.
  const ends = high - low > LEAST_DECADES ? [Math.floor(low), Math.ceil(high)] : [low, high];
  return { ...numberAxis(id, name, logarithms, [ends]), text: (row) => formatNumber(values[row]), column, log: true };
}

/**
 * The axis of known groups. A group's rows are spread a little, so that the reader sees which clusters they are in.
 * @param {import("explainer/model/trace").Groups} groups
 * @returns {Axis}
 */
function labelAxis({ column, names, codes }) {
  const values = Float64Array.from(codes, (code, row) => code + 0.5 + 0.3 * jitter(row));
  const text = (/** @type {number} */ row) => names[codes[row]];
  return { id: "label", name: column, values, min: 0, max: names.length, unit: 1, text, categories: names };
}

/**
 * Each row's distance to its own centroid, and how much further off the nearest other centroid is.
 * A row with no cluster yet uses its nearest centroid. After an update, a margin below 0 means that the row will
 * switch.
 * @param {Trace} trace
 * @param {number} step
 */
function measure(trace, step) {
  const { centroids } = trace.steps[step];
  const labels = trace.labelsAt(Math.max(step, 1)) ?? [];
  const distances = new Float64Array(trace.n);
  const margins = new Float64Array(trace.n);
  for (let row = 0; row < trace.n; row++) {
    const point = trace.point(row);
    const own = labels[row] >= 0 ? labels[row] : nearest(point, centroids);
    let other = Infinity;
    for (let cluster = 0; cluster < centroids.length; cluster++) {
      const squared = squaredDistance(point, centroids[cluster]);
      if (cluster === own) distances[row] = Math.sqrt(squared);
      else if (squared < other) other = squared;
    }
    margins[row] = Math.sqrt(other) - distances[row];
  }
  return { distances, margins };
}

/**
 * Makes a function that gives a step's extra axes: the known groups, the distance and the margin.
 * The last two always cover the range of the last step too, so their ends soon stop changing.
 * @param {Trace} trace
 * @returns {(step: number) => Axis[]}
 */
export function extraAxes(trace) {
  const label = trace.groups ? [labelAxis(trace.groups)] : [];
  // Distance and margin explain a run only if each point joins the centroid that is nearest in a straight line.
  if (!trace.regions) return () => label;
  const last = measure(trace, trace.last);
  return (step) => {
    const { distances, margins } = step === trace.last ? last : measure(trace, step);
    const distance = numberAxis("distance", t("parallel.distance"), distances, [[0], last.distances]);
    if (trace.k === 1) return [...label, distance];
    return [...label, distance, numberAxis("margin", t("parallel.margin"), margins, [[0], last.margins])];
  };
}
