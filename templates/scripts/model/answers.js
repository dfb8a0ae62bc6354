/** This reader's entries in this course. Memory holds them too, so a page works when storage does not. */

import { settings } from "explainer/lib/page";
import { keys, onChangeElsewhere, read, remove, write } from "explainer/lib/storage";
import { coursePrefix, entryNames, isEntry, VERSION } from "explainer/model/progress";

/** @import { Entry, Result } from "explainer/model/progress" */

const prefix = coursePrefix(settings.course);

export const lessons = settings.lessons;
export const names = entryNames(lessons);
export const thisLesson = lessons.find((lesson) => lesson.slug === settings.lesson);

/** @type {Map<string, Entry>} */
export const entries = new Map();

/** @type {(() => void)[]} */
const listeners = [];

/** @type {string[]} */
let loadedKeys = [];

function announce() {
  for (const listener of listeners) listener();
}

async function load() {
  const before = new Map(entries);
  const stored = await keys(prefix);
  for (const key of new Set([...loadedKeys, ...stored])) {
    const name = key.slice(prefix.length);
    const entry = await read(key);
    const answeredMeanwhile = entries.get(name) !== before.get(name);
    if (answeredMeanwhile) continue;
    if (isEntry(entry)) entries.set(name, entry);
    else entries.delete(name);
  }
  loadedKeys = await keys(prefix);
  announce();
}

/**
 * Call `listener` now, and whenever the entries may have changed.
 * @param {() => void} listener
 */
export function watch(listener) {
  listeners.push(listener);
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
  /** @type {Entry} */
  const entry = { version: VERSION, result, answer };
  entries.set(name, entry);
  const written = write(prefix + name, entry);
  loadedKeys.push(prefix + name);
  announce();
  return written;
}

/**
 * Clear entries, and return a function that puts them back.
 * @param {string[]} cleared
 */
export function forget(cleared) {
  const kept = [...entries].filter(([name]) => cleared.includes(name));
  for (const [name] of kept) {
    entries.delete(name);
    remove(prefix + name);
  }
  announce();
  return () => {
    for (const [name, entry] of kept) if (!entries.has(name)) save(name, entry.result, entry.answer);
  };
}

export const loaded = load();
onChangeElsewhere(load);
