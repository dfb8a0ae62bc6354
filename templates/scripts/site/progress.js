/** Scores beside lesson links, at the foot of a lesson and on the home page. */

import { element, find, whenNear } from "explainer/lib/dom";
import { isCutOffFromLms } from "explainer/lib/storage";
import { t } from "explainer/lib/strings";
import { entries, forget, lessons, names, save, thisLesson, watch } from "explainer/model/answers";
import { requiredLessons, tally } from "explainer/model/progress";

/** @import { Lesson } from "explainer/lib/page" */

/** @param {Lesson} lesson */
const namesIn = (lesson) => names.get(lesson.slug) ?? [];

/** @param {Lesson} lesson */
const resultsIn = (lesson) => namesIn(lesson).map((name) => entries.get(name)?.result ?? null);

/**
 * A lesson with nothing stored shows nothing: Firefox hides each file's storage from its neighbours.
 * @param {HTMLElement} badge
 * @param {Lesson} lesson
 */
function showBadge(badge, lesson) {
  const { right, answered, done } = tally(resultsIn(lesson));
  const count = lesson.questions.length;
  badge.dataset.lessonStatus = done ? "done" : answered ? "begun" : "";
  badge.replaceChildren();
  if (!done && !answered) return;
  const label = count ? t("progress.score", { right, count }) : t("progress.read");
  badge.append(element("span", { role: "img", "aria-label": label, title: label }, done ? "✓" : `${right}/${count}`));
}

/** @param {Lesson} lesson */
function reviewLinks(lesson) {
  return resultsIn(lesson).flatMap((result, index) => {
    if (result !== "wrong") return [];
    const words = { lesson: lesson.title, number: index + 1 };
    const [page, text] = thisLesson ? ["", t("progress.question", words)] : [lesson.href, t("progress.place", words)];
    return element("li", {}, element("a", { href: `${page}#q-${lesson.questions[index]}` }, text));
  });
}

/**
 * @param {HTMLElement} panel
 * @param {Lesson[]} covered
 */
function mountPanel(panel, covered) {
  const count = covered.flatMap((lesson) => lesson.questions).length;
  const counted = requiredLessons(covered);
  const reset = find(panel, "button", HTMLButtonElement);
  const review = find(panel, ".progress-review");
  // The home page also clears the answers to questions that have since been edited away.
  const stored = () => (thisLesson ? namesIn(thisLesson).filter((name) => entries.has(name)) : [...entries.keys()]);
  /** @type {(() => void) | null} */
  let undo = null;

  function show() {
    const results = covered.flatMap(resultsIn);
    const { right, answered } = tally(results);
    const begun = stored().length > 0;
    if (begun) undo = null;
    const done = counted.filter((lesson) => tally(resultsIn(lesson)).done).length;
    const sentences = [
      !thisLesson && results.some(Boolean) && t("progress.lessons", { done, count: counted.length }),
      answered && t("progress.score", { right, count }),
      answered && answered < count && t("progress.left", { count: count - answered }),
      undo && t("progress.cleared"),
      thisLesson && !answered && t("progress.untried", { count }),
    ];
    panel.hidden = !(thisLesson || begun || undo);
    panel.style.setProperty("--share", `${right / (count || 1)}`);
    find(panel, "p").textContent = sentences.filter(Boolean).join(" ");
    const links = covered.flatMap(reviewLinks);
    find(review, "ul").replaceChildren(...links);
    review.hidden = links.length === 0;
    reset.hidden = !(begun || undo);
    reset.textContent = undo ? t("progress.undo") : t("progress.reset");
  }

  reset.addEventListener("click", () => {
    if (undo) return undo();
    undo = forget(stored());
    show();
    reset.focus();
  });
  watch(show);
}

/** A lesson without questions is read once the reader sees its foot. */
const markRead = () => thisLesson && save(namesIn(thisLesson)[0], "read");

for (const link of document.querySelectorAll("[data-lesson]")) {
  const lesson = lessons.find(({ slug }) => slug === link.getAttribute("data-lesson"));
  const badge = link.querySelector("[data-lesson-status]");
  if (lesson && badge instanceof HTMLElement) watch(() => showBadge(badge, lesson));
}

if (isCutOffFromLms() && thisLesson) {
  document.body.prepend(element("p", { class: "progress-unrecorded", role: "alert" }, t("scorm.other_tab")));
}

const panel = document.querySelector("[data-progress]");
if (panel instanceof HTMLElement) {
  if (thisLesson?.questions.length === 0) whenNear(panel, markRead, 0);
  else mountPanel(panel, thisLesson ? [thisLesson] : lessons);
}
