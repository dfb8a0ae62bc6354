// Beside the plot: the pseudocode, and charts of the run's measure, the sizes and the shares over the steps.
import { element, find, svg } from "explainer/lib/dom";
import { clusterPaint, marker } from "explainer/lib/palette";
import { formatNumber, t } from "explainer/lib/strings";
import { attach } from "explainer/player/attach";
import { createStepTable } from "explainer/player/step-table";

/** @import { Step, Trace } from "explainer/model/trace" */
/** @import { Playback } from "explainer/player/playback" */
/** @import { State, View } from "explainer/views/shared/view" */

const MOST_LISTED = 8;

/**
 * @typedef {object} Chart
 * @property {(steps: Step[], trace: Trace) => SVGElement[]} shapes drawn once a run, in a box of 100 by 100
 * @property {(step: Step, trace: Trace) => (Node | string)[]} readout
 */

/** @type {Record<string, Chart>} */
const CHARTS = {
  inertia: {
    shapes(steps, trace) {
      const values = steps.map((step) => measureAt(step, trace) ?? 0);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      // Zero means nothing to a logarithm.
      const floor = least < 0 || trace.measure === "log_likelihood" ? least - (most - least) / 16 : 0;
      const line = across(values.map((value) => (0.94 * (value - floor)) / (most - floor || 1)));
      return [
        svg("polygon", { points: `0,100 ${line.join(" ")} 100,100` }),
        svg("polyline", { points: line.join(" ") }),
      ];
    },
    // A last step that has none, such as a cut, has undone what the latest value measured.
    readout: (step, trace) => [
      formatNumber((step === trace.steps[trace.last] ? step.measures[trace.measure] : measureAt(step, trace)) ?? NaN),
    ],
  },
  sizes: {
    shapes: (steps, { total }) =>
      bands(
        steps.map(({ sizes }) => sizes),
        // Clusters that grow from nothing fill the chart as they go.
        steps[0]?.centroids.length ? 0 : total,
      ),
    readout: ({ sizes }, { k }) => byCluster(sizes, k, formatNumber),
  },
  shares: {
    shapes: (steps) => bands(steps.map(({ inertias }) => inertias)),
    readout: ({ inertias, inertia }, { k }) =>
      byCluster(inertias, k, (part) => t("player.percent", { percent: Math.round((100 * part) / (inertia || 1)) })),
  },
};

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountPanels(root, playback) {
  /** @param {number} step */
  function goTo(step) {
    playback.pause();
    if (step !== playback.state.step) playback.goTo(step);
  }

  const panels = root.querySelector(".panels");
  if (panels) attach(playback, panels, createPanels(panels, goTo));
  const fold = root.querySelector(".steps");
  fold?.addEventListener("toggle", () => attach(playback, fold, createStepTable(fold, goTo)), { once: true });
}

/**
 * @param {Element} host
 * @param {(step: number) => void} goTo
 * @returns {View}
 */
function createPanels(host, goTo) {
  /** @type {State | undefined} */
  let shown;
  const charts = [...host.querySelectorAll("[data-chart]")].map((panel) => {
    const box = find(panel, ".panel-chart");
    /** @param {MouseEvent} event */
    const jump = ({ offsetX }) => goTo(1 + Math.round((offsetX / box.clientWidth) * ((shown?.trace.last ?? 1) - 1)));
    box.addEventListener("click", jump);
    box.addEventListener("mousemove", (event) => event.buttons === 1 && jump(event));
    return { box, output: find(panel, ".readout"), ...CHARTS[panel.getAttribute("data-chart") ?? ""] };
  });

  return {
    draw(state) {
      const { trace, step, from, progress } = state;
      const now = (from + (step - from) * progress - 1) / Math.max(1, trace.last - 1);
      for (const { box, output, shapes, readout } of charts) {
        box.style.setProperty("--now", `${Math.max(0, now) * 100}%`);
        if (trace !== shown?.trace) {
          box.style.setProperty("--clusters", String(trace.k));
          output.style.setProperty("--digits", String(formatNumber(trace.total).length));
          const drawn = trace.last ? shapes(trace.steps.slice(1), trace) : [];
          box.replaceChildren(svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...drawn));
        }
        if (trace !== shown?.trace || step !== shown.step) output.replaceChildren(...readout(trace.steps[step], trace));
      }
      for (const line of host.querySelectorAll("[data-line]")) {
        line.ariaCurrent = line.getAttribute("data-line") === lineOf(trace, step) ? "step" : null;
      }
      shown = state;
    },
  };
}

/**
 * The line of pseudocode to light. An assign that switches points has not met the condition in the last line.
 * @param {Trace} trace
 * @param {number} step
 */
function lineOf({ steps, last, stop }, step) {
  const { phase, switched } = steps[step];
  const settled = stop === "converged" || (stop === "tolerance" && !(phase === "assign" && switched));
  return step && step === last && settled ? "stop" : phase;
}

/**
 * The latest value of the run's measure, which not every step works out.
 * @type {(step: Step, trace: Trace) => number | undefined}
 */
const measureAt = (step, { steps, measure }) =>
  step.measures[measure] ??
  steps.slice(0, steps.indexOf(step)).findLast(({ measures }) => measures[measure] !== undefined)?.measures[measure];

/** @param {number[]} heights from 0 to 1, one a step */
const across = (heights) =>
  heights.map((height, i) => `${(100 * i) / (heights.length - 1 || 1)},${100 - 100 * height}`);

/**
 * Each cluster's part of the whole, stacked.
 * @param {number[][]} parts for each step, one a cluster
 * @param {number} [whole] by default, the sum of the parts
 */
function bands(parts, whole) {
  const totals = parts.map((values) => whole || values.reduce((sum, value) => sum + value, 0) || 1);
  let upper = parts.map(() => 1);
  return Array.from({ length: Math.max(...parts.map((values) => values.length)) }, (_, cluster) => {
    const top = across(upper);
    upper = upper.map((level, i) => level - (parts[i][cluster] ?? 0) / totals[i]);
    const fill = clusterPaint(cluster);
    return svg("polygon", { points: [...top, ...across(upper).reverse()].join(" "), fill });
  });
}

/**
 * @param {number[]} values empty on the start
 * @param {number} k
 * @param {(value: number) => string} format
 */
function byCluster(values, k, format) {
  if (k > MOST_LISTED) {
    const [low, high] = [Math.min(...values), Math.max(...values)].map(format);
    return [!values.length ? "–" : low === high ? low : t("player.range", { low, high })];
  }
  return Array.from({ length: k }, (_, cluster) => {
    const name = element("span", { class: "visually-hidden" }, t("player.cluster", { number: cluster + 1 }));
    return element("span", {}, marker(cluster), name, " ", values.length ? format(values[cluster]) : "–");
  });
}
