// The reader's own numbers, by paste or drop: shown as they were read, with controls to correct that.

import { parseColumns } from "explainer/blocks/playground/pasted-columns";
import { given, spreadOf, standardised, started, unscaled } from "explainer/blocks/playground/setup";
import { element, find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Format, Problem, Table } from "explainer/blocks/playground/pasted-columns" */
/** @import { Data } from "explainer/blocks/playground/setup" */

const MOST_CHARACTERS = 1_000_000;
const LONGEST_QUOTE = 30;
const ROWS_SHOWN = 3;
// Standardising is suggested when one column's standard deviation is this many times the other's.
const UNEVEN_SPREAD = 4;

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {number} mostPoints
 */
export function mountPaste(root, session, mostPoints) {
  const fold = root.querySelector(".playground-paste");
  if (!(fold instanceof HTMLDetailsElement)) return;
  const box = find(fold, "textarea", HTMLTextAreaElement);
  const alert = find(fold, "[role=alert]");
  const { reading, table, header, separator, decimal, standardise } = createReading(root.id);
  alert.after(reading);
  /** @type {Data["pasted"]} what the fold shows: the plotted table, or one that was refused */
  let shown;

  /** @param {Problem} [problem] */
  const refuse = (problem) => {
    box.ariaInvalid = problem ? "true" : null;
    alert.textContent = problem ? describeProblem(problem) : "";
    fold.open = true;
    if (problem) alert.scrollIntoView({ block: "nearest" });
  };

  /** @param {NonNullable<Data["pasted"]>} pasted */
  function show(pasted) {
    shown = pasted;
    box.value = pasted.text;
    const read = parseColumns(pasted.text, mostPoints, t("number.decimal"), pasted.chosen);
    header.checked = read.format.header;
    separator.value = read.format.separator;
    decimal.value = read.format.decimal ?? "";
    reading.hidden = false;
    reading.classList.toggle("refused", "problem" in read);
    if ("points" in read) table.replaceChildren(...firstRows(read));
    refuse("problem" in read ? read : undefined);
    return read;
  }

  /** @param {Data} data */
  const plot = (data) => session.commit(started({ ...session.setup, data, start: given([]) }), { refit: true });

  /**
   * @param {string} text
   * @param {Partial<Format>} [correction]
   */
  function take(text, correction) {
    if (text.length > MOST_CHARACTERS) return refuse({ problem: "too_many", count: mostPoints });
    // The reader's choices last while the first line does, so that mending a later line does not undo them.
    const same = !!shown && firstLine(shown.text) === firstLine(text);
    const pasted = { text, chosen: { ...(same && shown?.chosen), ...correction } };
    const read = show(pasted);
    if ("problem" in read) return;
    const data = { shape: "own", points: read.points.map(([x, y = 0]) => [x, y]), columns: read.columns, pasted };
    plot(same && standardise.checked ? standardised(data) : data);
    const [x, y] = data.points[0];
    const sentences = [
      t("playground.pasted", { count: data.points.length, x, y }),
      read.maybeOneColumn ? t("playground.paste_maybe_one_column") : unevenSpread(session.setup.data),
      session.playback.state.caption,
    ];
    session.say(sentences.filter(Boolean).join(" "));
    if (correction) return;
    for (const part of [reading, find(root, ".status"), session.scatter.element])
      part.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** @type {Data["pasted"]} */
  let plotted;
  session.subscribe(() => {
    const { data } = session.setup;
    standardise.checked = !!data.pasted && !!data.scaling;
    standardise.parentElement?.classList.toggle("suggested", !!data.pasted && !!unevenSpread(data));
    if (data.pasted === plotted) return;
    plotted = data.pasted;
    if (!plotted) reading.hidden = true;
    else if (plotted !== shown) show(plotted);
  });

  header.addEventListener("change", () => take(box.value, { header: header.checked }));
  for (const [name, menu] of Object.entries({ separator, decimal })) {
    menu.addEventListener("change", () => take(box.value, { [name]: menu.value }));
  }
  standardise.addEventListener("change", () =>
    plot((standardise.checked ? standardised : unscaled)(session.setup.data)),
  );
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
 * The table as it was read, and the controls that correct it.
 * @param {string} id of the playground
 */
function createReading(id) {
  /** @type {(name: string, options: Record<string, string>) => [HTMLSelectElement, HTMLElement]} */
  const menu = (name, options) => {
    const entries = Object.entries(options).map(([value, key]) =>
      element("option", { value }, t(`playground.paste_${key}`)),
    );
    const select = element("select", { id: `${id}-${name}` }, ...entries);
    return [
      select,
      element("div", { class: "setting" }, element("label", { for: select.id }, t(`playground.paste_${name}`)), select),
    ];
  };
  const [separator, separatorRow] = menu("separator", {
    tab: "tab",
    comma: "comma",
    semicolon: "semicolon",
    space: "space",
    none: "one_column",
  });
  const [decimal, decimalRow] = menu("decimal", { ".": "point", ",": "comma" });
  const [header, standardise] = [0, 1].map(() => element("input", { type: "checkbox" }));
  const table = element("table");
  const format = element(
    "div",
    { class: "paste-format" },
    element("label", {}, header, t("playground.paste_header")),
    separatorRow,
    decimalRow,
    element("label", { class: "paste-standardise" }, standardise, t("playground.standardise")),
  );
  const reading = element("div", { class: "paste-reading", hidden: true }, table, format);
  return { reading, table, header, separator, decimal, standardise };
}

/** @param {string} text */
const firstLine = (text) => text.trimStart().split(/[\r\n]/, 1)[0];

/** @param {Problem} problem */
function describeProblem({ problem, cell = "", line, count = 0 }) {
  const quote = cell.length > LONGEST_QUOTE ? `${cell.slice(0, LONGEST_QUOTE)}…` : cell;
  return t(`playground.paste_${problem}`, { count, line: String(line), cell: quote });
}

/**
 * The head of the table, with every digit and no mark for thousands, so that a misread number shows.
 * @param {Table} table
 */
function firstRows({ columns, points }) {
  const headings = columns.slice(0, points[0].length).map((name) => element("th", { scope: "col", title: name }, name));
  const cell = (/** @type {number} */ value) => element("td", {}, String(value).replace(".", t("number.decimal")));
  return [
    element("caption", {}, t("playground.paste_read", { count: points.length })),
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...points.slice(0, ROWS_SHOWN).map((point) => element("tr", {}, ...point.map(cell)))),
  ];
}

/**
 * A sentence that suggests standardising, when one column outweighs the other.
 * @param {Data} data
 */
function unevenSpread({ points, columns = [], scaling }) {
  const deviations = spreadOf(points).map(({ deviation }) => deviation);
  const wide = Number(deviations[1] > deviations[0]);
  const times = Math.round(deviations[wide] / deviations[1 - wide]);
  if (scaling || !Number.isFinite(times) || times < UNEVEN_SPREAD) return "";
  return t("playground.paste_uneven", { wide: columns[wide], narrow: columns[1 - wide], times });
}
