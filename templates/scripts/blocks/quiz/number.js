/** A typed number. Python has worked out the range that counts as each expected answer. */

import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";

/** @param {HTMLElement} root */
export function createKind(root) {
  const input = find(root, "input[data-answer]", HTMLInputElement);
  const wrongAnswers = [...root.querySelectorAll(".quiz-slip")];

  return {
    answer: () => input.value.trim(),

    /** @param {string} answer */
    fill(answer) {
      input.value = answer;
    },

    judge() {
      const typed = parseNumber(input.value);
      if ("problem" in typed) return { message: t(`quiz.number_${typed.problem}`, { text: input.value.trim() }) };
      /** @param {Element} range */
      const covers = (range) =>
        Number(range.getAttribute("data-low")) <= typed.value && typed.value <= Number(range.getAttribute("data-high"));
      if (covers(input)) return { result: "right" };
      wrongAnswers.find(covers)?.setAttribute("data-mark", "wrong");
      return { result: "wrong" };
    },
  };
}
