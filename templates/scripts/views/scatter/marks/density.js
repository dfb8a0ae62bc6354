// The painter for DBSCAN: core, border and noise points, and the discs of radius eps by which a cluster grows.

import { element } from "explainer/lib/dom";
import { clusterColour, colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { reach, rowDistance } from "explainer/model/metric";
import { pointName } from "explainer/views/scatter/marks/cards";
import { basisOf, crossfader, fading, flags, hull, labelsOf, membersOf } from "explainer/views/scatter/marks/shapes";
import { packColour } from "explainer/views/scatter/raster";
import { line, note, pointTitle } from "explainer/views/shared/card";
import { clipTo, drawLabel, drawLine, drawRing, fill, linePath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

const MOST_DISCS = 150;
const MOST_SPOKES = 200;
const MOST_WITH_SPOKES = 12;
const MOST_RINGED = 12;
const MOST_NUMBERED = 16;
const MOST_LISTED = 5;
const fadeReach = crossfader();

/**
 * Under any other metric, or on the map of a matrix, a disc would be false. Lines lead to the neighbours instead.
 * @param {Trace} trace
 */
const hasDiscs = ({ metric }) => metric === "euclidean" || metric === "manhattan";

/**
 * The shape of all that lies within `radius` of a point. It is a disc, or a diamond for Manhattan distance, or a band
 * when there is one column. With more than two columns, the plot shows its projection.
 * @param {Scene} scene
 * @returns {(pen: Pen, x: number, y: number, radius: number) => void} begins a path round it
 */
function discShape(scene) {
  const { trace, scale, area } = scene;
  const arms = trace.metric === "manhattan" && basisOf(scene).flatMap((arm) => [arm, arm.map((along) => -along)]);
  const corners = arms && hull(arms);
  return (pen, x, y, radius) => {
    pen.beginPath();
    if (trace.d === 1) pen.rect(x - radius * scale, area[1] - 9, 2 * radius * scale, area[3] - area[1] + 18);
    else if (corners) linePath(pen, [corners.map(([u, v]) => [x + u * radius, y + v * radius])]);
    else pen.arc(x, y, radius * scale, 0, 2 * Math.PI);
    pen.closePath();
  };
}

/**
 * Shade the area that the clusters had reached before this step. This is only for one or two columns: in a projection,
 * the shade would cover points that are out of reach.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} step
 */
function drawReach(pen, scene, step) {
  const { trace, x, y, scale, hue } = scene;
  const { core = [], radius } = trace.steps[step].marks;
  const labels = trace.labelsAt(step === trace.last ? step : step - 1);
  if (!labels || !radius) return;
  const shape = discShape(scene);
  // A disc that lies almost on another changes nothing visible, so a large run draws one disc in each small cell.
  const cell = Math.max(2, (radius[0] * scale) / 8);
  const taken = new Set();
  // The discs are filled solid, and the caller makes the whole picture faint. One path of them all is far slower.
  membersOf(labels, core).forEach((rows, cluster) => {
    pen.fillStyle = clusterColour(hue(cluster));
    for (const row of rows) {
      const place = Math.round(x[row] / cell) * 1e5 + (trace.d > 1 ? Math.round(y[row] / cell) : 0);
      if (core.length > 1000 && taken.has(place)) continue;
      taken.add(place);
      shape(pen, x[row], y[row], radius[0]);
      pen.fill();
    }
  });
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawDiscs(pen, scene) {
  const { trace, state, x, y, hue, zoom } = scene;
  const shape = discShape(scene);
  const earlier = new Set(trace.steps[state.from].marks.discs);
  if (hasDiscs(trace) && trace.d > 2) pen.setLineDash([3, 4]);
  for (const [step, part] of fading(scene)) {
    const { discs = [], radius } = trace.steps[step].marks;
    const labels = labelsOf(scene, step);
    const stride = Math.ceil(discs.length / (hasDiscs(trace) ? MOST_DISCS : MOST_WITH_SPOKES));
    for (let i = 0; radius && i < discs.length; i += stride) {
      const row = discs[i];
      const ink = clusterColour(hue(labels?.[row] ?? -1));
      const grows = step === state.step && !earlier.has(row);
      const alpha = grows ? 1 : part;
      if (hasDiscs(trace)) shape(pen, x[row], y[row], radius[0] * (grows ? part : 1));
      else linePath(pen, spokesOf(scene, row, radius[0]));
      if (hasDiscs(trace) && trace.d <= 2) fill(pen, ink, (alpha * 0.16) / Math.sqrt(discs.length / stride));
      pen.globalAlpha = alpha * (discs.length > 20 ? 0.5 : 0.85);
      stroke(pen, ink, 1.25 * zoom);
    }
  }
}

/**
 * Each cluster's number, beside the core point that it started from.
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawNumbers(pen, { trace, current, labels, centroids, x, y, radius, em }) {
  if (centroids.length || trace.k > MOST_NUMBERED) return;
  membersOf(labels, current.marks.core ?? []).forEach(([row], cluster) => {
    drawLabel(pen, [x[row] + radius, y[row] - radius - em / 2], String(cluster + 1));
  });
}

/**
 * Draw a ruler as long as eps in a corner of the plot.
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawRuler(pen, { current, scale, em, area: [left, , right, bottom] }) {
  const radius = current.marks.radius?.[0];
  if (!radius || radius * scale > right - left - 2 * em) return;
  const [start, end, y] = [left + em * 0.75, left + em * 0.75 + radius * scale, bottom - em * 0.75];
  const corners = [
    [start, y - 4],
    [start, y],
    [end, y],
    [end, y - 4],
  ];
  drawLine(pen, corners, colour("ink"), 1.25);
  drawLabel(pen, [start, y - em], t("marks.density_ruler", { radius }));
}

/** @type {{trace?: Trace, row?: number, radius?: number, near: {row: number, distance: number}[]}} */
let latest = { near: [] };

/**
 * The other rows within `radius` of one, nearest first.
 * @param {Trace} trace
 * @param {number} row
 * @param {number} radius
 */
function neighboursOf(trace, row, radius) {
  if (latest.trace === trace && latest.row === row && latest.radius === radius) return latest.near;
  latest = { trace, row, radius, near: [] };
  for (let other = 0; other < trace.n; other++) {
    const distance = rowDistance(trace, row, other);
    if (distance <= reach(radius) && other !== row) latest.near.push({ row: other, distance });
  }
  return latest.near.sort((a, b) => a.distance - b.distance);
}

/** @type {(scene: Scene, row: number, radius: number) => number[][][]} a line from the row to each neighbour */
const spokesOf = ({ trace, x, y }, row, radius) =>
  neighboursOf(trace, row, radius)
    .slice(0, MOST_SPOKES)
    .map((other) => [row, other.row].map((end) => [x[end], y[end]]));

/**
 * Why a row is core, border or noise, as far as the run has come.
 * @param {Scene} scene
 * @param {number} row
 * @param {{row: number}[]} near
 */
function verdict({ trace, current, labels }, row, near) {
  const { core, noise } = current.marks;
  const cluster = (labels?.[row] ?? -1) + 1;
  if (!core) return "";
  const isCore = flags(trace, core);
  if (isCore[row]) return t(cluster ? "marks.density_is_core" : "marks.density_core_waiting", { cluster });
  if (noise?.includes(row)) return t("marks.density_is_noise");
  const anchor = near.find((other) => isCore[other.row] && (!cluster || labels?.[other.row] === cluster - 1));
  if (anchor)
    return t(cluster ? "marks.density_is_border" : "marks.density_border_waiting", {
      cluster,
      point: pointName(trace, anchor.row),
    });
  if (cluster) return t("marks.in_cluster", { cluster });
  return t(trace.n < trace.total ? "marks.in_none" : "marks.density_noise_waiting");
}

/** @type {import("explainer/views/scatter/marks").Painter} */
export const painter = {
  key(trace) {
    const { d, metric, steps } = trace;
    const held = (/** @type {string} */ name) => steps.some(({ marks }) => marks[name]);
    const icon = !hasDiscs(trace) ? "segment" : d === 1 ? "band" : metric === "manhattan" ? "diamond" : "disc";
    return {
      solid: held("core") && t("marks.density_core"),
      hollow: held("core") && t("marks.density_other"),
      cross: held("noise") && t("marks.density_noise"),
      [icon]: held("radius") && t(hasDiscs(trace) && d > 2 ? "marks.density_shadow" : "marks.density_disc"),
    };
  },

  look(scene, step) {
    const { core, noise } = scene.trace.steps[step].marks;
    const [isCore, isNoise] = [core, noise].map((rows) => flags(scene.trace, rows));
    const labels = labelsOf(scene, step);
    const rgb = packColour(colour("ink"));
    return (row, look) => {
      if (isNoise[row]) Object.assign(look, { style: "cross", rgb, alpha: 0.75 });
      else if (core && !isCore[row]) Object.assign(look, { style: "hollow", alpha: 0.95 });
      else if (core && (labels?.[row] ?? -1) < 0) look.alpha = 0.85;
    };
  },

  under(pen, scene) {
    pen.globalAlpha = 0.13;
    if (hasDiscs(scene.trace) && scene.trace.d <= 2)
      fadeReach(pen, scene, (layer, step) => drawReach(layer, scene, step));
    drawDiscs(pen, scene);
  },
  over(pen, scene) {
    drawNumbers(pen, scene);
    if (hasDiscs(scene.trace)) drawRuler(pen, scene);
  },

  point(scene, row) {
    const { trace, current } = scene;
    const { radius: [radius] = [], core } = current.marks;
    if (radius === undefined) return;
    const near = neighboursOf(trace, row, radius);
    const needed = trace.keys.settings?.min_points;
    const count = near.length + 1;
    const isCore = flags(trace, core);
    const lines = near.slice(0, MOST_LISTED).map((other) => {
      const name = pointTitle(trace, other.row);
      return line(isCore[other.row] ? `${name} · ${t("marks.density_core")}` : name, formatNumber(other.distance));
    });
    const whole = trace.n === trace.total;
    const test = count >= needed ? "marks.density_enough" : "marks.density_too_few";
    return [
      note(t(whole ? "marks.density_count" : "marks.density_sampled", { count, radius })),
      note(whole && needed && t(test, { count, needed })),
      ...lines,
      note(near.length > MOST_LISTED && t("marks.density_more", { count: near.length - MOST_LISTED })),
      element("p", {}, verdict(scene, row, near)),
    ];
  },

  inspect(pen, scene, row) {
    const { trace, current, x, y } = scene;
    const radius = current.marks.radius?.[0];
    if (!radius) return;
    pen.save();
    clipTo(pen, scene.area);
    if (hasDiscs(trace)) {
      discShape(scene)(pen, x[row], y[row], radius);
      stroke(pen, colour("ink"), 1.5, trace.d > 2 ? [3, 4] : []);
    }
    const spokes = spokesOf(scene, row, radius);
    const near = spokes.map(([, end]) => end);
    linePath(pen, spokes);
    pen.globalAlpha = near.length > MOST_RINGED ? 0.3 : 0.7;
    stroke(pen, colour("ink"), 1);
    for (const place of near.length > MOST_RINGED ? [] : near) drawRing(pen, place, scene.radius + 2, undefined, 1);
    pen.restore();
  },

  columns(trace) {
    const { core } = trace.steps[trace.last].marks;
    const [isCore, labels] = [flags(trace, core), trace.labelsAt(trace.last) ?? []];
    const kindOf = (/** @type {number} */ label, /** @type {number} */ row) =>
      t(isCore[row] ? "marks.density_core" : label < 0 ? "marks.density_noise" : "marks.density_border");
    return core ? [{ name: t("marks.density_column"), values: [...labels].map(kindOf) }] : [];
  },
};
