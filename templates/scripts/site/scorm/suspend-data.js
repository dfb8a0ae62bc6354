/**
 * A reader's work as the one short string that a SCORM 1.2 LMS keeps: `v=1&course=…&n=…&marks=…&NAME=2answer&…`.
 *
 * `marks` holds every result by position, two to a character, and counts only while `course` says that the
 * questions are the same. The named fields add answers and code, and outlive an edit; as many go in as fit.
 */

import { NO_CODE, RESULTS, VERSION } from "explainer/model/progress";

/**
 * @import { Result } from "explainer/model/progress"
 * @import { Work } from "explainer/model/work-file"
 */

const ROOM = 4096;
const [CODE, PASSED] = ["c.", "p."];

/** @param {string[]} pair a name and a value */
const field = (...pair) => `&${new URLSearchParams([pair])}`;

/**
 * @param {Work} work
 * @param {string[]} names of every entry in the course, in order
 * @param {string} course a digest of `names`
 * @param {number} questionCount how many questions the score is out of
 * @returns {{text: string, isWhole: boolean}} `isWhole` is false if an answer or some code was left out
 */
export function suspend({ entries, codes }, names, course, questionCount) {
  const digits = names.map((name) => RESULTS.indexOf(entries.get(name)?.result ?? null));
  let marks = "";
  for (let at = 0; at < digits.length; at += 2) marks += (digits[at] * 4 + (digits[at + 1] ?? 0)).toString(16);

  // Each field has a whole form and a short one. A result that keeps its name outlives an edit of the course.
  const fields = names.flatMap((name, at) => {
    const entry = entries.get(name);
    if (!entry) return [];
    return { whole: field(name, digits[at] + entry.answer), short: field(name, `${digits[at]}`), text: entry.answer };
  });
  for (const [name, { code, failed, passed }] of codes) {
    const digit = code && code === passed ? 2 : Number(failed);
    fields.push({ whole: field(CODE + name, digit + code), short: "", text: code });
    if (passed && passed !== code) fields.push({ whole: field(PASSED + name, passed), short: "", text: passed });
  }
  fields.sort((a, b) => a.whole.length - b.whole.length);

  let text = `${new URLSearchParams({ v: `${VERSION}`, course, n: `${questionCount}`, marks })}`;
  let reserved = fields.reduce((sum, { short }) => sum + short.length, 0);
  let isWhole = true;
  for (const { whole, short, text: written } of fields) {
    reserved -= short.length;
    const fits = text.length + whole.length + reserved <= ROOM;
    if (fits) text += whole;
    else if (text.length + short.length <= ROOM) text += short;
    isWhole &&= fits || !written;
  }
  return { text, isWhole };
}

/**
 * @param {string} text
 * @param {string[]} names
 * @param {string} course
 * @returns {Work & {marks: Result[], isSameCourse: boolean, questionCount: number}} 0.2.0 wrote no count
 */
export function resume(text, names, course) {
  const all = new URLSearchParams(text);
  const fields = new Map(all.get("v") === `${VERSION}` ? all : []);
  const pairs = [...(fields.get("marks") ?? "")].map((digit) => Number.parseInt(digit, 16) || 0);
  const marks = pairs.flatMap((pair) => [RESULTS[pair >> 2], RESULTS[pair % 4]]);
  const isSameCourse = fields.get("course") === course;
  /** @type {Work} */
  const { entries, codes } = { entries: new Map(), codes: new Map() };
  for (const [at, name] of names.entries()) {
    const named = fields.get(name);
    const result = (named ? RESULTS[Number(named[0])] : isSameCourse && marks[at]) || null;
    if (named || result) entries.set(name, { version: VERSION, result, answer: named?.slice(1) ?? "" });
  }
  for (const key of fields.keys()) {
    if (!key.startsWith(CODE) && !key.startsWith(PASSED)) continue;
    const name = key.slice(CODE.length);
    const value = fields.get(CODE + name) ?? "";
    const passed = value[0] === "2" ? value.slice(1) : (fields.get(PASSED + name) ?? "");
    codes.set(name, { ...NO_CODE, code: value.slice(1), failed: value[0] === "1", passed });
  }
  return { entries, codes, marks, isSameCourse, questionCount: Number(fields.get("n")) };
}
