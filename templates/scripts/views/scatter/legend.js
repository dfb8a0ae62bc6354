// The key under the plot. It names the true groups while they are shown, and otherwise explains the run's marks.
import { element } from "explainer/lib/dom";
import { marker } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { MOST_SPRITES } from "explainer/views/scatter/points";

/** @import { State } from "explainer/views/shared/view" */

const MOST_LISTED = 8;

/**
 * @param {HTMLElement} plot
 * @returns {(state: State, width: number, marks?: Element[]) => number} shows the key, and gives the height that it takes
 */
export function createLegend(plot) {
  const legend = element("p", { class: "plot-legend", hidden: true });
  plot.querySelector("canvas")?.after(legend);
  let shown = "";
  let height = 0;
  return ({ trace, layers, colours }, width, marks = []) => {
    const names = (layers.includes("groups") && trace.groups?.names) || [];
    const hues = trace.groupHues.map((hue) => colours?.[hue] ?? hue);
    const hollows = trace.n <= MOST_SPRITES;
    const wanted = names.length
      ? [names, hues, hollows, width].join()
      : marks.map((entry) => entry.textContent + width).join();
    if (shown === wanted) return height;
    shown = wanted;
    legend.hidden = !wanted;
    const entries = names.slice(0, MOST_LISTED).map((name, i) => element("span", {}, marker(hues[i]), " ", name));
    const rest = [names.length > MOST_LISTED ? "… " : "", hollows ? t("player.legend") : ""];
    legend.replaceChildren(...(names.length ? [...entries, ...rest] : marks));
    height = legend.offsetHeight;
    plot.style.setProperty("--legend", `${height}px`);
    return height;
  };
}
