/** The launch page: it holds the LMS connection while lessons come and go in its frame, and stands in for storage. */

import { find } from "explainer/lib/dom";
import { data, settings } from "explainer/lib/page";
import { PREFIX } from "explainer/lib/storage";
import { t } from "explainer/lib/strings";
import { coursePrefix, entryNames, requiredLessons, tally } from "explainer/model/progress";
import { initialise, Lms } from "explainer/site/scorm/lms";
import { resume, suspend } from "explainer/site/scorm/suspend-data";

/** @import { Entry } from "explainer/model/progress" */

const TYPING_PAUSE_MS = 1000;
const LONG_ABSENCE_MS = 30 * 60 * 1000;

const lessons = settings.lessons;
const namesBySlug = entryNames(lessons);
const names = [...namesBySlug.values()].flat();
const requiredNames = requiredLessons(lessons).flatMap(({ slug }) => namesBySlug.get(slug) ?? []);
const questionCount = lessons.flatMap((lesson) => lesson.questions).length;
const layout = /** @type {string} */ (data("layout"));
const prefix = PREFIX + coursePrefix(settings.course);
const frame = find(document, "iframe", HTMLIFrameElement);
const warning = find(document, "[role=alert]");

const api = initialise();
const lms = api && new Lms(api, values, showWarning);
/** @param {string} name */
const atLaunch = (name) => lms?.get(name) ?? "";
// Moodle reopens a completed course for review and "no credit", yet still takes a higher score.
const inReview = atLaunch("cmi.core.lesson_mode") === "review";
const isGraded = inReview || atLaunch("cmi.core.credit") !== "no-credit";
const wasFinished = ["completed", "passed", "failed"].includes(atLaunch("cmi.core.lesson_status"));
const scoreAtLaunch = Number(atLaunch("cmi.core.score.raw")) || 0;
const resumed = resume(atLaunch("cmi.suspend_data"), names, layout);
const items = new Map([...resumed].map(([name, entry]) => [prefix + name, JSON.stringify(entry)]));

// Score and completion never fall back, so starting again for practice costs the reader nothing.
let bestScore = scoreAtLaunch;
let completed = false;
let bookmark = atLaunch("cmi.core.lesson_location");
let wasLongAway = false;
/** @type {Set<string>} the keys that the reader has changed in this launch */
const changedHere = new Set();

/**
 * @param {string} key
 * @returns {Entry | null}
 */
const entryAt = (key) => JSON.parse(items.get(key) ?? "null");

/** @param {string[]} some */
const tallyOf = (some) => tally(some.map((name) => entryAt(prefix + name)?.result ?? null));

/** @returns {import("explainer/site/scorm/lms").Values} */
function values() {
  const { right, answered } = tallyOf(names);
  if (answered) bestScore = Math.max(bestScore, Math.round((10000 * right) / questionCount) / 100);
  completed ||= tallyOf(requiredNames).complete;
  const entries = new Map(names.map((name) => [name, entryAt(prefix + name)]));
  const score = { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": `${bestScore}` };
  return {
    "cmi.suspend_data": suspend(entries, names, layout),
    "cmi.core.lesson_location": bookmark,
    ...(isGraded && (answered > 0 || bestScore > scoreAtLaunch) && score),
    ...(isGraded && !wasFinished && { "cmi.core.lesson_status": completed ? "completed" : "incomplete" }),
  };
}

function warningText() {
  if (!lms || lms.delivery === "refused") return t("scorm.unsaved");
  if (lms.delivery === "offline") return t("scorm.offline");
  if (!isGraded) return t("scorm.no_credit");
  if (wasLongAway) return t("scorm.long_away");
  return inReview && bestScore > scoreAtLaunch ? t("scorm.review", { score: bestScore }) : "";
}

function showWarning() {
  const text = warningText();
  // Setting the same text would have it read out again.
  if (warning.textContent !== text) warning.textContent = text;
  warning.hidden = !text;
  warning.classList.toggle("advice", lms?.delivery === "saved");
}

let reportDue = false;
let typingPause = 0;

/** Tell the LMS, once for all the changes of this moment. */
function report() {
  if (reportDue) return;
  reportDue = true;
  queueMicrotask(() => {
    reportDue = false;
    clearTimeout(typingPause);
    lms?.deliver();
    showWarning();
  });
}

/**
 * @param {string} key
 * @param {string | null} value null removes the item
 */
function change(key, value) {
  const before = entryAt(key)?.result ?? null;
  if (value === null) items.delete(key);
  else items.set(key, value);
  if (!key.startsWith(prefix)) return;
  if ((entryAt(key)?.result ?? null) !== before) return report();
  // An open answer is saved at each keystroke, and a commit blocks the page.
  clearTimeout(typingPause);
  typingPause = setTimeout(report, TYPING_PAUSE_MS);
}

// Each launch reads its own copy of the LMS's record, so this reader's launches tell each other what changes.
const otherLaunches = new BroadcastChannel(`${PREFIX}${location.pathname} ${atLaunch("cmi.core.student_id")}`);

/** @param {string} key */
const share = (key) => otherLaunches.postMessage({ key, value: items.get(key) ?? null });

otherLaunches.addEventListener("message", ({ data: message }) => {
  if (message !== "launched") {
    change(message.key, message.value);
    frame.contentWindow?.dispatchEvent(new Event("storage"));
  } else if (lms?.delivery !== "saved") {
    // The new launch's copy lacks what has not arrived.
    for (const key of changedHere) share(key);
  }
});
otherLaunches.postMessage("launched");

/**
 * @param {string} key
 * @param {string | null} value
 */
function changeAndShare(key, value) {
  wasLongAway = false;
  change(key, value);
  changedHere.add(key);
  share(key);
}

/** @type {import("explainer/lib/storage").Store} */
const store = {
  get length() {
    return items.size;
  },
  key: (index) => [...items.keys()][index] ?? null,
  getItem: (key) => items.get(key) ?? null,
  setItem: changeAndShare,
  removeItem: (key) => changeAndShare(key, null),
};
Reflect.set(window, "explainerStore", store);

// SCORM gives no way to learn of a launch on another device, so the reader is asked to think of it.
let hiddenAt = Date.now();
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else wasLongAway ||= Date.now() - hiddenAt > LONG_ABSENCE_MS;
  showWarning();
});

/** @param {string} href of a page of the course */
const address = (href) => new URL(`../${href}`, location.href);

frame.addEventListener("load", () => {
  const page = frame.contentDocument;
  if (!page) return;
  bookmark = lessons.find(({ href }) => address(href).pathname === page.location.pathname)?.slug ?? "";
  // Most sites refuse to be framed.
  for (const link of page.links) if (link.origin !== location.origin) link.target = "_blank";
  lms?.commit();
  showWarning();
});
frame.src = address(lessons.find(({ slug }) => slug === bookmark)?.href ?? "index.html").href;
showWarning();
