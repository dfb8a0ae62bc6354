// A lab: its buttons, and what it says about each run.

import { mountDownloads } from "explainer/blocks/lab/downloads";
import { Editor } from "explainer/blocks/lab/editor";
import { hasPython, isBusy, load, onLoading, run, stop } from "explainer/blocks/lab/python";
import { element, find, findAll } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { savedAnswer } from "explainer/model/answers";
import { codes, keepCode, labs, nameOf } from "explainer/model/lab-code";
import { embeddedTrace, loadPoints } from "explainer/model/packing";
import { NO_CODE } from "explainer/model/progress";

/**
 * @import { Code } from "explainer/model/progress"
 * @import { Outcome } from "explainer/blocks/lab/python"
 */

const LONG_RUN_MS = 5000;

/** @param {string} text in which backticks enclose code */
const paragraph = (text) =>
  element("p", {}, ...text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part)));

/** @param {Outcome} outcome */
function verdictOf({ paragraphs = [], arithmetic = [] }) {
  const texts = paragraphs.map((said) => said.map(([key, values]) => t(`verdict.${key}`, values)).join(" "));
  if (!texts.length) texts.push(t("lab.finished"));
  return [...texts.map(paragraph), ...arithmetic.map((line) => element("samp", {}, line))];
}

/** @param {HTMLElement} root */
function mount(root) {
  const { run: key, ...marking } = JSON.parse(root.dataset.setup ?? "");
  const marked = "marked" in root.dataset;
  const button = (/** @type {string} */ name) => find(root, `[data-do=${name}]`);
  const verdict = find(root, ".lab-verdict");
  const output = find(root, ".lab-output");
  const lastRun = find(root, ".lab-last-run");
  const loading = find(root, ".lab-loading");
  const editor = new Editor(root, start);
  const starter = editor.field.defaultValue;
  const [lab] = labs.filter(({ id }) => id === root.dataset.id);
  const kept = () => codes.get(nameOf(lab)) ?? NO_CODE;
  /** @type {{code: string} | null} the run that is under way */
  let running = null;
  /** @type {((outcome: Outcome) => void) | undefined} */
  let showPictures;
  // Python's loading is shown only in the labs that the reader has entered.
  let reached = false;
  // Whether the verdict on show comes from a run since the last edit.
  let isFresh = false;
  /** @type {ReturnType<typeof savedAnswer> | undefined} the best result so far, which the score counts */
  let mark;

  const say = (/** @type {string} */ text) => verdict.replaceChildren(paragraph(text));

  /** @param {Partial<Code>} [change] */
  async function keep(change = { failed: false }) {
    const code = editor.code === starter ? "" : editor.code;
    find(root, ".lab-unsaved").hidden = await keepCode(lab, { code, ...change });
  }

  /** @param {string | null} shown */
  function showResult(shown) {
    if (shown) root.dataset.result = shown;
    else delete root.dataset.result;
    const hasPassed = mark?.result() === "right";
    const { passed } = kept();
    root.toggleAttribute("data-passed", hasPassed);
    find(root, ".lab-mark").hidden = !hasPassed || shown === "right" || passed === editor.code;
    find(root, ".lab-passed").hidden = !passed || passed === editor.code;
    find(root, ".lab-passed code").textContent = passed;
  }

  function clear() {
    showResult(null);
    verdict.replaceChildren();
    lastRun.hidden = true;
    isFresh = false;
    output.replaceChildren();
    output.removeAttribute("tabindex");
    editor.markLine();
  }

  /** @type {(text: string, kind?: string) => void} */
  function print(text, kind) {
    output.append(kind ? element("span", { class: kind }, text) : text);
    output.tabIndex = 0;
  }

  /** Show the saved verdict only if it was given to the code that is now in the editor. */
  function showKnown() {
    isFresh = false;
    const { code, failed, passed } = kept();
    const hasFailed = mark?.result() && failed && editor.code === (code || starter);
    const hasPassed = mark?.result() === "right" && passed && passed === editor.code;
    const result = hasFailed ? "wrong" : hasPassed ? "right" : null;
    showResult(result);
    if (result) say(t(result === "right" ? "lab.was_right" : "lab.was_wrong"));
    else if (hasPython()) verdict.replaceChildren();
    // A screen reader would read this message out at each keystroke if it were set again.
    else if (!verdict.hasChildNodes()) say(t("lab.no_python"));
  }

  /** @param {string} code */
  function restore(code) {
    if (running) stop(root);
    setRunning(null);
    editor.code = code;
    clear();
    showPictures?.({});
    showKnown();
  }

  /** After an edit, advice on a mistake moves into a fold, since the reader may still need it. */
  function retireVerdict() {
    if (root.dataset.result === "right") showPictures?.({});
    else if (isFresh && root.dataset.result !== "done") {
      find(lastRun, "div").replaceChildren(...verdict.childNodes);
      lastRun.hidden = false;
    }
    showKnown();
  }

  function reach() {
    reached = true;
    load();
  }

  /** @param {{code: string} | null} now */
  function setRunning(now) {
    running = now;
    root.classList.toggle("running", !!now);
  }

  async function start() {
    if (running?.code === editor.code) return;
    if (running) stop(root);
    const mine = { code: editor.code };
    setRunning(mine);
    clear();
    reach();
    const scenario = embeddedTrace(key);
    await loadPoints(scenario);
    if (isBusy()) say(t("lab.waiting"));
    let slow = 0;
    const outcome = await run({
      lab: root,
      job: { ...mine, ...marking, columns: scenario.d, start: scenario.steps[0].centroids },
      points: scenario.points,
      onStart() {
        say(t("lab.running"));
        slow = setTimeout(() => say(t("lab.still_running")), LONG_RUN_MS);
      },
      onPrint(text, cut) {
        print(text);
        if (cut) print(t("lab.cut"), "lab-cut");
      },
    });
    clearTimeout(slow);
    if (outcome.pair || outcome.shown?.length) {
      const { createPictures } = await import("explainer/blocks/lab/pictures");
      showPictures ??= createPictures(root, scenario);
    }
    if (running !== mine) return;
    setRunning(null);
    finish(outcome, mine.code);
    showPictures?.(outcome);
    if (mine.code !== editor.code) retireVerdict();
  }

  /** @type {(outcome: Outcome, code: string) => void} */
  function finish(outcome, code) {
    if (outcome.detail) print(outcome.detail, "lab-error");
    if (outcome.failure) return say(t(`lab.${outcome.failure}`));
    verdict.replaceChildren(...verdictOf(outcome));
    if (outcome.error) {
      print(outcome.error.frames, "lab-frames");
      print(outcome.error.message, "lab-error");
    }
    if (code === editor.code) {
      editor.markLine(outcome.error?.line);
      if (root.matches(":focus-within")) verdict.scrollIntoView({ block: "nearest" });
    }
    output.scrollTop = outcome.error ? output.scrollHeight : 0;
    const result = outcome.result === "right" ? "right" : "wrong";
    if (mark) {
      keep({ failed: result === "wrong" && code === editor.code, ...(result === "right" && { passed: code }) });
      if (mark.result() !== "right") mark.save(result, "");
    }
    isFresh = true;
    showResult(mark ? result : outcome.result);
  }

  /** @type {(code: string, failed: boolean) => void} */
  function replaceCode(code, failed) {
    editor.code = code;
    keep({ failed });
    restore(code);
  }

  function reset() {
    const [code, { failed }] = [editor.code, kept()];
    replaceCode(starter, false);
    if (code === starter) return;
    button("undo").hidden = false;
    button("undo").onclick = () => {
      replaceCode(code, failed);
      button("reset").focus();
      button("undo").hidden = true;
    };
  }

  if (marked) mark = savedAnswer(lab.key, () => running || showKnown());
  codes.listeners.push(() => {
    // Saved code is empty both for the starter and for an editor that the reader has emptied.
    if (editor.code !== kept().code && editor.code !== (kept().code || starter)) restore(kept().code || starter);
    else if (!running && !isFresh) showKnown();
  });
  restore(kept().code || starter);
  mountDownloads(root, () => editor.code);
  editor.field.addEventListener("focus", reach);
  editor.field.addEventListener("input", () => {
    button("undo").hidden = true;
    keep();
    if (!running) retireVerdict();
  });
  button("run").addEventListener("click", start);
  button("stop").addEventListener("click", () => stop(root));
  button("reset").addEventListener("click", reset);
  onLoading((progress, failure) => {
    loading.hidden = progress === null || !reached;
    find(loading, "progress", HTMLProgressElement).value = progress ?? 0;
    if (failure && reached) say(t(`lab.${failure}`));
  });
}

for (const root of findAll("[data-lab]")) mount(root);
