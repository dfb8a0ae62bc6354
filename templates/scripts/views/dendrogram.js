// A dendrogram beside the plot. It grows with the merges, lights a branch's points, and ends with a cut to move.

import { element, isShortcut } from "explainer/lib/dom";
import { onThemeChange } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { dendrogramOf } from "explainer/model/dendrogram";
import { createCut } from "explainer/views/dendrogram/cut";
import { growthAt, layOut } from "explainer/views/dendrogram/layout";
import { paintTree } from "explainer/views/dendrogram/paint";
import { clearedPen } from "explainer/views/shared/pen";

/** @import { Layout } from "explainer/views/dendrogram/layout" */
/** @import { State, View } from "explainer/views/shared/view" */

const MOST_NAMES_SAID = 4;

/**
 * @param {HTMLElement} host
 * @param {{set: (patch: Partial<State>) => void, showStep: (step: number) => void}} options
 * @returns {View}
 */
export function createView(host, { set, showStep }) {
  const canvas = element("canvas", { "aria-hidden": "true" });
  const readout = element("p", { class: "dendrogram-readout", "aria-live": "polite" });
  const branches = element(
    "div",
    { class: "dendrogram-branches", tabindex: 0, role: "application", "aria-label": t("dendrogram.label") },
    canvas,
    readout,
    element("p", { class: "dendrogram-keys", "aria-hidden": "true" }, t("dendrogram.keys")),
  );
  const skip = element("button", { type: "button", class: "dendrogram-skip" }, t("dendrogram.skip"));
  const cut = createCut(moveCut);
  const root = host.appendChild(element("div", { class: "dendrogram" }, branches, skip, cut.element));

  /** @type {State} */
  let state;
  /** @type {Layout | undefined} */
  let layout;
  /** @type {number | null} the node that the reader is on */
  let chosen = null;
  /** @type {{merged: number, height: number} | null} the reader's own cut */
  let own = null;

  function redraw() {
    const { trace, step, labels, pointed } = state;
    const { clientWidth: width, clientHeight: height } = root;
    if (!trace.merges || width < 60 || height < 60) return;
    const tree = dendrogramOf(trace.merges);
    const { fontSize, fontFamily } = getComputedStyle(root);
    const pen = clearedPen(canvas, [width, height]);
    pen.font = `${fontSize} ${fontFamily}`;

    if (!labels) own = null;
    const growth = growthAt(trace, step);
    const merged = own?.merged ?? growth.merged;
    layout = layOut(pen, state, tree, [width, height], Number.parseFloat(fontSize));
    const leaf = pointed === null ? null : trace.rowNumber(pointed) - 1;
    paintTree(pen, layout, { merged, chosen, leaf, isCut: growth.isCut });
    cut.place(growth.isCut ? layout : null, merged, own?.height ?? tree.cutHeight(merged));
    skip.hidden = growth.isCut || !growthAt(trace, trace.last).isCut;
    root.classList.toggle("reading", chosen !== null);
  }

  /** @param {number | null} node */
  function choose(node) {
    if (node === chosen || !layout) return;
    chosen = node;
    readout.textContent = node === null ? "" : describe(layout, node);
    const rows = node === null ? null : layout.tree.members(node);
    const { sample } = state.trace;
    const members = sample && rows && new Set(rows);
    set({ lit: members ? Array.from(sample).flatMap((row, place) => (members.has(row) ? [place] : [])) : rows });
  }

  /**
   * @param {number} merged
   * @param {number} height
   */
  function moveCut(merged, height) {
    if (!layout) return;
    const { tree } = layout;
    const { sample } = state.trace;
    const all = tree.labels(merged);
    const same = own?.merged === merged && state.labels;
    if (state.playing) showStep(state.step);
    own = { merged, height };
    choose(null);
    const [below, above] = tree.heightsAround(merged);
    const values = { count: tree.n - merged, height, below, above };
    const range = merged === tree.n - 1 ? "above" : below === above ? "tied" : "between";
    const caption = `${t("dendrogram.cut", values)} ${t(`dendrogram.cut_${range}`, values)}`;
    set({ caption, labels: same || (sample ? Int32Array.from(sample, (row) => all[row]) : all) });
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const { left, top } = root.getBoundingClientRect();
    choose(layout?.nodeAt(clientX - left, clientY - top) ?? null);
  }

  branches.addEventListener("pointerdown", point);
  branches.addEventListener("pointermove", point);
  // A tap's choice stays until the next tap, or until the focus moves on.
  branches.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || choose(null));
  branches.addEventListener("pointercancel", () => choose(null));
  branches.addEventListener("blur", () => choose(null));
  branches.addEventListener("focus", () => branches.matches(":focus-visible") && choose(layout?.tallestNode() ?? null));
  branches.addEventListener("keydown", (event) => {
    if (!layout || isShortcut(event)) return;
    const isArrow = event.key.startsWith("Arrow");
    if (!isArrow && !(event.key === "Escape" && chosen !== null)) return;
    event.preventDefault();
    choose(!isArrow ? null : chosen === null ? layout.tallestNode() : layout.nodeBeside(chosen, event.key));
  });
  skip.addEventListener("click", () => {
    showStep(state.trace.last);
    // The button is about to go, so the cut takes the focus as soon as it is drawn.
    state = { ...state, step: state.trace.last, from: state.trace.last, progress: 1 };
    redraw();
    cut.element.focus({ preventScroll: true });
  });
  new ResizeObserver(() => state && redraw()).observe(root);
  onThemeChange(redraw);

  return {
    draw(next) {
      const moved = state && (state.step !== next.step || state.trace !== next.trace);
      state = next;
      if (moved) choose(null);
      redraw();
    },
  };
}

/**
 * @param {Layout} layout
 * @param {number} node
 */
function describe({ tree, nameOf }, node) {
  if (node < tree.n) return t("dendrogram.leaf", { name: nameOf(node) });
  const values = { count: tree.sizes[node], height: tree.heights[node] };
  if (values.count > MOST_NAMES_SAID) return t("dendrogram.branch", values);
  return t("dendrogram.branch_named", { ...values, names: Array.from(tree.members(node), nameOf).join(", ") });
}
