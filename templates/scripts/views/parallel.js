// Parallel coordinates: a line for each row and a bold one for each centroid, beside a scatter view that shows
// what the reader brushes.
import { element } from "explainer/lib/dom";
import { clusterColour, colour, onThemeChange } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { AxisControl } from "explainer/views/parallel/axis";
import { Brushes } from "explainer/views/parallel/brushes";
import { selection } from "explainer/views/parallel/interest";
import { Lines, MOST_LINES } from "explainer/views/parallel/lines";
import { createPager } from "explainer/views/parallel/pager";
import { createRowList } from "explainer/views/parallel/rows";
import { columnAxis, labelAxis, measuredAxes } from "explainer/views/parallel/scales";
import { fill, markerPath, stroke } from "explainer/views/pen";
import { createView as createScatter } from "explainer/views/scatter";
import { initialState } from "explainer/views/view";

/** @import { Colours } from "explainer/views/parallel/lines" */
/** @import { Axis } from "explainer/views/parallel/scales" */
/** @import { Context, State } from "explainer/views/view" */

// On a narrower screen the axes lie flat, where names have room and a finger's drag is not a scroll.
const UPRIGHT_FROM = 440;
const UPRIGHT_SPACING = 38;
const FLAT_SPACING = 32;
const LETTER_WIDTH = 8;
const MOST_ENLARGED = 60;
const WORDS_WAIT_MS = 80;

/**
 * @param {HTMLElement} host
 * @param {Context} context
 */
export const createView = (host, context) => new Parallel(host, context);

class Parallel {
  #lines = new Lines();
  #rows = createRowList();
  #brushes = new Brushes(() => this.#request());
  #axesBox = element("div", { class: "parallel-axes" });
  #note = element("p", { class: "table-note" });
  /** @type {import("explainer/views/marks").Marks | undefined} those that the lines were last coloured by */
  #marks;
  /** @type {Map<number, Axis>} made as they are first shown */
  #columns = new Map();
  /** @type {Axis[]} */
  #extras;
  /** @type {AxisControl[]} */
  #controls = [];
  /** @type {Float32Array | null} */
  #interest = null;
  /** @type {number[]} those selected in part come first, so that they are painted beneath */
  #selected = [];
  #frame = 0;
  #wordsTimer = 0;

  /**
   * @param {HTMLElement} host
   * @param {Context} context
   */
  constructor(host, context) {
    const { trace } = context;
    this.extrasAt = this.#load(trace);
    this.#extras = this.extrasAt(0);
    this.state = initialState({ trace });
    const words = [...trace.columns, ...this.#extras.map(({ name }) => name)].join(" ").split(/[\s-]/);
    this.nameWidth = LETTER_WIDTH * Math.max(...words.map((word) => word.length));
    this.pager = createPager(trace.d, () => this.#layOut());
    const name = t("parallel.name", { count: trace.d });
    this.plot = element("div", { class: "parallel-plot", role: "group", "aria-label": name });
    this.plot.append(...this.#lines.canvases, this.#axesBox);

    const beside = element("div", { class: "parallel-scatter" });
    this.main = element("div", { class: "parallel-main" }, this.plot, this.pager.element);
    host.append(element("div", { class: "parallel" }, this.main, beside));
    const below = element(
      "div",
      { class: "parallel-selection tables" },
      this.#brushes.element,
      this.#rows.element,
      this.#note,
    );
    (host.parentElement?.querySelector(".status") ?? host).after(below);
    this.#brushes.show([], selection(new Float32Array()), null);
    this.scatter = createScatter(beside, { ...context, ticks: host.clientWidth >= UPRIGHT_FROM });
    this.scatter.overlays.add((pen, scatter) => {
      enlargeSelected(pen, scatter, this.#selected, this.#colours());
      // A run's marks arrive after its first drawing.
      if (scatter.marks !== this.#marks) requestAnimationFrame(() => this.#repaint());
      this.#marks = scatter.marks;
    });

    new ResizeObserver(() => this.#layOut()).observe(this.main);
    onThemeChange(() => this.#repaint());
  }

  /**
   * Take up a run, keeping the brushes, and return what gives a step's axes after the columns.
   * @param {State["trace"]} trace
   */
  #load(trace) {
    const notes = [
      trace.regions && t("parallel.distance_is"),
      trace.regions && trace.k > 1 && t("parallel.margin_is"),
      trace.n > MOST_LINES && t("parallel.sample", { count: MOST_LINES, total: trace.n }),
    ];
    this.#note.textContent = notes.filter(Boolean).join(" ");
    for (const column of this.#columns.keys()) this.#columns.set(column, columnAxis(trace, column));
    this.#controls = [];
    const labels = trace.groups ? [labelAxis(trace.groups)] : [];
    const measured = measuredAxes(trace);
    return (/** @type {number} */ step) => [...labels, ...measured(step)];
  }

  /** @returns {Colours} as the plot beside has them */
  #colours() {
    const { trace, step } = this.state;
    const { marks, scene } = this.scatter;
    if (marks && scene?.trace === trace) return marks.colours(scene, step);
    const labels = trace.labelsAt(step);
    return (row) => clusterColour(labels?.[row] ?? -1);
  }

  /** @param {State} state */
  draw(state) {
    const varied = state.trace !== this.state.trace;
    const stepped = state.step !== this.state.step;
    this.state = state;
    if (varied) this.extrasAt = this.#load(state.trace);
    if (stepped || varied) this.#extras = this.extrasAt(state.step);
    if (varied) return this.#layOut();
    if (stepped && this.#controls.length) return this.#repaint();
    this.#lines.paintCentroids(state);
    this.scatter.draw({ ...state, interest: this.#interest });
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = this.main;
    const upright = width >= UPRIGHT_FROM;
    const fitting = Math.floor(upright ? width / UPRIGHT_SPACING : height / FLAT_SPACING) - this.#extras.length;
    const room = upright || fitting >= this.state.trace.d ? fitting : fitting - 1;
    const columns = this.pager.columns(Math.max(2, room)).map((column) => {
      const axis = this.#columns.get(column) ?? columnAxis(this.state.trace, column);
      this.#columns.set(column, axis);
      return axis;
    });
    const controls = [...columns, ...this.#extras].map(
      (axis) =>
        this.#controls.find((control) => control.axis.id === axis.id && control.upright === upright) ??
        new AxisControl(axis, upright, (own, range) => this.#brushes.set(own, range)),
    );
    // A resize that changes no axis must not take the focus, or a drag, away from one.
    if (controls.length !== this.#controls.length || controls.some((control, i) => control !== this.#controls[i])) {
      this.#axesBox.replaceChildren(...controls.map((control) => control.element));
    }
    this.#controls = controls;
    this.plot.classList.toggle("slanted", upright && controls.length * this.nameWidth > width);
    this.plot.dataset.axes = upright ? "upright" : "flat";
    this.#repaint();
  }

  #repaint() {
    this.#showBrushes();
    this.#lines.place(this.plot, this.#controls);
    this.#lines.paintRows(this.state, this.#colours());
    this.#lines.paintCentroids(this.state);
    this.#select();
  }

  #showBrushes() {
    for (const control of this.#controls) {
      const axis = this.#extras.find(({ id }) => id === control.axis.id) ?? control.axis;
      control.show(axis, this.#brushes.rangeOn(axis), this.#brushes.edge(axis));
    }
  }

  /** The handles follow at once; the selection, which costs more, follows once a frame. */
  #request() {
    this.#showBrushes();
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#select();
    });
  }

  #select() {
    const axes = [...this.#columns.values(), ...this.#extras];
    this.#interest = this.#brushes.interest(axes);
    const state = { ...this.state, interest: this.#interest };
    const selected = selection(this.#interest ?? new Float32Array());
    this.plot.classList.toggle("brushing", this.#interest !== null);
    this.#selected = selected.partial.concat(selected.full);
    this.#lines.paintSelected(state, this.#selected, this.#colours());
    this.scatter.draw(state);
    // Words wait for a pause: a table is slow to lay out, and a screen reader would announce every move.
    clearTimeout(this.#wordsTimer);
    this.#wordsTimer = setTimeout(() => {
      this.#brushes.show(axes, selected, state.trace.groups);
      this.#rows.show(
        state,
        this.#controls.map(({ axis }) => axis),
        selected,
      );
    }, WORDS_WAIT_MS);
  }
}

/**
 * Make a small selection stand out in the scatter view, where dimming the rest is not enough to find it.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("explainer/views/scatter").Scatter} scatter
 * @param {number[]} rows the selected ones
 * @param {Colours} colours
 */
function enlargeSelected(pen, scatter, rows, colours) {
  if (!scatter.state || rows.length > MOST_ENLARGED) return;
  const { trace, step, interest } = scatter.state;
  const labels = trace.labelsAt(step);
  for (const row of rows) {
    pen.globalAlpha = interest?.[row] ?? 0;
    const label = labels?.[row] ?? -1;
    markerPath(pen, scatter.locate({ kind: "point", index: row }), label, 4);
    stroke(pen, colour("paper"), 2);
    fill(pen, label < 0 ? colour("ink") : colours(row));
  }
}
