// The captions of a run that the playground works out. explainer/core/captions.py words every other run.
import { formatNumber, t } from "explainer/lib/strings";

/** @import { Step, Trace } from "explainer/model/trace" */

/**
 * @param {Trace} trace
 * @param {number} index
 */
export function caption(trace, index) {
  const step = trace.steps[index];
  if (step.phase === "start")
    return t(`caption.start_${trace.init.replace("k-means++", "weighted")}`, { count: trace.k });
  const sentences = [event(trace, index), inertia(trace.steps[index - 1], step), emptyClusters(step)];
  if (index === trace.last) sentences.push(t(`caption.stop_${trace.stop}`, { count: trace.iterations }));
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
export function stepName(trace, index) {
  const { phase, round } = trace.steps[index];
  return t(`player.phase_${index && index === trace.last ? "last" : phase}`, { round });
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
function event({ steps, last }, index) {
  const { phase, round, centroids, switched } = steps[index];
  if (phase === "update") {
    const before = steps[index - 1].centroids;
    const count = centroids.filter((centroid, i) => centroid.some((value, j) => value !== before[i][j])).length;
    return t(count ? "caption.moved" : "caption.none_moved", { round, count });
  }
  if (steps[index - 1].labelsFrom < 0) return t("caption.joined", { count: switched });
  if (index === last) return t(switched ? "caption.last_switched" : "caption.none_switched", { count: switched });
  return t("caption.switched", { round, count: switched });
}

/**
 * @param {Step} earlier
 * @param {Step} step
 */
function inertia({ inertia: before }, step) {
  const now = { inertia: step.inertia ?? 0 };
  if (before === null) return t("caption.inertia", now);
  if (before === now.inertia) return t("caption.inertia_level", now);
  if (formatNumber(before) === formatNumber(now.inertia)) return t("caption.inertia_slight", now);
  return t("caption.inertia_fell", { before, ...now });
}

/** @param {Step} step */
function emptyClusters({ sizes }) {
  const count = sizes.filter((size) => size === 0).length;
  return count ? t("caption.empty", { count, cluster: sizes.indexOf(0) + 1 }) : "";
}
