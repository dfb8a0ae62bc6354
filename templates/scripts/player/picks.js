// The button that walks through a k-means++ or farthest-first start, one pick at a time.
import { element } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { picksInTurn } from "explainer/views/shared/view";

/** @import { Playback } from "explainer/player/playback" */

/**
 * @param {HTMLElement} stage
 * @param {Playback} playback
 */
export function mountPicks(stage, playback) {
  const button = element("button", { type: "button", class: "picks" });
  const plot = stage.querySelector(".plot") ?? stage;
  plot.append(button);
  button.addEventListener("click", () => {
    const { pick, trace } = playback.state;
    playback.pause();
    playback.set({ pick: ((pick ?? 0) % trace.k) + 1 });
  });
  playback.watch(["trace", "step", "pick", "playing"], ({ trace, step, pick, playing }) => {
    const hidden = step > 0 || playing || !picksInTurn(trace);
    if (hidden && document.activeElement === button && plot instanceof HTMLElement) plot.focus();
    button.hidden = hidden;
    button.textContent = t(pick === null || pick === trace.k ? "player.picks" : "player.next_pick");
  });
}
