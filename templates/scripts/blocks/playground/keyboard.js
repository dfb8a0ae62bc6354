// The tools by keyboard. Move and Erase walk from item to item; the rest, and carrying, steer a crosshair.

import { carry, erase } from "explainer/blocks/playground/gestures";
import { describe, inside, placeAt, readout } from "explainer/blocks/playground/places";
import { tap } from "explainer/blocks/playground/pointer";
import { isShortcut } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { createCursor, DIRECTIONS } from "explainer/views/scatter/cursor";
import { linePath, stroke } from "explainer/views/shared/pen";

/** @import { Gesture } from "explainer/blocks/playground/gestures" */
/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Tool } from "explainer/blocks/playground/toolbox" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Item } from "explainer/views/scatter" */

const STRIDE = 12;
const SHORT_STRIDE = 2;
const AIMED_TOOLS = ["draw", "predict", "place"];

/**
 * @param {Session} session
 * @param {() => Tool | undefined} currentTool
 */
export function listenToKeys(session, currentTool) {
  const { scatter } = session;
  const plot = scatter.element;
  const using = () => currentTool()?.name ?? "";
  /** @type {number[] | null} */
  let crosshair = null;
  /** @type {Gesture | null} */
  let carrying = null;

  /** @param {Item | null} item */
  const announce = (item) => session.say(item && describe(session, item));
  const mover = createCursor(scatter, {
    enabled: () => using() === "move",
    onMove: announce,
    onChoose(item) {
      session.playback.pause();
      [crosshair, carrying] = [scatter.locate(item), carry(session, item)];
      session.say(`${describe(session, item)} ${t("playground.picked_up")}`);
    },
  });
  const eraser = createCursor(scatter, {
    kinds: ["point"],
    enabled: () => using() === "erase",
    onMove: announce,
    onChoose({ kind, index }) {
      tap(erase(session, index), scatter.locate({ kind, index }));
      const left = session.setup.data.points.length;
      eraser.item = left ? { kind, index: Math.min(index, left - 1) } : null;
    },
  });

  /** @param {number[]} pixel */
  function aim(pixel) {
    crosshair = inside(pixel, scatter.area);
    if (carrying) carrying.to(crosshair);
    else if (using() === "predict") press(crosshair);
    else session.say(t("playground.crosshair_at", readout(session, placeAt(session, crosshair))));
  }

  /** @param {number[]} pixel */
  function press(pixel) {
    tap(currentTool()?.begin(pixel, 0) ?? null, pixel);
    if (!AIMED_TOOLS.includes(using())) crosshair = null;
  }

  /** @param {"end" | "cancel"} how */
  function letGo(how) {
    const gesture = carrying;
    crosshair = carrying = null;
    if (gesture) gesture[how]();
    else session.say(null);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was the crosshair's
   */
  function steer({ key, shiftKey }) {
    const [left, top, right, bottom] = scatter.area;
    const stride = shiftKey ? SHORT_STRIDE : STRIDE;
    if (!crosshair) {
      if (key !== "Enter" || !AIMED_TOOLS.includes(using())) return false;
      aim([(left + right) / 2, (top + bottom) / 2]);
    } else if (key in DIRECTIONS) aim(crosshair.map((value, axis) => value + stride * DIRECTIONS[key][axis]));
    else if (key === "Escape") letGo("cancel");
    else if (key !== "Enter" && key !== " ") return !!carrying && key !== "Tab";
    else if (carrying) letGo("end");
    else press(crosshair);
    return true;
  }

  function leave() {
    if (crosshair || mover.item || eraser.item) letGo("end");
    mover.item = eraser.item = null;
  }

  plot.addEventListener(
    "keydown",
    (event) => {
      if (event.target === plot && !isShortcut(event) && steer(event)) event.preventDefault();
    },
    { capture: true },
  );
  for (const type of ["blur", "pointerdown"]) plot.addEventListener(type, leave, { capture: true });
  // Numbers that are pasted or dropped replace the items while the plot keeps its focus.
  for (const type of ["paste", "drop"]) addEventListener(type, leave, { capture: true });
  scatter.overlays.add((pen) => crosshair && drawCrosshair(pen, crosshair));
}

/**
 * @param {Pen} pen
 * @param {number[]} at
 */
function drawCrosshair(pen, [x, y]) {
  const arms = Object.values(DIRECTIONS).map(([u, v]) => [14, 22].map((reach) => [x + u * reach, y + v * reach]));
  linePath(pen, arms);
  stroke(pen, colour("accent"), 2);
}
