// Plays what a lab's code made: its run beside the true one, and each run that it showed.

import { find, onTurn } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { unpackNumbers, unpackSteps } from "explainer/model/packing";
import { planeOf, unionOf } from "explainer/model/plane";
import { Trace } from "explainer/model/trace";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { mountPanels } from "explainer/player/panels";
import { Playback, reducedMotion } from "explainer/player/playback";
import { mountStatus } from "explainer/player/status";
import { drawLabel, drawRing } from "explainer/views/shared/pen";

/**
 * @import { Pen } from "explainer/views/shared/pen"
 * @import { Scatter } from "explainer/views/scatter"
 * @typedef {{step: number | null, row: number | null, cluster: number | null}} Parting
 */

const LAYERS = ["regions", "trails"];
const NAMED_MEASURES = ["inertia", "cost", "log_likelihood", "clustered", "height"];

/** @param {[string, Record<string, string | number>][]} sentences keys of caption.toml, with their values */
const worded = (sentences) => sentences.map(([key, values]) => t(`caption.${key}`, values)).join(" ");

/**
 * @param {HTMLElement} root
 * @param {Trace} scenario
 * @returns {(outcome: Record<string, any>) => void}
 */
export function createPictures(root, scenario) {
  const host = find(root, ".lab-pictures");
  // A player listens to the document for good, so each is made once and given run after run.
  /** @type {Map<string, {box: HTMLElement, play: (runs: Trace[], parting: Parting | null) => void, playback: Playback}>} */
  const players = new Map();

  /**
   * @param {"pair" | "one"} kind
   * @param {string} name
   * @param {Trace[]} runs
   * @param {Parting | null} parting
   */
  function play(kind, name, runs, parting = null) {
    const known = players.get(name);
    const { content } = find(root, `[data-picture=${kind}]`, HTMLTemplateElement);
    const box = known?.box ?? /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
    host.append(box);
    const player = known ?? { box, ...(kind === "pair" ? mountPair(box) : mountOne(box)) };
    players.set(name, player);
    player.play(runs, parting);
  }

  /** @param {Record<string, any>} run from `_picture` in explainer/labs/session.py */
  function traceOf({ table, ...run }) {
    const { n, columns, scaling, plane, names, tile } = table ?? scenario;
    const plotScripts = table ? (plane ? ["views/scatter/axis-chooser"] : []) : scenario.plotScripts;
    const steps = unpackSteps(run.steps, n, columns.length);
    const words = { stepNames: run.stepNames.map(worded), captions: run.captions.map(worded) };
    const points = table && unpackNumbers(table.points);
    const readCells = () => (table ? { points, values: points } : scenario.cells);
    return new Trace({ ...run, ...words, n, columns, scaling, plane, names, tile, plotScripts, steps }, readCells);
  }

  onTurn(root, (detail) =>
    [...host.children].some((box) => !box.dispatchEvent(new CustomEvent("turn", { detail, cancelable: true }))),
  );

  return ({ pair, parting, shown = [] }) => {
    for (const { playback } of players.values()) playback.pause();
    host.replaceChildren();
    if (pair) play("pair", "pair", pair.map(traceOf), parting);
    for (const [index, run] of shown.entries()) {
      const trace = traceOf(run);
      play("one", `${trace.merges ? "tree" : "plot"} ${trace.measure} ${trace.plane ? trace.d : ""} ${index}`, [trace]);
    }
  };
}

/** @param {HTMLElement} box */
function mountOne(box) {
  const playback = new Playback(box, { layers: LAYERS });
  let mounted = false;

  /** @param {Trace[]} runs */
  async function play([trace]) {
    // The reader asked for the result. Play goes through it from the start.
    playback.load(trace, { step: trace.last, labels: null, lit: null, pointed: null, axes: null });
    if (mounted) return;
    mounted = true;
    const tree = find(box, ".player-tree");
    if (!trace.merges) tree.remove();
    const panels = find(box, ".panels");
    const name = NAMED_MEASURES.includes(trace.measure) ? t(`player.chart_${trace.measure}`) : trace.measure;
    if (name) find(panels, "p").textContent = name;
    else panels.remove();
    mountPanels(box, playback);
    mountControls(box, playback);
    mountStatus(box, playback);
    await mountView("scatter", playback, find(box, ".player-stage"));
    if (trace.merges) await mountView("dendrogram", playback, tree);
  }
  return { playback, play };
}

/** @param {HTMLElement} box */
function mountPair(box) {
  const playback = new Playback(box, { layers: LAYERS });
  const sides = [...box.querySelectorAll(".lab-pair > div")];
  const status = find(box, "[role=status]");
  /** @type {{runs: Trace[], parting: Parting | null, bounds: number[]}} */
  let shown;

  function describe() {
    const { step } = playback.state;
    shown.runs.forEach((trace, index) => {
      const inertia = trace.steps[Math.min(step, trace.last)].measures.inertia;
      const brokeOff = step > trace.last && step === shown.parting?.step;
      const facts = brokeOff ? t("lab.ended") : inertia === undefined ? "" : t("lab.inertia", { inertia });
      find(sides[index], ".lab-side span").textContent = facts;
    });
    status.textContent = comparison(shown.runs, shown.parting, step);
  }

  function mount() {
    mountControls(box, playback);
    playback.watch(["step"], describe);
    sides.forEach(async (side, index) => {
      const stage = find(side, ".player-stage");
      const adapt = () => ({ trace: shown.runs[index], bounds: shown.bounds });
      const label = find(side, "b").textContent;
      const view = await mountView("scatter", playback, stage, { adapt, label, ticks: false, inspect: false });
      /** @type {Scatter} */ (view).overlays.add((pen, scatter) => {
        if (shown.parting?.step === playback.state.step) pointAt(pen, scatter, shown.parting);
        numberCentroids(pen, scatter);
      });
      playback.set({});
    });
  }

  /**
   * @param {Trace[]} runs
   * @param {Parting | null} parting
   */
  function play(runs, parting) {
    const first = !shown;
    shown = { runs, parting, bounds: unionOf(runs.map((trace) => planeOf(trace).bounds)) };
    const [{ plane, d }] = runs;
    find(box, ".player-notes").textContent = plane ? t("compare.flattened", { count: d }) : "";
    const count = Math.max(...runs.map((trace) => trace.last)) + 1;
    const plays = !parting && !reducedMotion.matches;
    const step = plays ? 0 : (parting?.step ?? count - 1);
    playback.pause();
    playback.set({ count });
    playback.goTo(step, { tween: false });
    if (first) mount();
    else describe();
    if (plays) playback.play({ wait: true });
  }
  return { playback, play };
}

/**
 * @param {Trace[]} runs
 * @param {Parting | null} parting
 * @param {number} step
 */
function comparison(runs, parting, step) {
  if (!step) return t("lab.start");
  const { phase, round } = runs[1].steps[step] ?? runs[0].steps[step];
  const name = t(`lab.step_${phase}`, { step, round });
  const [yours, truth] = runs.map((trace) => trace.labelsAt(Math.min(step, trace.last)));
  const count = yours?.filter((label, row) => label !== truth?.[row]).length ?? 0;
  const before = step < (parting ? (parting.step ?? 0) : Infinity) && step <= runs[0].last;
  const state = step === parting?.step ? t("lab.part") : before && !count ? t("lab.agree") : "";
  return [name, state, count && parting && t("lab.differ", { count })].filter(Boolean).join(" ");
}

/**
 * From 0, as the reader's code and the verdict do.
 * @param {Pen} pen
 * @param {Scatter} scatter
 */
function numberCentroids(pen, { scene }) {
  if (!scene) return;
  const [gap, [, top, right]] = [scene.centroidRadius + 5, scene.area];
  for (const [index, [x, y]] of scene.centroids.entries()) {
    const place = [x + 2 * gap > right ? x - gap : x + gap, y - 2 * gap < top ? y + gap : y - gap];
    drawLabel(pen, place, String(index), colour("ink"), "center");
  }
}

/**
 * Ring what the verdict speaks of, under the name that it has in the code.
 * @param {Pen} pen
 * @param {Scatter} scatter
 * @param {Parting} parting
 */
function pointAt(pen, scatter, { row, cluster: centroid }) {
  const [index, { scene }] = [row ?? centroid, scatter];
  if (index === null || !scene) return;
  const [x, y] = scatter.locate({ kind: row === null ? "centroid" : "point", index });
  // A centroid may hide the point, so the ring goes round both, and has the colour of the point's cluster.
  const cluster = row === null ? index : (scene.labels?.[row] ?? -1);
  const radius = scene.centroidRadius + 6;
  const text = row === null ? "" : `labels[${row}] = ${cluster < 0 ? "?" : cluster}`;
  const [left, top, right] = scene.area;
  const half = pen.measureText(text).width / 2 + 3;
  const place = [Math.max(left + half, Math.min(right - half, x)), y + (y - top < 40 ? 1 : -1) * (radius + scene.em)];
  drawLabel(pen, place, text, colour("ink"), "center");
  drawRing(pen, [x, y], radius, colour("paper"), 6);
  drawRing(pen, [x, y], radius, clusterColour(scene.hue(cluster)), 3.5);
}
