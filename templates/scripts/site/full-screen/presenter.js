// Shows one figure or question at a time on the whole screen, for a lecture.
//
// It is the page that goes full screen, with all else hidden, so that moving on needs no new permission and a browser
// without the Fullscreen API still fills its window. A figure with steps listens for "turn": see onTurn in lib/dom.
import { element, isShortcut } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { FIGURE, figures, iconButton, ownButton } from "explainer/site/full-screen/figures";

/** @type {Record<string, number>} */
const KEYS = { PageDown: 1, PageUp: -1 };
// Text starts as large as the style sheet allows, and shrinks this far to fit. Past that, the figure scrolls.
const SMALLEST_SCALE = 0.7;
const SCALE_STEP = 0.05;

const page = document.documentElement;
const heading = element("h1");
const position = element("span", { role: "status" });
const [previous, next] = [-1, 1].map((direction) => {
  const label = t(direction < 0 ? "screen.previous" : "screen.next");
  const button = iconButton(label, { "data-direction": direction });
  button.addEventListener("click", () => goOn(direction));
  return button;
});
const close = iconButton(t("player.leave_full_screen"), { "data-leave": true });
const bar = element("header", { class: "full-screen-bar" }, heading, position, previous, next, close);
const refit = () => requestAnimationFrame(() => fit(scale));
const resizes = new ResizeObserver(refit);

/** @type {HTMLElement[]} the figures that were on view on entering, so not those in a shut fold */
let stops = [];
/** @type {HTMLElement | undefined} */
let current;
let scale = 1;
let dragging = false;

/** @param {HTMLElement} figure */
export function enter(figure) {
  stops = figures.filter((other) => !other.closest("details:not([open]), [hidden]"));
  page.classList.add("full-screen");
  document.body.prepend(bar);
  // Where this is missing or refused, the figure fills the window.
  page.requestFullscreen?.().catch(() => {});
  present(figure);
}

function leave() {
  const figure = current;
  if (!figure) return;
  release();
  bar.remove();
  page.classList.remove("full-screen");
  const comeBack = () => {
    figure.scrollIntoView({ block: figure.offsetHeight < innerHeight ? "center" : "start" });
    ownButton(figure)?.focus({ preventScroll: true });
    figure.dispatchEvent(new Event("fullscreenleave"));
  };
  if (document.fullscreenElement) document.exitFullscreen().then(comeBack);
  else comeBack();
}

function release() {
  resizes.disconnect();
  current?.classList.remove("presented");
  current = undefined;
}

/** @param {HTMLElement} figure */
function present(figure) {
  release();
  current = figure;
  dragging = false;
  figure.classList.add("presented");
  heading.textContent = headingAbove(figure);
  const index = stops.indexOf(figure);
  position.textContent = t("screen.position", { number: index + 1, count: stops.length });
  previous.disabled = index === 0;
  next.disabled = index === stops.length - 1;
  for (const part of [position, previous, next]) part.hidden = stops.length < 2;
  fit(1);
  scrollTo(0, 0);
  resizes.observe(figure);
  if (!figure.hasAttribute("tabindex")) figure.tabIndex = -1;
  figure.focus({ preventScroll: true });
}

/** @param {HTMLElement} figure */
function headingAbove(figure) {
  const before = [...document.querySelectorAll("main :is(h1, h2)")].filter(
    (other) => other.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return before.at(-1)?.textContent ?? document.title;
}

/**
 * While one figure is shown the text only shrinks, so that it does not jump about from step to step.
 * @param {number} largest
 */
function fit(largest) {
  if (!current || dragging) return;
  for (scale = largest; ; scale -= SCALE_STEP) {
    page.style.setProperty("--screen-scale", scale.toFixed(2));
    const spills = page.scrollHeight > page.clientHeight || page.scrollWidth > page.clientWidth;
    const tables = [...current.querySelectorAll(".scroll-x")];
    const cut = tables.some((table) => table.scrollWidth > table.clientWidth + 1);
    if (!(spills || cut) || scale < SMALLEST_SCALE + SCALE_STEP / 2) return;
  }
}

/**
 * Take the figure's own next step, or else scroll through the rest of it, or else go to its neighbour.
 * @param {number} direction 1 or -1
 */
function turn(direction) {
  if (!current) return;
  const parts = [current, ...current.querySelectorAll(FIGURE)].filter((part) => part.getClientRects().length);
  const event = () => new CustomEvent("turn", { detail: direction, cancelable: true });
  if (parts.some((part) => !part.dispatchEvent(event()))) return;
  const unseen = direction < 0 ? scrollY : page.scrollHeight - page.clientHeight - scrollY;
  if (unseen > bar.offsetHeight) scrollBy(0, direction * 0.8 * innerHeight);
  else goOn(direction);
}

/** @param {number} direction */
function goOn(direction) {
  const neighbour = current && stops[stops.indexOf(current) + direction];
  if (neighbour) present(neighbour);
}

close.addEventListener("click", leave);
addEventListener("resize", () => fit(1));
// Fitting would move a plot from under the pointer.
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    dragging = type === "pointerdown";
    refit();
  });
}
addEventListener("beforeprint", leave);
// A link to elsewhere in the lesson cannot be followed while the rest is hidden.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href^='#']") && leave(), {
  capture: true,
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
// A clicker has no other keys, so these work wherever the focus has been left.
addEventListener(
  "keydown",
  (event) => {
    if (!current || !KEYS[event.key] || isShortcut(event)) return;
    event.preventDefault();
    event.stopPropagation();
    turn(KEYS[event.key]);
  },
  { capture: true },
);
addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && leave());
