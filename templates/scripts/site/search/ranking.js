// Ranks a course's sections for a query, and cuts a snippet from each.
import { fold, matchMask, occurrences } from "explainer/site/search/words";

/**
 * @typedef {{href: string, title: string, sections: [anchor: string, heading: string, text: string][]}} IndexedPage
 * @typedef {{href: string, anchor: string, title: string, heading: string, text: string}} Section
 * @typedef {Section & {missing: string[]}} Result
 */

const FEW_RESULTS = 3;
const SNIPPET_LEAD = 50;
const SNIPPET_LENGTH = 200;
const STRETCH = 400;

/**
 * @param {IndexedPage[]} pages
 * @returns {(words: string[]) => Result[]} best first. Where few sections hold every word, those with some follow.
 */
export function createSearch(pages) {
  const entries = pages.flatMap(({ href, title, sections }) =>
    sections.map(([anchor, heading, text], index) => ({
      section: { href, anchor, title, heading, text },
      title: fold(title),
      heading: fold(index === 0 ? `${title} ${heading}` : heading),
      text: fold(text),
    })),
  );
  /** @type {(entry: (typeof entries)[number], term: string) => boolean} */
  const holds = ({ title, heading, text }, term) => [title, heading, text].some((part) => part.includes(term));
  return (words) => {
    const terms = words.length > 1 ? [...words, words.join(" ")] : words;
    const holders = terms.map((term) => new Set(entries.filter((entry) => holds(entry, term))));
    // Inverse document frequency: a word that is everywhere says little.
    const rarity = holders.map(({ size }) => Math.log(1 + entries.length / (size || 1)));
    const results = [...new Set(holders.flatMap((set) => [...set]))]
      .map((entry) => ({
        ...entry.section,
        missing: words.filter((_, i) => !holders[i].has(entry)),
        score: terms.reduce(
          (sum, term, i) => sum + rarity[i] * (5 * weight(entry.heading, term) + weight(entry.text, term)),
          0,
        ),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const whole = results.filter(({ missing }) => !missing.length);
    return whole.length < FEW_RESULTS ? [...whole, ...results.filter(({ missing }) => missing.length)] : whole;
  };
}

/**
 * The first few occurrences count, and count for more at the start of a word.
 * @param {string} text
 * @param {string} term
 */
function weight(text, term) {
  const starts = occurrences(text, term, 4);
  return starts.reduce((sum, at, nth) => sum + (/\p{L}/u.test(text.charAt(at - 1)) ? 0.2 : 1) / (nth + 1), 0);
}

/**
 * A short stretch of `text` around the first match.
 * @param {string} text
 * @param {string[]} words
 */
export function snippet(text, words) {
  const first = firstMatch(text, words);
  const start = first > SNIPPET_LEAD ? wordStart(text, first - SNIPPET_LEAD) : 0;
  const end = wordStart(text, start + SNIPPET_LENGTH);
  return (start ? "… " : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}

/**
 * Goes a stretch at a time, because going letter by letter is slow.
 * @param {string} text
 * @param {string[]} words
 */
function firstMatch(text, words) {
  for (let at = 0; at < text.length; at += STRETCH) {
    const stretch = text.slice(at, at + STRETCH + SNIPPET_LENGTH);
    const folded = fold(stretch);
    if (words.some((word) => folded.includes(word))) return at + matchMask(stretch, words).indexOf("1");
  }
  return 0;
}

/**
 * Just after the next space when there is one nearby, and never inside a character.
 * @param {string} text
 * @param {number} from
 */
function wordStart(text, from) {
  const skipped = text.slice(from, from + 15).match(/^[^ ]* |^[\udc00-\udfff]?\p{M}*/u);
  return from + (skipped?.[0].length ?? 0);
}
