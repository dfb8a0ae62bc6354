// Mouse, pen and touch on the plot. A finger that swipes up or down scrolls the page, unless it is on a handle.

import { nearestItem } from "explainer/views/scatter/cursor";

/** @import { Gesture } from "explainer/blocks/playground/gestures" */
/** @import { Tool } from "explainer/blocks/playground/toolbox" */
/** @import { Scatter } from "explainer/views/scatter" */

const FINE = { reach: 9, slop: 3 };
const COARSE = { reach: 22, slop: 8 };

/**
 * @param {Gesture | null} gesture
 * @param {number[]} pixel
 */
export function tap(gesture, pixel) {
  gesture?.to(pixel);
  gesture?.end();
}

/**
 * @param {Scatter} scatter
 * @param {() => Tool | undefined} currentTool
 */
export function listenToPointer(scatter, currentTool) {
  const plot = scatter.element;
  /** @type {{id: number, pixel: number[], tool: Tool, reach: number, slop: number} | null} */
  let press = null;
  /** @type {Gesture | null | undefined} undefined until the press has become a drag */
  let gesture;

  plot.addEventListener("pointerdown", (event) => {
    const [tool, pixel] = [currentTool(), scatter.pixelOf(event)];
    const onControl = event.target instanceof Element && event.target.closest("button, .plot-card");
    if (!tool || tool.name === "inspect" || !event.isPrimary || event.button !== 0 || onControl) return;
    press = { id: event.pointerId, pixel, tool, ...(event.pointerType === "touch" ? COARSE : FINE) };
    gesture = undefined;
    plot.setPointerCapture(event.pointerId);
  });

  // The style sheet leaves vertical swipes to the browser; this takes back those that begin on a handle.
  plot.addEventListener("touchstart", (event) => {
    if (press?.tool.holds?.(press.pixel, press.reach)) event.preventDefault();
  });

  plot.addEventListener("pointermove", (event) => {
    const pixel = scatter.pixelOf(event);
    if (press?.id !== event.pointerId) {
      plot.classList.toggle("can-grab", currentTool()?.name === "move" && !!nearestItem(scatter, pixel, FINE));
      return;
    }
    if (gesture === undefined && Math.hypot(pixel[0] - press.pixel[0], pixel[1] - press.pixel[1]) > press.slop) {
      gesture = press.tool.begin(press.pixel, press.reach);
      gesture?.to(press.pixel);
    }
    gesture?.to(pixel);
  });

  plot.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { tool, pixel, reach } = press;
    press = null;
    if (gesture !== undefined) gesture?.end();
    else if (tool.tap) tool.tap(pixel, reach);
    else tap(tool.begin(pixel, reach), pixel);
  });

  plot.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    press = null;
    gesture?.cancel();
  });
}
