// The parts of a player that its first step does not need: switches, panels, picks, the link and the downloads.
import { download, element, find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { loadPoints } from "explainer/model/packing";
import { mountLayers } from "explainer/player/layers";
import { mountPanels } from "explainer/player/panels";
import { mountPicks } from "explainer/player/picks";

/** @import { Playback } from "explainer/player/playback" */

const CONFIRMATION_MS = 2000;

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountTools(root, playback) {
  mountLayers(root, playback);
  mountPanels(root, playback);
  if (root.querySelector(".plot")) mountPicks(root, playback);
  if (!root.querySelector("[data-tool=link]")) return;

  mountLink(find(root, "[data-tool=link]", HTMLAnchorElement), playback);
  for (const format of ["json", "csv"]) {
    find(root, `[data-tool=${format}]`).addEventListener("click", async () => {
      const { trace, step, labels: cut } = playback.state;
      const photo = await loadPoints(trace);
      const { traceJson, rowsCsv } = await import("explainer/model/exports");
      const name = `${root.dataset.player}${trace.n < trace.total ? "-sample" : ""}.${format}`;
      if (format === "json") download(name, traceJson(trace, photo), "application/json");
      else download(name, rowsCsv(trace, cut ? trace.last : step, await markColumns(trace, cut)), "text/csv");
    });
  }
}

/**
 * @param {import("explainer/model/trace").Trace} trace
 * @param {Int32Array | null} cut the labels of a cut that the reader has moved
 */
async function markColumns(trace, cut) {
  const { paintersOf } = await import("explainer/views/scatter/marks");
  const columns = (await paintersOf(trace)).flatMap((painter) => painter.columns?.(trace) ?? []);
  return cut ? [...columns, { name: t("marks.merge_column"), values: Array.from(cut, (label) => label + 1) }] : columns;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {Playback} playback
 */
function mountLink(link, playback) {
  // A notebook's frame has no address of its own, so the link would load the notebook inside it.
  if (location.protocol === "about:") link.remove();
  const field = element("input", { class: "player-address", readonly: "", "aria-label": t("player.link") });
  playback.watch(["step"], () => field.value !== link.href && field.remove());
  link.addEventListener("click", async (event) => {
    // Following the link would scroll the player, which is on that step already.
    event.preventDefault();
    history.replaceState(null, "", link.href);
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = t("player.link_copied");
      setTimeout(() => link.replaceChildren(t("player.link")), CONFIRMATION_MS);
    } catch {
      // A frame from another site may not use the clipboard, and the address bar does not show its address.
      field.value = link.href;
      link.parentElement?.append(field);
      field.focus();
      field.select();
    }
  });
}
