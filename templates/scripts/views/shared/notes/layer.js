// Writes notes over a picture, each with a line to its pin. A note that does not fit is shown as a letter, and its
// words go in a list under the picture.
import { element, svg } from "explainer/lib/dom";
import { boxOf, nearestIn, placeLabel } from "explainer/views/shared/notes/layout";

/** @import { Obstacles, Label } from "explainer/views/shared/notes/layout" */

/**
 * @typedef {{item: HTMLElement, at: number[], radius: number, ringed: boolean}} Pin `item` is the note's entry in the
 *   list under the picture
 */

const MOST_POINTS_AVOIDED = 400;

export class NoteLayer {
  #lines = [svg("path"), svg("path")];
  #root = element("div", { class: "note-layer", "aria-hidden": "true" }, svg("svg", {}, ...this.#lines));
  /** @type {Map<HTMLElement, Label & {node: HTMLElement}>} */
  #labels = new Map();

  /** @param {Element} picture */
  constructor(picture) {
    picture.append(this.#root);
  }

  /**
   * Choose where each label lies in relation to its pin.
   * @param {Pin[]} pins
   * @param {Omit<Obstacles, "em">} obstacles
   */
  arrange(pins, obstacles) {
    const em = Number.parseFloat(getComputedStyle(this.#root).fontSize);
    const stride = Math.ceil(obstacles.points.length / MOST_POINTS_AVOIDED);
    const thinned = { ...obstacles, em, points: obstacles.points.filter((_, row) => row % stride === 0) };
    const before = this.#labels;
    for (const { node } of before.values()) node.remove();
    this.#labels = new Map(
      pins.map(({ item, at, radius }) => {
        const node = this.#root.appendChild(element("div", { class: "note-label", dir: "auto" }));
        return [
          item,
          { node, at, radius, size: write(node, item.lastChild?.textContent), offset: before.get(item)?.offset },
        ];
      }),
    );
    const all = [...this.#labels.values()];
    /** @type {Parameters<typeof placeLabel>[2]} */
    const taken = [];
    for (const [item, label] of this.#labels) {
      label.offset = placeLabel(label, all, taken, thinned);
      item.classList.toggle("placed", !!label.offset);
      if (label.offset) continue;
      label.size = write(label.node, item.dataset.letter);
      label.offset = placeLabel(label, all, taken, thinned);
    }
  }

  /**
   * Draw the labels that were arranged, wherever their pins are now.
   * @param {Pin[]} pins
   * @param {number[]} area
   */
  draw(pins, area) {
    let path = "";
    for (const { item, at, radius, ringed } of pins) {
      const label = this.#labels.get(item);
      if (!label) continue;
      const box = boxOf({ ...label, at }, label.offset ?? [radius, radius], area);
      label.node.style.translate = `${Math.round(box[0])}px ${Math.round(box[1])}px`;
      const [[x, y], [u, v]] = [at, nearestIn(box, at)];
      const share = Math.min(1, radius / Math.hypot(u - x, v - y));
      path += `M${x + (u - x) * share} ${y + (v - y) * share}L${u} ${v}`;
      if (ringed) path += `M${x} ${y - radius}a${radius} ${radius} 0 1 0 0.01 0`;
    }
    for (const line of this.#lines) line.setAttribute("d", path);
  }
}

/**
 * Fill a label, and measure it.
 * @param {HTMLElement} node
 * @param {string | null | undefined} text
 */
function write(node, text) {
  node.textContent = text ?? "";
  node.style.width = "";
  // Wrapped text leaves its box wider than its longest line, and the line to the pin would stop short of the words.
  const range = new Range();
  range.selectNodeContents(node);
  node.style.width = `calc(${Math.ceil(range.getBoundingClientRect().width) + 1}px + 0.6em)`;
  return [node.offsetWidth, node.offsetHeight];
}
