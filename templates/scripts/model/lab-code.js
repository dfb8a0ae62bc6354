/** The code that this reader has written in this course. It is kept apart from their marks, so a reset leaves it. */

import { data, settings } from "explainer/lib/page";
import { StoredMap } from "explainer/lib/storage";
import { entries, entryName, lessons, save } from "explainer/model/answers";
import { codePrefix, isCode, NO_CODE } from "explainer/model/progress";

/**
 * @import { Code } from "explainer/model/progress"
 *
 * @typedef {object} Lab
 * @property {string} lesson
 * @property {string} id digests of its question, prompt, starter and place, then a count, joined by dots
 * @property {string} key its question's key; for a lab that is not marked, the name that 0.2.0 kept its code under
 * @property {boolean} marked
 */

/** @type {Lab[]} A lesson knows its own labs, and the home page knows them all. */
export const labs = [data("labs") ?? [], data("course-labs") ?? []]
  .flat()
  .map((lab) => ({ lesson: settings.lesson ?? "", ...lab }));

/** Each lab's code, by `LESSON/ID`. Listeners hear of every change but typing in this page. */
export const codes = new StoredMap(codePrefix(settings.course), (stored) => {
  // 0.2.0 kept the code of a lab that is not marked as a bare string.
  if (typeof stored === "string") return { ...NO_CODE, code: stored };
  return isCode(stored) ? stored : null;
});

/** @param {{lesson: string, id: string}} lab */
export const nameOf = ({ lesson, id }) => `${encodeURIComponent(lesson)}/${id}`;

/** @param {string} name */
export const lessonOf = (name) => lessons.find(({ slug }) => name.startsWith(nameOf({ lesson: slug, id: "" })));

/** @param {Code} kept */
export const textsOf = ({ code, passed }) => [...new Set([code, passed])].filter(Boolean);

/**
 * @param {Lab} lab
 * @param {Partial<Code>} change
 */
export async function keepCode(lab, change) {
  const taken = codes.put(nameOf(lab), { ...NO_CODE, ...codes.get(nameOf(lab)), ...change });
  await codes.loaded;
  // An empty item records that another lab was already on this page, so that it never inherits this lab's code.
  for (const name of labs.map(nameOf)) if (!codes.has(name)) codes.put(name, NO_CODE);
  return taken;
}

/**
 * Add code from elsewhere. Where a lab already holds other code, the new code is kept under a name that no lab has.
 * @param {string} name
 * @param {Code} added
 */
export async function mergeCode(name, added) {
  const here = codes.get(name) ?? NO_CODE;
  const merged = { ...(here.code ? here : added), passed: here.passed || added.passed };
  const writes = [codes.put(name, merged)];
  const [lesson] = name.split("/");
  for (const code of textsOf(added)) {
    if ([...codes.values()].some((kept) => textsOf(kept).includes(code))) continue;
    let count = 1;
    while (codes.has(`${lesson}/other-${count}`)) count++;
    writes.push(codes.put(`${lesson}/other-${count}`, { ...NO_CODE, code }));
  }
  return (await Promise.all(writes)).every(Boolean);
}

/**
 * Score how well the code that is saved under `name` fits `lab`. The score is 0 if it was written for another lab.
 * @param {Lab} lab
 * @param {string} name
 */
function likeness(lab, name) {
  const id = name.slice(name.indexOf("/") + 1);
  const traits = id === lab.key ? lab.id.split(".") : id.split(".");
  const [question, prompt, starter, place, count] = lab.id.split(".").map((trait, at) => Number(trait === traits[at]));
  const isSameLesson = name === nameOf({ ...lab, id });
  const from = lessonOf(name);
  // Code comes from another lesson only if that lesson no longer exists, or no longer asks this question.
  const mayHaveMoved = question && (lab.marked ? !from?.questions.includes(lab.key) : prompt && starter && !from);
  const isAlike = question + prompt + starter >= 2 || (lab.marked && question);
  if (!isAlike || !(isSameLesson || mayHaveMoved)) return 0;
  // Each trait outweighs all those after it.
  return Number(isSameLesson) * 32 + question * 16 + prompt * 8 + starter * 4 + place * 2 + count;
}

/** Give each edited lab the code that was saved before the edit. Code that two labs fit equally well goes to neither. */
async function followEdits() {
  const owned = labs.map(nameOf);
  let pairs = labs
    .filter((lab) => !codes.has(nameOf(lab)))
    .flatMap((lab) => [...codes].map(([name, kept]) => ({ lab, name, kept, score: likeness(lab, name) })))
    .filter(({ name, score }) => score && !owned.includes(name))
    .sort((a, b) => b.score - a.score);
  while (pairs.length) {
    const [{ lab, name, kept, score }] = pairs;
    const rivals = pairs.filter((pair) => pair.lab === lab || pair.name === name);
    pairs = pairs.filter((pair) => !rivals.includes(pair));
    if (rivals[1]?.score !== score && (await codes.put(nameOf(lab), kept))) codes.discard(name);
  }
}

/** 0.2.0 kept a marked lab's code as the answer to its question. */
async function takeCodeFromAnswers() {
  for (const lab of labs) {
    const name = entryName(lab.lesson, lab.key);
    const { result = null, answer: code = "" } = entries.get(name) ?? {};
    const kept = { ...NO_CODE, code, failed: result === "wrong", passed: result === "right" ? code : "" };
    if (code && (await mergeCode(nameOf(lab), kept))) save(name, result);
  }
}

/** Call this only when a page opens or a file is loaded. Tabs with two versions of a lesson must not trade code. */
export async function placeCode() {
  await Promise.all([entries.loaded, codes.loaded]);
  await followEdits();
  await takeCodeFromAnswers();
  codes.announce();
}

placeCode();
