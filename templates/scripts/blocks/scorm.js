/** The launch page: it holds the LMS connection while lessons come and go in its frame, and stands in for storage. */

import { find } from "explainer/lib/dom";
import { connect } from "explainer/lib/lms";
import { data, settings } from "explainer/lib/page";
import { PREFIX } from "explainer/lib/storage";
import { coursePrefix, entryNames, tally } from "explainer/model/progress";
import { resume, suspend } from "explainer/model/suspend-data";

/** @import { Entry } from "explainer/model/progress" */

const lessons = settings.lessons;
const names = [...entryNames(lessons).values()].flat();
const questionCount = lessons.flatMap((lesson) => lesson.questions).length;
const layout = /** @type {string} */ (data("layout"));
const prefix = PREFIX + coursePrefix(settings.course);
const frame = find(document, "iframe", HTMLIFrameElement);
const warning = find(document, "[role=alert]", HTMLElement);
const lms = connect();

const resumed = resume(lms?.get("cmi.suspend_data") ?? "", names, layout);
const items = new Map([...resumed].map(([name, entry]) => [prefix + name, JSON.stringify(entry)]));

/**
 * Score and completion never fall back, so starting again for practice costs the reader nothing.
 * @param {Map<string, Entry>} entries
 * @returns {Record<string, string>}
 */
function standing(entries) {
  if (!lms || lms.get("cmi.core.credit") === "no-credit") return {};
  const { right, answered, complete } = tally(names.map((name) => entries.get(name)?.result ?? null));
  const score = Math.max(Math.round((10000 * right) / questionCount) / 100, Number(lms.get("cmi.core.score.raw")) || 0);
  const finishedBefore = ["completed", "passed", "failed"].includes(lms.get("cmi.core.lesson_status"));
  return {
    ...(answered && { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": `${score}` }),
    ...(!finishedBefore && { "cmi.core.lesson_status": complete ? "completed" : "incomplete" }),
  };
}

let bookmark = lms?.get("cmi.core.lesson_location") ?? "";
let reportDue = false;

/** Tell the LMS, once for all the changes of this moment. */
function report() {
  if (reportDue) return;
  reportDue = true;
  queueMicrotask(() => {
    reportDue = false;
    const entries = new Map(names.map((name) => [name, JSON.parse(items.get(prefix + name) ?? "null")]));
    warning.hidden = !!lms?.send({
      "cmi.suspend_data": suspend(entries, names, layout),
      "cmi.core.lesson_location": bookmark,
      ...standing(entries),
    });
  });
}

/** @type {import("explainer/lib/storage").Shelf} */
const shelf = {
  get length() {
    return items.size;
  },
  key: (index) => [...items.keys()][index] ?? null,
  getItem: (key) => items.get(key) ?? null,
  setItem(key, value) {
    items.set(key, value);
    report();
  },
  removeItem(key) {
    items.delete(key);
    report();
  },
};
Reflect.set(window, "explainerShelf", shelf);

/** @param {string} href of a page of the course */
const address = (href) => new URL(`../${href}`, location.href);

frame.addEventListener("load", () => {
  const page = frame.contentDocument;
  if (!page) return;
  bookmark = lessons.find(({ href }) => address(href).pathname === page.location.pathname)?.slug ?? "";
  // Most sites refuse to be framed.
  for (const link of page.links) if (link.origin !== location.origin) link.target = "_blank";
  report();
});
frame.src = address(lessons.find(({ slug }) => slug === bookmark)?.href ?? "index.html").href;
warning.hidden = lms !== null;
