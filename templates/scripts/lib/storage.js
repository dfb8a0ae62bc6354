/** JSON values that outlive the page. Blocked, full or damaged storage reads as empty, and never throws. */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

export const PREFIX = "explainer:";

// On file://, Chromium now and then shows a page empty storage for good if it looks while loading.
const SETTLE_MS = 100;
const BURST_MS = 20;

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

/** @type {(store: Store, key: string) => unknown} */
function valueIn(store, key) {
  try {
    return JSON.parse(store.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key */
export const read = (key) => withStore((store) => valueIn(store, key));

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<boolean>} whether storage took it
 */
export async function write(key, value) {
  return (await withStore((store) => store.setItem(PREFIX + key, JSON.stringify(value)))) !== null;
}

/** @param {string} key */
export const remove = (key) => withStore((store) => store.removeItem(PREFIX + key));

/**
 * The stored values whose keys begin alike, by the rest of the key. It follows other tabs, and it keeps in memory what
 * storage refuses, so that a page still works.
 * @template T
 * @extends {Map<string, T>}
 */
export class StoredMap extends Map {
  /** @type {Set<string>} */
  #unsaved = new Set();
  #mustAnnounce = false;
  /** @type {(() => void)[]} */
  listeners = [];

  /**
   * @param {string} prefix
   * @param {(stored: unknown) => T | null} checked gives null for a value that cannot be used
   */
  constructor(prefix, checked) {
    super();
    this.prefix = prefix;
    this.checked = checked;
    // Listening counts as looking at storage, so it waits until the first load is done.
    this.loaded = this.load().then(() => {
      // Another tab may write thousands of values at once, and each has its own event.
      let timer = 0;
      addEventListener("storage", () => {
        clearTimeout(timer);
        timer = setTimeout(() => this.load(), BURST_MS);
      });
      addEventListener("pageshow", (event) => event.persisted && this.load());
    });
  }

  async load() {
    await withStore((store) => {
      const start = PREFIX + this.prefix;
      const keys = Array.from({ length: store.length }, (_, index) => store.key(index) ?? "");
      const names = keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
      for (const name of new Set([...this.keys(), ...names])) {
        if (this.#unsaved.has(name)) continue;
        const value = this.checked(valueIn(store, this.prefix + name));
        if (value) this.set(name, value);
        else this.delete(name);
      }
    });
    await this.announce();
  }

  /** Many changes in a row are announced once, since a listener may go through every value. */
  async announce() {
    this.#mustAnnounce = true;
    await null;
    if (!this.#mustAnnounce) return;
    this.#mustAnnounce = false;
    for (const listener of this.listeners) listener();
  }

  /** @type {(name: string, value: T) => Promise<boolean>} Returns whether storage took the value. */
  async put(name, value) {
    this.set(name, value);
    this.#unsaved.add(name);
    const taken = await write(this.prefix + name, value);
    if (taken) this.#unsaved.delete(name);
    return taken;
  }

  /** @param {string} name */
  discard(name) {
    this.delete(name);
    remove(this.prefix + name);
  }
}
