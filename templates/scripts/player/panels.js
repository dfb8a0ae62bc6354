// The pseudocode and charts beside the plot, and the table of steps.
import { attach } from "explainer/player/attach";
import { createPanels } from "explainer/views/panels";
import { createStepTable } from "explainer/views/step-table";

/** @import { Playback } from "explainer/player/playback" */

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountPanels(root, playback) {
  /** @param {number} step */
  function goTo(step) {
    playback.pause();
    if (step !== playback.state.step) playback.goTo(step);
  }

  const panels = root.querySelector(".panels");
  if (panels) attach(playback, panels, createPanels(panels, goTo));
  const fold = root.querySelector(".steps");
  fold?.addEventListener("toggle", () => attach(playback, fold, createStepTable(fold, goTo)), { once: true });
}
