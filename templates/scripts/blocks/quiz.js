/** What every quiz does: check, give a verdict, save, and come back as it was left. Each kind adds its inputs. */

import { find, findAll } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { savedAnswer } from "explainer/model/answers";

/**
 * @import { Entry, Result } from "explainer/model/progress"
 *
 * @typedef {object} Kind
 * @property {boolean} [selfMarked] the reader gives the mark, so it outlasts an edit, and each edit is saved
 * @property {() => string} answer what the inputs hold, in the form that is stored
 * @property {(answer: string) => void} fill put a stored answer back; "" empties the inputs
 * @property {(saved?: Result) => Verdict} judge mark the inputs; `saved` is the reader's own mark, if they gave one
 *
 * @typedef {object} Verdict
 * @property {Result} [result] left out when the inputs hold no answer yet
 * @property {string} [message]
 */

/**
 * @param {HTMLElement} root
 * @param {Kind} kind
 */
function mount(root, kind) {
  const status = find(root, ".question-verdict");
  let edited = false;
  const saved = savedAnswer(root.dataset.quiz ?? "", restore);

  function clear() {
    delete root.dataset.result;
    status.textContent = "";
    for (const marked of root.querySelectorAll("[data-mark]")) marked.removeAttribute("data-mark");
  }

  /** @param {Verdict} verdict */
  function show({ result, message }) {
    if (result) root.dataset.result = result;
    if (result === "wrong") root.dataset.tried = "";
    status.textContent = message ?? (result === "right" ? t("quiz.right") : t("quiz.wrong"));
  }

  /** @param {Entry} [entry] */
  function restore(entry) {
    if (entry && edited) return;
    edited = false;
    clear();
    kind.fill(entry?.answer ?? "");
    if (!entry) {
      delete root.dataset.tried;
      for (const fold of root.querySelectorAll("details")) fold.open = false;
    } else if (entry.result && entry.answer && entry.answer === kind.answer()) show(kind.judge(entry.result));
    // An LMS that is short of room keeps the result alone.
    else if (entry.result && !entry.answer) show({ result: entry.result });
  }

  /** @param {Result} [ownMark] */
  function check(ownMark) {
    clear();
    const verdict = kind.judge(ownMark ?? saved.result());
    show(verdict);
    if (verdict.result === undefined) return;
    edited = false;
    saved.save(verdict.result, kind.answer());
  }

  for (const button of findAll("button[data-check]", root)) {
    button.addEventListener("click", () => check(/** @type {Result} */ (button.dataset.check || null)));
  }
  root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("input[data-answer]")) check();
  });
  root.addEventListener("input", (event) => {
    if (!(/** @type {Element} */ (event.target).matches("[data-answer]"))) return;
    if (kind.selfMarked) saved.save(kind.answer().trim() ? saved.result() : null, kind.answer());
    else edited = true;
    if (edited || !saved.result()) clear();
  });
}

for (const root of findAll("[data-quiz]")) {
  import(`explainer/blocks/quiz/${root.dataset.inputs}`).then(({ createKind }) => mount(root, createKind(root)));
}
