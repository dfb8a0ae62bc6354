// Mounts a player: its controls at once, then its view, then everything else.

import { find, whenIdle } from "explainer/lib/dom";
import { offeredScript } from "explainer/lib/page";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { followPlaces } from "explainer/player/place";
import { Playback, reducedMotion } from "explainer/player/playback";
import { mountStatus } from "explainer/player/status";

/**
 * @param {HTMLElement} root
 * @returns {() => Promise<void>} loads the view and the rest
 */
export function mountPlayer(root) {
  const { run, data, autoplay, ...opening } = JSON.parse(root.dataset.setup ?? "");
  // The slider holds the opening step, or wherever it was moved before this script ran.
  const step = find(root, ".controls input", HTMLInputElement).valueAsNumber;
  const playback = new Playback(root, { ...opening, step, trace: embeddedTrace(run) });
  root.dataset.mounted = "";
  mountControls(root, playback);
  mountStatus(root, playback);
  if (autoplay && !reducedMotion.matches) playback.play({ wait: true });
  /** @type {(vary?: (value?: string) => void) => void} */
  let onLoad;
  followPlaces(root, playback, new Promise((resolve) => (onLoad = resolve)));

  return async () => {
    await mountView(root.dataset.view ?? "", playback, find(root, ".player-stage"), { data });
    const tree = root.querySelector(".player-tree");
    if (tree instanceof HTMLElement) await mountView("dendrogram", playback, tree);
    onLoad(root.querySelector(".vary") ? (await offeredScript("player/vary")).mountVary(root, playback) : undefined);
    await whenIdle(root);
    const { mountTools } = await import("explainer/player/tools");
    root.classList.remove("opening");
    mountTools(root, playback);
  };
}
