// Buttons that page through the columns, when the view has more of them than fit.
import { element } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/**
 * @param {number} total
 * @param {() => void} turned
 */
export function createPager(total, turned) {
  let first = 0;
  let room = total;
  const label = element("span", { "aria-live": "polite" });
  const [earlier, later] = [-1, 1].map((direction) => {
    const name = t(direction < 0 ? "parallel.earlier" : "parallel.later");
    const button = element("button", { type: "button", "aria-label": name, title: name }, direction < 0 ? "‹" : "›");
    button.addEventListener("click", () => {
      // Two pages share one column, so that every two neighbouring columns can be seen together.
      first += direction * Math.max(1, room - 1);
      turned();
    });
    return button;
  });
  const box = element("div", { class: "column-pager" }, earlier, label, later);

  return {
    element: box,
    /**
     * The columns to show.
     * @param {number} fitting how many there is room for
     */
    columns(fitting) {
      room = Math.min(total, fitting);
      first = Math.max(0, Math.min(first, total - room));
      box.hidden = room === total;
      label.textContent = t("parallel.columns", { first: first + 1, last: first + room, total });
      earlier.setAttribute("aria-disabled", String(first === 0));
      later.setAttribute("aria-disabled", String(first + room === total));
      return Array.from({ length: room }, (_, i) => first + i);
    },
  };
}
