// Brings a player to life: its controls at once, then its view, then everything else.
import { find, whenIdle } from "explainer/lib/dom";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { followLinks } from "explainer/player/link";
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
  followLinks(root, playback);

  return async () => {
    await mountView(root.dataset.view ?? "", playback, find(root, ".player-stage", HTMLElement), { data });
    await whenIdle(root);
    const { furnish } = await import("explainer/player/furnish");
    root.classList.remove("opening");
    furnish(root, playback);
  };
}
