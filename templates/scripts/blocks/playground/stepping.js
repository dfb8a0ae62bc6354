// Assign, Update, a whole round, and to the end: the loop worked by hand.

/** @import { Playback } from "explainer/player/playback" */

/**
 * For each button, the step that it leads to. Odd steps are assigns.
 * @type {Record<string, (step: number, last: number) => number>}
 */
const TARGETS = {
  assign: (step) => (step % 2 ? step : step + 1),
  update: (step) => (step % 2 ? step + 1 : step),
  round: (step) => step + 2 - (step % 2),
  end: (_, last) => last,
};

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountStepping(root, playback) {
  for (const button of root.querySelectorAll("[data-advance]")) {
    const name = button.getAttribute("data-advance") ?? "";
    const target = () =>
      Math.min(TARGETS[name](playback.state.step, playback.state.count - 1), playback.state.count - 1);
    button.addEventListener("click", () => {
      playback.pause();
      if (target() > playback.state.step) playback.goTo(target(), { tween: true });
    });
    // Not `disabled`, which would drop the keyboard's focus each time that it is the other button's turn.
    playback.watch(["step", "count"], ({ step }) => button.setAttribute("aria-disabled", String(target() === step)));
  }
}
