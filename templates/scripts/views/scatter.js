// The scatter plot: it draws a state's points, centroids and marks on a canvas.

import { element, whenIdle } from "explainer/lib/dom";
import { offeredScript } from "explainer/lib/page";
import { colour, onThemeChange } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { FEW_POINTS, planeOf } from "explainer/model/plane";
import { drawCentroidLines, drawCentroids, drawRegions, drawTrails } from "explainer/views/scatter/centroids";
import { createLegend } from "explainer/views/scatter/legend";
import { marksOf, paintersOf } from "explainer/views/scatter/marks";
import { drawPoints } from "explainer/views/scatter/points";
import { fit, sceneOf } from "explainer/views/scatter/scene";
import { drawAxes, ticksOf } from "explainer/views/shared/axes";
import { clearedPen, clipTo, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Marks } from "explainer/views/scatter/marks" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Frame, Scene } from "explainer/views/scatter/scene" */
/** @import { State } from "explainer/views/shared/view" */

/**
 * @typedef {{kind: "point" | "centroid", index: number}} Item
 * @typedef {object} Options
 * @property {boolean} [inspect] show a point's or a centroid's arithmetic on demand
 * @property {boolean | (() => boolean)} [ticks] a function is asked again whenever the plot is resized
 * @property {string} [label]
 * @property {(patch: Partial<State>) => void} [set] lets the reader choose the axes of a run with many columns
 */

/** @type {(host: HTMLElement, options?: Options) => Scatter} */
export const createView = (host, options = {}) => new Scatter(host, options);

/** With its painters at hand, a plot is drawn once, and not again when they arrive. */
export const prepare = paintersOf;

export class Scatter {
  /** @type {Set<(pen: Pen, scatter: Scatter) => void>} Functions that paint over the finished plot. */
  overlays = new Set();
  /** @type {State | undefined} */
  state;
  /** @type {Scene | undefined} what was last painted */
  scene;
  /** @type {Marks | undefined} draws and explains the run, once its painters are loaded */
  marks;
  /** @type {((scene: Scene, item: Item) => Node) | undefined} Gives a card its picture, when rows are pictures. */
  pictureOf;
  /**
   * Writes the points' names, when there are few points and they have names.
   * @type {((pen: Pen, scene: Scene) => void) | undefined}
   */
  drawNames;
  /** @type {Frame | undefined} */
  #frame;
  #framing = "";
  #canvas = element("canvas", { "aria-hidden": "true" });
  #size = { width: 0, height: 0, em: 12, family: "" };
  #ticks = true;
  #wantsTicks;
  #legend;
  /** @type {Set<string>} the optional scripts that have been asked for */
  #scripts = new Set();

  /**
   * @param {HTMLElement} host
   * @param {Options} options
   */
  constructor(host, { inspect = true, ticks = true, label = t("player.plot"), set }) {
    this.inspect = inspect;
    this.set = set;
    this.#wantsTicks = typeof ticks === "function" ? ticks : () => ticks;
    this.element = element(
      "div",
      { class: "plot", tabindex: 0, role: "application", "aria-label": label },
      this.#canvas,
    );
    this.#legend = createLegend(this.element);
    host.append(this.element);
    this.#measure();
    new ResizeObserver(() => this.#measure() && this.redraw()).observe(this.element);
    onThemeChange(() => this.redraw());
    if (inspect)
      whenIdle(this.element).then(async () => (await import("explainer/views/scatter/inspector")).addTo(this));
  }

  /** Left, top, right and bottom of the part that the data is drawn in. */
  get area() {
    return this.#frame?.area ?? [0, 0, 0, 0];
  }

  /** @param {number[]} place in the plane */
  toPixel(place) {
    return this.#frame?.toPixel(place) ?? place;
  }

  /** @param {number[]} pixel */
  fromPixel(pixel) {
    return this.#frame?.fromPixel(pixel) ?? pixel;
  }

  /** @param {{clientX: number, clientY: number}} event */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {Item} item */
  locate({ kind, index }) {
    const { x = [], y = [], centroids = [] } = this.scene ?? {};
    return (kind === "centroid" && centroids[index]) || (kind === "point" ? [x[index], y[index]] : [NaN, NaN]);
  }

  /** @param {State} state */
  draw(state) {
    this.#loadFor(state);
    this.state = state;
    // At the very start of an animation the picture has not changed yet, so it is not drawn again.
    if (state.progress > 0 || !this.scene) this.redraw();
  }

  /**
   * Load the run's painters, and the optional scripts that it names. Each of those adds itself to the plot.
   * @param {State} state
   */
  #loadFor({ trace, notes }) {
    if (trace !== this.state?.trace) {
      this.marks = marksOf(trace);
      if (!this.marks) paintersOf(trace).then(() => this.#addMarks(trace));
      const hasCentroids = trace.steps[trace.last].centroids.length > 0;
      if (!hasCentroids && this.element.ariaLabel === t("player.plot")) this.element.ariaLabel = t("marks.plot");
    }
    for (const name of notes ? [...trace.plotScripts, "views/scatter/notes"] : trace.plotScripts) {
      if (!this.#scripts.has(name)) offeredScript(name).then(({ addTo }) => addTo(this, trace));
      this.#scripts.add(name);
    }
  }

  /** @param {Trace} trace */
  #addMarks(trace) {
    if (this.state?.trace !== trace) return;
    this.marks = marksOf(trace);
    this.redraw();
  }

  redraw() {
    const { state, marks } = this;
    const { width, height, em, family } = this.#size;
    if (!state || width < 60 || height < 60) return;
    const pen = clearedPen(this.#canvas, [width, height]);
    Object.assign(pen, { font: `${em}px ${family}`, lineCap: "round" });

    const scene = sceneOf(state, this.#fit(pen, state));
    this.scene = scene;
    if (this.#ticks) drawAxes(pen, state.trace, scene);
    pen.save();
    clipTo(pen, scene.area);
    stroke(pen, colour("line"), 2);
    // Regions are drawn only for one or two columns. In a projection of more, their borders would be false.
    if (state.layers.includes("regions") && state.trace.d <= 2 && state.trace.regions) drawRegions(pen, scene);
    marks?.under(pen, scene);
    if (state.layers.includes("lines")) drawCentroidLines(pen, scene);
    const painters = [marks?.points ?? drawPoints];
    if (state.layers.includes("trails")) painters.push(drawTrails);
    // Trails go over many points, which would hide them, but under a few, where a trail's mark could hide a point.
    for (const paint of state.trace.n > FEW_POINTS ? painters : painters.reverse()) paint(pen, scene);
    this.drawNames?.(pen, scene);
    pen.font = `600 ${pen.font}`;
    drawCentroids(pen, scene, this.#ticks);
    marks?.over(pen, scene);
    pen.restore();
    for (const overlay of this.overlays) {
      pen.save();
      overlay(pen, this);
      pen.restore();
    }
  }

  /** @returns {boolean} whether the size has changed */
  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === this.#size.width && height === this.#size.height) return false;
    const { fontSize, fontFamily: family } = getComputedStyle(this.element);
    this.#size = { width, height, em: Number.parseFloat(fontSize), family };
    this.#ticks = this.#wantsTicks();
    return true;
  }

  /**
   * @param {Pen} pen measures the ticks
   * @param {State} state
   */
  #fit(pen, state) {
    const { trace, axes, bounds } = state;
    const { width, em } = this.#size;
    const height = this.#size.height - this.#legend(state, width, this.marks?.key);
    const plane = planeOf(trace, axes);
    const framing = [width, height, bounds].join();
    if (this.#frame?.plane === plane && framing === this.#framing) return this.#frame;
    const within = (/** @type {number} */ left) =>
      fit(
        plane,
        bounds ?? plane.bounds,
        this.#ticks ? [left, em * 2, width, height - em * 3] : [0, 0, width, height],
        em,
      );
    const insetFor = (/** @type {number} */ left) => {
      const widths = ticksOf(trace, within(left), 1).map(({ text }) => pen.measureText(text).width);
      return Math.round(Math.min(width / 3, Math.max(em, ...widths) + em * 0.75));
    };
    const inset = insetFor(em * 2);
    this.#framing = framing;
    // Making room for the ticks widens the axis's range, which may bring in a longer one.
    this.#frame = within(Math.max(inset, insetFor(inset)));
    this.element.style.setProperty("--inset", `${this.area[0]}px`);
    return this.#frame;
  }
}
