/** `Save my work` and `Load my work`, on the home page. */

import { find } from "explainer/lib/dom";
import { inPackage } from "explainer/lib/storage";
import { t } from "explainer/lib/strings";
import { entries, save } from "explainer/model/answers";
import { codes, mergeCode, placeCode, textsOf } from "explainer/model/lab-code";
import { RESULTS } from "explainer/model/progress";
import { downloadWork, readWork } from "explainer/model/work-file";

/** @import { Entry } from "explainer/model/progress" */

/** @param {[string, Entry]} added */
function mergeEntry([name, { result, answer }]) {
  const here = entries.get(name) ?? { result: null, answer: "" };
  // An LMS holds every mark that was earned in it, and a file is no evidence of more.
  const mark = inPackage && !here.result ? null : result;
  const isBetter = !inPackage && RESULTS.indexOf(mark) > RESULTS.indexOf(here.result);
  return isBetter || (mark === here.result && answer && !here.answer) ? save(name, mark, answer) : true;
}

/** @param {File} file */
async function load(file) {
  const work = await readWork(file);
  const taken = await Promise.all([
    ...[...work.entries].map(mergeEntry),
    ...[...work.codes].map(([name, kept]) => mergeCode(name, kept)),
  ]);
  await placeCode();
  if (!taken.every(Boolean)) return t("work.no_room");
  const labs = [...work.codes.values()].filter((kept) => textsOf(kept).length).length;
  const answers = [...work.entries.values()].filter(({ result }) => result !== "read").length;
  const loaded = t("work.loaded", { answers, labs });
  return inPackage ? `${loaded} ${t("work.marks_stay")}` : loaded;
}

/** @param {Element} root */
function mount(root) {
  const input = find(root, "input", HTMLInputElement);
  const status = find(root, "[aria-live]");
  find(root, "button").addEventListener("click", () => downloadWork({ entries, codes }));
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    status.textContent = "";
    status.textContent = await load(file).catch((error) => `${error.message} ${t("work.unchanged")}`);
    // The same file can then be chosen again.
    input.value = "";
  });
}

for (const root of document.querySelectorAll("[data-saved-work]")) mount(root);
