// A lab: its buttons, and what it says about each run.

import { mountDownloads } from "explainer/blocks/lab/downloads";
import { savedDraft } from "explainer/blocks/lab/draft";
import { Editor } from "explainer/blocks/lab/editor";
import { hasPython, isBusy, load, onLoading, run, stop } from "explainer/blocks/lab/python";
import { element, find, findAll } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { savedAnswer } from "explainer/model/answers";
import { embeddedTrace, loadPoints } from "explainer/model/packing";

/**
 * @import { Entry, Result } from "explainer/model/progress"
 * @import { Outcome } from "explainer/blocks/lab/python"
 */

const LONG_RUN_MS = 5000;

/** @param {string} text in which backticks enclose code */
const paragraph = (text) =>
  element("p", {}, ...text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part)));

/** @param {Outcome} outcome */
function verdictOf({ slip, sentences = [], arithmetic = [] }) {
  const said = sentences.map((/** @type {[string, {}]} */ [key, values]) => t(`verdict.${key}`, values));
  // The slip leads, if it has a name.
  const texts = slip ? [t(`verdict.slip_${slip}`), said.join(" ")] : [said.join(" ") || t("lab.finished")];
  return [...texts.map(paragraph), ...arithmetic.map((/** @type {string} */ line) => element("samp", {}, line))];
}

/** @param {HTMLElement} root */
function mount(root) {
  const { run: key, task, checks } = JSON.parse(root.dataset.setup ?? "");
  const marked = "marked" in root.dataset;
  const button = (/** @type {string} */ name) => find(root, `[data-do=${name}]`);
  const verdict = find(root, ".lab-verdict");
  const output = find(root, ".lab-output");
  const loading = find(root, ".lab-loading");
  const editor = new Editor(root, start);
  const starter = editor.field.defaultValue;
  /** @type {Result} */
  let result = null;
  /** @type {{code: string} | null} the run that is under way */
  let running = null;
  /** @type {((outcome: Outcome) => void) | undefined} */
  let showPictures;
  let reached = false;

  const say = (/** @type {string} */ text) => verdict.replaceChildren(paragraph(text));
  const keep = () => saved.save(result, editor.code === starter ? "" : editor.code);

  /** @param {string | null} shown */
  function showResult(shown) {
    if (shown) root.dataset.result = shown;
    else delete root.dataset.result;
  }

  function clear() {
    showResult(null);
    verdict.replaceChildren();
    output.replaceChildren();
    output.removeAttribute("tabindex");
    editor.markLine();
  }

  /** @type {(text: string, kind?: string) => void} */
  function print(text, kind) {
    output.append(kind ? element("span", { class: kind }, text) : text);
    output.tabIndex = 0;
  }

  /** @param {Partial<Entry>} [entry] it has no code if an LMS was short of room */
  function restore(entry) {
    // Its verdict would be saved with this other code.
    if (running) stop(root);
    setRunning(null);
    editor.code = entry?.answer || starter;
    result = entry?.result ?? null;
    clear();
    showPictures?.({});
    showResult(result);
    if (result) say(t(result === "right" ? "lab.was_right" : "lab.was_wrong"));
    else if (!hasPython()) say(t("lab.no_python"));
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
      job: { ...mine, task, checks, columns: scenario.d, start: scenario.steps[0].centroids },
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
    if (marked) result = outcome.result === "right" ? "right" : "wrong";
    showResult(result ?? outcome.result);
    keep();
  }

  function reset() {
    const before = { answer: editor.code, result };
    restore();
    keep();
    if (before.answer === starter) return;
    button("undo").hidden = false;
    button("undo").onclick = () => {
      restore(before);
      keep();
      button("reset").focus();
      button("undo").hidden = true;
    };
  }

  if (!hasPython()) say(t("lab.no_python"));
  const saved = (marked ? savedAnswer : savedDraft)(root.dataset.key ?? "", restore);
  mountDownloads(root, () => editor.code);
  editor.field.addEventListener("focus", reach);
  editor.field.addEventListener("input", () => {
    button("undo").hidden = true;
    keep();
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
