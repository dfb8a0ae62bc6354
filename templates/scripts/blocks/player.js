// Mounts each player. Its controls work at once; as it comes near, its view is loaded and then everything else.
import { find, whenNear } from "explainer/lib/dom";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { followLinks } from "explainer/player/link";
import { Playback, reducedMotion } from "explainer/player/playback";
import { mountStatus } from "explainer/player/status";

const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * @param {HTMLElement} root
 * @param {boolean} inView
 */
function mount(root, inView) {
  const { run, data, autoplay, ...opening } = JSON.parse(root.dataset.setup ?? "");
  // The slider holds the opening step, or wherever it was moved before this script ran.
  const step = find(root, ".controls input", HTMLInputElement).valueAsNumber;
  const playback = new Playback(root, { ...opening, step, trace: embeddedTrace(run) });
  mountControls(root, playback);
  mountStatus(root, playback);
  if (autoplay && !reducedMotion.matches) playback.play({ wait: true });
  followLinks(root, playback);

  async function show() {
    await mountView(root.dataset.view ?? "", playback, find(root, ".player-stage", HTMLElement), { data });
    await painted();
    const { furnish } = await import("explainer/player/furnish");
    furnish(root, playback);
  }

  return inView ? show() : painted().then(() => whenNear(root, show));
}

// All are measured before any is changed, so that the page is laid out once.
const players = [...document.querySelectorAll("[data-player][data-setup]")];
const boxes = players.map((root) => root.getBoundingClientRect());
players.forEach((root, i) => {
  if (root instanceof HTMLElement) mount(root, boxes[i].top < innerHeight && boxes[i].bottom > 0);
});
