// The caption under the controls, which screen readers announce.
import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @import { Playback } from "explainer/player/playback" */
/** @import { Trace } from "explainer/model/trace" */

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountStatus(root, playback) {
  const box = find(root, ".status");
  const status = find(box, "[role=status]");

  // The style sheet keeps room for this text, so that nothing below moves as the captions change.
  playback.watch(["trace"], ({ trace }) => {
    box.dataset.longest = trace?.captions.toSorted((a, b) => b.length - a.length)[0] ?? "";
  });

  playback.watch(["trace", "step", "pick", "playing", "caption"], (state) => {
    const { trace, step, pick, playing } = state;
    // Picks that play by themselves pass too quickly to read about.
    const text = state.caption ?? (pick === null || playing ? trace.captions[step] : pickCaption(trace, pick));
    status.setAttribute("aria-live", playing && state.loop ? "off" : "polite");
    if (status.textContent !== text) status.textContent = text;
  });
}

/**
 * @param {Trace} trace
 * @param {number} pick
 */
function pickCaption({ init, k }, pick) {
  if (pick === k) return t("player.picked_all", { k });
  const made = t(pick === 1 ? "player.picked_first" : "player.picked", { pick, k });
  return `${made} ${t(init === "farthest" ? "player.picked_next_farthest" : "player.picked_next_weighted")}`;
}
