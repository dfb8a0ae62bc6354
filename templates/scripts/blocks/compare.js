// Several runs on one set of controls. A run that has ended waits on its last step.
import { element, find, whenNear } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { caption, stepName } from "explainer/model/captions";
import { embeddedTrace, loadPoints } from "explainer/model/packing";
import { planeOf, unionOf } from "explainer/model/plane";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { mountLayers } from "explainer/player/layers";
import { Playback } from "explainer/player/playback";

/** @import { Trace } from "explainer/model/trace" */

/**
 * @typedef {object} Plot
 * @property {Trace} trace
 * @property {Element} box
 * @property {string} title
 * @property {unknown} data what the build prepared for the view
 * @property {number} space plots with the same number show the same points
 * @property {number} [against] the earlier plot with the same rows
 * @property {number[]} [colours] which match that plot's
 */

for (const root of document.querySelectorAll("[data-compare]")) {
  if (root instanceof HTMLElement) mount(root);
}

/** @param {HTMLElement} root */
function mount(root) {
  const setup = JSON.parse(root.dataset.setup ?? "");
  /** @type {Plot[]} */
  const plots = [...root.querySelectorAll(".compare-run")].map((box, i) => ({
    ...setup.plots[i],
    trace: embeddedTrace(setup.plots[i].run),
    title: find(box, ".compare-title", HTMLElement).textContent,
    box,
  }));
  const step = find(root, ".controls input", HTMLInputElement).valueAsNumber;
  const playback = new Playback(root, { step, count: setup.count, layers: setup.layers });
  mountControls(root, playback);
  mountLayers(root, playback);
  const status = find(root, "[role=status]", HTMLElement);
  playback.watch(["step"], ({ step }) => {
    for (const { trace, box } of plots) find(box, ".compare-facts", HTMLElement).replaceChildren(...facts(trace, step));
    const details = plots.map(({ trace, title }) => (step > trace.last ? "" : ` ${title}: ${caption(trace, step)}`));
    status.replaceChildren(summary(plots, step), element("span", { class: "visually-hidden" }, ...details));
  });
  whenNear(root, () => mountPlots(root, plots, playback));
}

/**
 * @param {HTMLElement} root
 * @param {Plot[]} plots
 * @param {Playback} playback
 */
async function mountPlots(root, plots, playback) {
  const view = root.dataset.view ?? "";
  await Promise.all(plots.map(({ trace }) => loadPoints(trace)));
  const highlight = root.querySelector("input[data-elsewhere]");
  /** @type {(Float32Array | null)[]} */
  let marked = [];
  highlight?.addEventListener("change", () => {
    marked = highlight.matches(":checked") ? endingElsewhere(plots) : [];
    playback.set({});
  });
  plots.forEach(({ trace, box, title, data, space, colours = null }, i) => {
    const alike = plots.filter((plot) => plot.space === space);
    const bounds = view === "scatter" ? unionOf(alike.map((plot) => planeOf(plot.trace).bounds)) : null;
    const adapt = () => ({ trace, colours, bounds, interest: marked[i] ?? null });
    const options = { data, adapt, label: title, ticks: false, inspect: false, slider: false };
    mountView(view, playback, find(box, ".compare-stage", HTMLElement), options);
  });
}

/**
 * For each plot, the rows that end in another colour than they do in a plot that it is matched with.
 * @param {Plot[]} plots
 */
function endingElsewhere(plots) {
  /** @type {(Float32Array | null)[]} */
  const marked = plots.map(() => null);
  plots.forEach(({ trace, against, colours }, i) => {
    if (against === undefined || !colours) return;
    const other = plots[against].trace;
    const [ours, theirs] = [trace, other].map((one) => one.labelsAt(one.last) ?? []);
    // Pages may hold different samples of a large table.
    const theirRow = new Map(Array.from(theirs, (_, row) => [other.rowNumber(row), row]));
    const own = new Float32Array(trace.n);
    const first = marked[against] ?? new Float32Array(other.n);
    for (let row = 0; row < trace.n; row++) {
      const same = theirRow.get(trace.rowNumber(row));
      if (same !== undefined && colours[ours[row]] !== theirs[same]) own[row] = first[same] = 1;
    }
    [marked[i], marked[against]] = [own, first];
  });
  return marked;
}

/**
 * Two short lines under a plot.
 * @param {Trace} trace
 * @param {number} shared the step that the controls are on
 */
function facts(trace, shared) {
  const step = Math.min(shared, trace.last);
  const { phase, inertia, switched, sizes } = trace.steps[step];
  const empty = sizes.filter((size) => !size).length;
  const score = inertia === null ? t("compare.k", { k: trace.k }) : t("compare.inertia", { inertia });
  const event =
    step === trace.last
      ? t(`compare.stop_${trace.stop}`, { count: trace.iterations })
      : phase === "assign" && step > 1 && t("compare.switched", { count: switched });
  const lines = [empty ? t("compare.empty", { score, count: empty }) : score, event || ""];
  return lines.map((line) => element("span", {}, line));
}

/**
 * @param {Plot[]} plots
 * @param {number} step
 */
function summary(plots, step) {
  const running = plots.find(({ trace }) => step < trace.last)?.trace;
  if (running) return t(`compare.phase_${running.steps[step].phase}`, { step: stepName(running, step) });
  // A lower inertia is better only for the same points and the same k.
  const rivals = plots.every(({ space, trace }) => space === 0 && trace.k === plots[0].trace.k);
  if (!rivals) return t("compare.ended");
  const inertias = plots.map(({ trace }) => trace.steps[trace.last].inertia ?? 0);
  const least = Math.min(...inertias);
  const best = plots.filter((_, i) => inertias[i] <= least * (1 + 1e-9)).map(({ title }) => title);
  return best.length === plots.length
    ? t("compare.ended_level")
    : t("compare.ended_lowest", { titles: best.join(", ") });
}
