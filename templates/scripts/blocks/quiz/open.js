/** An answer in the reader's own words, which they compare with the model answer and mark themselves. */

import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @param {HTMLElement} root */
export function createKind(root) {
  const input = find(root, "textarea[data-answer]", HTMLTextAreaElement);
  const model = find(root, ".question-answer", HTMLDetailsElement);

  return {
    selfMarked: true,
    answer: () => input.value,

    /** @param {string} answer */
    fill(answer) {
      input.value = answer;
    },

    /** @param {string | null} [ownMark] */
    judge(ownMark) {
      if (!input.value.trim()) return { message: t("quiz.write_first") };
      root.dataset.tried = "";
      model.open = true;
      if (!ownMark) return { result: null, message: t("quiz.compare") };
      return { result: ownMark, message: ownMark === "right" ? t("quiz.own_right") : t("quiz.own_wrong") };
    },
  };
}
