// Shows an author's notes on the scatter plot: it finds those that belong to this step, and the spots they point to.
import { element } from "explainer/lib/dom";
import { embeddedTrace } from "explainer/model/packing";
import { NoteLayer } from "explainer/views/shared/notes/layer";

/** @import { Scatter } from "explainer/views/scatter" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/**
 * @typedef {object} Note from explainer/lessons/playback/notes.py
 * @property {string} text
 * @property {string} subject
 * @property {number[]} steps the first and the last step at which it is shown
 * @property {string | null} run the run that it belongs to, or null for a note that is always shown
 * @property {number | null} centroid
 * @property {number | null} row among the page's rows
 * @property {number[] | null} at in the clustered space
 */

/** @param {Scatter} scatter */
export function addTo(scatter) {
  const layer = new NoteLayer(scatter.element);
  const list = element("div", { class: "note-list", "aria-live": "polite" });
  scatter.element.parentElement?.append(list);
  /** @type {Map<Note, HTMLElement>} */
  const items = new Map();
  /** @type {unknown[]} */
  let arranged = [];

  scatter.overlays.add(() => {
    const { scene } = scatter;
    if (!scene) return;
    const { state, area, x, y } = scene;
    const due = (state.notes ?? []).filter((note) => isDue(note, scene));
    list.setAttribute("aria-live", state.playing && state.loop ? "off" : "polite");
    for (const [note, item] of items) if (!due.includes(note) && items.delete(note)) item.remove();
    const pinsAmong = (/** @type {number[][]} */ centroids) =>
      due.map((note, number) => {
        const item = items.get(note) ?? list.appendChild(listItem(note));
        items.set(note, item);
        item.dataset.letter = String.fromCharCode(65 + number);
        return { item, ...pinOf(note, scene, centroids) };
      });
    const names = scene.nameBoxes.flatMap((box, row) => [box, [x[row], y[row], scene.radius, scene.em / 2]]);
    // Labels are arranged once, for the end of the step. They then move with their centroids, and do not jump about.
    const occasion = [x, state.step, names.length, ...due];
    if (occasion.length !== arranged.length || occasion.some((part, i) => part !== arranged[i])) {
      arranged = occasion;
      const centroids = state.bare ? [] : scene.centroidsAt(state.step);
      layer.arrange(pinsAmong(centroids), {
        area,
        centroids,
        names: names.map(([u, v, across, down]) => [u - across, v - down, u + across, v + down]),
        points: Array.from(x, (across, row) => [across, y[row]]),
      });
    }
    layer.draw(pinsAmong(scene.centroids), area);
  });
  scatter.redraw();
}

/** @param {Note} note */
const listItem = ({ subject, text }) =>
  element("p", {}, element("span", { class: "visually-hidden" }, `${subject} `), element("span", {}, text));

/**
 * @param {Note} note
 * @param {Scene} scene
 */
function isDue({ steps: [first, last], run, centroid }, { state, trace, centroids }) {
  if (!run) return true;
  if (embeddedTrace(run) !== trace || state.step < first || state.step > last) return false;
  return centroid === null || centroid < centroids.length;
}

/**
 * @param {Note} note
 * @param {Scene} scene
 * @param {number[][]} centroids
 */
function pinOf({ centroid, row, at }, { x, y, radius, centroidRadius, zoom, pixelAt }, centroids) {
  if (centroid !== null) return { at: centroids[centroid], radius: 1.35 * centroidRadius, ringed: false };
  if (row !== null) return { at: [x[row], y[row]], radius: 1.2 * radius + 3 * zoom, ringed: true };
  return { at: pixelAt(at ?? []), radius: 2 * zoom, ringed: true };
}
