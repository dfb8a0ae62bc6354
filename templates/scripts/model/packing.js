// Reads the runs that explainer/core/packing.py packs.
import { data, offeredScript } from "explainer/lib/page";
import { toClustered } from "explainer/model/distance";
import { Trace } from "explainer/model/trace";

/** @typedef {{bytes: string, count?: number, base?: number, unit?: number, order?: Packed}} Packed */

/**
 * @param {Packed} packed
 * @returns {Float64Array}
 */
export function unpackNumbers({ bytes, count, base = 0, unit = 1, order }) {
  const text = atob(bytes);
  if (count === undefined) {
    const raw = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
    const listed = new Float64Array(raw.buffer);
    return order ? unpackNumbers(order).map((place) => listed[place]) : listed;
  }
  const numbers = new Float64Array(count);
  for (let i = 0, at = 0; i < count; i++) {
    let whole = base;
    for (let weight = 1, byte = 128; byte > 127; weight *= 128) {
      byte = text.charCodeAt(at++);
      whole += (byte & 127) * weight;
    }
    numbers[i] = whole / unit;
  }
  return numbers;
}

/**
 * A function that hands out the next `count` of the packed numbers.
 * @param {Packed} packed
 */
function reader(packed) {
  const numbers = unpackNumbers(packed);
  let used = 0;
  return (/** @type {number} */ count) => {
    used += count;
    return numbers.subarray(used - count, used);
  };
}

/** @param {Float64Array} gaps */
function accumulate(gaps) {
  for (let i = 1; i < gaps.length; i++) gaps[i] += gaps[i - 1];
  return gaps;
}

/**
 * @param {Record<string, any>} packed from `pack_steps`, which describes it
 * @param {number} n
 * @param {number} d
 */
export function unpackSteps({ phases, outline, series, gaps, to }, n, d) {
  /** @type {[string, number, Packed][]} */
  const columns = series;
  const fields = columns.map(([name, rank, packed]) => ({ name, rank, next: reader(packed) }));
  const [nextLine, nextGaps, nextLabels] = [outline, gaps, to].map((packed) => packed && reader(packed));
  const width = 4 + fields.length;
  /** @type {Record<string, any>[]} */
  const steps = [];
  while (steps.length * width < outline.count) {
    const [phase, round, switched, held, ...lengths] = nextLine(width);
    /** @type {Record<string, any>} */
    const step = { ...steps.at(-1), phase: phases[phase], round, switched };
    step.measures = { ...step.measures };
    step.marks = { ...step.marks };
    if (to) {
      step.to = nextLabels(held);
      step.changed = held < n ? accumulate(nextGaps(held)) : Int32Array.from(step.to.keys());
    }
    fields.forEach(({ name, rank, next }, i) => {
      const length = lengths[i] - 1;
      if (length < 0) return;
      if (rank === 3) step.marks[name] = length ? next(length).subarray(1) : undefined;
      else if (rank === 2) step[name] = Array.from({ length: length / d }, () => [...next(d)]);
      else if (rank) step[name] = [...next(length)];
      else step.measures[name] = next(length)[0];
    });
    steps.push(step);
  }
  return steps;
}

/**
 * @param {Trace} trace
 * @param {Float64Array} values
 */
function cellsOf({ scaling, d }, values) {
  const points = scaling ? values.map((value, i) => toClustered(scaling, value, i % d)) : values;
  return { points, values };
}

/** @type {Map<string, Trace>} */
const opened = new Map();

/** @param {string} key from `embed_run` */
export function embeddedTrace(key) {
  const known = opened.get(key);
  if (known) return known;
  const run = data(key);
  const table = data(run.table);
  /** @param {string} packed the index of a wording, and then the numbers that go in its gaps */
  const text = (packed) => {
    const [wording, ...numbers] = packed.split(" ");
    return String.raw({ raw: run.wordings[wording] }, ...numbers);
  };
  const facts = {
    ...run,
    ...table,
    stepNames: run.stepNames.map(text),
    captions: run.captions.map(text),
    steps: unpackSteps(run.steps, table.n, table.columns.length),
    groups: table.groups && { ...table.groups, codes: unpackNumbers(table.groups.codes) },
    matrix: table.matrix && unpackNumbers(table.matrix),
    sample: table.sample && accumulate(unpackNumbers(table.sample)),
  };
  /** @type {Trace} */
  const trace = new Trace(facts, () => {
    const { n, d } = trace;
    const values = new Float64Array(n * d);
    for (let column = 0; column < d; column++) {
      const numbers = unpackNumbers(table.values[column]);
      for (let row = 0; row < n; row++) values[row * d + column] = numbers[row];
    }
    return cellsOf(trace, values);
  });
  opened.set(key, trace);
  return trace;
}

/**
 * Wait for this before touching the points or labels of a run that may be a photo's.
 * @param {Trace} trace
 * @returns {Promise<{width: number, height: number, rgba: ArrayLike<number>} | null>} the photo, if there is one
 */
export async function loadPoints(trace) {
  if (!trace.photo) return null;
  const { loadPhoto } = await offeredScript("model/photo");
  const photo = await loadPhoto(trace.photo);
  trace.readCells = () => cellsOf(trace, Float64Array.from(photo.points));
  return photo;
}
