// Mounts each player. The controls work at once; what paints is loaded as the player comes near.
import { find, whenNear } from "explainer/lib/dom";
import { embeddedTrace } from "explainer/model/packing";
import { mountControls } from "explainer/player/controls";
import { followLinks } from "explainer/player/link";
import { Playback, reducedMotion } from "explainer/player/playback";
import { mountStatus } from "explainer/player/status";

for (const root of document.querySelectorAll("[data-player][data-setup]")) {
  if (root instanceof HTMLElement) mount(root);
}

/** @param {HTMLElement} root */
function mount(root) {
  const { run, data, autoplay, ...opening } = JSON.parse(root.dataset.setup ?? "");
  // The slider holds the opening step, or wherever it was moved before this script ran.
  const step = find(root, ".controls input", HTMLInputElement).valueAsNumber;
  const playback = new Playback(root, { ...opening, step, trace: embeddedTrace(run) });
  mountControls(root, playback);
  mountStatus(root, playback);
  if (autoplay && !reducedMotion.matches) playback.play({ wait: true });
  followLinks(root, playback);
  whenNear(root, async () => {
    const { furnish } = await import("explainer/player/furnish");
    await furnish(root, playback, data);
  });
}
