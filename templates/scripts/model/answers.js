/** This reader's entries in this course. */

import { settings } from "explainer/lib/page";
import { StoredMap } from "explainer/lib/storage";
import { coursePrefix, entryNames, isEntry, VERSION } from "explainer/model/progress";

/** @import { Entry, Result } from "explainer/model/progress" */

export const lessons = settings.lessons;
export const names = entryNames(lessons);
export const thisLesson = lessons.find((lesson) => lesson.slug === settings.lesson);

export const entries = new StoredMap(coursePrefix(settings.course), (stored) => (isEntry(stored) ? stored : null));

/**
 * Call `listener` now, and whenever the entries may have changed.
 * @param {() => void} listener
 */
export function watch(listener) {
  entries.listeners.push(listener);
  listener();
}

/** @type {(slug: string, key: string) => string} */
export const entryName = (slug, key) => names.get(slug)?.find((name) => name.split("@")[0] === key) ?? key;

/**
 * The entry of one question on this page.
 * @param {string} key
 * @param {(entry?: Entry) => void} restore hears of each change but the question's own: loading, a reset, another tab
 */
export function savedAnswer(key, restore) {
  const name = entryName(thisLesson?.slug ?? "", key);
  /** @type {{result: Result, answer: string}} */
  let known = { result: null, answer: "" };

  /** @param {Partial<Entry>} [entry] */
  function isNew({ result = null, answer = "" } = {}) {
    const before = known;
    known = { result, answer };
    return result !== before.result || answer !== before.answer;
  }

  watch(() => isNew(entries.get(name)) && restore(entries.get(name)));
  return {
    result: () => known.result,
    /** @type {(result: Result, answer: string) => void} */
    save(result, answer) {
      if (!isNew({ result, answer })) return;
      if (result || answer) save(name, result, answer);
      else forget([name]);
    },
  };
}

/**
 * @param {string} name
 * @param {Result} result
 */
export function save(name, result, answer = "") {
  const written = entries.put(name, { version: VERSION, result, answer });
  entries.announce();
  return written;
}

/**
 * Clear entries, and return a function that puts them back.
 * @param {string[]} cleared
 */
export function forget(cleared) {
  const kept = [...entries].filter(([name]) => cleared.includes(name));
  for (const [name] of kept) entries.discard(name);
  entries.announce();
  return () => {
    for (const [name, entry] of kept) if (!entries.has(name)) save(name, entry.result, entry.answer);
  };
}
