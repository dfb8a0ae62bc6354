/** One answer or several. An option is known by its input's value, wherever it has been shuffled to. */

import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @param {HTMLElement} root */
export function createKind(root) {
  const list = find(root, ".question-options");
  const options = [...list.children].map((row) => ({
    row,
    input: find(row, "input", HTMLInputElement),
    right: row.hasAttribute("data-right"),
  }));
  const chosen = () => options.filter(({ input }) => input.checked);
  const several = options[0].input.type === "checkbox";

  if ("shuffle" in root.dataset) {
    const rows = [...list.children];
    while (rows.length) list.append(...rows.splice(Math.floor(Math.random() * rows.length), 1));
  }
  // Feedback is read out as it appears, but not when a saved answer comes back.
  list.addEventListener("focusin", () => list.setAttribute("aria-live", "polite"));

  return {
    answer: () =>
      chosen()
        .map(({ input }) => Number(input.value))
        .sort((a, b) => a - b)
        .join("."),

    /** @param {string} answer */
    fill(answer) {
      for (const { input } of options) input.checked = answer.split(".").includes(input.value);
    },

    /** @returns {{result?: "right" | "wrong", message?: string}} */
    judge() {
      if (!chosen().length) return { message: t("quiz.choose") };
      for (const { row, right } of chosen()) row.setAttribute("data-mark", right ? "right" : "wrong");
      if (options.every(({ input, right }) => input.checked === right)) return { result: "right" };
      const onlyMissing = several && chosen().every(({ right }) => right);
      return { result: "wrong", message: onlyMissing ? t("quiz.more") : undefined };
    },
  };
}
