// Where a new point goes in a mixture, or among medoids. blocks/clusters.js has the rule of the nearest centroid.
import { formatNumber, t } from "explainer/lib/strings";
import { distanceIn } from "explainer/model/metric";
import { sharesOf } from "explainer/model/mixture";

/**
 * @typedef {object} Rule
 * @property {string} [metric] for medoids
 * @property {{weights: number[], covariances: number[]}} [marks] for a mixture, flattened
 */

/**
 * Each cluster's score, of which the least wins, and the words that go with them.
 * @param {number[]} point in the clustered space
 * @param {{centroids: number[][], scaling: unknown, rule?: Rule}} model
 */
export function place(point, { centroids, scaling, rule = {} }) {
  if (!rule.marks) {
    const scores = centroids.map((medoid) => distanceIn(rule)(point, medoid));
    const named = rule.metric === "manhattan" ? "manhattan" : "euclidean";
    const heading = t(`clusters.medoids_${named}${scaling ? "_scaled" : ""}`);
    return { scores, shown: scores.map((score) => formatNumber(score)), heading, tie: "clusters.tie" };
  }
  const shares = [...sharesOf({ d: point.length, points: point }, { centroids, marks: rule.marks })(0)];
  return {
    scores: shares.map((share) => -share),
    shown: shares.map((share) => t("player.percent", { percent: Math.round(1000 * share) / 10 })),
    heading: t("clusters.shares"),
    tie: "clusters.share_tie",
  };
}
