// A run written as a scenario file, which `explainer trace` replays to the same steps.
import { download } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Limits, Points } from "explainer/model/lloyd" */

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

/** @param {{title: string, columns: string[], points: Points, start: Points} & Limits} run */
export function scenarioFile({ title, columns, points, start, maxIter, tol }) {
  const lines = [
    `title = ${quoted(title)}`,
    `k = ${start.length}`,
    `init = ${rows(start)}`,
    ...(maxIter ? [`max_iter = ${maxIter}`] : []),
    ...(tol ? [`tol = ${number(tol)}`] : []),
    "",
    "[data]",
    `columns = [${columns.map(quoted).join(", ")}]`,
    `points = ${rows(points)}`,
  ];
  return `${lines.join("\n")}\n`;
}

/** @param {Points} points */
function rows(points) {
  return `[\n${points.map((point) => `  [${point.map(number).join(", ")}],\n`).join("")}]`;
}

/**
 * The shortest text that reads back as the same double. TOML's integers end at 64 bits, so large ones take an exponent.
 * @param {number} value
 */
function number(value) {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

/**
 * A JSON string is a TOML string, once control characters and half surrogates are gone.
 * @param {string} text
 */
function quoted(text) {
  return JSON.stringify(text.replace(/[\p{Cc}\p{Cs}]/gu, " "));
}
