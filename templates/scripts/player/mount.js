// Mounts a player: its controls at once, then its view, then everything else.

import { find, whenIdle } from "explainer/lib/dom";
import { offeredScript } from "explainer/lib/page";
import { embeddedTrace } from "explainer/model/packing";
import { mountView } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { Playback, reducedMotion } from "explainer/player/playback";
import { mountStatus } from "explainer/player/status";
import { picksInTurn } from "explainer/views/shared/view";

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
    await mountView(root.dataset.view ?? "", playback, find(root, ".player-stage"), { data });
    const tree = root.querySelector(".player-tree");
    if (tree instanceof HTMLElement) await mountView("dendrogram", playback, tree);
    if (root.querySelector(".vary")) (await offeredScript("player/vary")).mountVary(root, playback);
    await whenIdle(root);
    const { mountTools } = await import("explainer/player/tools");
    root.classList.remove("opening");
    mountTools(root, playback);
  };
}

/**
 * Go to the step that the page's address names, as in page.html#player-iris-N1-step-3 or …-step-0-pick-2.
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
function followLinks(root, playback) {
  const link = root.querySelector("[data-tool=link]");
  const start = `#${encodeURIComponent(root.id)}-step-`;

  function follow() {
    const [, step, pick] = /^(\d+)(?:-pick-([1-9]\d*))?$/.exec(location.hash.slice(start.length)) ?? [];
    if (!location.hash.startsWith(start) || !step) return;
    const { trace } = playback.state;
    playback.pauseAt(Number(step), { tween: false });
    if (pick && step === "0" && picksInTurn(trace)) playback.set({ pick: Math.min(Number(pick), trace.k) });
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  playback.watch(["step", "pick"], ({ step, pick }) => {
    link?.setAttribute("href", start + step + (pick ? `-pick-${pick}` : ""));
  });
  addEventListener("hashchange", follow);
  follow();
}
