// The parts of a player that its first step does not need.
import { mountLayers } from "explainer/player/layers";
import { mountPanels } from "explainer/player/panels";
import { mountPicks } from "explainer/player/picks";
import { mountTools } from "explainer/player/tools";

/** @import { Playback } from "explainer/player/playback" */

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function furnish(root, playback) {
  mountLayers(root, playback);
  mountPanels(root, playback);
  if (root.querySelector("[data-tool]")) mountTools(root, playback);
  if (root.querySelector(".plot")) mountPicks(root, playback);
}
