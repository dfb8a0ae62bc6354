/** The code that this reader has written in this course. It is kept apart from their marks, so a reset leaves it. */

import { data, settings } from "explainer/lib/page";
import { keys, onChangeElsewhere, read, remove, write } from "explainer/lib/storage";
import { entries, entryName, lessons, loaded, save } from "explainer/model/answers";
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

const prefix = codePrefix(settings.course);
/** @type {Lab[]} */
export const labsHere = (data("labs") ?? []).map((/** @type {Lab} */ lab) => ({
  ...lab,
  lesson: settings.lesson ?? "",
}));

/** @type {Lab[]} A lesson knows its own labs, and the home page knows them all. */
export const labs = [...labsHere, ...(data("course-labs") ?? [])];

/** @type {Map<string, Code>} by `LESSON/ID`. Memory holds them too, so a page works when storage does not. */
export const codes = new Map();

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Set<string>} */
const unsaved = new Set();

/** @param {{lesson: string, id: string}} lab */
export const nameOf = ({ lesson, id }) => `${encodeURIComponent(lesson)}/${id}`;

/** @param {string} name */
export const lessonOf = (name) => lessons.find(({ slug }) => name.startsWith(nameOf({ lesson: slug, id: "" })));

/** @param {Code} kept */
export const textsOf = ({ code, passed }) => [...new Set([code, passed])].filter(Boolean);

/** @param {() => void} listener hears that code may have changed, other than by typing in this page */
export function watchCode(listener) {
  listeners.push(listener);
}

/**
 * @param {string} name
 * @param {Code} kept
 * @returns {Promise<boolean>} whether storage took it
 */
async function put(name, kept) {
  codes.set(name, kept);
  unsaved.add(name);
  const taken = await write(prefix + name, kept);
  if (taken) unsaved.delete(name);
  return taken;
}

/** @param {string} name */
export function discard(name) {
  codes.delete(name);
  remove(prefix + name);
}

/**
 * @param {Lab} lab
 * @param {Partial<Code>} change
 */
export async function keepCode(lab, change) {
  const taken = put(nameOf(lab), { ...NO_CODE, ...codes.get(nameOf(lab)), ...change });
  // An empty item says that a neighbour was already here, so that it never inherits this lab's code.
  const unknown = () => labsHere.map(nameOf).filter((name) => !codes.has(name));
  if (unknown().length) await loadCode();
  for (const name of unknown()) put(name, NO_CODE);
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
  const writes = [put(name, merged)];
  const [lesson] = name.split("/");
  for (const code of textsOf(added)) {
    if ([...codes.values()].some((kept) => textsOf(kept).includes(code))) continue;
    let count = 1;
    while (codes.has(`${lesson}/other-${count}`)) count++;
    writes.push(put(`${lesson}/other-${count}`, { ...NO_CODE, code }));
  }
  return (await Promise.all(writes)).every(Boolean);
}

/**
 * How like `lab` the lab is that `name` was saved for; 0 when they are different labs.
 * @param {Lab} lab
 * @param {string} name
 */
function likeness(lab, name) {
  const id = name.slice(name.indexOf("/") + 1);
  const traits = id === lab.key ? lab.id.split(".") : id.split(".");
  const [question, prompt, starter, place, count] = lab.id.split(".").map((trait, at) => Number(trait === traits[at]));
  const isSameLesson = name === nameOf({ ...lab, id });
  const from = lessonOf(name);
  const mayHaveMoved = question && (lab.marked ? !from?.questions.includes(lab.key) : prompt && starter && !from);
  const isAlike = question + prompt + starter >= 2 || (lab.marked && question);
  if (!isAlike || !(isSameLesson || mayHaveMoved)) return 0;
  return Number(isSameLesson) * 32 + question * 16 + prompt * 8 + starter * 4 + place * 2 + count;
}

/** Give each edited lab the code of its earlier self. Code that two labs fit equally well goes to neither. */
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
    if (rivals[1]?.score !== score && (await put(nameOf(lab), kept))) discard(name);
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

/** @param {boolean} [isOpening] Only then is code moved, or tabs with two versions of a lesson would take it in turns. */
export async function loadCode(isOpening = false) {
  await loaded;
  const before = new Map(codes);
  for (const name of new Set([...codes.keys(), ...(await keys(prefix)).map((key) => key.slice(prefix.length))])) {
    const stored = await read(prefix + name);
    if (unsaved.has(name) || codes.get(name) !== before.get(name)) continue;
    // 0.2.0 kept the code of a lab that is not marked as a bare string.
    const kept = typeof stored === "string" ? { ...NO_CODE, code: stored } : stored;
    if (isCode(kept)) codes.set(name, kept);
    else codes.delete(name);
  }
  if (isOpening) {
    await followEdits();
    await takeCodeFromAnswers();
  }
  for (const listener of listeners) listener();
}

loadCode(true);
onChangeElsewhere(() => loadCode());
