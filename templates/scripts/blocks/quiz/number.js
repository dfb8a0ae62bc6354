/** A typed number. Python has worked out the range that counts as each expected answer. */

import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { parseNumber } from "explainer/lib/typed-number";

/**
 * @param {Element} range
 * @param {number} value
 */
const covers = (range, value) =>
  Number(range.getAttribute("data-low")) <= value && value <= Number(range.getAttribute("data-high"));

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
      const [bare, afterPercent] = input.value.normalize("NFKC").split(/%(?=\s*$)/);
      const typed = parseNumber(bare);
      if ("problem" in typed) return { message: t(`quiz.number_${typed.problem}`, { text: input.value.trim() }) };
      const isShare = afterPercent !== undefined && !input.dataset.unit?.includes("%");
      // Rounding removes the error of the division, which an exact answer would not allow.
      const value = isShare ? Number((typed.value / 100).toPrecision(15)) : typed.value;
      if (covers(input, value)) return { result: "right" };
      // A question may ask for a percentage in words only. Then 67% for 67 is not a wrong answer.
      if (typed.value > 1 && covers(input, typed.value)) return { message: t("quiz.number_invalid") };
      wrongAnswers.find((range) => covers(range, value))?.setAttribute("data-mark", "wrong");
      return { result: "wrong" };
    },
  };
}
