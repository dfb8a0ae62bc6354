// Keeps the code of a lab that is not marked, and so has no entry among the reader's answers.
import { settings } from "explainer/lib/page";
import { onChangeElsewhere, read, remove, write } from "explainer/lib/storage";

/**
 * Used as `savedAnswer` is, but keeps no result.
 * @param {string} key
 * @param {(entry: {answer: string}) => void} restore
 */
export function savedDraft(key, restore) {
  const name = ["lab", settings.course, settings.lesson ?? "", key].map(encodeURIComponent).join("/");
  let known = "";

  async function look() {
    const before = known;
    const stored = await read(name);
    const code = typeof stored === "string" ? stored : "";
    const editedMeanwhile = known !== before;
    if (editedMeanwhile || code === known) return;
    known = code;
    restore({ answer: code });
  }

  look();
  onChangeElsewhere(look);
  return {
    /** @type {(result: unknown, code: string) => void} */
    save(_, code) {
      if (code === known) return;
      known = code;
      if (code) write(name, code);
      else remove(name);
    },
  };
}
