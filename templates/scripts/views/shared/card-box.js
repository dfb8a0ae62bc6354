// The card that every view opens to explain one thing. It floats over the page, so it never changes a plot's size.
import { addStyles, element, findAll } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/**
 * @typedef {object} Obstacle something that the card should not cover
 * @property {number[]} box left, top, right and bottom, in pixels from the top left corner of the card's view
 * @property {number} cost the cost of covering as much of it as the card can. Below 0, the card is drawn to it.
 */

addStyles("card");

const GAP = 6;
// The cost of covering the thing that the card explains.
export const SUBJECT_COST = 100;
// The cost of covering each of the other parts of a figure.
const PART_COSTS = {
  "[data-action], [data-turn]": 20,
  ".dendrogram": 20,
  ".parallel-plot, .controls-history, .vary, .story-status": 2,
  ".status p, .tile-key, .passage.current > div": 0.75,
};
// The cost of covering the bar at the top of the page, which has buttons.
const BAR_COST = 5;
const COST_A_PIXEL_AWAY = 1 / 400;
const COST_OF_MOVING = 0.5;

export class Card {
  #text = element("div", { class: "plot-card-text", "aria-live": "polite" });
  #close = element("button", { type: "button", "aria-label": t("player.close_card"), hidden: true });
  element = element("div", { class: "plot-card" }, this.#close, this.#text);
  /** @type {number[] | undefined} */
  #corner;
  #view;

  /**
   * @param {HTMLElement} view a positioned element, which will hold the card
   * @param {() => void} onClose called when the reader presses the card's close button
   */
  constructor(view, onClose) {
    this.#view = view;
    view.append(this.element);
    this.#close.addEventListener("click", onClose);
    // The view must not take a press on the card for a press on what lies under it.
    this.element.addEventListener("click", (event) => event.stopPropagation());
  }

  /**
   * @param {Node[]} parts with none, the card closes
   * @param {boolean} stays false for a card that only follows the mouse, which needs no close button
   */
  fill(parts, stays) {
    this.#text.replaceChildren(...parts);
    this.element.classList.toggle("open", parts.length > 0);
    this.#close.hidden = !parts.length || !stays;
    if (parts.length) return;
    this.#corner = undefined;
    this.element.style.translate = "";
  }

  /**
   * Move the card to the place on screen where it covers least.
   * @param {Obstacle[]} own what the view has drawn. The first is the thing that the card explains.
   * @param {Obstacle} picture the view's whole picture
   */
  place(own, picture) {
    const origin = this.#view.getBoundingClientRect();
    const figure = this.#view.closest("figure, [data-story]") ?? this.#view;
    const parts = Object.entries(PART_COSTS).flatMap(([selector, cost]) =>
      findAll(selector, figure).map((part) => ({ box: boxWithin(origin, part), cost })),
    );
    for (const bar of findAll(".full-screen-bar, .site-header"))
      parts.push({ box: boxWithin(origin, bar), cost: BAR_COST });
    const size = [this.element.offsetWidth, this.element.offsetHeight];
    const screen = [-origin.x, -origin.y, document.documentElement.clientWidth - origin.x, innerHeight - origin.y];
    // The card is tried against each edge of each large part, and inside each corner of the picture.
    const [lefts, tops] = [0, 1].map((axis) => {
      const beside = [own[0], picture, ...parts].flatMap(({ box }) => [
        box[axis] - size[axis] - GAP,
        box[axis + 2] + GAP,
      ]);
      const starts = [picture.box[axis] + GAP, picture.box[axis + 2] - size[axis] - GAP, ...beside];
      const [least, most] = [screen[axis] + GAP, screen[axis + 2] - size[axis] - GAP];
      return [
        ...new Set([this.#corner?.[axis] ?? starts[0], ...starts].map((at) => Math.max(least, Math.min(most, at)))),
      ];
    });
    const obstacles = [...own, picture, ...parts];
    const places = lefts.flatMap((x) =>
      tops.map((y) => {
        const box = [x, y, x + size[0], y + size[1]];
        const covering = obstacles.reduce((sum, other) => sum + other.cost * shareCovered(box, other.box), 0);
        const moves = this.#corner && String(this.#corner) !== String([x, y]);
        const cost = covering + COST_A_PIXEL_AWAY * gapBetween(box, picture.box) + (moves ? COST_OF_MOVING : 0);
        return { corner: [x, y], cost };
      }),
    );
    this.#corner = places.reduce((best, place) => (place.cost < best.cost - 1e-6 ? place : best)).corner;
    this.element.style.translate = this.#corner.map((at) => `${Math.round(at)}px`).join(" ");
  }
}

/**
 * An element's box, in pixels from the top left corner of `origin`.
 * @param {DOMRect} origin
 * @param {Element} part
 */
export function boxWithin({ x, y }, part) {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return [left - x, top - y, right - x, bottom - y];
}

/** @type {(a: number[], b: number[], axis: number) => number} the length that two boxes share; below 0, their gap */
const shared = (a, b, axis) => Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]);

/** @type {(a: number[], b: number[]) => number} */
const gapBetween = (a, b) => Math.hypot(...[0, 1].map((axis) => Math.min(0, shared(a, b, axis))));

/** @type {(a: number[], b: number[]) => number} from 0, when two boxes are apart, to 1, when they overlap all they can */
function shareCovered(a, b) {
  const [across, down] = [0, 1].map(
    (axis) => Math.max(0, shared(a, b, axis)) / (Math.min(shared(a, a, axis), shared(b, b, axis)) || 1),
  );
  return across * down;
}
