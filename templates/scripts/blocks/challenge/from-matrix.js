/** A choice that is worked out from a table of distances. The table is plain until the reader has answered. */

import { createKind } from "explainer/blocks/quiz/choice";
import { mountView } from "explainer/player/attach";

/** @type {(playback: import("explainer/player/playback").Playback, stage: HTMLElement) => void} */
export const mountStage = (playback, stage) =>
  mountView("matrix", playback, stage, { data: JSON.parse(stage.dataset.matrix ?? "") });

/** @type {import("explainer/blocks/challenge/prediction").Predict<{step: number}>} */
export function predict(caseRoot) {
  const { until } = JSON.parse(caseRoot.dataset.drawing ?? "{}");
  return { ...createKind(caseRoot), layers: [], until, view: { step: 0, bare: true }, tap() {}, paint() {} };
}
