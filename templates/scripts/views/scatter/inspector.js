// Opens a card with the arithmetic of a point or a centroid, when the reader hovers, taps or moves the cursor there.

import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { drawCentroidLines } from "explainer/views/scatter/centroids";
import { cheapestItem, createCursor, nearestItem } from "explainer/views/scatter/cursor";
import { bestFew, centroidScores, pointHeading } from "explainer/views/shared/card";
import { Card, SUBJECT_COST } from "explainer/views/shared/card-box";
import { drawLine, drawRing } from "explainer/views/shared/pen";

/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Item, Scatter } from "explainer/views/scatter" */
/** @import { Scene } from "explainer/views/scatter/scene" */

const TOUCH_REACH = 24;
// A plot that is narrower than this many of its ems has no corner to spare for the card.
const NARROWEST_WITH_CARD = 40;
const MOST_POINTS_AVOIDED = 200;
// What it costs the card to cover a part of the plot. `points` is for all of them together.
const COSTS = { widePlot: -1.5, narrowPlot: 3, centroid: 0.5, points: 3 };

/** @param {Scatter} scatter */
export function addTo(scatter) {
  const plot = scatter.element;
  const keys = plot.appendChild(element("p", { class: "plot-keys" }));
  const card = new Card(plot, () => {
    cursor.moveTo(null);
    plot.focus({ preventScroll: true });
  });
  /** @type {Item[]} */
  let hovered = [];
  /** @type {Item[]} */
  let pinned = [];
  /** @type {unknown[]} */
  let explained = [];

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

  plot.addEventListener("pointermove", (event) => {
    const isOnCard = event.target instanceof Node && card.element.contains(event.target);
    if (event.pointerType !== "touch") hover(isOnCard ? [] : itemsAt(event));
  });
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
    const loading = marks.painters[0].loadCards?.().then(() => scatter.redraw());
    if (loading) return;
    const { trace, state, centroids } = scene;
    // The card closes when the points are shown alone, or when the run changes and may not have that item.
    if (state.bare || (explained[0] && explained[0] !== trace)) [hovered, pinned, cursor.item] = [[], [], null];
    // A card that the reader has opened stays, or it would change while the mouse goes to its close button.
    const kept = cursor.item ? [cursor.item] : pinned;
    const items = (kept.length ? kept : hovered).filter(
      ({ kind, index }) => scatter.inspect && (kind === "point" || index < centroids.length),
    );
    // Other views, such as the dendrogram, mark the row that the reader is inspecting.
    const pointed = items.find(({ kind }) => kind === "point")?.index ?? null;
    if (pointed !== state.pointed) scatter.set?.({ pointed });
    keys.hidden = !scatter.inspect;
    const subject = [
      trace,
      state.step,
      state.layers,
      state.labels,
      centroids.length,
      keyOf(items),
      kept.length,
      scene.x,
    ];
    if (subject.some((part, i) => part !== explained[i])) {
      const parts = items.map((item) =>
        element("div", {}, scatter.pictureOf?.(scene, item) ?? "", ...explain(marks, scene, item)),
      );
      card.fill(parts, kept.length > 0);
      if (items.length) placeCard(card, items[0], scene);
      keys.textContent = t(trace.steps.some((step) => step.centroids.length) ? "player.plot_keys" : "marks.plot_keys");
      explained = subject;
    }
    const drawForPoint = marks.painters.find(({ inspect }) => inspect)?.inspect ?? drawDistances;
    for (const item of items) {
      const at = scatter.locate(item);
      const isPoint = item.kind === "point";
      (isPoint ? drawForPoint : drawCentroidLines)(pen, scene, item.index);
      if (item !== cursor.item) drawRing(pen, at, (isPoint ? scene.radius : scene.centroidRadius) * 1.4 + 4);
    }
  });
}

/**
 * @param {import("explainer/views/scatter/marks").Marks} marks
 * @param {Scene} scene
 * @param {Item} item
 */
export function explain({ painters: [base, ...others] }, scene, { kind, index }) {
  const card = [...others, base].map((painter) => painter[kind]?.(scene, index)).find(Boolean) ?? [];
  return kind === "centroid" ? card : [pointHeading(scene, index), ...card];
}

/**
 * Keep the card off its subject, and off as many centroids and points as it can, where they are when the step ends.
 * @param {Card} card
 * @param {Item} item
 * @param {Scene} scene
 */
function placeCard(card, { kind, index }, { state, area, centroidsAt, x, y, em }) {
  /** @type {(place: number[], reach: number, cost: number) => import("explainer/views/shared/card-box").Obstacle} */
  const around = ([u, v], reach, cost) => ({ box: [u - reach, v - reach, u + reach, v + reach], cost });
  const centroids = centroidsAt(state.step);
  const obstacles = [
    around(kind === "point" ? [x[index], y[index]] : centroids[index], 2.5 * em, SUBJECT_COST),
    ...centroids.map((place) => around(place, em, COSTS.centroid)),
  ];
  const stride = Math.ceil(x.length / MOST_POINTS_AVOIDED);
  for (let row = 0; row < x.length; row += stride) {
    obstacles.push(around([x[row], y[row]], em / 2, (COSTS.points * stride) / x.length));
  }
  const withTicks = [0, 0, area[2], area[3] + 3 * em];
  const isNarrow = area[2] < NARROWEST_WITH_CARD * em;
  card.place(obstacles, isNarrow ? { box: withTicks, cost: COSTS.narrowPlot } : { box: area, cost: COSTS.widePlot });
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
    // The line for a Manhattan distance goes along one axis and then along the other.
    const corner = trace.metric === "manhattan" && trace.d === 2 ? [[centroids[cluster][0], y[row]]] : [];
    const path = [[x[row], y[row]], ...corner, centroids[cluster]];
    if (rank) drawLine(pen, path, colour("muted"), 1.25, [3, 4]);
    else drawLine(pen, path, clusterColour(scene.hue(cluster)), 2.5);
  });
}
