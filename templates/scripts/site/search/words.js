// Finds words anywhere in a text, whatever their case, accents and hyphens. So it needs no spaces between words.
import { element } from "explainer/lib/dom";

// Latin, Greek and Cyrillic accents, the optional vowel points of Hebrew and Arabic, hyphens, dashes and minus.
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[-\u00ad\u2010\u2013\u2212]/g;
/** @type {Record<string, string>} */
const PLAINER = { ß: "ss", ς: "σ", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", "’": "'" };
const ORNATE = new RegExp(`[${Object.keys(PLAINER).join("")}]`, "g");

/** @param {string} text */
export function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return bare.replace(ORNATE, (letter) => PLAINER[letter]);
}

/** @param {string} query */
export function wordsOf(query) {
  const words = fold(query).split(/[\s"“”«»]+/);
  return words.map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, "")).filter(Boolean);
}

/**
 * @param {string} text
 * @param {string} term
 * @param {number} most
 */
export function occurrences(text, term, most) {
  const starts = [];
  for (let at = text.indexOf(term); at >= 0 && starts.length < most; at = text.indexOf(term, at + term.length)) {
    starts.push(at);
  }
  return starts;
}

/**
 * A string as long as `text`, with a 1 wherever that is part of a match and a 0 elsewhere.
 * @param {string} text
 * @param {string[]} words folded
 */
export function matchMask(text, words) {
  const letters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const folded = letters.map((letter) => (/^[\w ]$/.test(letter) ? letter.toLowerCase() : fold(letter)));
  const whole = folded.join("");
  // Folding changes lengths, so remember which letter each folded unit came from.
  const origin = new Uint32Array(whole.length);
  for (let index = 0, at = 0; index < folded.length; index++) {
    for (let unit = 0; unit < folded[index].length; unit++) origin[at++] = index;
  }
  const found = letters.map(() => "0");
  for (const word of words) {
    for (const at of occurrences(whole, word, 20)) found.fill("1", origin[at], origin[at + word.length - 1] + 1);
  }
  return found.map((digit, index) => digit.repeat(letters[index].length)).join("");
}

/**
 * Put each match in a `<mark>`. A word may run over several parts, as "k-medoids" does when its k is a formula.
 * @param {ChildNode[]} parts text nodes and formulas, in order
 * @param {string[]} words folded
 * @returns {HTMLElement[]} the new marks
 */
export function markMatches(parts, words) {
  const texts = parts.map((part) => part.textContent ?? "");
  let mask = matchMask(texts.join(""), words);
  return parts.flatMap((part, index) => {
    const own = mask.slice(0, texts[index].length);
    mask = mask.slice(own.length);
    // A formula is marked whole or not at all. From the end, so that a split leaves the earlier places as they were.
    const runs = [...own.matchAll(part instanceof Text ? /1+/g : /^1+$/g)].reverse();
    const marks = runs.map(({ 0: run, index: at }) => {
      if (part instanceof Text) part.splitText(at + run.length);
      const hit = part instanceof Text ? part.splitText(at) : part;
      const mark = element("mark");
      hit.replaceWith(mark);
      mark.append(hit);
      return mark;
    });
    return marks.reverse();
  });
}
