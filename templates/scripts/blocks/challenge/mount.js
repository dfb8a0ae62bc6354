/** A challenge in the page: show the step before, take a prediction, then play the true step. */

import { element, find, isShortcut } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { savedAnswer } from "explainer/model/answers";
import { embeddedTrace } from "explainer/model/packing";
import { attach } from "explainer/player/attach";
import { Playback } from "explainer/player/playback";
import { createView } from "explainer/views/scatter";

/** @import { Prediction } from "explainer/blocks/challenge/prediction" */

const REVEAL_MS = 1200;

/** @param {HTMLElement} root */
export async function mountChallenge(root) {
  const { kind, script = kind, key = "", trace: traceKey = "" } = root.dataset;
  const { predict, mountStage } = await import(`explainer/blocks/challenge/${script}`);
  const trace = embeddedTrace(traceKey);
  const status = find(root, ".question-verdict");
  const [check, another, replay] = ["check", "another", "replay"].map((job) =>
    find(root, `[data-${job}]`, HTMLButtonElement),
  );
  const stage = find(root, ".challenge-stage");
  // A kind that fills the stage itself leaves the plot outside the page.
  const scatter = createView(mountStage ? element("div") : stage, { inspect: false, label: t("challenge.plot") });
  const playback = new Playback(root, { trace });
  const blanks = [root, ...[...root.querySelectorAll("template")].map((template) => template.content)].map((holder) =>
    find(holder, ".challenge-case").cloneNode(true),
  );

  let current = 0;
  let step = 0;
  let touched = false;
  let prediction = /** @type {Prediction} */ ({});
  const committed = () => "result" in root.dataset;

  /** @param {number} index */
  function ask(index) {
    const caseRoot = /** @type {HTMLElement} */ (blanks[index].cloneNode(true));
    find(root, ".challenge-case").replaceWith(caseRoot);
    const question = JSON.parse(caseRoot.dataset.case ?? "");
    [current, step] = [index, question.step];
    prediction = predict(caseRoot, question, scatter, trace);
    showVerdict(undefined, "");
    // Regions would give the answer away.
    playback.load(trace, { step: step - 1, layers: [], ...prediction.view });
  }

  /**
   * @param {string | null | undefined} result
   * @param {string} message
   */
  function showVerdict(result, message) {
    if (result) root.dataset.result = result;
    else delete root.dataset.result;
    status.textContent = message;
    find(root, "fieldset", HTMLFieldSetElement).disabled = check.hidden = !!result;
    replay.hidden = !result;
    another.hidden = !result && blanks.length === 1;
    another.classList.toggle("primary", !!result);
  }

  function playStep(tween = true) {
    const { layers, until = step } = prediction;
    playback.load(trace, { step: Math.max(0, Math.min(step, until) - 1), layers, bare: false });
    playback.goTo(until, { tween, duration: REVEAL_MS });
  }

  function commit(tween = true) {
    const { result, message } = prediction.judge();
    showVerdict(result, message ?? t(result === "right" ? "quiz.right" : "challenge.wrong"));
    if (result) playStep(tween);
    return result;
  }

  function checkAndSave() {
    touched = true;
    const result = commit();
    if (!result) return;
    another.focus({ preventScroll: true });
    // On a phone the plot may be off screen by now, and the step is what the reader came to see.
    for (const part of [stage, status]) part.scrollIntoView({ block: "nearest" });
    // More practice never takes a right answer away.
    if (result === "right" || saved.result() !== "right") saved.save(result, `${current}:${prediction.answer()}`);
  }

  ask(0);
  // Where the keyboard has the list, the plot is only a picture to it.
  if (!prediction.press) Object.assign(scatter.element, { tabIndex: -1, role: "img" });
  scatter.overlays.add((pen) => prediction.paint(pen, committed()));
  if (mountStage) mountStage(playback, stage);
  else attach(playback, stage, scatter);

  check.addEventListener("click", checkAndSave);
  replay.addEventListener("click", () => playStep());
  another.addEventListener("click", () => {
    touched = true;
    ask((current + 1) % blanks.length);
    find(root, ".challenge-question").focus();
  });
  root.addEventListener("input", () => {
    touched = true;
    status.textContent = "";
    scatter.redraw();
  });
  root.addEventListener("keydown", (event) => {
    if (committed()) return;
    if (event.key === "Enter" && (event.target instanceof HTMLInputElement || event.target === scatter.element)) {
      event.preventDefault();
      checkAndSave();
    } else if (event.target === scatter.element && !isShortcut(event)) prediction.press?.(event);
  });
  scatter.element.addEventListener("click", (event) => committed() || prediction.tap(scatter.pixelOf(event)));
  scatter.element.addEventListener("pointermove", (event) => {
    // A finger that moves is scrolling.
    if (event.buttons === 1 && event.pointerType !== "touch" && !committed()) prediction.drag?.(scatter.pixelOf(event));
  });

  const saved = savedAnswer(key, (entry) => {
    if (!entry) {
      touched = false;
      return ask(0);
    }
    if (touched) return;
    const [index, answer] = entry.answer.split(":");
    if (answer && blanks[Number(index)]) {
      ask(Number(index));
      prediction.fill(answer, entry.result);
      commit(false);
    } else status.textContent = t("challenge.earlier");
  });
}
