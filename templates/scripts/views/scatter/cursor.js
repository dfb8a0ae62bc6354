// Reaching the points and centroids of a scatter plot: by pointer, and with a keyboard cursor.
import { isShortcut } from "explainer/lib/dom";
import { colour } from "explainer/lib/palette";
import { drawRing } from "explainer/views/shared/pen";

/** @import { Item, Scatter } from "explainer/views/scatter" */

/** @type {Record<string, number[]>} */
export const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The item nearest a pixel. A centroid that covers the pixel wins over the points beneath it.
 * @param {Scatter} scatter
 * @param {number[]} pixel
 * @param {{kinds?: string[], reach?: number}} [options]
 */
export function nearestItem(scatter, [across, down], { kinds = ["point", "centroid"], reach = 16 } = {}) {
  const cover = scatter.scene?.centroidRadius ?? 0;
  return cheapestItem(scatter, kinds, (x, y, kind) => {
    const distance = Math.sqrt((x - across) ** 2 + (y - down) ** 2);
    return distance > reach ? Infinity : distance - (kind === "centroid" ? cover : 0);
  });
}

/**
 * The point or centroid with the lowest cost, or null if every cost is infinite.
 * @param {Scatter} scatter
 * @param {string[]} kinds
 * @param {(x: number, y: number, kind: string) => number} costOf
 * @returns {Item | null}
 */
export function cheapestItem({ scene }, kinds, costOf) {
  const { x = [], y = [], centroids = [] } = scene ?? {};
  /** @type {Item | null} */
  let best = null;
  let lowest = Infinity;
  /** @type {(kind: Item["kind"], index: number, across: number, down: number) => void} */
  const weigh = (kind, index, across, down) => {
    const cost = costOf(across, down, kind);
    if (cost < lowest) [best, lowest] = [{ kind, index }, cost];
  };
  if (kinds.includes("centroid")) for (const [i, [u, v]] of centroids.entries()) weigh("centroid", i, u, v);
  if (kinds.includes("point")) for (let row = 0; row < x.length; row++) weigh("point", row, x[row], y[row]);
  return best;
}

/**
 * A keyboard cursor, which Enter starts and Escape ends. Arrows go to the nearest item that way, and C goes to the next
 * centroid. Page Up and Page Down go in order, which reaches points that hide each other. Enter or space chooses.
 * @param {Scatter} scatter
 * @param {object} options
 * @param {Item["kind"][]} [options.kinds]
 * @param {() => boolean} options.enabled
 * @param {(item: Item | null) => void} options.onMove
 * @param {(item: Item) => void} [options.onChoose]
 */
export function createCursor(scatter, { kinds = ["point", "centroid"], enabled, onMove, onChoose }) {
  const cursor = {
    /** @type {Item | null} */
    item: null,
    /** @param {Item | null} item */
    moveTo(item) {
      cursor.item = item;
      onMove(item);
      scatter.redraw();
    },
  };

  /** @param {Item["kind"]} kind */
  const countOf = (kind) => (kinds.includes(kind) && scatter.scene?.[kind === "point" ? "x" : "centroids"].length) || 0;

  /** @type {(item: Item | null, by: number) => Item | null} */
  const inOrder = (item, by) => {
    const points = countOf("point");
    const all = points + countOf("centroid");
    const place = item ? (item.index + (item.kind === "point" ? 0 : points) + by + all) % all : 0;
    if (!all) return null;
    return place < points ? { kind: "point", index: place } : { kind: "centroid", index: place - points };
  };

  /** @type {(item: Item, direction: number[]) => Item} */
  const towards = (item, [across, down]) => {
    const [fromX, fromY] = scatter.locate(item);
    const found = cheapestItem(scatter, kinds, (x, y) => {
      const ahead = (x - fromX) * across + (y - fromY) * down;
      return ahead > 0 ? ahead + 2 * Math.abs((x - fromX) * down + (y - fromY) * across) : Infinity;
    });
    return found ?? item;
  };

  /**
   * @param {string} key
   * @returns {Item | null | undefined} undefined for a key that is not the cursor's
   */
  function destination(key) {
    const { item } = cursor;
    if (key.toLowerCase() === "c" && countOf("centroid")) {
      return { kind: "centroid", index: item?.kind === "centroid" ? (item.index + 1) % countOf("centroid") : 0 };
    }
    if (!item) return key === "Enter" ? inOrder(null, 0) : undefined;
    const by = { PageDown: 1, PageUp: -1 }[key];
    if (key in DIRECTIONS) return towards(item, DIRECTIONS[key]);
    if (by) return inOrder(item, by);
    return key === "Escape" ? null : undefined;
  }

  scatter.element.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || isShortcut(event) || target !== scatter.element || !enabled()) return;
    if (cursor.item && onChoose && (key === "Enter" || key === " ")) {
      onChoose(cursor.item);
    } else {
      const item = destination(key);
      if (item === undefined) return;
      cursor.moveTo(item);
    }
    event.preventDefault();
  });

  scatter.overlays.add((pen, { scene }) => {
    if (!cursor.item || !scene || !enabled()) return;
    const radius = cursor.item.kind === "point" ? scene.radius : scene.centroidRadius;
    drawRing(pen, scatter.locate(cursor.item), radius * 1.4 + 5, colour("accent"));
  });
  return cursor;
}
