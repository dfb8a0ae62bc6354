// Arithmetic on demand: hover over, tap or walk to a point or a centroid, and a card explains it.
import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { explainCentroid, explainPoint, nearestFew } from "explainer/views/arithmetic";
import { createCursor } from "explainer/views/cursor";
import { drawLines } from "explainer/views/geometry";
import { drawRing, stroke, tracePath } from "explainer/views/markers";

/** @import { Pen } from "explainer/views/markers" */
/** @import { Item, Scatter } from "explainer/views/scatter" */
/** @import { Scene } from "explainer/views/scene" */

const TOUCH_REACH = 24;

/** @param {Scatter} scatter */
export function addInspector(scatter) {
  const plot = scatter.element;
  const card = element("div", { class: "plot-card", "aria-live": "polite" });
  const keys = element("p", { class: "plot-keys" }, t("player.plot_keys"));
  plot.append(card, keys);
  /** @type {Item | null} */
  let hovered = null;
  /** @type {Item | null} */
  let pinned = null;
  /** @type {unknown[]} */
  let explained = [];

  const cursor = createCursor(scatter, {
    enabled: () => scatter.inspect,
    onMove: () => {
      hovered = pinned = null;
    },
  });

  /** @param {Item | null} item */
  function hover(item) {
    if (same(item, hovered)) return;
    hovered = item;
    plot.classList.toggle("pointing", !!item);
    scatter.redraw();
  }

  plot.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") hover(scatter.inspect ? scatter.hit(scatter.pixelOf(event)) : null);
  });
  plot.addEventListener("pointerleave", () => hover(null));
  plot.addEventListener("click", (event) => {
    if (!scatter.inspect || event.target instanceof HTMLButtonElement) return;
    const item = scatter.hit(scatter.pixelOf(event), { reach: TOUCH_REACH });
    pinned = same(item, pinned) ? null : item;
    cursor.item = null;
    scatter.redraw();
  });
  plot.addEventListener("keydown", ({ key }) => key === "Escape" && cursor.moveTo(null));

  scatter.overlays.add((pen, { scene }) => {
    if (!scene) return;
    const { trace, state } = scene;
    // Another run may have other rows.
    if (explained[0] && explained[0] !== trace) hovered = pinned = cursor.item = null;
    const wanted = scatter.inspect ? (hovered ?? cursor.item ?? pinned) : null;
    const item = wanted && scene.centroids.length > (wanted.kind === "point" ? 0 : wanted.index) ? wanted : null;
    keys.hidden = !scatter.inspect;
    const subject = [trace, state.step, scene.centroids.length, item?.kind, item?.index];
    if (subject.some((part, i) => part !== explained[i])) {
      const explain = item?.kind === "point" ? explainPoint : explainCentroid;
      card.replaceChildren(...(item ? explain(scene, item.index) : []));
      explained = subject;
    }
    if (!item) return;
    const at = scatter.locate(item);
    card.classList.toggle("left", at[0] > plot.clientWidth / 2);
    card.classList.toggle("low", at[1] < plot.clientHeight / 2);
    if (item.kind === "point") drawDistances(pen, scene, item.index);
    else drawLines(pen, scene, item.index);
    if (item !== cursor.item)
      drawRing(pen, at, (item.kind === "point" ? scene.radius : scene.centroidRadius) * 1.4 + 4);
  });
}

/** @type {(a: Item | null, b: Item | null) => boolean} */
const same = (a, b) => a?.kind === b?.kind && a?.index === b?.index;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} row
 */
function drawDistances(pen, scene, row) {
  nearestFew(scene, row).forEach(({ cluster }, rank) => {
    pen.beginPath();
    tracePath(pen, [[scene.x[row], scene.y[row]], scene.centroids[cluster]]);
    pen.setLineDash(rank ? [3, 4] : []);
    stroke(pen, rank ? colour("muted") : clusterColour(scene.hue(cluster)), rank ? 1.25 : 2.5);
  });
  pen.setLineDash([]);
}
