// A player's place, as text: the step, and any pick, cut or varied setting. Links and the preview use it to return there.

import { offeredScript } from "explainer/lib/page";
import { picksInTurn } from "explainer/views/shared/view";

/** @import { Playback } from "explainer/player/playback" */

const PLACE = /^step-(\d+)(?:-pick-([1-9]\d*))?(?:-cut-([1-9]\d*))?(?:-with-(.+))?$/;

/**
 * Keep `data-place` and the link up to date. Go to the place that a "place" event names, or that the page's address
 * names, as in page.html#player-iris-N1-step-3.
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @param {Promise<((value?: string) => void) | undefined>} whenLoaded gives the function that sets a varied setting
 */
export function followPlaces(root, playback, whenLoaded) {
  const link = root.querySelector("[data-tool=link]");
  const start = `#${encodeURIComponent(root.id)}-`;

  /** @param {string[]} match of PLACE */
  async function goTo([place, step, pick, clusters, value]) {
    if (value || clusters || playback.state.varied) {
      // Another run or cut needs the views, which load only when the player is near the screen.
      root.dataset.place = place;
      (await whenLoaded)?.(value);
    }
    playback.pauseAt(Number(step), { tween: false });
    const { trace } = playback.state;
    if (pick && step === "0" && picksInTurn(trace)) playback.set({ pick: Math.min(Number(pick), trace.k) });
    if (clusters && root.querySelector(".player-tree")) {
      const { cutInto } = await offeredScript("views/dendrogram");
      playback.set(cutInto(playback.state, Number(clusters)));
    }
  }

  function followAddress() {
    const match = location.hash.startsWith(start) && PLACE.exec(location.hash.slice(start.length));
    if (!match) return;
    goTo(match);
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  playback.watch(["step", "pick", "cut", "varied"], ({ step, pick, cut, varied }) => {
    const parts = [`step-${step}`, pick && `pick-${pick}`, cut && `cut-${cut.clusters}`, varied && `with-${varied}`];
    root.dataset.place = parts.filter(Boolean).join("-");
    link?.setAttribute("href", start + root.dataset.place);
  });
  root.addEventListener("place", (event) => {
    const match = event instanceof CustomEvent && PLACE.exec(event.detail);
    if (match) goTo(match);
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
