// The table of distances: numbers for a small run, and a heat map for a larger one. Each entry has a card.

import { element, isShortcut } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { reach, rowDistance } from "explainer/model/metric";
import { createHeatMap } from "explainer/views/matrix/heat-map";
import { createNumbers } from "explainer/views/matrix/numbers";
import { line, note } from "explainer/views/shared/card";
import { boxWithin, Card, SUBJECT_COST } from "explainer/views/shared/card-box";

/** @import { Context, State, View } from "explainer/views/shared/view" */

/**
 * @typedef {number[]} Cell a line and a column of the picture, as it is now sorted
 * @typedef {{names: string[], rows: number[], text: string, origin?: string}} Entry a merged cluster has the row -1
 *
 * @typedef {object} Picture
 * @property {HTMLElement} element
 * @property {HTMLElement} grid the part that takes the focus
 * @property {(state: State, cell: Cell | null) => void} draw
 * @property {() => number} size how many lines it has
 * @property {(event: MouseEvent) => Cell | null} cellAt
 * @property {(cell: Cell, origin: DOMRect) => number[]} boxOf
 * @property {(cell: Cell) => Entry} entry
 */

/** @type {Record<string, number[]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} host
 * @param {Context} context
 * @returns {View}
 */
export function createView(host, { trace, data, set }) {
  const picture = data.tables ? createNumbers(data.tables) : createHeatMap(trace);
  const { grid } = picture;
  Object.assign(grid, { tabIndex: 0, role: "group", ariaLabel: t(data.tables ? "matrix.label" : "matrix.heat_label") });
  grid.dataset.sweep = "";
  const root = host.appendChild(element("div", { class: "matrix-view" }, picture.element));
  const card = new Card(root, () => {
    grid.focus({ preventScroll: true });
    choose(null);
  });
  /** @type {State} */
  let state;
  /** @type {Cell | null} */
  let chosen = null;

  /** @param {Cell | null} cell */
  function choose(cell) {
    chosen = cell;
    picture.draw(state, cell);
    const entry = cell && picture.entry(cell);
    card.fill(entry ? [explain(entry, state)] : [], true);
    // The tree marks the row that the reader is on.
    const pointed = entry && entry.rows[0] >= 0 ? entry.rows[0] : null;
    if (pointed !== state.pointed) set({ pointed });
    if (!cell) return;
    const origin = root.getBoundingClientRect();
    card.place([{ box: picture.boxOf(cell, origin), cost: SUBJECT_COST }], { box: boxWithin(origin, grid), cost: 3 });
  }

  grid.addEventListener("click", (event) => {
    const cell = picture.cellAt(event);
    choose(String(cell) === String(chosen) ? null : cell);
  });
  grid.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (isShortcut(event) || !(move || event.key === "Enter" || (event.key === "Escape" && chosen))) return;
    event.preventDefault();
    const next = chosen ? move && chosen.map((at, axis) => at + move[axis]) : [0, 1];
    choose(next ? next.map((at) => Math.max(0, Math.min(picture.size() - 1, at))) : null);
  });
  new ResizeObserver(() => state && choose(chosen)).observe(grid);

  return {
    draw(next) {
      // At another step, the same place may hold another entry.
      const moved = state && (state.step !== next.step || state.labels !== next.labels);
      state = next;
      if (moved && chosen) choose(null);
      else picture.draw(state, chosen);
    },
  };
}

/**
 * @param {Entry} entry
 * @param {State} state
 */
function explain({ names, rows, text, origin = "" }, { trace, step, labels, bare }) {
  const heading = element("p", {}, element("b", {}, t("matrix.pair", { one: names[0], other: names[1] })));
  const card = element("div", {}, heading, line(t("matrix.distance"), text), note(origin));
  if (bare || rows.includes(-1) || rows[0] === rows[1]) return card;
  const [eps] = trace.steps[step].marks.radius ?? [];
  const [one, other] = rows.map((row) => (labels ?? trace.labelsAt(step))?.[row] ?? -1);
  const isNear = rowDistance(trace, rows[0], rows[1]) <= reach(eps);
  card.append(
    note(!!eps && t(isNear ? "matrix.within" : "matrix.beyond", { eps })),
    note(one >= 0 && other >= 0 && t(one === other ? "matrix.together" : "matrix.apart")),
  );
  return card;
}
