// What the presenter goes through: a page's figures, or the whole lesson as slides.
import { element, find, findAll } from "explainer/lib/dom";
import { FIGURE, figures } from "explainer/site/full-screen/figures";

/**
 * @typedef {object} Stop
 * @property {"figure" | "text" | "cover"} kind a cover has only a title, or a title and the list of sections
 * @property {HTMLElement[]} parts the elements to show
 * @property {Element} title the element whose words head the screen
 * @property {Element} [section] the heading of the section that this stop opens
 */

const HEADING = "h1, h2, h3, h4, h5, h6";
const TEXT = "ul, ol, dl, table, pre, blockquote, .scroll-x, .note, .display-maths";
// A closed fold may hold a solution.
const CLOSED = "details:not([open]), [hidden]";
const NEVER_SHOWN = `${CLOSED}, script, style, template, hr, nav, summary, .footnotes, .slide-title, [data-progress]`;

/** @type {(first: Node, second: Node) => boolean} */
const precedes = (first, second) => Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);

/** @returns {Stop[]} */
export function figureStops() {
  const headings = findAll("main :is(h1, h2)");
  return figures
    .filter((figure) => !figure.closest(`${CLOSED}, .slide`))
    .map((figure) => {
      const title = headings.findLast((heading) => precedes(heading, figure)) ?? element("p", {}, document.title);
      return { kind: "figure", parts: [figure], title };
    });
}

/** @returns {Stop[]} the title, and then each section's text, figures and questions in their order */
export function slideStops() {
  const article = find(document, "main article");
  const lesson = find(article, HEADING);
  // Each section starts with its heading.
  const sections = [[lesson]];
  for (const part of partsOf(article).filter((part) => part !== lesson)) {
    if (part.matches(HEADING)) sections.push([]);
    sections[sections.length - 1].push(part);
  }
  return sections.flatMap(([heading, ...content]) => {
    const found = stopsIn(content, heading);
    if (heading === lesson) return [cover(heading, document.querySelector(".site-title") ?? heading), ...found];
    // A section with only paragraphs still gets its title, for the lecturer to speak under.
    const [first = cover(heading, lesson), ...rest] = found;
    return [{ ...first, section: heading.matches("h1, h2") ? heading : undefined }, ...rest];
  });
}

/**
 * The children of `box`. An author's own HTML may wrap whole sections, and then its children take its place.
 * @param {HTMLElement} box
 * @returns {HTMLElement[]}
 */
function partsOf(box) {
  const isWrapper = (/** @type {HTMLElement} */ child) =>
    child.querySelector(HEADING) && !child.matches(`${FIGURE}, ${TEXT}, ${NEVER_SHOWN}, details, .slide`);
  return findAll(":scope > *", box).flatMap((child) => (isWrapper(child) ? partsOf(child) : child));
}

/**
 * @param {HTMLElement[]} content what follows a heading, up to the next one
 * @param {Element} heading
 */
function stopsIn(content, heading) {
  /** @type {Stop[]} */
  const stops = [];
  const slides = content.flatMap((part) => (part.matches(".slide") ? part : findAll(".slide", part)));
  const hasSlides = slides.some((slide) => !slide.closest(`${CLOSED}, ${FIGURE}`));
  /** @type {Stop | undefined} the text that more may still be added to */
  let open;

  /** @type {(part: HTMLElement, title: Element, wanted: boolean) => void} `wanted` takes its paragraphs too */
  function visit(part, title, wanted) {
    if (part.matches(NEVER_SHOWN)) return;
    const isText = wanted || (!hasSlides && part.matches(TEXT));
    const holdsMore = part.querySelector(".slide") || figures.some((figure) => part.contains(figure));
    if (figures.includes(part)) {
      stops.push({ kind: "figure", parts: [part], title });
      open = undefined;
    } else if (part.matches(".slide, details")) {
      const own = part.querySelector(":scope > :is(.slide-title, summary)") ?? title;
      const before = stops.length;
      open = undefined;
      for (const child of findAll(":scope > *", part)) visit(child, own, wanted || part.matches(".slide"));
      if (stops.length === before && part.matches(".slide")) stops.push(cover(own, heading));
      open = undefined;
    } else if (!isText || holdsMore) {
      for (const child of findAll(":scope > *", part)) visit(child, title, isText);
    } else if (open) {
      open.parts.push(part);
    } else {
      open = { kind: "text", parts: [part], title };
      stops.push(open);
    }
  }

  for (const part of content) visit(part, heading, false);
  return stops;
}

/**
 * The cover is put in the page where its heading is, and the presenter removes it on leaving.
 * @param {Element} heading
 * @param {Element} title for the top of the screen
 * @returns {Stop}
 */
function cover(heading, title) {
  const box = element("div", { class: "slide-cover" }, element("h2", {}, ...wordsOf(heading)));
  heading.after(box);
  return { kind: "cover", parts: [box], title };
}

/**
 * A copy of a heading's words and formulas. A link or a footnote's mark in it would lead out of the slides.
 * @param {Element} heading
 */
export function wordsOf(heading) {
  const copy = /** @type {Element} */ (heading.cloneNode(true));
  for (const mark of copy.querySelectorAll(".footnote-mark")) mark.remove();
  for (const link of copy.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return [...copy.childNodes];
}
