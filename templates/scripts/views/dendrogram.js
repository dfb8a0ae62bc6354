// A dendrogram beside the plot. It grows with the merges, and highlights the points of a branch. At the end, the reader
// can move its cut.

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
  // The tree is painted again as this empty strip scrolls, so the axis and the cut stay in place.
  const track = element("div");
  const scroller = element("div", { class: "dendrogram-scroller", tabindex: -1 }, track);
  const branches = element(
    "div",
    { class: "dendrogram-branches", tabindex: 0, role: "application", "aria-label": t("dendrogram.label") },
    canvas,
    scroller,
    readout,
    element("p", { class: "dendrogram-keys", "aria-hidden": "true" }, t("dendrogram.keys")),
  );
  const skip = element("button", { type: "button", class: "dendrogram-skip" }, t("dendrogram.skip"));
  const widen = element("button", { type: "button", hidden: true });
  const tools = element("div", { class: "dendrogram-tools" }, widen, skip);
  const cut = createCut(moveCut);
  const root = host.appendChild(element("div", { class: "dendrogram" }, branches, tools, cut.element));

  /** @type {State} */
  let state;
  /** @type {Layout | undefined} */
  let layout;
  /** @type {number | null} the node that the reader is on */
  let chosen = null;
  let showsNames = true;

  function redraw() {
    const { trace, step, cut: own, pointed } = state;
    const { clientWidth: width, clientHeight: height } = root;
    if (!trace.merges || width < 60 || height < 60) return;
    const tree = dendrogramOf(trace.merges);
    const { fontSize, fontFamily } = getComputedStyle(root);
    const pen = clearedPen(canvas, [width, height]);
    pen.font = `${fontSize} ${fontFamily}`;

    const growth = growthAt(trace, step);
    const merged = own ? tree.n - own.clusters : growth.merged;
    layout = layOut(
      pen,
      state,
      tree,
      [width, height],
      Number.parseFloat(fontSize),
      showsNames ? scroller.scrollLeft : null,
    );
    track.style.width = `calc(100% + ${layout.overflow}px)`;
    widen.hidden = !layout.isCrowded;
    widen.textContent = t(showsNames ? "dendrogram.whole" : "dendrogram.names");
    const leaf = pointed === null ? null : trace.rowNumber(pointed) - 1;
    const cutHeight = own?.height ?? tree.cutHeight(merged);
    paintTree(pen, layout, { merged, chosen, leaf, isCut: growth.isCut, cutHeight });
    cut.place(growth.isCut ? layout : null, merged, cutHeight);
    skip.hidden = growth.isCut || !growthAt(trace, trace.last).isCut;
    root.classList.toggle("reading", chosen !== null);
  }

  /**
   * Scroll a widened tree until this node is in sight.
   * @param {number | null} node
   */
  function reveal(node) {
    if (node === null || !layout?.overflow) return;
    const [x, [left, , right]] = [layout.x[node], layout.area];
    if (x < left + layout.em || x > right - layout.em) scroller.scrollLeft += x - (left + right) / 2;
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
    const patch = cutInto(state, layout.tree.n - merged, height);
    if (state.playing) showStep(state.step);
    choose(null);
    set(patch);
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const { left, top } = root.getBoundingClientRect();
    choose(layout?.nodeAt(clientX - left, clientY - top) ?? null);
  }

  branches.addEventListener("pointerdown", point);
  branches.addEventListener("pointermove", point);
  // A branch that was tapped stays chosen until the next tap, or until the tree loses the focus.
  branches.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || choose(null));
  branches.addEventListener("pointercancel", () => choose(null));
  branches.addEventListener("focusout", () => choose(null));
  branches.addEventListener("focus", () => branches.matches(":focus-visible") && choose(layout?.tallestNode() ?? null));
  branches.addEventListener("keydown", (event) => {
    if (!layout || isShortcut(event)) return;
    const isArrow = event.key.startsWith("Arrow");
    if (!isArrow && !(event.key === "Escape" && chosen !== null)) return;
    event.preventDefault();
    choose(!isArrow ? null : chosen === null ? layout.tallestNode() : layout.nodeBeside(chosen, event.key));
    reveal(chosen);
  });
  scroller.addEventListener("scroll", redraw);
  widen.addEventListener("click", () => {
    showsNames = !showsNames;
    redraw();
  });
  skip.addEventListener("click", () => {
    showStep(state.trace.last);
    // The last step hides this button, so the cut is drawn at once and takes the focus.
    state = { ...state, step: state.trace.last, from: state.trace.last, progress: 1 };
    redraw();
    cut.element.focus({ preventScroll: true });
  });
  new ResizeObserver(() => state && redraw()).observe(root);
  onThemeChange(redraw);

  return {
    draw(next) {
      const moved = state && (state.step !== next.step || state.trace !== next.trace);
      const pointed = next.pointed === state?.pointed ? null : next.pointed;
      state = next;
      if (moved) choose(null);
      redraw();
      reveal(moved && layout && state.step < state.trace.last ? layout.tallestNode() : pointed);
    },
  };
}

/**
 * The change of state that cuts the finished tree into this many clusters. It is empty at a step that has no cut.
 * @param {State} state
 * @param {number} clusters
 * @param {number} [height] by default, halfway between the two merges that the cut passes between
 * @returns {Partial<State>}
 */
export function cutInto({ trace, step, cut, labels }, clusters, height) {
  if (!trace.merges || clusters > trace.total || !growthAt(trace, step).isCut) return {};
  const tree = dendrogramOf(trace.merges);
  const merged = tree.n - clusters;
  const [below, above] = tree.heightsAround(merged);
  const values = { count: clusters, height: height ?? tree.cutHeight(merged), below, above };
  const range = clusters === 1 ? "above" : below === above ? "tied" : "between";
  const all = tree.labels(merged);
  const onPage = trace.sample ? Int32Array.from(trace.sample, (row) => all[row]) : all;
  return {
    cut: { clusters, height: values.height },
    caption: `${t("dendrogram.cut", values)} ${t(`dendrogram.cut_${range}`, values)}`,
    labels: cut?.clusters === clusters ? labels : onPage,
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
