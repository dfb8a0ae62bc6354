/** The launch page: it holds the LMS connection while lessons come and go in its frame, and stands in for storage. */

import { find } from "explainer/lib/dom";
import { data, settings } from "explainer/lib/page";
import { PREFIX } from "explainer/lib/storage";
import { t } from "explainer/lib/strings";
import { codePrefix, coursePrefix, entryNames, requiredLessons, tally } from "explainer/model/progress";
import { downloadWork } from "explainer/model/work-file";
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
const labPrefix = PREFIX + codePrefix(settings.course);
const frame = find(document, "iframe", HTMLIFrameElement);
const warning = find(document, "[role=alert]");
const saveWork = find(document, "button");

const api = initialise();
const lms = api && new Lms(api, values, showWarning);
/** @param {string} name */
const atLaunch = (name) => lms?.get(name) ?? "";
// Moodle reopens a completed course for review and "no credit", yet still takes a higher score.
const inReview = atLaunch("cmi.core.lesson_mode") === "review";
const isGraded = inReview || atLaunch("cmi.core.credit") !== "no-credit";
const scoreAtLaunch = Number(atLaunch("cmi.core.score.raw")) || 0;
const saysFinished = ["completed", "passed", "failed"].includes(atLaunch("cmi.core.lesson_status"));
const resumed = resume(atLaunch("cmi.suspend_data"), names, layout);
/** @type {Map<string, string>} */
const items = new Map();
for (const [name, entry] of resumed.entries) items.set(prefix + name, JSON.stringify(entry));
for (const [name, kept] of resumed.codes) items.set(labPrefix + name, JSON.stringify(kept));

const before = earlierCourse();
const hasGrown = before.count > 0 && before.count < questionCount;
const wasFinished = saysFinished && !hasGrown;
// Score and completion fall only when the course gains questions, so starting again for practice costs nothing.
let bestScore = hasGrown ? percentage(before.right) : scoreAtLaunch;
let completed = false;
let bookmark = atLaunch("cmi.core.lesson_location");
let lastSeen = Date.now();
/** @type {Set<string>} the keys that the reader has changed in this launch */
const changedHere = new Set();

/**
 * @param {string} key
 * @returns {Entry | null}
 */
const entryAt = (key) => JSON.parse(items.get(key) ?? "null");

/** @param {string[]} some */
const tallyOf = (some) => tally(some.map((name) => entryAt(prefix + name)?.result ?? null));

/** How many questions the LMS's score is out of, and how many of them it counts as right. */
function earlierCourse() {
  const { marks, questionCount: count } = resumed;
  if (count) return { count, right: Math.round((scoreAtLaunch * count) / 100) };
  // 0.2.0 kept no count. Its marks give one that may be too high, since padding and unread lessons are empty too.
  const asked = marks.filter((mark) => mark !== "read");
  const isPadded = saysFinished && asked.indexOf(null) === asked.length - 1;
  return { count: resumed.isSameCourse ? questionCount : asked.length - Number(isPadded), right: tally(marks).right };
}

/** @param {number} right */
function percentage(right) {
  return Math.round((10000 * right) / questionCount) / 100;
}

/** @param {string} start */
function itemsUnder(start) {
  const found = [...items].filter(([key]) => key.startsWith(start));
  return new Map(found.map(([key, value]) => [key.slice(start.length), JSON.parse(value)]));
}

const work = () => ({ entries: itemsUnder(prefix), codes: itemsUnder(labPrefix) });
// A launch that sends no score leaves the count as it was, for the next one that does.
const suspended = () => suspend(work(), names, layout, hasGrown && !isGraded ? before.count : questionCount);

// SCORM gives no way to learn of a launch on another device. After a long absence, ours may be the older record.
const hasExpired = () => Date.now() - lastSeen > LONG_ABSENCE_MS;

/** @returns {import("explainer/site/scorm/lms").Values | null} */
function values() {
  if (hasExpired()) return null;
  const { right, answered } = tallyOf(names);
  if (answered) bestScore = Math.max(bestScore, percentage(right));
  completed ||= tallyOf(requiredNames).complete;
  const score = { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": `${bestScore}` };
  return {
    "cmi.suspend_data": suspended().text,
    "cmi.core.lesson_location": bookmark,
    ...(isGraded && (answered > 0 || bestScore !== scoreAtLaunch) && score),
    ...(isGraded && !wasFinished && { "cmi.core.lesson_status": completed ? "completed" : "incomplete" }),
  };
}

/** Why some of the reader's work is not in the LMS, if that is so. */
function risk() {
  if (!lms || lms.delivery === "refused") return t("scorm.unsaved");
  if (lms.delivery === "offline") return t("scorm.offline");
  return suspended().isWhole ? "" : t("scorm.no_room");
}

function advice() {
  if (!isGraded) return t("scorm.no_credit");
  if (inReview && bestScore > scoreAtLaunch) return t("scorm.review", { score: bestScore });
  return hasGrown && bestScore < scoreAtLaunch ? t("scorm.grown") : "";
}

function showWarning() {
  frame.inert = !!lms && hasExpired();
  const atRisk = risk();
  const text = frame.inert ? t("scorm.long_away") : `${atRisk} ${advice()}`.trim();
  // Setting the same text would have it read out again.
  if (warning.textContent !== text) warning.textContent = text;
  warning.hidden = !text;
  warning.classList.toggle("advice", !atRisk && !frame.inert);
  saveWork.hidden = !atRisk;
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
  const was = entryAt(key)?.result ?? null;
  if (value === null) items.delete(key);
  else items.set(key, value);
  if (!key.startsWith(prefix) && !key.startsWith(labPrefix)) return;
  if ((entryAt(key)?.result ?? null) !== was) return report();
  // An open answer is saved at each keystroke, and a commit blocks the page.
  clearTimeout(typingPause);
  typingPause = setTimeout(report, TYPING_PAUSE_MS);
  showWarning();
}

// Each launch reads its own copy of the LMS's record, so this reader's launches tell each other what changes.
const otherLaunches = new BroadcastChannel(`${PREFIX}${location.pathname} ${atLaunch("cmi.core.student_id")}`);

/** @param {string} key */
const share = (key) => otherLaunches.postMessage({ key, value: items.get(key) ?? null });

otherLaunches.addEventListener("message", ({ data: message }) => {
  if (message !== "launched") {
    change(message.key, message.value);
    frame.contentWindow?.dispatchEvent(new Event("storage"));
  } else if (lms?.delivery !== "saved" && !hasExpired()) {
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
  notePresence();
  if (frame.inert) return;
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

function notePresence() {
  if (hasExpired()) showWarning();
  else lastSeen = Date.now();
}
document.addEventListener("visibilitychange", notePresence);
saveWork.addEventListener("click", () => downloadWork(work()));

/** @param {string} href of a page of the course */
const address = (href) => new URL(`../${href}`, location.href);

frame.addEventListener("load", () => {
  const page = frame.contentDocument;
  if (!page) return;
  bookmark = lessons.find(({ href }) => address(href).pathname === page.location.pathname)?.slug ?? "";
  // Most sites refuse to be framed.
  for (const link of page.links) if (link.origin !== location.origin) link.target = "_blank";
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    page.addEventListener(type, notePresence, { capture: true, passive: true });
  }
  lms?.commit();
  showWarning();
});
frame.src = address(lessons.find(({ slug }) => slug === bookmark)?.href ?? "index.html").href;
showWarning();
