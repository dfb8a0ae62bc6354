// Several runs on one set of controls. A run that has ended waits on its last step.
import { element, find, findAll, whenNear } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { embeddedTrace, loadPoints } from "explainer/model/packing";
import { planeOf, unionOf } from "explainer/model/plane";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { mountLayers } from "explainer/player/layers";
import { Playback } from "explainer/player/playback";
import { wantsTicks } from "explainer/views/scatter/small-plot";

/** @import { Trace } from "explainer/model/trace" */

/**
 * @typedef {object} Plot
 * @property {Trace} trace
 * @property {string} title
 * @property {unknown} data what the build prepared for the view
 * @property {number} space plots with the same number show the same points
 * @property {number} [against] the earlier plot with the same rows
 * @property {number[]} [colours] which match that plot's
 * @property {import("explainer/views/scatter/notes").Note[]} [notes] the author's
 * @property {string[][]} facts each step's two lines
 * @property {boolean} lowest whether it ends with less inertia than some other run, and more than none
 * @property {(shared: number) => number} own its step, when the controls are on `shared`
 * @property {Element} box
 * @property {{lit: Float32Array, words: string} | null} [elsewhere] set while the switch is on
 */

for (const root of findAll("[data-compare]")) mount(root);

/** @param {HTMLElement} root */
function mount(root) {
  const setup = JSON.parse(root.dataset.setup ?? "");
  /** @type {Plot[]} */
  const plots = [...root.querySelectorAll(".compare-run")].map((box, i) => {
    const trace = embeddedTrace(setup.plots[i].run);
    // Steps of different algorithms have nothing in common, so each run is spread over the whole history.
    const own = (/** @type {number} */ step) =>
      Math.min(trace.last, setup.paced && step > 0 ? Math.ceil((step * trace.last) / (setup.count - 1)) : step);
    return { ...setup.plots[i], trace, own, title: find(box, ".compare-title").textContent, box };
  });
  const step = find(root, ".controls input", HTMLInputElement).valueAsNumber;
  const playback = new Playback(root, { step, count: setup.count, layers: setup.layers });
  mountControls(root, playback);
  mountLayers(root, playback);
  const status = find(root, "[role=status]");

  function describe() {
    const { step } = playback.state;
    const ended = step === setup.count - 1;
    for (const plot of plots) {
      const [scores, event] = plot.facts[plot.own(step)];
      const lines = [
        ended && plot.lowest ? `${scores} · ${t("compare.lowest")}` : scores,
        plot.elsewhere?.words ?? event,
      ];
      find(plot.box, ".compare-facts").replaceChildren(...lines.map((line) => element("span", {}, line)));
    }
    const details = plots.map(({ trace, title, own }) =>
      own(step) === own(step - 1) ? "" : ` ${title}: ${trace.captions[own(step)]}`,
    );
    status.replaceChildren(setup.statuses[step], element("span", { class: "visually-hidden" }, ...details));
  }

  playback.watch(["step"], describe);
  const highlight = root.querySelector("input[data-elsewhere]");
  highlight?.addEventListener("change", async () => {
    await Promise.all(plots.map(({ trace }) => loadPoints(trace)));
    for (const [i, plot] of plots.entries())
      plot.elsewhere = highlight.matches(":checked") ? endingElsewhere(plots, i) : null;
    describe();
    playback.set({});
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
  plots.forEach(({ trace, box, title, data, space, own, notes, colours = null }, i) => {
    const alike = plots.filter((plot) => plot.space === space);
    const bounds = view === "scatter" ? unionOf(alike.map((plot) => planeOf(plot.trace).bounds)) : null;
    /** @type {import("explainer/player/attach").Adapt} */
    const adapt = ({ step, from }) => ({
      trace,
      colours,
      bounds,
      notes,
      interest: plots[i].elsewhere?.lit ?? null,
      step: own(step),
      from: own(from),
    });
    const stage = find(box, ".compare-stage");
    const options = { data, adapt, label: title, ticks: () => wantsTicks(trace, stage), inspect: false, small: true };
    mountView(view, playback, stage, options);
  });
}

/**
 * The rows of a plot that end in another colour than in one other plot: the one that it was matched against, or
 * else the first that was matched against it. null when no other plot has its rows.
 * @param {Plot[]} plots
 * @param {number} index
 */
function endingElsewhere(plots, index) {
  const plot = plots[index];
  const other = plots[plot.against ?? plots.findIndex(({ against }) => against === index)];
  if (!other) return null;
  const [ours, theirs] = [plot, other].map(({ trace, colours }) =>
    Array.from(trace.labelsAt(trace.last) ?? [], (cluster) => colours?.[cluster] ?? cluster),
  );
  // Plots may hold different samples of a large table.
  const theirColour = new Map(theirs.map((colour, row) => [other.trace.rowNumber(row), colour]));
  const lit = Float32Array.from(ours, (own, row) =>
    Number(own !== (theirColour.get(plot.trace.rowNumber(row)) ?? own)),
  );
  return { lit, words: t("compare.lit", { count: lit.reduce((sum, one) => sum + one, 0), title: other.title }) };
}
