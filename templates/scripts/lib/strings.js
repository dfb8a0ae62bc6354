// Fills interface strings exactly as explainer/theme/strings.py does.

/** @type {Record<string, string | {one: string, other: string}>} */
// @ts-expect-error explainer/theme/linking.py declares this table, and each of a page's scripts adds its strings.
const table = $strings;
const SIGNIFICANT_DIGITS = 4;

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = table[key];
  if (entry === undefined) throw new Error(`No string ${key} in this page`);
  const text = typeof entry === "string" ? entry : entry[values.count === 1 ? "one" : "other"];
  return text.replace(/\{(\w+)\}/g, (blank, name) => {
    const value = values[name] ?? blank;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/**
 * Four significant digits, except that whole digits are never rounded away.
 * @param {number} value
 * @returns {string}
 */
export function formatNumber(value) {
  if (value === 0 || !Number.isFinite(value)) return value === 0 ? "0" : "–";
  const size = Math.abs(value);
  const rounded = Number(size >= 1000 && size < 1e15 ? value.toFixed(0) : value.toPrecision(SIGNIFICANT_DIGITS));
  const plain = size >= 1e-4 && size < 1e15;
  const text = plain ? String(rounded).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",") : rounded.toExponential();
  return text.replace(/[.,-]/g, (mark) => (mark === "-" ? "−" : t(mark === "." ? "number.decimal" : "number.group")));
}
