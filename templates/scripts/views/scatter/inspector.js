// Arithmetic on demand: hover over, tap or walk to a point or a centroid, and a card explains it.

import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { drawCentroidLines } from "explainer/views/scatter/centroids";
import { cheapestItem, createCursor, nearestItem } from "explainer/views/scatter/cursor";
import { bestFew, centroidScores } from "explainer/views/shared/card";
import { drawLine, drawRing } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Item, Scatter } from "explainer/views/scatter" */
/** @import { Scene } from "explainer/views/scatter/scene" */

const TOUCH_REACH = 24;
// In a plot narrower than this many of its ems, the card goes below.
const NARROWEST_WITH_CARD = 40;

/** @param {Scatter} scatter */
export function addTo(scatter) {
  const plot = scatter.element;
  const card = element("div", { class: "plot-card", "aria-live": "polite" });
  const keys = element("p", { class: "plot-keys" });
  plot.append(card, keys);
  /** @type {Item[]} */
  let hovered = [];
  /** @type {Item[]} */
  let pinned = [];
  /** @type {unknown[]} */
  let explained = [];
  let room = 0;

  const cursor = createCursor(scatter, {
    enabled: () => scatter.inspect,
    onMove: () => {
      hovered = pinned = [];
    },
  });

  /**
   * The item at the pointer. A centroid comes with the nearest point that its marker hides.
   * @param {MouseEvent} event
   * @param {number} [reach]
   */
  function itemsAt(event, reach) {
    const pixel = scatter.pixelOf(event);
    const item = scatter.inspect && nearestItem(scatter, pixel, { reach });
    if (!item) return [];
    const [u, v] = scatter.locate(item);
    const cover = item.kind === "centroid" ? (scatter.scene?.centroidRadius ?? 0) : 0;
    const hidden = cheapestItem(scatter, ["point"], (x, y) =>
      (x - u) ** 2 + (y - v) ** 2 < cover ** 2 ? Math.hypot(x - pixel[0], y - pixel[1]) : Infinity,
    );
    return hidden ? [item, hidden] : [item];
  }

  /** @param {Item[]} items */
  function hover(items) {
    if (keyOf(items) === keyOf(hovered)) return;
    hovered = items;
    plot.classList.toggle("pointing", items.length > 0);
    scatter.redraw();
  }

  plot.addEventListener("pointermove", (event) => event.pointerType !== "touch" && hover(itemsAt(event)));
  plot.addEventListener("pointerleave", () => hover([]));
  plot.addEventListener("click", (event) => {
    if (!scatter.inspect || event.target instanceof HTMLButtonElement) return;
    const items = itemsAt(event, TOUCH_REACH);
    pinned = keyOf(items) === keyOf(pinned) ? [] : items;
    cursor.item = null;
    scatter.redraw();
  });
  plot.addEventListener("keydown", ({ key }) => key === "Escape" && cursor.moveTo(null));

  scatter.overlays.add((pen, { scene, marks }) => {
    if (!scene || !marks) return;
    const { trace, state, centroids } = scene;
    // Another run may have other rows.
    if (explained[0] && explained[0] !== trace) [hovered, pinned, cursor.item] = [[], [], null];
    const kept = cursor.item ? [cursor.item] : pinned;
    const items = (hovered.length ? hovered : kept).filter(
      ({ kind, index }) => scatter.inspect && !state.bare && (kind === "point" || index < centroids.length),
    );
    // A linked view shows which row the reader is on.
    const pointed = items.find(({ kind }) => kind === "point")?.index ?? null;
    if (pointed !== state.pointed) scatter.set?.({ pointed });
    keys.hidden = !scatter.inspect;
    const below = scatter.area[2] < NARROWEST_WITH_CARD * scene.em;
    const subject = [trace, state.step, state.layers, state.labels, centroids.length, keyOf(items), kept.length, below];
    if (subject.some((part, i) => part !== explained[i])) {
      const parts = items.map(({ kind, index }) => marks.explain(scene, kind, index));
      card.replaceChildren(
        ...parts.map((lines, i) => element("div", {}, scatter.pictureOf?.(scene, items[i]) ?? "", ...lines)),
      );
      keys.textContent = marks.keyboardHelp;
      card.classList.toggle("below", below);
      // Room for a card that stays open. It never shrinks meanwhile, so the controls hold still.
      room = below && kept.length && items.length ? Math.max(room, card.offsetHeight + scene.em / 2) : 0;
      plot.style.marginBottom = room ? `${room}px` : "";
      explained = subject;
    }
    card.style.translate = items.length && !below ? cornerFor(card, scatter.locate(items[0]), scene) : "";
    for (const item of items) {
      const at = scatter.locate(item);
      const isPoint = item.kind === "point";
      (isPoint ? (marks.inspect ?? drawDistances) : drawCentroidLines)(pen, scene, item.index);
      if (item !== cursor.item) drawRing(pen, at, (isPoint ? scene.radius : scene.centroidRadius) * 1.4 + 4);
    }
  });
}

/**
 * The corner where the card leaves its subject in view, hides the fewest centroids, and is farthest off.
 * @param {HTMLElement} card
 * @param {number[]} subject
 * @param {Scene} scene
 */
function cornerFor(card, subject, { area: [left, top, right, bottom], centroids, em }) {
  const [width, height] = [card.offsetWidth / 2 + em / 2, card.offsetHeight / 2 + em / 2];
  const costOf = (/** @type {number[]} */ [x, y]) => {
    const hides = (/** @type {number[]} */ [u, v]) => Math.abs(u - x) < width + em && Math.abs(v - y) < height + em;
    return (
      1000 * Number(hides(subject)) + centroids.filter(hides).length - Math.hypot(x - subject[0], y - subject[1]) / 1e4
    );
  };
  const corners = [left + width, right - width].flatMap((x) => [top + height, bottom - height].map((y) => [x, y]));
  const [[x, y]] = corners.sort((a, b) => costOf(a) - costOf(b));
  return `${x - width + em / 2}px ${y - height + em / 2}px`;
}

const keyOf = (/** @type {Item[]} */ items) => JSON.stringify(items);

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} row
 */
function drawDistances(pen, scene, row) {
  const { trace, x, y, centroids } = scene;
  bestFew(centroidScores(scene, row)).forEach((cluster, rank) => {
    // A Manhattan distance is walked along the axes.
    const corner = trace.metric === "manhattan" && trace.d === 2 ? [[centroids[cluster][0], y[row]]] : [];
    const path = [[x[row], y[row]], ...corner, centroids[cluster]];
    if (rank) drawLine(pen, path, colour("muted"), 1.25, [3, 4]);
    else drawLine(pen, path, clusterColour(scene.hue(cluster)), 2.5);
  });
}
