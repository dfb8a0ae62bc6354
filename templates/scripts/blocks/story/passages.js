// Which passage of a story the reader is at, and the buttons that turn to the next or the last.
import { onTurn } from "explainer/lib/dom";
import { reducedMotion } from "explainer/player/playback";

// A passage takes over this many pixels before it reaches its resting place.
const LEAD = 100;
// Full screen and a frame show one passage at a time, so there is nothing to scroll.
const isPaged = () => document.documentElement.matches(".full-screen, .framed");

/**
 * @param {HTMLElement} root
 * @param {(index: number) => void} onChange
 */
export function followPassages(root, onChange) {
  const passages = [...root.querySelectorAll(".passage")];
  const dots = [...root.querySelectorAll(".story-dots i")];
  const buttons = [...root.querySelectorAll("button[data-turn]")];
  const turnOf = (/** @type {Element} */ button) => Number(button.getAttribute("data-turn"));
  let current = -1;
  /** @type {number | null} the passage that a button is still scrolling to */
  let aim = null;

  function follow() {
    if (isPaged()) return;
    // The style sheet says where a passage rests: beside the figure, or under it on a phone.
    const rest = Number.parseFloat(getComputedStyle(passages[0]).scrollMarginTop);
    const toGo = passages.map((passage) => passage.getBoundingClientRect().top - rest);
    const index = Math.max(
      0,
      toGo.findLastIndex((distance) => distance <= LEAD),
    );
    // On a tall screen the page might end before the last passage gets there.
    const needed = Math.ceil(scrollY + toGo[toGo.length - 1] + innerHeight);
    if (needed > document.documentElement.scrollHeight) document.body.style.setProperty("--story-end", `${needed}px`);
    if (index === aim) aim = null;
    if (index !== current) select(index);
  }

  /** @param {number} index */
  function select(index) {
    current = index;
    for (const list of [passages, dots]) {
      for (const [i, item] of list.entries()) item.classList.toggle("current", i === index);
    }
    for (const button of buttons) button.setAttribute("aria-disabled", String(!passages[index + turnOf(button)]));
    onChange(index);
  }

  onTurn(root, (direction) => {
    const exists = Boolean(passages[current + direction]);
    if (exists) select(current + direction);
    return exists;
  });
  root.addEventListener("fullscreenleave", () => isPaged() || passages[current].scrollIntoView());

  for (const button of buttons) {
    // Left to itself, the browser would centre a button that is tabbed to, and so skip a passage.
    button.addEventListener("focus", () => {
      if (!isPaged() && button.matches(":focus-visible")) passages[current].scrollIntoView();
    });
    button.addEventListener("click", () => {
      const target = (aim ?? current) + turnOf(button);
      if (!passages[target]) return;
      if (isPaged()) return select(target);
      aim = target;
      passages[target].scrollIntoView({ behavior: reducedMotion.matches ? "instant" : "smooth" });
    });
  }
  for (const type of ["wheel", "touchmove"]) {
    root.addEventListener(type, () => (aim = null), { passive: true });
  }
  new IntersectionObserver((entries) => {
    const listen = entries[entries.length - 1].isIntersecting ? addEventListener : removeEventListener;
    for (const type of ["scroll", "resize"]) listen(type, follow);
    follow();
  }).observe(root);
  if (isPaged()) select(0);
  else follow();
}
