// The table of steps. A click on a row goes to that step.
import { addStyles, element, find } from "explainer/lib/dom";
import { formatNumber } from "explainer/lib/strings";

/** @import { Trace } from "explainer/model/trace" */
/** @import { State, View } from "explainer/views/shared/view" */

addStyles("step-table");

/**
 * @param {Element} host
 * @param {(step: number) => void} goTo
 * @returns {View}
 */
export function createStepTable(host, goTo) {
  const body = find(host, "tbody", HTMLTableSectionElement);
  const box = find(host, "div");
  /** @type {State | undefined} */
  let shown;

  /** @type {(trace: Trace, index: number) => HTMLElement} */
  const rowOf = (trace, index) => {
    const { phase, switched, measures, marks } = trace.steps[index];
    const name = element("th", { scope: "row" }, element("button", { type: "button" }, trace.stepNames[index]));
    const tally = marks.merged ? trace.total - marks.merged[0] : switched || phase === "assign" ? switched : NaN;
    const numbers = trace.measure ? [tally, measures[trace.measure] ?? NaN] : [tally];
    const row = element("tr", {}, name, ...numbers.map((number) => element("td", {}, formatNumber(number))));
    row.addEventListener("click", () => goTo(index));
    return row;
  };

  return {
    draw(state) {
      const { trace, step } = state;
      if (trace === shown?.trace && step === shown.step) return;
      if (trace !== shown?.trace) body.replaceChildren(...trace.steps.map((_, index) => rowOf(trace, index)));
      body.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const { offsetTop, offsetHeight } = body.rows[step];
      body.rows[step].setAttribute("aria-current", "step");
      // Not scrollIntoView, which would move the whole page too.
      const underHeadings = offsetTop - body.offsetTop;
      box.scrollTop = Math.min(Math.max(box.scrollTop, offsetTop + offsetHeight - box.clientHeight), underHeadings);
      shown = state;
    },
  };
}
