// The painter for a Gaussian mixture. It draws ellipses round the means, or bell curves for one column, and blends each
// point's colour by its responsibilities (`shares` in the code).

import { clusterColour, colour } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { covarianceOf, isMixture, logDensities, sharesOf } from "explainer/model/mixture";
import { basisOf, fading } from "explainer/views/scatter/marks/shapes";
import { MOST_SPRITES } from "explainer/views/scatter/points";
import { packColour } from "explainer/views/scatter/raster";
import { bestFew, centroidHeading, clusterLines, columnLines, note } from "explainer/views/shared/card";
import { drawLine, fill, linePath, stroke } from "explainer/views/shared/pen";

/** @import { Trace } from "explainer/model/trace" */
/** @import { Pen } from "explainer/views/shared/pen" */
/** @import { Scene } from "explainer/views/scatter/scene" */

/** @typedef {number[]} Spread a component on the plot: its variances across and down, their covariance, its weight */

/**
 * The step whose components gave the responsibilities on show. An M-step changes the components but not the
 * responsibilities, so for an M-step it is the step before.
 * @param {Trace} trace
 * @param {number} index
 */
function sharingStep({ steps }, index) {
  const [before, step] = [steps[index - 1], steps[index]];
  const refits = isMixture(before) && !step.switched && step.marks.covariances !== before.marks.covariances;
  const sharing = refits && index < steps.length - 1 ? before : step;
  return isMixture(sharing) ? sharing : undefined;
}

/**
 * Project each component's covariance onto the plot. A projected Gaussian is a Gaussian, so its ellipse is exact.
 * @param {Scene} scene
 * @returns {Spread[]} during an animation, part of the way between the two steps
 */
function spreadsOf(scene) {
  const { trace } = scene;
  const basis = [...basisOf(scene).entries()].filter(([, [u, v]]) => u || v);
  const spreads = scene.centroids.map(() => [0, 0, 0, 0]);
  for (const [index, part] of fading(scene)) {
    const step = trace.steps[index];
    const covariance = covarianceOf(step, trace.d);
    spreads.slice(0, step.marks.covariances ? step.centroids.length : 0).forEach((spread, cluster) => {
      for (const [i, [ui, vi]] of basis) {
        for (const [j, [uj, vj]] of basis) {
          const cell = part * covariance(cluster, i, j);
          spread[0] += ui * uj * cell;
          spread[1] += vi * vj * cell;
          spread[2] += ui * vj * cell;
        }
      }
      spread[3] += part * (step.marks.weights?.[cluster] ?? 1);
    });
  }
  return spreads;
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Spread[]} spreads
 */
function drawEllipses(pen, { trace, centroids, hue, zoom }, spreads) {
  spreads.forEach(([across, down, both], cluster) => {
    const [middle, gap] = [(across + down) / 2, Math.hypot((across - down) / 2, both)];
    const [long, short] = [middle + gap, Math.max(0, middle - gap)].map(Math.sqrt);
    const [x, y] = centroids[cluster];
    for (const deviations of long ? [2, 1] : []) {
      pen.beginPath();
      pen.ellipse(x, y, deviations * long, deviations * short, Math.atan2(2 * both, across - down) / 2, 0, 2 * Math.PI);
      fill(pen, clusterColour(hue(cluster)), 0.07);
      pen.globalAlpha = deviations > 1 ? 0.55 : 0.95;
      if (trace.n > MOST_SPRITES) stroke(pen, colour("paper"), 4.5 * zoom);
      stroke(pen, clusterColour(hue(cluster)), (deviations > 1 ? 1.25 : 2) * zoom);
    }
  });
}

/**
 * Each component's density times its weight, and their sum, which is scaled to fill the plot.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Spread[]} spreads
 */
function drawBells(pen, { centroids, hue, zoom, area: [left, top, right, bottom] }, spreads) {
  const places = Array.from({ length: Math.ceil(right - left) + 1 }, (_, i) => left + i);
  const curves = spreads.map(([variance, , , weight], cluster) => {
    // A curve is at least 1.5 pixels wide, or a component with almost no variance would not be seen.
    const width = Math.max(1.5, Math.sqrt(variance));
    return places.map((x) => (weight / width) * Math.exp(-(((x - centroids[cluster][0]) / width) ** 2) / 2));
  });
  const sum = places.map((_, i) => curves.reduce((total, curve) => total + curve[i], 0));
  const unit = (0.92 * (bottom - top)) / (Math.max(...sum) || 1);
  const traceCurve = (/** @type {number[]} */ curve) => {
    const corners = curve.map((height, i) => [places[i], bottom - 1 - height * unit]);
    linePath(pen, [[[left - 9, bottom + 9], ...corners, [right + 9, bottom + 9]]]);
  };
  curves.forEach((curve, cluster) => {
    traceCurve(curve);
    fill(pen, clusterColour(hue(cluster)), 0.09);
    pen.globalAlpha = 0.9;
    stroke(pen, clusterColour(hue(cluster)), 2 * zoom);
  });
  traceCurve(sum);
  stroke(pen, colour("muted"), 1.25 * zoom, [2, 4]);
}

/** @type {(pen: Pen, scene: Scene) => void} */
const drawComponents = (pen, scene) => (scene.trace.d > 1 ? drawEllipses : drawBells)(pen, scene, spreadsOf(scene));

const percent = (/** @type {number} */ share) => t("player.percent", { percent: Math.round(1000 * share) / 10 });

/** @type {import("explainer/views/scatter/marks").Painter} */
export const painter = {
  explains: ["switches"],
  key: ({ d, steps }) => ({
    ellipses: d > 1 && t("marks.mixture_ellipses"),
    bell: d === 1 && t("marks.mixture_bells"),
    blend: steps.some(isMixture) && t("marks.mixture_blend"),
  }),

  // The ellipses go under the points, unless there are so many points that they would hide the ellipses.
  under: (pen, scene) => scene.trace.n <= MOST_SPRITES && drawComponents(pen, scene),
  over: (pen, scene) => scene.trace.n > MOST_SPRITES && drawComponents(pen, scene),

  look({ trace, hue }, index) {
    const step = sharingStep(trace, index);
    if (!step || !trace.labelsAt(index)) return;
    const sharesAt = sharesOf(trace, step);
    const pixels = step.centroids.map((_, cluster) => packColour(clusterColour(hue(cluster))));
    return (row, look) => {
      const shares = sharesAt(row);
      let [red, green, blue] = [0.5, 0.5, 0.5];
      for (let i = 0; i < pixels.length; i++) {
        red += shares[i] * (pixels[i] & 255);
        green += shares[i] * ((pixels[i] >> 8) & 255);
        blue += shares[i] * (pixels[i] >> 16);
      }
      look.rgb = red | (green << 8) | (blue << 16);
    };
  },

  point(scene, row) {
    const { trace, state } = scene;
    const step = sharingStep(trace, state.step);
    if (!step) return;
    const shares = sharesOf(trace, step)(row);
    const densities = logDensities(trace, step)(row).map(Math.exp);
    const products = densities.map((density, cluster) => density * (step.marks.weights?.[cluster] ?? 0));
    const total = products.reduce((sum, product) => sum + product);
    // Far from every mean, or in many columns, densities underflow or overflow. Only the percentages are then shown.
    const spelt = total > 0 && total < Infinity;
    const lines = clusterLines(scene, bestFew(Array.from(shares, (share) => -share)), (cluster) => {
      const factors = [step.marks.weights?.[cluster] ?? 0, densities[cluster]];
      const sum = factors.map((value) => formatNumber(Number(value.toPrecision(3)))).join(" × ");
      return (spelt ? `${sum} → ` : "") + percent(shares[cluster]);
    });
    return [
      note(t(spelt ? "marks.mixture_sums" : "marks.mixture_shares")),
      ...lines,
      note(spelt && t("marks.mixture_total", { total: Number(total.toPrecision(3)) })),
      note(step !== scene.current && t("marks.mixture_earlier")),
    ];
  },

  centroid(scene, cluster) {
    const { trace, current: step } = scene;
    if (!isMixture(step)) return;
    const weight = step.marks.weights?.[cluster] ?? 0;
    const log = trace.scaling?.kind === "log";
    const lines = columnLines(trace, (column) => {
      const deviation =
        Math.sqrt(covarianceOf(step, trace.d)(cluster, column, column)) * (trace.scaling?.scale[column] ?? 1);
      const mean = formatNumber(trace.toDataUnits(step.centroids[cluster][column], column));
      return log ? `${mean} ×/÷ ${formatNumber(10 ** deviation)}` : `${mean} ± ${formatNumber(deviation)}`;
    });
    return [
      centroidHeading(scene, cluster, t("marks.mixture_component", { cluster: cluster + 1 })),
      note(t("marks.mixture_weight", { weight, points: weight * trace.total, total: trace.total })),
      note(t(log ? "marks.mixture_mean_log" : "marks.mixture_mean")),
      ...lines,
    ];
  },

  // The thicker the line to a component, the larger its share.
  inspect(pen, { trace, state, centroids, x, y, hue }, row) {
    const step = sharingStep(trace, state.step);
    for (const [cluster, share] of step ? sharesOf(trace, step)(row).entries() : []) {
      if (share < 0.005 || !centroids[cluster]) continue;
      drawLine(pen, [[x[row], y[row]], centroids[cluster]], clusterColour(hue(cluster)), 0.5 + 4.5 * share);
    }
  },

  columns(trace) {
    const step = sharingStep(trace, trace.last);
    if (!step) return [];
    const sharesAt = sharesOf(trace, step);
    const table = Array.from({ length: trace.n }, (_, row) => sharesAt(row).slice());
    return step.centroids.map((_, cluster) => ({
      name: t("marks.mixture_column", { cluster: cluster + 1 }),
      values: table.map((shares) => shares[cluster]),
    }));
  },
};
