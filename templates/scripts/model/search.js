// Finds words anywhere in a text, so that it also works for scripts written without spaces.

/**
 * @typedef {{href: string, title: string, sections: [anchor: string, heading: string, text: string][]}} IndexedPage
 * @typedef {{href: string, title: string, heading: string, text: string}} Section
 * @typedef {{text: string, found: boolean}} Piece
 */

// Latin, Greek and Cyrillic accents, the optional vowel points of Hebrew and Arabic, and the soft hyphen.
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u00ad/g;
/** @type {Record<string, string>} */
const PLAINER = { ß: "ss", ς: "σ", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", "’": "'", "–": "-", "−": "-" };
const ORNATE = new RegExp(`[${Object.keys(PLAINER).join("")}]`, "g");
const SNIPPET_LEAD = 50;
const SNIPPET_LENGTH = 200;
const STRETCH = 400;

/** @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return bare.replace(ORNATE, (letter) => PLAINER[letter]);
}

/** @param {string} query */
export function wordsOf(query) {
  const words = fold(query).split(/[\s"“”«»]+/);
  return words.map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, "")).filter(Boolean);
}

/**
 * @param {IndexedPage[]} pages
 * @returns {(words: string[]) => Section[]} the sections that hold every word, best first
 */
export function createSearch(pages) {
  const entries = pages.flatMap(({ href, title, sections }) =>
    sections.map(([anchor, heading, text], index) => ({
      section: { href: anchor ? `${href}#${encodeURIComponent(anchor)}` : href, title, heading, text },
      title: fold(title),
      heading: fold(index === 0 ? `${title} ${heading}` : heading),
      text: fold(text),
    })),
  );
  return (words) => {
    const terms = words.length > 1 ? [...words, words.join(" ")] : words;
    return entries
      .filter(({ title, heading, text }) =>
        words.every((word) => [title, heading, text].some((part) => part.includes(word))),
      )
      .map(({ section, heading, text }) => ({
        section,
        score: terms.reduce((sum, term) => sum + 5 * weight(heading, term) + weight(text, term), 0),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ section }) => section);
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
 * @param {string} text
 * @param {string} term
 * @param {number} most
 */
function occurrences(text, term, most) {
  const starts = [];
  for (let at = text.indexOf(term); at >= 0 && starts.length < most; at = text.indexOf(term, at + term.length)) {
    starts.push(at);
  }
  return starts;
}

/**
 * A short stretch of `text` around the first match, split into the parts that matched and those between.
 * @param {string} text
 * @param {string[]} words
 * @returns {Piece[]}
 */
export function snippet(text, words) {
  const letters = aroundFirstMatch(text, words).match(/\P{M}\p{M}*/gu) ?? [];
  const folded = letters.map((letter) =>
    letter.length === 1 && letter < "\x7f" ? letter.toLowerCase() : fold(letter),
  );
  const whole = folded.join("");
  // Folding changes lengths, so remember which letter each folded unit came from.
  const origin = new Uint16Array(whole.length);
  for (let index = 0, at = 0; index < folded.length; index++) {
    for (let unit = 0; unit < folded[index].length; unit++) origin[at++] = index;
  }
  const found = new Set(
    words.flatMap((word) => occurrences(whole, word, 20).flatMap((at) => [...origin.subarray(at, at + word.length)])),
  );
  const first = found.size ? Math.min(...found) : 0;
  const start = first > SNIPPET_LEAD ? wordStart(letters, first - SNIPPET_LEAD) : 0;
  const end = Math.min(letters.length, wordStart(letters, start + SNIPPET_LENGTH));
  const pieces = [{ text: start > 0 ? "… " : "", found: false }];
  for (let index = start; index < end; index++) {
    if (pieces[pieces.length - 1].found !== found.has(index)) pieces.push({ text: "", found: found.has(index) });
    pieces[pieces.length - 1].text += letters[index];
  }
  return end < letters.length ? [...pieces, { text: "…", found: false }] : pieces;
}

/**
 * Enough of a long text for its snippet, because going letter by letter is slow.
 * @param {string} text
 * @param {string[]} words
 */
function aroundFirstMatch(text, words) {
  for (let at = 0; at < text.length; at += STRETCH) {
    const stretch = fold(text.slice(at, at + STRETCH + SNIPPET_LENGTH));
    if (words.some((word) => stretch.includes(word))) {
      return text.slice(Math.max(0, at - SNIPPET_LENGTH), at + 3 * STRETCH);
    }
  }
  return text.slice(0, STRETCH);
}

/**
 * Just after the next space, when there is one nearby.
 * @param {string[]} letters
 * @param {number} from
 */
function wordStart(letters, from) {
  return from + letters.slice(from, from + 15).indexOf(" ") + 1;
}
