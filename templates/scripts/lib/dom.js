// Making and finding elements. Strings always become text, never markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {Node | string} Child
 */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes false, null and undefined leave an attribute out
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) {
      node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [Type]
 * @returns {T}
 */
export function find(root, selector, Type = /** @type {any} */ (HTMLElement)) {
  const found = root.querySelector(selector);
  if (found instanceof Type) return found;
  throw new Error(`Missing ${selector}`);
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const findAll = (selector, root = document) =>
  [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

/**
 * A key that is pressed with one of these belongs to the browser.
 * @param {KeyboardEvent} event
 */
export const isShortcut = ({ altKey, ctrlKey, metaKey }) => altKey || ctrlKey || metaKey;

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Call `action` once, when `target` first comes within this many `screens` of view.
 * @param {Element} target
 * @param {() => void} action
 */
export function whenNear(target, action, screens = 1) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { rootMargin: `${100 * screens}% 0px` },
  );
  observer.observe(target);
}

/**
 * In full screen, give Page Down and Page Up to a figure's own steps before they go on to its neighbour.
 * @param {Element} figure
 * @param {(direction: number) => boolean} step takes 1 or -1, and says whether there was a step that way
 */
export function onTurn(figure, step) {
  figure.addEventListener("turn", (event) => {
    if (event instanceof CustomEvent && step(event.detail)) event.preventDefault();
  });
}

const LONGEST_WAIT_MS = 300;

/**
 * Resolves once the browser has time to spare, or as soon as the reader reaches for `target`.
 * @param {Element} target
 * @returns {Promise<unknown>}
 */
export function whenIdle(target) {
  return new Promise((resolve) => {
    for (const type of ["pointerover", "focusin"]) target.addEventListener(type, resolve, { once: true });
    // Safari has no idle callback.
    requestAnimationFrame(
      () => window.requestIdleCallback?.(resolve, { timeout: LONGEST_WAIT_MS }) ?? setTimeout(resolve),
    );
  });
}

/**
 * Add rules that only the calling module needs. They go straight after the page's own sheet.
 * @param {string} sheet a name in styles/, written out in the call. The build puts the sheet's rules in its place.
 */
export const addStyles = (sheet) => find(document, "style").after(element("style", {}, sheet));
