/** Saved code that is in no lab: its lab was removed or rewritten, or a loaded file held another version. */

import { download, element, findAll } from "explainer/lib/dom";
import { settings } from "explainer/lib/page";
import { t } from "explainer/lib/strings";
import { codes, labs, lessonOf, nameOf, textsOf } from "explainer/model/lab-code";

const list = element("div");
const summary = element("summary");
const fold = element("details", { class: "other-code", hidden: true }, summary, list);

/** @param {[string, import("explainer/model/progress").Code]} item */
function listing([name, kept]) {
  const text = textsOf(kept).join(`\n\n# ${t("lab.passed_code")}\n`);
  const save = element("button", { type: "button" }, t("work.download"));
  const remove = element("button", { type: "button" }, t("work.delete"));
  save.addEventListener("click", () => download("my-code.py", text, "text/x-python"));
  remove.addEventListener("click", () => {
    if (!confirm(t("work.confirm_delete"))) return;
    codes.discard(name);
    show();
  });
  const title = element("span", {}, settings.lesson ? "" : (lessonOf(name)?.title ?? ""));
  return [element("pre", { tabindex: 0 }, element("code", {}, text)), element("p", {}, title, save, remove)];
}

function show() {
  const others = [...codes].filter(([name, kept]) => {
    const isForThisPage = !settings.lesson || name.startsWith(nameOf({ lesson: settings.lesson, id: "" }));
    return isForThisPage && textsOf(kept).length && !labs.some((lab) => nameOf(lab) === name);
  });
  fold.hidden = !others.length;
  summary.textContent = t("work.other_code", { count: others.length });
  list.replaceChildren(element("p", {}, t("work.other_code_why")), ...others.flatMap(listing));
  if (others.length) findAll("[data-lab], .keeping").pop()?.after(fold);
}

codes.listeners.push(show);
