// The centroids as pictures, each over a few of its members, for rows that are pictures themselves.

import { element } from "explainer/lib/dom";
import { marker, onThemeChange } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { distanceIn } from "explainer/model/metric";
import { pointTitle } from "explainer/views/shared/card";
import { tilePicture } from "explainer/views/shared/tile-picture";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Context, State, View } from "explainer/views/shared/view" */

const MEMBERS = 3;
// A card is this many times as high as its picture, with its name and its members.
const CARD_HEIGHT = 1.62;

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
  const cards = Array.from({ length: count }, (_, cluster) => createCard(cluster));
  const grid = element("div", { class: "tile-grid" }, ...cards.map((card) => card.root));
  const detail = element("div", { class: "tile-detail", "aria-live": "polite" });
  const root = host.appendChild(element("div", { class: "tile-view" }, grid, detail));
  root.style.cssText = `--across:${across};--shape:${(across * width) / (down * height * CARD_HEIGHT)}`;
  /** @type {State | undefined} */
  let shown;
  /** @type {number[][]} */
  let members = [];
  let chosen = -1;

  /** @param {number} cluster */
  function createCard(cluster) {
    const [size, picture] = [element("small"), element("canvas", { class: "tile", role: "img" })];
    const row = element("span", { class: "tile-members" });
    const button = element("button", { type: "button", "aria-pressed": false }, picture, row);
    button.addEventListener("click", () => {
      chosen = chosen === cluster ? -1 : cluster;
      if (shown) showChosen(shown);
    });
    const name = element("p", {}, marker(cluster), String(cluster + 1), size);
    return { root: element("div", {}, name, button), button, size, picture, row };
  }

  /** @param {State} state */
  function showMembers({ step, bare }) {
    members = bare ? [] : membersAt(trace, step);
    const { sizes } = trace.steps[step];
    cards.forEach(({ size, row, button }, cluster) => {
      const count = bare ? undefined : sizes[cluster];
      size.textContent = count === undefined ? "" : formatNumber(count);
      const name = t("tiles.picture", { name: t("tiles.cluster", { number: cluster + 1 }) });
      button.setAttribute("aria-label", count === undefined ? name : `${name}, ${t("tiles.size", { count })}`);
      // Empty places keep the card's height, so that nothing below it moves.
      const pictures = Array.from({ length: MEMBERS }, (_, place) => {
        const member = members[cluster]?.[place];
        const canvas = tilePicture(trace, member === undefined ? [] : trace.point(member), "");
        canvas.toggleAttribute("data-empty", member === undefined);
        return canvas;
      });
      row.replaceChildren(...pictures);
    });
  }

  /** @param {State} state */
  function showChosen({ step }) {
    for (const [cluster, { button }] of cards.entries())
      button.setAttribute("aria-pressed", String(cluster === chosen));
    const rows = members[chosen] ?? [];
    const { groups } = trace;
    const sentences = rows.map((row) => {
      const known = groups ? ` (${groups.column}: ${groups.names[groups.codes[row]]})` : "";
      const distance = distanceIn(trace)(trace.point(row), trace.steps[step].centroids[chosen]);
      return t("tiles.member", { name: pointTitle(trace, row) + known, distance });
    });
    const pictures = rows.map((row) =>
      element("div", {}, tilePicture(trace, trace.point(row), pointTitle(trace, row))),
    );
    const text = sentences.join(" ") || `${data.key} ${t("tiles.key")} ${t("tiles.choose")}`;
    if (text !== detail.textContent || rows.length) detail.replaceChildren(...pictures, element("p", {}, text));
  }

  /**
   * @param {State} state
   * @param {boolean} [afresh]
   */
  function draw(state, afresh) {
    const { step, from, progress, pick, bare } = state;
    const centroids = trace.steps[step].centroids.slice(0, bare ? 0 : (pick ?? undefined));
    cards.forEach(({ picture }, cluster) => {
      const now = centroids[cluster] ?? [];
      const before = trace.steps[from].centroids[cluster] ?? now;
      const blend = now.map((value, i) => before[i] + (value - before[i]) * progress);
      tilePicture(trace, blend, t("tiles.cluster", { number: cluster + 1 }), picture);
    });
    if (afresh || step !== shown?.step || bare !== shown.bare) {
      showMembers(state);
      showChosen(state);
    }
    shown = state;
  }

  onThemeChange(() => shown && draw(shown, true));
  return { draw };
}

/**
 * Each cluster's nearest, middle and farthest rows: the nearest alone would flatter it.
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
