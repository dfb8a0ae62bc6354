// Makes a page in a frame behave as a part of its host: it takes the height that it needs, and the host's theme.
import { element, findAll } from "explainer/lib/dom";

// The rest of the window is left for the host's own toolbar.
const SHARE_OF_WINDOW = 0.9;

const page = document.documentElement;

if (parent !== window) {
  page.classList.add("framed");
  addEventListener("click", followLink);
}
// This is null when the host is of another origin. The page then scrolls inside its frame.
const frame = /** @type {HTMLElement | null} */ (frameElement);
if (frame) {
  fitHeight(frame);
  followTheme(frame);
  addEventListener("keydown", passOnClicker);
}

/**
 * A frame with `srcdoc` has its host's address, so any link would load the host inside the frame.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([download])");
  if (!link || event.defaultPrevented) return;
  const address = link.getAttribute("href") ?? "";
  if (!address.startsWith("#")) return link.setAttribute("target", "_blank");
  event.preventDefault();
  document.getElementById(decodeURIComponent(address.slice(1)))?.scrollIntoView({ block: "nearest" });
}

/**
 * After a click in the frame, a lecturer's clicker must still turn the host's slides.
 * @param {KeyboardEvent} event
 */
function passOnClicker(event) {
  const isFree = !event.defaultPrevented && !(event.target instanceof Element && event.target.matches("textarea"));
  if (isFree && event.key.startsWith("Page")) parent.document.dispatchEvent(new KeyboardEvent("keydown", event));
}

/** @param {HTMLElement} frame */
function fitHeight(frame) {
  /** @type {Map<Element, string>} */
  const originals = new Map();

  function fit() {
    const fullScreen = page.classList.contains("full-screen");
    for (const sheet of findAll("head > style")) {
      const written = originals.get(sheet) ?? sheet.textContent ?? "";
      originals.set(sheet, written);
      const rules = fullScreen ? written : forHeight(written, heightOnOffer(frame));
      if (rules !== sheet.textContent) sheet.textContent = rules;
    }
    if (fullScreen || !innerWidth) return;
    const borders = frame.offsetHeight - frame.clientHeight;
    frame.style.boxSizing = "border-box";
    // The height is rounded, and a fraction of a pixel too little would bring a scroll bar.
    frame.style.height = `${document.body.scrollHeight + borders + 1}px`;
  }

  // A change of size from inside the observer would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(page);
  new MutationObserver(fit).observe(page, { attributeFilter: ["class"] });
  new MutationObserver(fit).observe(document.head, { childList: true });
  parent.addEventListener("resize", fit);
  addEventListener("pagehide", () => parent.removeEventListener("resize", fit));
  fit();
}

/**
 * How much of the frame the reader can see at once.
 * @param {HTMLElement} frame
 */
function heightOnOffer(frame) {
  // A host that is itself in a frame may take its height from ours, so there the screen is measured.
  const host = parent === top ? Math.min(parent.document.documentElement.clientHeight, parent.innerHeight) : 0;
  const limit = Number.parseFloat(parent.getComputedStyle(frame).maxHeight) || Infinity;
  return Math.min(limit, SHARE_OF_WINDOW * (host || SHARE_OF_WINDOW * screen.availHeight));
}

/**
 * Style rules that act as if the window had this height. The frame's height follows the layout, so the layout must
 * not follow the frame's height.
 * @param {string} rules
 * @param {number} height
 */
function forHeight(rules, height) {
  // Each condition on the height becomes an equal condition on the width, which does not change.
  const onWidth = (/** @type {string} */ query) =>
    query
      .replace(/height([<>=: ]+)([\d.]+\w+)/g, `width$1calc($2 - ${height}px + 100vw)`)
      .replace(/aspect-ratio([<>=: ]+)(\d+) ?\/ ?(\d+)/g, `width$1calc(${height}px * $2 / $3)`);
  return rules
    .replace(/@media[^{]*/g, onWidth)
    .replace(/\b(\d+(?:\.\d+)?)svh\b/g, (_, share) => `${(share * height) / 100}px`);
}

/**
 * Not every host declares its colour scheme, but a dark one always has light text.
 * @param {HTMLElement} frame
 */
function followTheme(frame) {
  const pixel = /** @type {HTMLCanvasElement} */ (element("canvas")).getContext("2d", { willReadFrequently: true });
  function follow() {
    if (!pixel) return;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = parent.getComputedStyle(frame).color;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    const theme = red + green + blue > 1.5 * 255 ? "dark" : "light";
    if (page.dataset.theme !== theme) page.dataset.theme = theme;
  }
  // The end of a transition tells of a new colour, however the host changed it.
  frame.style.setProperty("transition", "color 1ms", "important");
  frame.addEventListener("transitionend", follow);
  addEventListener("resize", follow);
  follow();
}
