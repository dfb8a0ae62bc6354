// Splits text that is too long for one screen: between its parts, and then between a part's items, rows or paragraphs.
import { findAll } from "explainer/lib/dom";

/** @typedef {{parts: HTMLElement[], without?: HTMLElement[]}} Page `without` are the items that other pages show */

const ITEM = "li, tbody tr, p:not(.note-title), dd";

/**
 * @param {HTMLElement[]} parts
 * @param {(page: Page) => number} screensFor shows a page, and gives how many screens it fills
 */
export function paginate(parts, screensFor) {
  /** @type {Page[]} */
  const pages = [];
  for (const part of parts) {
    const last = pages.at(-1);
    if (last && !last.without && screensFor({ parts: [...last.parts, part] }) <= 1) last.parts.push(part);
    else pages.push(...split(part, screensFor));
  }
  return pages;
}

/**
 * The fewest pages that fit. They have equal numbers of items, so that the last is not left with one line.
 * @param {HTMLElement} part
 * @param {(page: Page) => number} screensFor
 * @returns {Page[]}
 */
function split(part, screensFor) {
  const all = findAll(ITEM, part);
  const items = all.filter((item) => !all.some((other) => other !== item && other.contains(item)));
  const least = Math.min(items.length, Math.ceil(screensFor({ parts: [part] })));
  if (least < 2) return [{ parts: [part] }];
  // The browser does not count hidden items, so each item of a numbered list is given its number.
  for (const list of [part, ...findAll("ol", part)].filter((list) => list instanceof HTMLOListElement)) {
    for (const [i, item] of [...list.children].entries()) item.setAttribute("value", String(list.start + i));
  }
  /** @param {HTMLElement[]} share */
  const pageOf = (share) => ({ parts: [part], without: items.filter((item) => !share.includes(item)) });
  return divide(items, least, (share) => share.length === 1 || screensFor(pageOf(share)) <= 1).map(pageOf);
}

/**
 * Equal shares look best. If a few more than `least` still do not fit, only those with a tall item are divided again.
 * @type {(items: HTMLElement[], least: number, fits: (share: HTMLElement[]) => boolean) => HTMLElement[][]}
 */
function divide(items, least, fits) {
  for (let count = least; ; count++) {
    const shares = Array.from({ length: count }, (_, page) =>
      items.filter((_, i) => Math.floor((i * count) / items.length) === page),
    );
    if (shares.every(fits)) return shares;
    if (count === least + 2) return shares.flatMap((share) => (fits(share) ? [share] : divide(share, 2, fits)));
  }
}
