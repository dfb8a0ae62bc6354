// The endings reached on the present points, each a small picture that brings its run back.
import { element, find, svg } from "explainer/lib/dom";
import { clusterPaint } from "explainer/lib/palette";
import { t } from "explainer/lib/strings";
import { extent } from "explainer/model/plane";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Setup } from "explainer/blocks/playground/setup" */
/** @import { Trace } from "explainer/model/trace" */

/**
 * An ending that the reader has reached. It is plain JSON, so that it can be stored.
 * @typedef {object} Outcome
 * @property {string} key equal for runs that put the same points together, however their clusters are numbered
 * @property {Omit<Setup, "data">} settings
 * @property {number} k
 * @property {number} inertia
 * @property {number[]} labels
 * @property {string[]} starts
 */

const MOST_DOTS = 400;

/** @type {WeakMap<number[][], Outcome[]>} a log for each set of points, so that Undo brings it back too */
export const outcomeLogs = new WeakMap();

/**
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function mountOutcomes(root, session) {
  const section = root.querySelector(".playground-outcomes");
  if (!section) return;
  const list = find(section, "ol");
  /** @type {WeakMap<Outcome, HTMLElement>} */
  const cards = new WeakMap();

  /** @param {Outcome} outcome */
  function cardOf(outcome) {
    const known = cards.get(outcome);
    if (known) return known;
    const inertia = element("b", {}, t("playground.outcome_inertia", { inertia: outcome.inertia }));
    const button = element(
      "button",
      { type: "button" },
      picture(session.setup.data.points, outcome),
      inertia,
      " ",
      element("small"),
    );
    button.addEventListener("click", () => {
      // The seed moves on from where it was, or New start would repeat the starts already tried.
      const { data, seed } = session.setup;
      session.commit({ ...outcome.settings, data, seed }, { step: Number.POSITIVE_INFINITY });
    });
    const card = element("li", {}, button);
    cards.set(outcome, card);
    return card;
  }

  session.playback.watch(["trace", "step"], ({ trace, step }) => {
    if (session.previewing) return;
    const { points } = session.setup.data;
    const ranked = outcomeLogs.get(points) ?? [];
    outcomeLogs.set(points, ranked);
    const current = step > 0 && step === trace.last ? recordOutcome(ranked, session.setup, trace) : null;
    ranked.forEach((outcome, rank) => {
      const isBest = ranked[rank - 1]?.k !== outcome.k && ranked[rank + 1]?.k === outcome.k;
      const facts = t("playground.outcome_facts", { k: outcome.k, count: outcome.starts.length });
      const card = cardOf(outcome);
      find(card, "small").textContent = isBest ? `${facts}\n${t("playground.outcome_best")}` : facts;
      find(card, "button").ariaCurrent = outcome === current ? "true" : null;
    });
    // Cards are moved only when they must be, since moving one takes away its focus.
    const wanted = ranked.map(cardOf);
    if (wanted.length !== list.children.length || wanted.some((card, i) => card !== list.children[i])) {
      list.replaceChildren(...wanted);
    }
    section.classList.toggle("empty", !ranked.length);
  });
}

/**
 * @param {number[][]} points
 * @param {Outcome} outcome
 */
function picture(points, { labels, k }) {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => extent([points.map((point) => point[axis])]));
  const scale = 1 / (Math.max((right - left) / 92, (top - bottom) / 56) || 1);
  const dots = Array.from({ length: k }, () => "");
  for (let row = 0; row < points.length; row += Math.ceil(points.length / MOST_DOTS)) {
    const [x, y] = [points[row][0] - (left + right) / 2, (bottom + top) / 2 - points[row][1]];
    dots[labels[row]] += `M${(x * scale).toFixed(1)},${(y * scale).toFixed(1)}h0`;
  }
  const paths = dots.map((d, cluster) => svg("path", { d, stroke: clusterPaint(cluster) }));
  return svg(
    "svg",
    { viewBox: "-50 -32 100 64", "stroke-width": points.length > 50 ? 2 : 5, "aria-hidden": "true" },
    ...paths,
  );
}

/**
 * Count a finished run in `log`. Replaying the same start does not count twice. The log stays sorted by k, since
 * inertias compare only at the same k, and then by inertia.
 * @param {Outcome[]} log
 * @param {Setup} setup
 * @param {Trace} trace
 */
function recordOutcome(log, { data, ...settings }, trace) {
  const labels = Array.from(trace.labelsAt(trace.last) ?? []);
  const inOrderMet = [...new Set(labels)];
  const key = `${trace.k}:${labels.map((label) => inOrderMet.indexOf(label))}`;
  let outcome = log.find((known) => known.key === key);
  if (!outcome) {
    outcome = { key, settings, k: trace.k, inertia: trace.steps[trace.last].inertia ?? 0, labels, starts: [] };
    log.push(outcome);
    log.sort((a, b) => a.k - b.k || a.inertia - b.inertia);
  }
  outcome.starts = [...new Set([...outcome.starts, String(trace.steps[0].centroids)])];
  return outcome;
}
