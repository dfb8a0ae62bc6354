// Shows one figure, question or slide at a time on the whole screen, for a lecture.
//
// It is the page that goes full screen, with all else hidden, so that moving on needs no new permission and a browser
// without the Fullscreen API still fills its window. A figure with steps listens for "turn": see onTurn in lib/dom.
import { addStyles, element, findAll } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { createBar } from "explainer/site/full-screen/bar";
import { ownButton } from "explainer/site/full-screen/figures";
import { listenForTurns } from "explainer/site/full-screen/keys";
import { paginate } from "explainer/site/full-screen/pages";
import { arrive, depart, press, stepOnce } from "explainer/site/full-screen/presses";
import { figureStops, slideStops, wordsOf } from "explainer/site/full-screen/stops";

/** @import { Page } from "explainer/site/full-screen/pages" */
/** @import { Stop } from "explainer/site/full-screen/stops" */

// Text starts as large as the style sheet allows, and shrinks this far to fit. Past that, the figure scrolls.
const SMALLEST_SCALE = 0.7;
// A slide's text starts larger. It is split if it is too long at the first scale, and what cannot be split shrinks on.
const [SPLITTING_SCALE, SMALLEST_TEXT_SCALE] = [0.8, 0.5];
const SCALE_STEP = 0.05;

// The slides' rules must follow the others, so they are added first.
addStyles("slides");
addStyles("full-screen");

const root = document.documentElement;
const refit = () => requestAnimationFrame(() => fit(scale));
const resizes = new ResizeObserver(refit);

/** @type {Stop[]} */
let stops = [];
/** @type {Stop | undefined} */
let current;
/** @type {Page[]} those of the current stop */
let pages = [];
let pageIndex = 0;
let slides = false;
let scale = 1;
let dragging = false;
let listening = new AbortController();
/** @type {ReturnType<typeof createBar>} */
let bar;

/** @param {HTMLElement} [figure] with none, the whole lesson is presented as slides */
export function enter(figure) {
  if (current) return;
  slides = !figure;
  stops = slides ? slideStops() : figureStops();
  if (slides) addContents(stops[0].parts[0]);
  bar = createBar(stops, slides, { turn: slides ? turn : goOn, leave });
  document.body.prepend(bar.element);
  root.classList.add("full-screen");
  listening = new AbortController();
  listenForTurns(turn, slides, listening.signal);
  // Where this is missing or refused, the figure fills the window.
  root.requestFullscreen?.().catch(() => {});
  present(stops.find(({ parts }) => parts[0] === figure) ?? stops[0]);
}

/** @param {HTMLElement} cover the lesson's title slide */
function addContents(cover) {
  const entries = stops.flatMap((stop) => {
    if (!stop.section) return [];
    const button = element("button", { type: "button" }, ...wordsOf(stop.section));
    button.addEventListener("click", () => present(stop));
    return element("li", {}, button);
  });
  cover.prepend(document.querySelector("main .eyebrow")?.cloneNode(true) ?? "");
  if (entries.length) cover.append(element("ol", { "aria-label": t("screen.sections") }, ...entries));
}

function leave() {
  if (!current) return;
  const { kind, parts } = current;
  const [first] = pages[pageIndex].parts;
  // A slide is not in the page, so the reader comes back to what stands before it.
  let place = /** @type {HTMLElement} */ (first.closest(".slide") ?? first);
  while (place.matches(".slide, .slide-cover") && (place.previousElementSibling ?? place.parentElement))
    place = /** @type {HTMLElement} */ (place.previousElementSibling ?? place.parentElement);
  const button = current === stops[0] && slides ? findAll("[data-present]")[0] : kind === "figure" && ownButton(place);
  show({ parts: [] });
  current = undefined;
  listening.abort();
  for (const added of [bar.element, ...findAll(".slide-cover")]) added.remove();
  root.classList.remove("full-screen");
  delete root.dataset.slide;
  const comeBack = () => {
    place.scrollIntoView({ block: place.offsetHeight < innerHeight ? "center" : "start" });
    focus(button || place);
    parts[0].dispatchEvent(new Event("fullscreenleave"));
  };
  if (document.fullscreenElement) document.exitFullscreen().then(comeBack);
  else comeBack();
}

/**
 * @param {Stop} stop
 * @param {number} direction -1 opens it at its end
 */
function present(stop, direction = 1) {
  if (slides && current?.kind === "figure") depart(current.parts[0]);
  if (slides && stop.kind === "figure") arrive(stop.parts[0], direction);
  if (slides) root.dataset.slide = stop.kind;
  current = stop;
  dragging = false;
  layOut(direction > 0 ? 0 : Infinity);
  if (slides && direction < 0) scrollTo(0, root.scrollHeight);
}

/**
 * Cut the current stop into pages for this screen, and show one of them.
 * @param {number} wanted
 */
function layOut(wanted) {
  if (!current) return;
  bar.show(current, 1, 2);
  setScale(SPLITTING_SCALE);
  pages = current.kind === "text" ? paginate(current.parts, screensFor) : [{ parts: current.parts }];
  pageIndex = Math.min(wanted, pages.length - 1);
  bar.show(current, pageIndex, pages.length);
  show(pages[pageIndex]);
  // The pages of one list or table all have text of one size.
  fit(pages[pageIndex].without ? SPLITTING_SCALE : 1);
  scrollTo(0, 0);
  for (const part of pages[pageIndex].parts) resizes.observe(part);
  focus(pages[pageIndex].parts[0]);
}

/** @param {Page} page */
function screensFor(page) {
  show(page);
  return root.scrollHeight / root.clientHeight;
}

/** @param {Page} page */
function show({ parts, without = [] }) {
  resizes.disconnect();
  for (const part of findAll(".presented, .other-page")) part.classList.remove("presented", "other-page");
  for (const part of parts) part.classList.add("presented");
  for (const item of without) item.classList.add("other-page");
}

/** @param {HTMLElement} part */
function focus(part) {
  if (!part.matches("button, [tabindex]")) part.tabIndex = -1;
  part.focus({ preventScroll: true });
}

/** @param {number} value */
function setScale(value) {
  scale = value;
  root.style.setProperty("--screen-scale", scale.toFixed(2));
}

/**
 * While one figure is shown the text only shrinks, so that it does not jump about from step to step.
 * @param {number} largest
 */
function fit(largest) {
  if (!current || dragging) return;
  const smallest = current.kind === "figure" ? SMALLEST_SCALE : SMALLEST_TEXT_SCALE;
  const scrollers = findAll(".presented:is(.scroll-x, pre), .presented .scroll-x");
  for (setScale(largest); scale > smallest + SCALE_STEP / 2; setScale(scale - SCALE_STEP)) {
    const spills = root.scrollHeight > root.clientHeight || root.scrollWidth > root.clientWidth;
    if (!spills && scrollers.every((part) => part.scrollWidth <= part.clientWidth + 1)) return;
  }
}

/**
 * Take the figure's own next step, or else scroll through the rest of it, or else go to the next page or stop.
 * @param {number} direction 1 or -1, or -Infinity for the first stop
 */
function turn(direction) {
  if (!current) return;
  if (direction === -Infinity) return present(stops[0]);
  const unseen = direction < 0 ? scrollY : root.scrollHeight - root.clientHeight - scrollY;
  const scrolls = unseen > bar.element.offsetHeight / 2;
  // Going forward, the scrolling comes after the steps. So going back, it comes before them.
  const steps = current.kind === "figure" && !(scrolls && direction < 0);
  if (steps && (slides ? press : stepOnce)(current.parts[0], direction)) return;
  if (scrolls) scrollBy(0, direction * 0.8 * innerHeight);
  else if (pages[pageIndex + direction]) layOut(pageIndex + direction);
  else goOn(direction);
}

/** @param {number} direction */
function goOn(direction) {
  const neighbour = current && stops[stops.indexOf(current) + direction];
  if (neighbour) present(neighbour, direction);
}

addEventListener("resize", () => (current?.kind === "text" ? layOut(pageIndex) : fit(1)));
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
addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && leave());
