/** The stored form of a reader's progress, and the sums over it. */

/**
 * One stored value a question, so that two tabs never overwrite each other's answers.
 * @typedef {object} Entry
 * @property {1} version
 * @property {Result} result
 * @property {string} answer in the form that the question's own script reads
 *
 * @typedef {object} Code what a reader has written in one lab
 * @property {2} version
 * @property {string} code empty while the editor holds the starter
 * @property {boolean} failed whether `code` was run and marked wrong
 * @property {string} passed the last code that was marked right, if any
 *
 * @typedef {"right" | "wrong" | "read" | null} Result null until an open question is marked
 * @import { Lesson } from "explainer/lib/page"
 */

export const VERSION = 1;

/** @type {Result[]} */
export const RESULTS = [null, "wrong", "right", "read"];

/** @type {Code} */
export const NO_CODE = { version: 2, code: "", failed: false, passed: "" };

/** @param {string} course */
export const codePrefix = (course) => `lab/${encodeURIComponent(course)}/`;

/**
 * @param {any} stored
 * @returns {stored is Code}
 */
export function isCode(stored) {
  const hasEveryField = Object.entries(NO_CODE).every(([name, value]) => typeof stored?.[name] === typeof value);
  return hasEveryField && stored.version === NO_CODE.version;
}

/** @param {string} course */
export function coursePrefix(course) {
  return `progress/${encodeURIComponent(course)}/`;
}

/**
 * @param {any} stored
 * @returns {stored is Entry}
 */
export function isEntry(stored) {
  return stored?.version === VERSION && RESULTS.includes(stored.result) && typeof stored.answer === "string";
}

/**
 * The names of each lesson's entries, by its slug, in the order of its questions.
 * A name outlives a renamed lesson, unless two lessons ask the same thing and must be told apart.
 * A lesson without questions has one entry, which says that it was read.
 * @param {Lesson[]} lessons
 */
export function entryNames(lessons) {
  const seen = new Set();
  const shared = new Set(
    lessons.flatMap((lesson) => lesson.questions).filter((key) => seen.has(key) || !seen.add(key)),
  );
  return new Map(
    lessons.map(({ slug, questions }) => [
      slug,
      questions.length ? questions.map((key) => (shared.has(key) ? `${key}@${slug}` : key)) : [`read@${slug}`],
    ]),
  );
}

/**
 * The lessons that finish the course, on the home page and in an LMS alike.
 * Beside numbered lessons, a page that has no number and asks nothing, such as a glossary, is not one more to do.
 * @param {Lesson[]} lessons
 */
export function requiredLessons(lessons) {
  const anyNumbered = lessons.some((lesson) => lesson.number);
  return lessons.filter((lesson) => !anyNumbered || lesson.number || lesson.questions.length);
}

/** @param {Result[]} results */
export function tally(results) {
  /** @param {Result} wanted */
  const count = (wanted) => results.filter((result) => result === wanted).length;
  const right = count("right");
  return {
    right,
    answered: right + count("wrong"),
    complete: count(null) === 0,
    done: right + count("read") === results.length,
  };
}
