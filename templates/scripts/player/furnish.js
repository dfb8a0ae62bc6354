// The parts of a player that its first step does not need.
import { find } from "explainer/lib/dom";
import { mountView } from "explainer/player/attach";
import { mountLayers } from "explainer/player/layers";
import { mountPanels } from "explainer/player/panels";
import { mountPicks } from "explainer/player/picks";
import { mountTools } from "explainer/player/tools";

/** @import { Playback } from "explainer/player/playback" */

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @param {unknown} data what the build prepared for the view
 */
export async function furnish(root, playback, data) {
  const stage = find(root, ".player-stage", HTMLElement);
  mountLayers(root, playback);
  mountPanels(root, playback);
  if (root.querySelector("[data-tool]")) mountTools(root, playback);
  await mountView(root.dataset.view ?? "", playback, stage, { data });
  if (stage.querySelector(".plot")) mountPicks(stage, playback);
}
