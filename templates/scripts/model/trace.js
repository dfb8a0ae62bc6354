// One run of k-means, as every view reads it.
import { nearest } from "explainer/model/distance";

/**
 * @typedef {object} Step
 * @property {"start" | "assign" | "update"} phase
 * @property {number} round
 * @property {number[][]} centroids
 * @property {number} switched how many points changed cluster, in the whole run even when the page holds a sample
 * @property {number[]} sizes empty on the start
 * @property {number | null} inertia
 * @property {number[]} inertias
 * @property {ArrayLike<number>} [changed] left out of a photo's steps, whose labels are worked out on demand
 * @property {ArrayLike<number>} [to]
 *
 * @typedef {{column: string, names: string[], codes: ArrayLike<number>}} Groups
 * @typedef {{offset: number[], scale: number[]}} Scaling
 * @typedef {{origin: number[], axes: number[][], explained: number}} Components
 * @typedef {{points: Float64Array, values: Float64Array}} Cells row by row, as clustered and in the data's units
 */

const LABELLINGS_KEPT = 4;

export class Trace {
  /** @type {Cells | undefined} */
  #cells;
  /** @type {Map<number, Uint8Array>} */
  #labels = new Map();

  /**
   * @param {Record<string, any>} run the keys of the public trace format, with `n` in place of the points
   * @param {() => Cells} readCells called on first use, so that a figure that nobody reaches costs nothing
   */
  constructor(run, readCells) {
    this.readCells = readCells;
    /** @type {string} */
    this.title = run.title ?? "";
    /** @type {string[]} */
    this.columns = run.columns ?? ["x", "y"];
    /** @type {number} */
    this.k = run.k;
    /** @type {number} */
    this.n = run.n;
    this.d = this.columns.length;
    /** @type {number} */
    this.total = run.total ?? run.n;
    /** @type {ArrayLike<number> | null} where each row lies in the whole table, when the page holds a sample */
    this.sample = run.sample ?? null;
    /** @type {string} */
    this.init = run.init ?? "given";
    /** @type {string} */
    this.stop = run.stop;
    /** @type {number} */
    this.iterations = run.iterations;
    /** @type {Scaling | null} */
    this.scaling = run.scaling ?? null;
    /** @type {Groups | null} */
    this.groups = run.groups ?? null;
    /** @type {string[] | null} */
    this.names = run.names ?? null;
    /** @type {number} */
    this.leftOut = run.left_out ?? 0;
    /** @type {string | null} */
    this.photo = run.photo ?? null;
    /** @type {Components | null} */
    this.plane = run.plane ?? null;
    /** @type {Step[]} */
    this.steps = run.steps.map((/** @type {Partial<Step>} */ step, /** @type {number} */ index) => ({
      round: Math.ceil(index / 2),
      switched: step.changed?.length ?? 0,
      sizes: [],
      inertia: null,
      inertias: [],
      ...step,
    }));
    this.last = this.steps.length - 1;
  }

  get cells() {
    this.#cells ??= this.readCells();
    return this.#cells;
  }

  get points() {
    return this.cells.points;
  }

  /** @param {number} row */
  point(row) {
    return this.points.subarray(row * this.d, (row + 1) * this.d);
  }

  /**
   * A row in the data's own units.
   * @param {number} row
   */
  values(row) {
    return this.cells.values.subarray(row * this.d, (row + 1) * this.d);
  }

  /** @param {number} row */
  rowNumber(row) {
    return (this.sample?.[row] ?? row) + 1;
  }

  /**
   * @param {number} value
   * @param {number} column
   */
  toDataUnits(value, column) {
    return this.scaling ? value * this.scaling.scale[column] + this.scaling.offset[column] : value;
  }

  /**
   * Each row's cluster once a step is over; null on the start. The array is shared, so leave it as it is.
   * @param {number} step
   */
  labelsAt(step) {
    if (step < 1) return null;
    const assign = step % 2 ? step : step - 1;
    const labels = this.#labels.get(assign) ?? this.#label(assign);
    this.#labels.delete(assign);
    this.#labels.set(assign, labels);
    if (this.#labels.size > LABELLINGS_KEPT) this.#labels.delete([...this.#labels.keys()][0]);
    return labels;
  }

  /** @param {number} assign */
  #label(assign) {
    const labels = new Uint8Array(this.n);
    const { centroids, changed: recorded } = this.steps[assign];
    if (!recorded) return labels.map((_, row) => nearest(this.point(row), centroids));
    for (const { changed = [], to = [] } of this.steps.slice(0, assign + 1)) {
      for (let i = 0; i < changed.length; i++) labels[changed[i]] = to[i];
    }
    return labels;
  }
}

/** @param {Record<string, any>} json a trace in the public format */
export function traceFromJson(json) {
  const trace = new Trace({ ...json, n: json.points.length }, () => {
    const points = new Float64Array(trace.n * trace.d);
    for (let row = 0; row < trace.n; row++) points.set(json.points[row], row * trace.d);
    return { points, values: json.scaling ? points.map((value, i) => trace.toDataUnits(value, i % trace.d)) : points };
  });
  return trace;
}
