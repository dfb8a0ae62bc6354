// The view for rows that are small pictures. It shows each centroid as a picture, above three of its members.

import { element } from "explainer/lib/dom";
import { marker, onThemeChange } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { distanceIn } from "explainer/model/metric";
import { note, pointTitle } from "explainer/views/shared/card";
import { boxWithin, Card, SUBJECT_COST } from "explainer/views/shared/card-box";
import { tilePicture } from "explainer/views/shared/tile-picture";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Context, State, View } from "explainer/views/shared/view" */

const MEMBERS = 3;
// With its name and its members, a cluster's cell is this many times as high as its large picture.
const CELL_HEIGHT = 1.62;

/**
 * @param {HTMLElement} host
 * @param {Context} context
 * @returns {View}
 */
export function createView(host, { trace, data }) {
  const count = Math.max(...trace.steps.map(({ centroids }) => centroids.length));
  const down = Math.ceil(count / Math.max(5, Math.ceil(Math.sqrt(2 * count))));
  const across = Math.ceil(count / down);
  const { width = 1, height = 1 } = trace.tile ?? {};
  const cells = Array.from({ length: count }, (_, cluster) => createCell(cluster));
  const grid = element("div", { class: "tile-grid" }, ...cells.map((cell) => cell.root));
  const key = element("p", { class: "tile-key" }, `${data.key} ${t("tiles.key")} ${t("tiles.choose")}`);
  const root = host.appendChild(element("div", { class: "tile-view" }, grid, key));
  const card = new Card(root, () => {
    cells[chosen].button.focus({ preventScroll: true });
    choose(-1);
  });
  root.style.cssText = `--across:${across};--shape:${(across * width) / (down * height * CELL_HEIGHT)}`;
  /** @type {State | undefined} */
  let shown;
  /** @type {number[][]} */
  let members = [];
  let chosen = -1;

  /** @param {number} cluster */
  function createCell(cluster) {
    const [size, picture] = [element("small"), element("canvas", { class: "tile", role: "img" })];
    const row = element("span", { class: "tile-members" });
    const button = element("button", { type: "button", "aria-pressed": false }, picture, row);
    button.addEventListener("click", () => choose(chosen === cluster ? -1 : cluster));
    const name = element("p", {}, marker(cluster), String(cluster + 1), size);
    return { root: element("div", {}, name, button), button, size, picture, row };
  }

  /** @param {State} state */
  function showMembers({ step, bare }) {
    members = bare ? [] : membersAt(trace, step);
    const { sizes } = trace.steps[step];
    cells.forEach(({ size, row, button }, cluster) => {
      const count = bare ? undefined : sizes[cluster];
      size.textContent = count === undefined ? "" : formatNumber(count);
      const name = t("tiles.picture", { name: t("tiles.cluster", { number: cluster + 1 }) });
      button.setAttribute("aria-label", count === undefined ? name : `${name}, ${t("tiles.size", { count })}`);
      // A missing member still gets a blank picture, so that the cell keeps its height from step to step.
      const pictures = Array.from({ length: MEMBERS }, (_, place) => {
        const member = members[cluster]?.[place];
        const canvas = tilePicture(trace, member === undefined ? [] : trace.point(member), "");
        canvas.toggleAttribute("data-empty", member === undefined);
        return canvas;
      });
      row.replaceChildren(...pictures);
    });
  }

  /** @param {number} cluster -1 for none */
  function choose(cluster) {
    chosen = cluster;
    for (const [other, { button }] of cells.entries()) button.setAttribute("aria-pressed", String(other === chosen));
    if (!shown || chosen < 0) return card.fill([], false);
    const { groups } = trace;
    const centroid = trace.steps[shown.step].centroids[chosen];
    const pictures = (members[chosen] ?? []).map((row) => {
      const name = pointTitle(trace, row);
      const known = groups ? ` (${groups.column}: ${groups.names[groups.codes[row]]})` : "";
      const words = t("tiles.member", { name: name + known, distance: distanceIn(trace)(trace.point(row), centroid) });
      return element("div", {}, tilePicture(trace, trace.point(row), name), note(words));
    });
    const title = t(pictures.length ? "tiles.members" : "tiles.no_members", { number: chosen + 1 });
    const heading = element("p", {}, marker(chosen), " ", element("b", {}, title));
    card.fill([element("div", {}, heading, element("div", { class: "tile-detail" }, ...pictures))], true);
    const [subject, all] = [cells[chosen].root, grid].map((part) => boxWithin(root.getBoundingClientRect(), part));
    card.place([{ box: subject, cost: SUBJECT_COST }], { box: all, cost: 3 });
  }

  /**
   * @param {State} state
   * @param {boolean} [afresh]
   */
  function draw(state, afresh) {
    const { step, from, progress, pick, bare } = state;
    const centroids = trace.steps[step].centroids.slice(0, bare ? 0 : (pick ?? undefined));
    cells.forEach(({ picture }, cluster) => {
      const now = centroids[cluster] ?? [];
      const before = trace.steps[from].centroids[cluster] ?? now;
      const blend = now.map((value, i) => before[i] + (value - before[i]) * progress);
      tilePicture(trace, blend, t("tiles.cluster", { number: cluster + 1 }), picture);
    });
    const isNew = afresh || step !== shown?.step || bare !== shown.bare;
    shown = state;
    if (!isNew) return;
    showMembers(state);
    choose(chosen);
  }

  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || chosen < 0) return;
    event.preventDefault();
    choose(-1);
  });
  new ResizeObserver(() => choose(chosen)).observe(grid);
  onThemeChange(() => shown && draw(shown, true));
  return { draw };
}

/**
 * Each cluster's nearest, middle and farthest rows. The nearest rows alone would make it look more uniform than it is.
 * @param {Trace} trace
 * @param {number} step
 */
function membersAt(trace, step) {
  const { centroids } = trace.steps[step];
  const ranked = centroids.map(() => /** @type {number[][]} */ ([]));
  trace.labelsAt(step)?.forEach((cluster, row) => {
    ranked[cluster]?.push([distanceIn(trace)(trace.point(row), centroids[cluster]), row]);
  });
  return ranked.map((rows) => {
    rows.sort((a, b) => a[0] - b[0]);
    return rows.length ? [...new Set([0, rows.length >> 1, rows.length - 1])].map((place) => rows[place][1]) : [];
  });
}
