// A search result links to page.html?found=WORDS#section. This marks the words there, and shows the best place.

import { fold, markMatches, wordsOf } from "explainer/site/search/words";

const HEADING = ":is(h1, h2, h3, h4, h5, h6)[id]";
const UNSEARCHED = "script, style, svg, textarea, button, nav, .question, .slide, .needs-js, .no-js, .eyebrow";
const PARAGRAPH = `${HEADING}, p, li, th, td, pre, figcaption, summary, main`;

/** @param {string} query */
export function showHits(query) {
  const words = wordsOf(query);
  // Marking every "k" or "of" would bury the words that matter.
  const long = words.filter((word) => word.length > 2);
  const marked = [...sectionParagraphs()].flatMap(([paragraph, parts]) => {
    const marks = markMatches([...parts], long.length ? long : words);
    return marks.length ? { first: marks[0], score: scoreOf(paragraph, marks) } : [];
  });
  const best = marked.sort((a, b) => b.score - a.score).at(0)?.first;
  history.replaceState(null, "", location.pathname + location.hash);
  if (best) reveal(best);
}

/** The text nodes and formulas of each paragraph, from the heading that the address names up to the next heading. */
function sectionParagraphs() {
  const main = document.querySelector("main") ?? document.body;
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  const heading = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (heading) walker.currentNode = heading;
  /** @type {Map<Element, Set<Text | Element>>} */
  const paragraphs = new Map();
  for (let text = walker.nextNode(); text instanceof Text; text = walker.nextNode()) {
    if ((text.parentElement?.closest(HEADING) ?? heading) !== heading) break;
    const parent = text.parentElement;
    if (parent?.closest(UNSEARCHED)) continue;
    const paragraph = parent?.closest(PARAGRAPH) ?? main;
    paragraphs.set(paragraph, (paragraphs.get(paragraph) ?? new Set()).add(parent?.closest("math") ?? text));
  }
  return paragraphs;
}

/**
 * The paragraph that holds the most words is best. Among equals, a heading wins, and then one that opens with a word,
 * as a glossary's entry does.
 * @param {Element} paragraph
 * @param {HTMLElement[]} marks
 */
function scoreOf(paragraph, marks) {
  const found = marks.map((mark) => fold(mark.textContent ?? ""));
  const opens = fold(paragraph.textContent ?? "").startsWith(found[0]);
  return 3 * new Set(found).size + (paragraph.matches(HEADING) ? 2 : Number(opens));
}

/** @param {HTMLElement} mark */
function reveal(mark) {
  for (const details of document.querySelectorAll("details")) details.open ||= details.contains(mark);
  (mark.closest(HEADING) ?? mark).scrollIntoView();
  // The keyboard and a screen reader go on from here.
  mark.tabIndex = -1;
  mark.focus({ preventScroll: true });
}
