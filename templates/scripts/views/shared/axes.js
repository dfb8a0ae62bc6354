// The grid, ticks and axis titles. Points are drawn in the clustered space, but ticks show the data's own units.
import { colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { toClustered } from "explainer/model/distance";
import { linePath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Frame } from "explainer/views/scatter/scene" */

// A log axis that spans fewer powers of ten than this is nearly linear, so it gets evenly spaced values.
const LEAST_DECADES = 0.7;

/**
 * The ticks of one axis (0 is across, 1 is up): round values, each with its position in pixels.
 * @param {Trace} trace
 * @param {Frame} frame
 * @param {number} axis
 */
export function ticksOf(trace, { plane, area, fromPixel, zoom }, axis) {
  const column = plane.columns?.[axis];
  if (plane.columns && column === undefined) return [];
  const ends = axis ? [area[3], area[1]] : [area[0], area[2]];
  const [start, end] = ends.map((pixel) => fromPixel([pixel, pixel])[axis]);
  const pixelAlong = (/** @type {number} */ place) => ends[0] + ((place - start) / (end - start)) * (ends[1] - ends[0]);
  const scaling = column === undefined ? null : trace.scaling;
  if (scaling?.kind === "log" && end - start >= LEAST_DECADES) {
    const longest = Math.max(...[start, end].map((power) => formatNumber(10 ** Math.floor(power)).length));
    const least = ((end - start) * zoom * (axis ? 26 : 14 + 7 * Math.max(5, longest))) / Math.abs(ends[1] - ends[0]);
    return logTicks(start, end, least).map((value) => ({
      text: formatNumber(value),
      at: pixelAlong(Math.log10(value)),
    }));
  }
  const [low, high] = [start, end].map((value) => (column === undefined ? value : trace.toDataUnits(value, column)));
  const digits = Math.max(formatNumber(low).length, formatNumber(high).length);
  const rough = ((high - low) * zoom * (axis ? 44 : 20 + 7 * Math.max(5, digits))) / Math.abs(ends[1] - ends[0]);
  const gap = roundGap(rough);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.min(40, Math.floor(high / gap) - first + 1) }, (_, i) => {
    const value = (first + i) * gap;
    return { text: tickText(value, gap), at: pixelAlong(toClustered(scaling, value, column ?? 0)) };
  });
}

/**
 * Powers of ten, with 2 and 5 times each where there is room. All three arguments are logarithms.
 * @param {number} start
 * @param {number} end
 * @param {number} least the least gap between ticks
 */
function logTicks(start, end, least) {
  const stride = Math.ceil(least);
  const values = [];
  for (let power = stride * Math.floor(start / stride); power <= end; power += stride) {
    values.push(...(least < 0.3 ? [1, 2, 5] : least < 0.47 ? [1, 3] : [1]).map((multiple) => multiple * 10 ** power));
  }
  return values.filter((value) => Math.log10(value) >= start && Math.log10(value) <= end);
}

/**
 * @param {number} value
 * @param {number} gap
 */
function tickText(value, gap) {
  // Numbers usually get four significant digits, but ticks such as 1000.2 and 1000.4 need more.
  if (gap >= 1 || Math.abs(value) < gap * 999) return formatNumber(value);
  const decimals = Math.min(20, -Math.floor(Math.log10(gap)));
  return value.toFixed(decimals).replace(".", t("number.decimal")).replace("-", "−");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Trace} trace
 * @param {Frame} frame
 */
export function drawAxes(pen, trace, frame) {
  const titles =
    frame.plane.columns?.map((column) => trace.columns[column]) ??
    [1, 2].map((number) => t("player.component", { number }));
  drawGrid(pen, frame, [ticksOf(trace, frame, 0), ticksOf(trace, frame, 1)], titles);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{area: number[], em: number}} frame
 * @param {{text: string, at: number}[][]} ticks across, then up
 * @param {string[]} titles
 */
export function drawGrid(pen, { area: [left, top, right, bottom], em }, [across, up], titles) {
  pen.fillStyle = colour("muted");
  pen.textAlign = "center";
  for (const { text, at } of across) {
    if (at + pen.measureText(text).width / 2 <= right) pen.fillText(text, at, bottom + em * 0.9);
  }
  pen.textAlign = "right";
  for (const { text, at } of up) pen.fillText(text, left - em / 2, at);
  if (titles[0]) pen.fillText(`${titles[0]} →`, right, bottom + em * 2.1, right);
  pen.textAlign = "left";
  if (titles[1]) pen.fillText(`↑ ${titles[1]}`, 0, top - em, right);
  linePath(pen, [
    ...across.map(({ at }) => [top, bottom].map((y) => [Math.round(at) + 0.5, y])),
    ...up.map(({ at }) => [left, right].map((x) => [x, Math.round(at) + 0.5])),
  ]);
  pen.globalAlpha = 0.5;
  stroke(pen, colour("line"), 1);
  pen.globalAlpha = 1;
}

/** @param {number} least */
export function roundGap(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}
