// The control that changes one setting, by going to the run that was recorded with it.
import { element, find } from "explainer/lib/dom";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";

/** @import { Playback } from "explainer/player/playback" */

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @returns {(value?: string) => void} goes to the run with this value, or else to the scenario's own
 */
export function mountVary(root, playback) {
  const box = find(root, ".vary");
  const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (find(box, "input, select"));
  /** @type {{own: number, runs: {run: string, data: unknown, label: string, value: string}[]}} */
  const { own, runs } = JSON.parse(box.dataset.runs ?? "");
  const view = root.dataset.view ?? "";
  // These two draw whichever run they are given. The others are made for one run, so each run gets its own.
  const drawsAny = ["scatter", "parallel"].includes(view);
  const hosts = [...root.querySelectorAll(drawsAny ? ".player-tree" : ".player-stage, .player-tree")].map((host) => ({
    name: host.matches(".player-tree") ? "dendrogram" : view,
    shown: host,
    byRun: new Map([[own, host]]),
  }));
  let chosen = own;

  function choose() {
    const index = Number(control.value);
    if (index === chosen) return;
    chosen = index;
    const { run, data, label, value } = runs[index];
    const trace = embeddedTrace(run);
    const { step, count } = playback.state;
    const varied = index === own ? null : value;
    // Whoever is looking at the result wants to compare results.
    playback.load(trace, { step: step === count - 1 ? trace.last : step, lit: null, pointed: null, varied });
    if (control instanceof HTMLInputElement) control.ariaValueText = label;
    box.querySelector(".vary-value")?.replaceChildren(label);
    for (const host of hosts) {
      const known = host.byRun.get(index);
      const next = known ?? element("div", { class: host.shown.className });
      host.shown.replaceWith(next);
      host.shown = next;
      host.byRun.set(index, next);
      if (!known && next instanceof HTMLElement) mountView(host.name, playback, next, { data });
    }
  }

  control.addEventListener("input", choose);
  // It may have been moved before this script ran.
  choose();
  return (value) => {
    const index = runs.findIndex((run) => run.value === value);
    control.value = String(index < 0 ? own : index);
    choose();
  };
}
