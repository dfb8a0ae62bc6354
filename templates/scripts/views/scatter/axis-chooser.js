// For a run with more than two columns: lists that choose the two to plot, and a note that the plot leaves the rest
// out.
import { addStyles, element } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Scatter } from "explainer/views/scatter" */

addStyles("axis-chooser");

/**
 * @param {Scatter} scatter
 * @param {Trace} trace
 */
export function addTo(scatter, trace) {
  const { set, inspect } = scatter;
  if (!set || !inspect) return;
  const selects = [0, 1].map((axis) => {
    const names = [t("player.component", { number: axis + 1 }), ...trace.columns];
    const options = names.map((name, i) => element("option", { value: i - 1 }, name));
    const select = element("select", { "aria-label": t(axis ? "player.up" : "player.across") }, ...options);
    select.addEventListener("change", () => set({ axes: choose(axis, Number(select.value)) }));
    return select;
  });

  /**
   * The two axes after the reader changes one. Principal components come only as a pair, and the two columns must
   * differ.
   * @param {number} axis
   * @param {number} column
   */
  function choose(axis, column) {
    if (column < 0) return null;
    const kept = Number(selects[1 - axis].value);
    const other = kept < 0 || kept === column ? (column + 1) % trace.d : kept;
    return axis ? [other, column] : [column, other];
  }

  const note = element("p");
  scatter.element.after(element("div", { class: "plot-axes" }, "→", selects[0], "↑", selects[1], note));
  /** @type {number[] | null | undefined} */
  let shown;
  scatter.overlays.add((_, { state }) => {
    if (!state || (state.axes === shown && state.trace === trace)) return;
    ({ axes: shown, trace } = state);
    for (const [axis, select] of selects.entries()) select.value = String(shown?.[axis] ?? -1);
    const explained = trace.plane?.explained ?? 0;
    const percent = Math.min(Math.round(explained * 100), explained > 1 - 1e-9 ? 100 : 99);
    note.textContent = t(shown ? "player.flat_columns" : "player.flat_components", { count: trace.d, percent });
  });
  scatter.redraw();
}
