// Parallel coordinates: a line for each row and a bold one for each centroid, beside a scatter view that shows
// what the reader brushes.
import { element } from "explainer/lib/dom";
import { clusterColour, colour, onThemeChange } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { AxisControl } from "explainer/views/parallel/axis";
import { Brushes } from "explainer/views/parallel/brushes";
import { Lines, MOST_LINES } from "explainer/views/parallel/lines";
import { createPager } from "explainer/views/parallel/pager";
import { createRowList } from "explainer/views/parallel/rows";
import { columnAxis, extraAxes } from "explainer/views/parallel/scales";
import { createView as createScatter } from "explainer/views/scatter";
import { fill, markerPath, stroke } from "explainer/views/shared/pen";
import { initialState } from "explainer/views/shared/view";

/** @import { Selection } from "explainer/views/parallel/brushes" */
/** @import { Colours } from "explainer/views/parallel/lines" */
/** @import { Axis } from "explainer/views/parallel/scales" */
/** @import { Context, View } from "explainer/views/shared/view" */

// In a view that is narrower than this, the axes are horizontal. Their names then fit, and a drag does not scroll.
const UPRIGHT_FROM = 440;
const UPRIGHT_SPACING = 38;
const FLAT_SPACING = 32;
const LETTER_WIDTH = 8;
const MOST_ENLARGED = 60;
const WORDS_WAIT_MS = 80;

/**
 * @param {HTMLElement} host
 * @param {Context} context
 * @returns {View}
 */
export function createView(host, context) {
  let state = initialState({ trace: context.trace });
  let extrasAt = extraAxes(state.trace);
  let extras = extrasAt(0);
  /** @type {Axis[]} The axis of each column, which is made when it is first shown. */
  let columns = [];
  /** @type {AxisControl[]} */
  let controls = [];
  let frame = 0;
  let wordsTimer = 0;

  const lines = new Lines();
  const rows = createRowList();
  const brushes = new Brushes(onBrush);
  let selection = brushes.select([]);
  brushes.show([], selection, null);
  const pager = createPager(state.trace.d, layOut);
  const words = [...state.trace.columns, ...extras.map(({ name }) => name)].join(" ").split(/[\s-]/);
  const nameWidth = LETTER_WIDTH * Math.max(...words.map((word) => word.length));

  const name = t("parallel.name", { count: state.trace.d });
  const axesBox = element("div", { class: "parallel-axes" });
  const plot = element(
    "div",
    { class: "parallel-plot", role: "group", "aria-label": name },
    ...lines.canvases,
    axesBox,
  );
  const main = element("div", { class: "parallel-main" }, plot, pager.element);
  const beside = element("div", { class: "parallel-scatter" });
  host.append(element("div", { class: "parallel" }, main, beside));
  const note = element("p", { class: "table-note" }, noteOn(state.trace));
  const below = element("div", { class: "parallel-selection tables" }, brushes.element, rows.element, note);
  (host.parentElement?.querySelector(".status") ?? host).after(below);

  const scatter = createScatter(beside, { ...context, ticks: () => host.clientWidth >= UPRIGHT_FROM });
  let paintedMarks = scatter.marks;
  scatter.overlays.add((pen) => {
    enlargeSelected(pen, scatter, selection, colours());
    // The painters load after the first drawing and may change the points' colours, so the lines are repainted.
    if (scatter.marks !== paintedMarks) requestAnimationFrame(repaint);
    paintedMarks = scatter.marks;
  });
  new ResizeObserver(layOut).observe(main);
  onThemeChange(repaint);

  /** @returns {Colours} Each row's colour, the same as in the scatter plot. */
  function colours() {
    const { marks, scene } = scatter;
    const painted = scene?.trace === state.trace && marks?.colours(scene, state.step);
    if (painted) return painted;
    const labels = state.trace.labelsAt(state.step);
    return (row) => clusterColour(labels?.[row] ?? -1);
  }

  function layOut() {
    const { clientWidth: width, clientHeight: height } = main;
    const upright = width >= UPRIGHT_FROM;
    const fitting = Math.floor(upright ? width / UPRIGHT_SPACING : height / FLAT_SPACING) - extras.length;
    const room = upright || fitting >= state.trace.d ? fitting : fitting - 1;
    const shown = pager.columns(Math.max(2, room));
    for (const column of shown) columns[column] ??= columnAxis(state.trace, column);
    const before = controls;
    controls = [...shown.map((column) => columns[column]), ...extras].map(
      (axis) =>
        before.find((control) => control.axis.id === axis.id && control.upright === upright) ??
        new AxisControl(axis, upright, (own, range) => brushes.set(own, range)),
    );
    // A resize that changes no axis must not take the focus, or a drag, away from one.
    if (controls.length !== before.length || controls.some((control, i) => control !== before[i])) {
      axesBox.replaceChildren(...controls.map((control) => control.element));
    }
    plot.classList.toggle("slanted", upright && controls.length * nameWidth > width);
    plot.style.setProperty("--spacing", `${width / (controls.length + 1)}px`);
    plot.dataset.axes = upright ? "upright" : "flat";
    repaint();
  }

  function repaint() {
    showBrushes();
    lines.place(plot, controls);
    lines.paintRows(state, colours());
    lines.paintCentroids(state);
    select();
  }

  function showBrushes() {
    for (const control of controls) {
      const axis = extras.find(({ id }) => id === control.axis.id) ?? control.axis;
      control.show(axis, brushes.rangeOn(axis), brushes.edge(axis));
    }
  }

  /** The brush's handles move at once. The selection is slower to work out, so it is updated once a frame. */
  function onBrush() {
    showBrushes();
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(select);
  }

  function select() {
    const axes = columns.concat(extras);
    const shown = controls.map(({ axis }) => axis);
    selection = brushes.select(axes);
    plot.classList.toggle("brushing", selection.interest !== null);
    lines.paintSelected(selection, colours());
    scatter.draw({ ...state, interest: selection.interest });
    // The text waits until the brush rests, because a table is slow to lay out and a screen reader would announce every
    // move.
    clearTimeout(wordsTimer);
    wordsTimer = setTimeout(() => {
      brushes.show(axes, selection, state.trace.groups);
      rows.show(state, shown, selection);
    }, WORDS_WAIT_MS);
  }

  return {
    draw(next) {
      const { trace, step } = next;
      const [varied, stepped] = [trace !== state.trace, step !== state.step];
      state = next;
      if (varied) {
        note.textContent = noteOn(trace);
        columns = columns.map((_, column) => columnAxis(trace, column));
        controls = [];
        extrasAt = extraAxes(trace);
      }
      if (varied || stepped) extras = extrasAt(step);
      if (varied) return layOut();
      if (stepped && controls.length) return repaint();
      lines.paintCentroids(state);
      scatter.draw({ ...state, interest: selection.interest });
    },
  };
}

/** @param {Context["trace"]} trace */
function noteOn({ regions, k, n }) {
  const sentences = [
    regions && t("parallel.distance_is"),
    regions && k > 1 && t("parallel.margin_is"),
    n > MOST_LINES && t("parallel.sample", { count: MOST_LINES, total: n }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Make a small selection stand out in the scatter view, where dimming the rest is not enough to find it.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("explainer/views/scatter").Scatter} scatter
 * @param {Selection} selection
 * @param {Colours} colours
 */
function enlargeSelected(pen, scatter, { interest, full, partial }, colours) {
  if (full.length + partial.length > MOST_ENLARGED) return;
  for (const row of partial.concat(full)) {
    pen.globalAlpha = interest?.[row] ?? 0;
    const label = scatter.scene?.labels?.[row] ?? -1;
    markerPath(pen, scatter.locate({ kind: "point", index: row }), label, 4);
    stroke(pen, colour("paper"), 2);
    fill(pen, label < 0 ? colour("ink") : colours(row));
  }
}
