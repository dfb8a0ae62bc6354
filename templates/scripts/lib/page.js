// What the build embedded in this page.

/** @type {Map<string, any>} */
const parsed = new Map();

/**
 * @param {string} key
 * @returns {any} the JSON embedded under `key`, or null when there is none
 */
export function data(key) {
  if (!parsed.has(key)) parsed.set(key, JSON.parse(document.getElementById(`data-${key}`)?.textContent ?? "null"));
  return parsed.get(key);
}

/**
 * Load a module that only some pages carry: those to which the build gave it with `page.offer_script`.
 * @param {string} name such as "player/vary"
 * @returns {Promise<any>}
 */
export const offeredScript = (name) => import(`explainer/${name}`);

/**
 * @typedef {{slug: string, href: string, title: string, number: number | null, questions: string[]}} Lesson
 *   A lesson's own page has no `href` or `title`.
 * @type {{course: string, lesson: string | null, lessons: Lesson[]}}
 */
export const settings = data("settings");
