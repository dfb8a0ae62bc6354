/** JSON values that outlive the page. Blocked, full or damaged storage reads as empty, and never throws. */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

export const PREFIX = "explainer:";

// On file://, Chromium now and then shows a page empty storage for good if it looks while loading.
const SETTLE_MS = 100;

/** @type {Promise<void>} */
export const settled = new Promise((resolve) => {
  if (location.protocol !== "file:") return resolve();
  setTimeout(resolve, SETTLE_MS);
  addEventListener("pagehide", () => resolve());
});

// The pages of a SCORM package keep everything with their launch page, which talks to the LMS.
export const inPackage = "lms" in document.documentElement.dataset;

/** Whether this is a page of a SCORM package that was opened outside its launch page, as in a new tab. */
export function isCutOffFromLms() {
  try {
    return inPackage && !Reflect.get(parent, "explainerStore");
  } catch {
    return true; // The parent is of another origin.
  }
}

/**
 * @template T
 * @param {(store: Store) => T} action
 * @returns {Promise<T | null>}
 */
async function withStore(action) {
  await settled;
  try {
    return action(inPackage ? Reflect.get(parent, "explainerStore") : localStorage);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {Promise<unknown>} null when nothing readable is stored
 */
export function read(key) {
  return withStore((store) => JSON.parse(store.getItem(PREFIX + key) ?? "null"));
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<boolean>} whether storage took it
 */
export async function write(key, value) {
  return (await withStore((store) => store.setItem(PREFIX + key, JSON.stringify(value)))) !== null;
}

/** @param {string} key */
export async function remove(key) {
  await withStore((store) => store.removeItem(PREFIX + key));
}

/**
 * The stored keys that begin with `start`.
 * @param {string} start
 */
export async function keys(start) {
  const all = await withStore((store) => Array.from({ length: store.length }, (_, index) => store.key(index) ?? ""));
  return (all ?? []).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/**
 * Call `listener` when another tab changes storage, or may have done so while this page was in the history.
 * @param {() => void} listener
 */
export async function onChangeElsewhere(listener) {
  await settled; // Listening counts as looking.
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}
