// The keys and swipes that turn the slides.
import { isShortcut } from "explainer/lib/dom";

/** @type {Record<string, number>} A clicker sends these, so they work wherever the focus has been left. */
const PAGE_KEYS = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} These turn slides too, unless the focus is on a control that uses them. */
const SLIDE_KEYS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity };
const USES_KEYS = "input, select, textarea, [role=slider], [role=application], [role=tab]";
const USES_DRAGS = "input, textarea, [role=slider], .parallel, :is(.playground, .challenge) .plot";
const SHORTEST_SWIPE = 50;

/**
 * @param {(direction: number) => void} turn takes 1, -1, or -Infinity for the first slide
 * @param {boolean} slides whether the whole lesson is presented. One figure keeps the other keys for its own steps.
 * @param {AbortSignal} signal
 */
export function listenForTurns(turn, slides, signal) {
  const options = { capture: true, signal };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    const taken =
      target instanceof Element && target.matches(key === " " ? `${USES_KEYS}, button, summary` : USES_KEYS);
    const direction = PAGE_KEYS[key] ?? (slides && !taken && SLIDE_KEYS[key]);
    if (!direction || isShortcut(event)) return;
    event.preventDefault();
    event.stopPropagation();
    turn(direction);
  }

  /** @type {Touch | undefined} */
  let start;

  /** @param {TouchEvent} event */
  function onTouchStart({ target, touches }) {
    const scroller = target instanceof Element && target.closest(".scroll-x, pre");
    const scrolls = scroller && scroller.scrollWidth > scroller.clientWidth + 1;
    const taken = target instanceof Element && target.closest(USES_DRAGS);
    const zoomed = (visualViewport?.scale ?? 1) > 1;
    start = touches.length > 1 || scrolls || taken || zoomed ? undefined : touches[0];
  }

  /** @param {TouchEvent} event */
  function onTouchEnd({ changedTouches: [end] }) {
    if (!start) return;
    const [across, down] = [start.clientX - end.clientX, start.clientY - end.clientY];
    if (Math.abs(across) > Math.max(SHORTEST_SWIPE, 2 * Math.abs(down))) turn(Math.sign(across));
  }

  addEventListener("keydown", onKey, options);
  addEventListener("touchstart", onTouchStart, options);
  addEventListener("touchend", onTouchEnd, options);
}
