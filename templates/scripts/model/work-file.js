/** The file that `Save my work` writes and `Load my work` reads. */

import { download } from "explainer/lib/dom";
import { settings } from "explainer/lib/page";
import { t } from "explainer/lib/strings";
import { isCode, isEntry } from "explainer/model/progress";

/**
 * @import { Code, Entry } from "explainer/model/progress"
 * @typedef {{entries: Map<string, Entry>, codes: Map<string, Code>}} Work
 */

const FORMAT = "explainer-work";
const VERSION = 1;
// A browser stores about 5 MB for a site, so no file of ours comes near this.
const MOST_BYTES = 20_000_000;

/** @param {Work} work */
export function downloadWork({ entries, codes }) {
  const { course } = settings;
  const [answers, code] = [Object.fromEntries(entries), Object.fromEntries(codes)];
  const text = JSON.stringify({ format: FORMAT, version: VERSION, course, answers, code }, null, 1);
  download(`${t("work.file_name", { course })}.json`, text, "application/json");
}

/**
 * @template T
 * @param {unknown} table
 * @param {(value: unknown) => value is T} isValid
 * @returns {Map<string, T>}
 */
function checked(table, isValid) {
  const isTable = table instanceof Object && !Array.isArray(table);
  if (isTable && Object.values(table).every(isValid)) return new Map(Object.entries(table));
  throw new Error(t("work.damaged"));
}

/** @param {File} file */
const parsed = async (file) => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));

/**
 * Checks the whole file, and throws an error with a message for the reader if any of it is wrong.
 * @param {File} file
 * @returns {Promise<Work>}
 */
export async function readWork(file) {
  const found = file.size > MOST_BYTES ? null : await parsed(file).catch(() => null);
  if (found?.format !== FORMAT) throw new Error(t("work.not_ours"));
  if (found.version > VERSION) throw new Error(t("work.newer"));
  if (found.version !== VERSION || typeof found.course !== "string") throw new Error(t("work.damaged"));
  if (found.course !== settings.course) throw new Error(t("work.other_course", { course: found.course.slice(0, 200) }));
  return { entries: checked(found.answers, isEntry), codes: checked(found.code, isCode) };
}
