// Numbers as readers type them, with a decimal point or a decimal comma.
import { t } from "explainer/lib/strings";

/**
 * `2,5` is 2.5 and `1,234.5` is 1234.5. `2,500` could be either kind, so it is ambiguous; so is `2.500`
 * in a language that writes decimal commas.
 * @param {string} typed
 * @returns {{value: number} | {problem: "empty" | "ambiguous" | "invalid"}}
 */
export function parseNumber(typed) {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/^([+-])\s+/, "$1")
    .replace(/(?<=\d)[ '’](?=\d{3}\b)/g, "");
  if (!text) return { problem: "empty" };
  const [top, bottom, ...rest] = text.split("/");
  if (bottom !== undefined && !rest.length) return divide(parseNumber(top), parseNumber(bottom));

  const lone = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text);
  if (lone && (lone[1] === "," || t("number.decimal") === ",")) return { problem: "ambiguous" };
  const grouped = lone ? null : /^[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(text);
  const plain = (grouped ? text.replaceAll(grouped[1], "") : text).replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? finite(Number(plain)) : { problem: "invalid" };
}

/**
 * @param {ReturnType<typeof parseNumber>} top
 * @param {ReturnType<typeof parseNumber>} bottom
 */
function divide(top, bottom) {
  return finite("value" in top && "value" in bottom ? top.value / bottom.value : Number.NaN);
}

/**
 * @param {number} value
 * @returns {{value: number} | {problem: "invalid"}}
 */
function finite(value) {
  return Number.isFinite(value) ? { value } : { problem: "invalid" };
}
