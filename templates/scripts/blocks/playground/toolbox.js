// Which tool is selected, and what it makes of a tap or a drag.

import { carry, draw, erase, predict } from "explainer/blocks/playground/gestures";
import { listenToKeys } from "explainer/blocks/playground/keyboard";
import { describe } from "explainer/blocks/playground/places";
import { listenToPointer, tap } from "explainer/blocks/playground/pointer";
import { unplaced } from "explainer/blocks/playground/setup";
import { element } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { squaredDistance } from "explainer/model/distance";
import { nearestItem } from "explainer/views/scatter/cursor";
import { drawRing } from "explainer/views/shared/pen";

/** @import { Gesture } from "explainer/blocks/playground/gestures" */
/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Opening } from "explainer/blocks/playground/sources" */
/** @import { Item } from "explainer/views/scatter" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {(pixel: number[], reach: number) => Gesture | null} begin
 * @property {(pixel: number[], reach: number) => void} [tap] by default, a gesture that ends where it began
 * @property {(pixel: number[], reach: number) => boolean} [holds] whether a finger here drags, and does not scroll
 */

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Opening} opening
 */
export function mountToolbox(root, session, { tools: offered, mostPoints }) {
  const { scatter } = session;
  /** @type {Tool[]} */
  const tools = [
    moveTool(session, offered.includes("predict")),
    { name: "draw", begin: () => draw(session, mostPoints) },
    { name: "erase", begin: () => erase(session) },
    { name: "predict", begin: () => predict(session) },
    { name: "inspect", begin: () => null },
  ];
  /** @type {Tool} */
  const placing = {
    name: "place",
    begin: () => carry(session, { kind: "centroid", index: session.setup.start.centroids.length }),
  };
  const choices = [...root.querySelectorAll("input")].filter((input) => input.matches("[data-control=tool]"));
  const keys = scatter.element.appendChild(element("p", { class: "plot-keys", id: `${root.id}-keys` }));
  scatter.element.setAttribute("aria-describedby", keys.id);
  const hint = root.querySelector(".playground-hint");
  let chosen = offered[0];

  // Nothing else makes sense until every centroid is down.
  const current = () => (unplaced(session.setup) ? placing : tools.find(({ name }) => name === chosen));

  function show() {
    if (!session.setup.data.points.length && offered.includes("draw")) chosen = "draw";
    const name = current()?.name;
    for (const choice of choices) choice.checked = choice.value === chosen;
    scatter.inspect = name === "inspect";
    scatter.element.dataset.tool = name ?? "";
    hint?.replaceChildren(name ? t(`playground.hint_${name}`) : "");
    // The inspector explains its own keys.
    keys.textContent = name && !scatter.inspect ? t(`playground.keys_${name}`) : "";
    keys.hidden = !keys.textContent;
  }

  for (const choice of choices) {
    choice.addEventListener("change", () => {
      chosen = choice.value;
      show();
      // A narrow screen has no room for the hint beside the tools.
      session.say(hint?.clientHeight ? null : (hint?.textContent ?? null));
    });
  }
  session.subscribe(show);
  listenToPointer(scatter, current);
  listenToKeys(session, current);
}

/**
 * Drag a centroid or a point; or, for those who cannot drag, tap it and then tap where it should go.
 * @param {Session} session
 * @param {boolean} predicts whether a tap on empty space asks which cluster a new point would join
 * @returns {Tool}
 */
function moveTool(session, predicts) {
  const { scatter, playback } = session;
  /** @type {{item: Item, message: string} | undefined} */
  let selection;
  // A selection lasts for as long as the caption that announces it.
  const selected = () => (selection?.message === playback.state.caption ? selection.item : null);

  /** @type {(pixel: number[], reach: number, kinds?: string[]) => Item | null} */
  function itemAt(pixel, reach, kinds) {
    const item = selected();
    if (item && squaredDistance(scatter.locate(item), pixel) <= reach ** 2) return item;
    // Centroids are few and points are many, so a near miss on a centroid still takes it.
    return (
      nearestItem(scatter, pixel, { reach: Math.max(reach, 14), kinds: ["centroid"] }) ??
      nearestItem(scatter, pixel, { reach, kinds })
    );
  }

  /** @param {Item} item */
  function select(item) {
    playback.pause();
    selection = { item, message: `${describe(session, item)} ${t("playground.selected")}` };
    session.say(selection.message, (pen) => drawRing(pen, scatter.locate(item), 14, colour("accent")));
  }

  return {
    name: "move",
    begin(pixel, reach) {
      const item = itemAt(pixel, reach);
      return item && carry(session, item);
    },
    holds: (pixel, reach) => !!itemAt(pixel, reach, []),
    tap(pixel, reach) {
      const [held, item] = [selected(), itemAt(pixel, reach)];
      if (held && held === item) session.say(null);
      else if (held) tap(carry(session, held), pixel);
      else if (item) select(item);
      else if (predicts) tap(predict(session), pixel);
    },
  };
}
