// An address for each step: page.html#player-iris-step-3.

/** @import { Playback } from "explainer/player/playback" */

/**
 * Go to the step that the page's address names, now and when the address changes.
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function followLinks(root, playback) {
  const link = root.querySelector("[data-tool=link]");
  const start = `#${encodeURIComponent(root.id)}-step-`;

  function follow() {
    const step = location.hash.slice(start.length);
    if (!location.hash.startsWith(start) || !/^\d+$/.test(step)) return;
    playback.pause();
    playback.goTo(Number(step), { tween: false });
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  playback.watch(["step"], ({ step }) => link?.setAttribute("href", start + step));
  addEventListener("hashchange", follow);
  follow();
}
