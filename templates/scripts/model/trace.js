// One run, as every view reads it. It assumes no algorithm and no order of phases.
import { nearest } from "explainer/model/distance";

/**
 * @typedef {object} Step
 * @property {string} phase for k-means "start", "assign" or "update"
 * @property {number} round
 * @property {number[][]} centroids empty if it has none; the same array as the step before's if they stayed put
 * @property {number} switched how many points changed cluster, in the whole run even when the page holds a sample
 * @property {ArrayLike<number>} [changed] those of the page's rows; left out where each takes its nearest centroid
 * @property {ArrayLike<number>} [to] their new labels
 * @property {number} labelsFrom the latest step up to this one that changed a label; -1 before the first
 * @property {number[]} sizes empty until there are labels
 * @property {Record<string, number | undefined>} measures by name; the first is the one that the algorithm improves
 * @property {number | null} inertia that measure, if the step has it
 * @property {number[]} inertias
 * @property {Record<string, Float64Array | undefined>} marks those of core/marks.py, each flattened, with rows as the
 *   page numbers them. One that lasts is the same array as the step before's.
 *
 * @typedef {Int32Array} Labels each row's cluster, or -1 for a row that is in none, such as noise
 * @typedef {{column: string, names: string[], codes: ArrayLike<number>}} Groups
 * @typedef {{offset: number[], scale: number[], kind?: "range" | "log"}} Scaling standard scores, unless it has a kind
 * @typedef {{origin: number[], axes: number[][], explained: number}} Components
 * @typedef {{points: Float64Array, values: Float64Array}} Cells row by row, as clustered and in the data's units
 */

const LABELLINGS_KEPT = 4;

export class Trace {
  /** @type {Cells | undefined} */
  #cells;
  /** @type {Map<number, Labels>} */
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
    /** @type {{columns: string[], label: string | null} | null} the names for a trace file, if the page shows others */
    this.untranslated = run.untranslated ?? null;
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
    /** @type {{width: number, height: number, low: number, high: number} | undefined} when rows are pictures */
    this.tile = run.tile;
    /** @type {Components | null} */
    this.plane = run.plane ?? null;
    /** @type {number[]} each known group's place in the palette */
    this.groupHues = run.groupHues ?? [];
    /** @type {string[]} the modules in views/scatter/marks/ that draw it */
    this.painters = run.painters;
    /** @type {string[]} the optional modules that its plot loads, from `plot_scripts` in playback/embed.py */
    this.plotScripts = run.plotScripts ?? [];
    /** @type {string[]} */
    this.stepNames = run.stepNames;
    /** @type {string[]} */
    this.captions = run.captions;
    /** @type {number[]} the steps whose caption the author wrote */
    this.ownCaptions = run.ownCaptions ?? [];
    /** @type {Record<string, any>} its `algorithm`, `settings` and the like, as the trace file has them */
    this.keys = run.keys ?? {};
    /** Whether the steps list the labels that they change. If not, each row takes its nearest centroid. */
    this.listsLabels = run.steps.some((/** @type {Step} */ step) => step.changed);
    /** @type {boolean} whether each point joins the centroid that is nearest in a straight line */
    this.regions = run.regions ?? true;
    /** @type {string} */
    this.metric = run.metric ?? "euclidean";
    /** @type {Float64Array | undefined} the lower triangle of a matrix of distances, whose map the points then are */
    this.matrix = run.matrix;
    /** @type {number[][] | null | undefined} SciPy's linkage matrix */
    this.merges = run.merges;
    let labelsFrom = -1;
    /** @type {Step[]} */
    this.steps = run.steps.map((/** @type {Step} */ step, /** @type {number} */ index) => {
      if (step.switched || index === run.firstLabelled) labelsFrom = index;
      return { ...step, labelsFrom, inertia: step.measures?.inertia ?? null };
    });
    this.last = this.steps.length - 1;
    /** The name of the measure that the run improves, if it has one. */
    this.measure = this.steps.flatMap(({ measures }) => Object.keys(measures ?? {}))[0] ?? "";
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
    if (this.scaling?.kind === "log") return 10 ** value;
    return this.scaling ? value * this.scaling.scale[column] + this.scaling.offset[column] : value;
  }

  /**
   * The labels once a step is over; null until a step has given any. The array is shared, so do not change it.
   * @param {number} step
   */
  labelsAt(step) {
    const source = this.steps[step]?.labelsFrom ?? -1;
    if (source < 0) return null;
    const labels = this.#labels.get(source) ?? this.#label(source);
    this.#labels.delete(source);
    this.#labels.set(source, labels);
    if (this.#labels.size > LABELLINGS_KEPT) this.#labels.delete([...this.#labels.keys()][0]);
    return labels;
  }

  /**
   * The labels that a step replaced; null if it changed none, or gave the first.
   * @param {number} step
   */
  labelsReplacedAt(step) {
    return this.steps[step].switched ? this.labelsAt(step - 1) : null;
  }

  /** @param {number} step */
  #label(step) {
    const labels = new Int32Array(this.n).fill(-1);
    if (!this.listsLabels) return labels.map((_, row) => nearest(this.point(row), this.steps[step].centroids));
    for (const { changed = [], to = [] } of this.steps.slice(0, step + 1)) {
      for (let i = 0; i < changed.length; i++) labels[changed[i]] = to[i];
    }
    return labels;
  }
}
