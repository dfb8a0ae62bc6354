// Numbers in, by paste or drop, and a scenario file out. Nothing leaves the browser.
import { download, find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { parseColumns } from "explainer/model/pasted-columns";
import { scenarioFile } from "explainer/model/scenario-file";
import { given, started } from "explainer/model/setup";

/** @import { Session } from "explainer/blocks/playground/session" */

const MOST_CHARACTERS = 1_000_000;
const LONGEST_QUOTE = 30;

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {number} mostPoints
 */
export function mountPaste(root, session, mostPoints) {
  const fold = root.querySelector(".playground-paste");
  if (!(fold instanceof HTMLDetailsElement)) return;
  const box = find(fold, "textarea", HTMLTextAreaElement);
  const alert = find(fold, "[role=alert]", HTMLElement);

  /** @param {import("explainer/model/pasted-columns").Problem} problem */
  const refuse = ({ problem, cell = "", ...numbers }) => {
    fold.open = true;
    box.ariaInvalid = "true";
    const quote = cell.length > LONGEST_QUOTE ? `${cell.slice(0, LONGEST_QUOTE)}…` : cell;
    alert.textContent = t(`playground.paste_${problem}`, { ...numbers, line: String(numbers.line), cell: quote });
    alert.scrollIntoView({ block: "nearest" });
  };

  /** @param {string} text */
  function take(text) {
    if (text.length > MOST_CHARACTERS) return refuse({ problem: "too_many", count: mostPoints });
    box.value = text;
    const read = parseColumns(text, mostPoints, t("number.decimal"));
    if ("problem" in read) return refuse(read);
    box.ariaInvalid = null;
    alert.textContent = "";
    const data = { shape: "own", points: read.points, columns: read.columns ?? undefined };
    session.commit(started({ ...session.setup, data, start: given([]) }), { refit: true });
    const [x, y] = read.points[0];
    const advice = session.playback.state.caption ?? "";
    session.say(`${t("playground.pasted", { count: read.points.length, x, y })} ${advice}`.trim());
    session.scatter.element.scrollIntoView({ block: "nearest" });
  }

  find(fold, "button", HTMLButtonElement).addEventListener("click", () => take(box.value));
  // With nothing editable in focus, a browser may send the paste to the body.
  document.addEventListener("paste", (event) => {
    if (!root.contains(document.activeElement) || event.target === box) return;
    event.preventDefault();
    take(event.clipboardData?.getData("text") ?? "");
  });
  root.addEventListener("dragover", (event) => {
    event.preventDefault();
    root.classList.add("dropping");
  });
  root.addEventListener("dragleave", () => root.classList.remove("dropping"));
  // Unlike `file.text()`, this reads the UTF-16 that spreadsheets save.
  const reader = new FileReader();
  reader.addEventListener("loadend", () => take(String(reader.result ?? "")));
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    root.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file && /\.(xls.?|ods|numbers)$/i.test(file.name)) refuse({ problem: "workbook" });
    else if (file && file.size > MOST_CHARACTERS) refuse({ problem: "too_many", count: mostPoints });
    else if (file) reader.readAsText(file);
    else take(event.dataTransfer?.getData("text") ?? "");
  });
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function mountSave(root, session) {
  const button = root.querySelector("[data-control=save]");
  if (!button) return;
  session.playback.watch(["trace"], ({ trace }) => button.setAttribute("aria-disabled", String(!trace.last)));
  button.addEventListener("click", () => {
    const { trace } = session.playback.state;
    if (!trace.last) return;
    const { points, scaling, limits } = session.setup.data;
    // The points are saved as they were clustered: scaling them again would move them.
    const columns = trace.columns.map((column) => (scaling ? t("playground.scaled_column", { column }) : column));
    const run = { title: t("playground.saved_title"), columns, points, start: trace.steps[0].centroids, ...limits };
    download("playground.toml", scenarioFile(run), "application/toml");
  });
}
