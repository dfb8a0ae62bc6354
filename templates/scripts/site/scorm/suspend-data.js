/**
 * Progress as the one short string that a SCORM 1.2 LMS keeps: `v=1&course=…&marks=…&NAME=2answer&…`.
 *
 * `marks` holds every result by position, two to a character, and counts only while `course` says that the
 * questions are the same. The named entries add the answers and outlive an edit of the course; as many go in as fit.
 */

import { RESULTS, VERSION } from "explainer/model/progress";

/** @import { Entry } from "explainer/model/progress" */

const ROOM = 4096;

/**
 * @param {Map<string, Entry | null>} entries
 * @param {string[]} names of every entry in the course, in order
 * @param {string} course a digest of `names`
 */
export function suspend(entries, names, course) {
  const codes = names.map((name) => RESULTS.indexOf(entries.get(name)?.result ?? null));
  let marks = "";
  for (let at = 0; at < codes.length; at += 2) marks += (codes[at] * 4 + (codes[at + 1] ?? 0)).toString(16);

  let text = `${new URLSearchParams({ v: `${VERSION}`, course, marks })}`;
  const answers = names.flatMap((name, at) => {
    const entry = entries.get(name);
    return entry ? `&${new URLSearchParams([[name, codes[at] + entry.answer]])}` : [];
  });
  for (const answer of answers.sort((a, b) => a.length - b.length)) {
    if (text.length + answer.length <= ROOM) text += answer;
  }
  return text;
}

/**
 * @param {string} text
 * @param {string[]} names
 * @param {string} course
 */
export function resume(text, names, course) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  const fields = new Map(new URLSearchParams(text));
  if (fields.get("v") !== `${VERSION}`) return entries;
  const marks = (fields.get("course") === course && fields.get("marks")) || "";
  for (const [at, name] of names.entries()) {
    const named = fields.get(name);
    const pair = Number.parseInt(marks.charAt(at >> 1), 16) || 0;
    const result = RESULTS[named ? Number(named[0]) : at % 2 ? pair % 4 : pair >> 2] ?? null;
    if (named || result) entries.set(name, { version: VERSION, result, answer: named?.slice(1) ?? "" });
  }
  return entries;
}
