// The top of the screen: the title, how far the lecture has come, and the buttons.
import { element } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { iconButton } from "explainer/site/full-screen/figures";
import { wordsOf } from "explainer/site/full-screen/stops";

/** @import { Stop } from "explainer/site/full-screen/stops" */

/**
 * @param {Stop[]} stops
 * @param {boolean} slides whether the whole lesson is presented
 * @param {{turn: (direction: number) => void, leave: () => void}} actions
 */
export function createBar(stops, slides, { turn, leave }) {
  const heading = element("h1");
  const position = element("span", { role: "status" });
  /** @type {(label: string, attributes: Record<string, number | boolean>, action: () => void) => HTMLButtonElement} */
  const button = (label, attributes, action) => Object.assign(iconButton(label, attributes), { onclick: action });
  const previous = button(t(slides ? "screen.back" : "screen.previous"), { "data-direction": -1 }, () => turn(-1));
  const next = button(t(slides ? "screen.forward" : "screen.next"), { "data-direction": 1 }, () => turn(1));
  const contents = button(t("screen.contents"), { "data-contents": true }, () => turn(-Infinity));
  const close = button(t("player.leave_full_screen"), { "data-leave": true }, leave);
  const marks = stops.map(({ section }) => element("i", { class: section && "section" }));
  const progress = element("div", { class: "slide-progress", "aria-hidden": true }, ...marks);
  const between = stops.length > 1 || slides ? [position, previous, next] : [];
  const last = slides ? [contents, close, progress] : [close];

  return {
    element: element("header", { class: "full-screen-bar" }, heading, ...between, ...last),
    /** @type {(stop: Stop, page: number, pageCount: number) => void} */
    show(stop, page, pageCount) {
      const index = stops.indexOf(stop);
      const part = element("small", {}, " ", t("screen.page", { number: page + 1, count: pageCount }));
      heading.replaceChildren(...wordsOf(stop.title), pageCount > 1 ? part : "");
      position.textContent = t("screen.position", { number: index + 1, count: stops.length });
      previous.disabled = index === 0;
      // On the last slide, the button still has the figure's own presses to give.
      next.disabled = index === stops.length - 1 && !slides;
      for (const [i, mark] of marks.entries()) mark.classList.toggle("reached", i <= index);
    },
  };
}
