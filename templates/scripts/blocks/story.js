// A story's figure follows the passage that the reader has scrolled to.

import { followPassages } from "explainer/blocks/story/passages";
import { find, findAll, whenNear } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";
import { Playback, reducedMotion } from "explainer/player/playback";
import { wantsTicks } from "explainer/views/scatter/small-plot";

/** @import { State } from "explainer/views/shared/view" */

const ALL_STEPS_MS = 2400;
const SLOWEST_STEP_MS = 700;
const MOST_STOPS = 24;

for (const root of findAll("[data-story]")) mount(root);

/** @param {HTMLElement} root */
function mount(root) {
  const { run, data, cues, statuses } = JSON.parse(root.dataset.setup ?? "");
  const playback = new Playback(root, { ...cues[0], trace: embeddedTrace(run) });
  const status = find(root, ".story-status");
  const stepTo = createStepper(playback, (busy) => status.setAttribute("aria-busy", String(busy)));
  playback.watch(["step", "bare"], (state) => {
    status.textContent = summary(state, statuses);
  });
  followPassages(root, (index) => {
    const { step, bare, layers, notes } = cues[index];
    playback.set({ bare, layers, notes });
    stepTo(step);
  });
  const stage = find(root, ".story-stage");
  whenNear(root, () => {
    mountView(root.dataset.view ?? "", playback, stage, { data, ticks: () => wantsTicks(playback.state.trace, stage) });
    for (const tree of findAll(".story-tree", root)) mountView("dendrogram", playback, tree);
  });
}

/**
 * @param {State} state
 * @param {string[]} statuses one for each step
 */
function summary({ trace, step, bare }, statuses) {
  if (bare) return t(trace.photo ? "story.pixels" : "story.points", { count: trace.total });
  return statuses[step];
}

/**
 * A function that plays quickly through the steps up to a later one, and goes straight back to an earlier one.
 * @param {Playback} playback
 * @param {(busy: boolean) => void} onBusy
 */
function createStepper(playback, onBusy) {
  let timer = 0;
  return (/** @type {number} */ target) => {
    clearTimeout(timer);
    const ahead = target - playback.state.step;
    const stops = ahead < 1 || reducedMotion.matches ? 1 : Math.min(ahead, MOST_STOPS);
    const duration = Math.min(SLOWEST_STEP_MS, ALL_STEPS_MS / stops);
    const move = (/** @type {number} */ left) => {
      onBusy(left > 0);
      playback.goTo(target - Math.round((ahead * left) / stops), { tween: true, duration });
      if (left) timer = setTimeout(() => move(left - 1), duration);
    };
    if (ahead) move(stops - 1);
    else onBusy(false);
  };
}
