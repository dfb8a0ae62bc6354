// One axis of the parallel view: its name, its ticks, and a brush to move by pointer, touch or keyboard.
import { element, isShortcut } from "explainer/lib/dom";
import { formatNumber, t } from "explainer/lib/strings";
import { snap } from "explainer/views/parallel/scales";

/** @import { Axis } from "explainer/views/parallel/scales" */

/** @typedef {[number, number]} Range the two ends of a brush, without its soft edges */

const MOST_CATEGORY_TICKS = 6;
const DRAG_PIXELS = 4;
const CLICK_SHARE = 0.2;
const PRESSES_AN_AXIS = 40;
/** @type {Record<string, number>} */
const PRESSES = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 8,
  PageDown: -8,
  End: 2 * PRESSES_AN_AXIS,
  Home: -2 * PRESSES_AN_AXIS,
};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(axis: Axis, range: Range, end: number, value: number) => Range} */
function withEnd({ min, max, unit }, [low, high], end, value) {
  return end ? [low, snap(clamp(value, low + unit, max), unit)] : [snap(clamp(value, min, high - unit), unit), high];
}

/** @type {(axis: Axis, range: Range, by: number) => Range} */
function shifted({ min, max, unit }, [low, high], by) {
  const allowed = clamp(by, min - low, max - high);
  return [snap(low + allowed, unit), snap(high + allowed, unit)];
}

/** @type {(axis: Axis, first: number, second: number) => Range} */
export function rangeBetween({ min, max, unit }, first, second) {
  const low = snap(clamp(Math.min(first, second), min, max - unit), unit, Math.floor);
  return [low, snap(clamp(Math.max(first, second), low + unit / 2, max - unit / 2), unit, Math.ceil)];
}

/**
 * The words for the two ends of a range.
 * @param {Axis} axis
 * @param {Range} range
 */
export function endsOf({ categories, log }, [low, high]) {
  if (categories) return [categories[low], categories[high - 1]];
  return [low, high].map((end) => (log ? powerOfTen(end) : formatNumber(end)));
}

/**
 * A large or small whole power is written as 10⁸, which fits between two axes.
 * @param {number} power
 */
function powerOfTen(power) {
  if (!Number.isInteger(power) || Math.abs(power) < 5) return formatNumber(10 ** power);
  return `10${String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻")}`;
}

export class AxisControl {
  /** @type {Range | null} */
  #range = null;
  #change;
  #handles = [0, 1].map(() => element("div", { class: "brush-handle", role: "slider", tabindex: 0 }));
  #ticks = element("div", { class: "axis-ticks", "aria-hidden": true });

  /**
   * @param {Axis} axis
   * @param {boolean} upright
   * @param {(axis: Axis, range: Range | null) => void} change called with what the reader asks for
   */
  constructor(axis, upright, change) {
    this.axis = axis;
    this.upright = upright;
    this.#change = (/** @type {Range | null} */ range) => change(this.axis, range);
    const band = element("div", { class: "brush-band" });
    this.track = element("div", { class: "axis-track" }, band, this.#ticks, ...this.#handles);
    const name = element("div", { class: "axis-name", title: axis.name }, element("span", {}, axis.name));
    this.element = element("div", { class: "axis", "data-axis": axis.id }, name, this.track);
    this.element.classList.toggle("extra", axis.column === undefined);
    this.#handles.forEach((handle, end) => {
      handle.setAttribute("aria-label", t(end ? "parallel.upper" : "parallel.lower", { axis: axis.name }));
      handle.setAttribute("aria-orientation", upright ? "vertical" : "horizontal");
      handle.addEventListener("keydown", (event) => this.#onKey(event, end));
    });
    this.#showTicks(axis);
    this.track.addEventListener("pointerdown", (event) => this.#onPointer(event));
  }

  /**
   * @param {Axis} axis
   * @param {Range | null} range
   * @param {number} edge the width of the brush's soft edge, in the axis's units
   */
  show(axis, range, edge) {
    if (axis !== this.axis) this.#showTicks(axis);
    this.axis = axis;
    this.#range = range;
    const { min, max, categories } = axis;
    const share = (/** @type {number} */ length) => `${(100 * length) / (max - min)}%`;
    const ends = range ?? [min, max];
    const words = endsOf(axis, ends);
    this.element.classList.toggle("brushed", range !== null);
    this.track.style.cssText = `--low:${share(ends[0] - min)};--high:${share(ends[1] - min)};--edge:${share(edge)}`;
    this.#handles.forEach((handle, end) => {
      const values = { min, max, now: ends[end], text: words[end] };
      for (const [name, value] of Object.entries(values)) handle.setAttribute(`aria-value${name}`, String(value));
      handle.dataset.text = categories ? "" : words[end];
    });
  }

  /** @param {Axis} axis */
  #showTicks(axis) {
    const { min, max, categories } = axis;
    const named = categories && categories.length <= MOST_CATEGORY_TICKS;
    const ticks = named ? categories : endsOf(axis, [min, max]);
    this.#ticks.classList.toggle("categories", !!named);
    this.#ticks.replaceChildren(...ticks.map((text) => element("span", { title: categories && text }, text)));
  }

  /**
   * A drag draws a brush, moves it or moves one end. A click places a brush, or removes the one under it.
   * @param {PointerEvent} down
   */
  #onPointer(down) {
    if (down.button || !down.isPrimary) return;
    const { axis, track, upright } = this;
    const range = this.#range;
    const box = track.getBoundingClientRect();
    const perPixel = (axis.max - axis.min) / (upright ? box.height : box.width);
    const valueAt = (/** @type {PointerEvent} */ event) =>
      axis.min + perPixel * (upright ? box.bottom - event.clientY : event.clientX - box.left);
    const start = valueAt(down);
    const end = this.#handles.indexOf(/** @type {HTMLDivElement} */ (down.target));
    const inside = range && start >= range[0] && start <= range[1];
    let dragged = false;

    const gesture = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", action: (event: PointerEvent) => void) => void} */
    const on = (type, action) => track.addEventListener(type, action, { signal: gesture.signal });
    track.setPointerCapture(down.pointerId);
    track.addEventListener("lostpointercapture", () => gesture.abort(), { signal: gesture.signal });
    on("pointermove", (event) => {
      const by = valueAt(event) - start;
      dragged ||= Math.abs(by) > DRAG_PIXELS * perPixel;
      if (!dragged) return;
      if (range && end >= 0) this.#change(withEnd(axis, range, end, range[end] + by));
      else this.#change(inside ? shifted(axis, range, by) : rangeBetween(axis, start, start + by));
    });
    on("pointerup", () => {
      if (dragged || end >= 0) return;
      const reach = axis.categories ? 0 : ((axis.max - axis.min) * CLICK_SHARE) / 2;
      this.#change(inside ? null : rangeBetween(axis, start - reach, start + reach));
    });
    // If the browser takes a touch for scrolling, the brush goes back to where it was.
    on("pointercancel", () => dragged && this.#change(range));
  }

  /**
   * The keys of a slider move one end, or with Shift the whole brush. Escape or Delete removes it.
   * @param {KeyboardEvent} event
   * @param {number} end
   */
  #onKey(event, end) {
    const removes = ["Escape", "Delete", "Backspace"].includes(event.key);
    if ((!removes && !PRESSES[event.key]) || isShortcut(event)) return;
    event.preventDefault();
    if (removes) return this.#change(null);
    const { axis } = this;
    const range = this.#range ?? [axis.min, axis.max];
    const by = PRESSES[event.key] * Math.max(axis.unit, snap((axis.max - axis.min) / PRESSES_AN_AXIS, axis.unit));
    const [low, high] = event.shiftKey ? shifted(axis, range, by) : withEnd(axis, range, end, range[end] + by);
    this.#change(low <= axis.min && high >= axis.max ? null : [low, high]);
  }
}
