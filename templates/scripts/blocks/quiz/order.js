/** Items that the reader moves up and down. */

import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @param {HTMLElement} root */
export function createKind(root) {
  const list = find(root, ".question-options");
  const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
  const asBuilt = rows();

  for (const row of asBuilt) {
    for (const button of row.querySelectorAll("button[data-move]")) {
      button.addEventListener("click", () => {
        // The neighbour moves, not the row, so that the button keeps the focus.
        const up = button.getAttribute("data-move") === "up";
        const neighbour = up ? row.previousElementSibling : row.nextElementSibling;
        if (!neighbour) return;
        row.insertAdjacentElement(up ? "afterend" : "beforebegin", neighbour);
        list.dispatchEvent(new Event("input", { bubbles: true }));
        const words = { letter: row.dataset.letter ?? "", place: rows().indexOf(row) + 1, count: asBuilt.length };
        find(root, ".question-verdict").textContent = t("quiz.moved", words);
      });
    }
  }

  return {
    answer: () =>
      rows()
        .map((row) => row.dataset.item)
        .join("."),

    /** @param {string} answer */
    fill(answer) {
      /** @param {HTMLElement} row */
      const place = (row) => answer.split(".").indexOf(row.dataset.item ?? "");
      list.append(...[...asBuilt].sort((a, b) => place(a) - place(b)));
    },

    judge() {
      let count = 0;
      for (const [place, row] of rows().entries()) {
        const inPlace = Number(row.dataset.place) === place;
        row.dataset.mark = inPlace ? "right" : "wrong";
        count += Number(inPlace);
      }
      if (count === asBuilt.length) return { result: "right" };
      return { result: "wrong", message: t("quiz.in_place", { count, total: asBuilt.length }) };
    },
  };
}
