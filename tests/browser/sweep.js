// The part of test_sweep.py that runs in the page. Each check returns a list of faults, in words.

const PLOTS = ".plot, .parallel-plot, .dendrogram, .tile-grid, .photo-picture, [data-sweep]";
const CONTROLS = "button, select, input, summary";
// Text for screen readers, and the passages of a story that scroll under its figure.
const UNSEEN = ".visually-hidden, .note-list .placed, math, .passage:not(.current)";
// Letters do not fill their line, so two lines of text may overlap by this share of their height.
const LEADING = 0.2;

/** For each canvas, the words that were painted since it was last cleared. */
const painted = new WeakMap();
const pen = CanvasRenderingContext2D.prototype;
const { clearRect, fillText, putImageData } = pen;
let paintings = 0;

pen.clearRect = function (...area) {
  painted.set(this.canvas, []);
  paintings++;
  clearRect.apply(this, area);
};

pen.putImageData = function (...image) {
  paintings++;
  putImageData.apply(this, image);
};

pen.fillText = function (text, x, y, ...rest) {
  const size = this.measureText(text);
  const corners = [
    [x - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent],
    [x + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent],
  ].map(([u, v]) => this.getTransform().transformPoint({ x: u, y: v }));
  const fontSize = Number(/([\d.]+)px/.exec(this.font)[1]);
  if (text && this.globalAlpha > 0) painted.get(this.canvas)?.push({ text, corners, fontSize });
  fillText.call(this, text, x, y, ...rest);
};

// A picture that is made of elements is painted by changing them.
new MutationObserver((changes) => {
  paintings += changes.some(({ target }) => target.closest("[data-sweep]"));
}).observe(document, { subtree: true, attributeFilter: ["class"] });

// The window then stands for the screen, and keeps the size that the test gave it.
delete Element.prototype.requestFullscreen;

const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
const isShown = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
const shown = (root, selector) => [...root.querySelectorAll(selector)].filter(isShown);
const boxOf = (node) => node.getBoundingClientRect();
const sizesOf = (figure) => String(shown(figure, PLOTS).map((plot) => `${plot.clientWidth}×${plot.clientHeight}`));
const nameOf = (node) => node.ariaLabel || node.textContent.trim() || node.className || node.type;

function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 1 && down > 1;
}

/** Wait until a frame passes in which nothing is painted. */
async function settle() {
  await frame();
  for (let seen = -1; seen !== paintings; await frame()) seen = paintings;
}

/** The part of a box that no scrolling or clipping ancestor hides. */
function clipped({ left, top, right, bottom }, node, figure) {
  for (let parent = node; parent !== figure; parent = parent.parentElement) {
    if (getComputedStyle(parent).overflowX === "visible") continue;
    const box = boxOf(parent);
    [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
    [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
  }
  return { left, top, right, bottom };
}

/** Each line of text in `root`, whether the page or a canvas holds it. */
function wordsIn(root) {
  const words = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: node } = walker.currentNode;
    if (!data.trim() || !isShown(node) || node.closest(UNSEEN)) continue;
    if (node.matches("details:not([open])")) continue;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    const style = getComputedStyle(node);
    // The upright box round a slanted name is mostly empty.
    const lines = node.closest(".slanted .axis-name") ? [] : range.getClientRects();
    for (const { left, top, right, bottom, height } of lines) {
      const whole = { left, right, top: top + LEADING * height, bottom: bottom - LEADING * height };
      const box = clipped(whole, node, root);
      // Text that scrolls, or that ends in "…", shows that there is more.
      const isCut =
        box.bottom < whole.bottom - 1 &&
        !node.closest(".scroll-x, .story:not(.presented) .matrix-numbers, .compare-title");
      const word = { text: data.trim(), node, box, isCut, fontSize: Number.parseFloat(style.fontSize) };
      if (isCut || overlap(box, box)) words.push(word);
    }
  }
  for (const node of shown(root, "canvas")) {
    const { x, y, width } = boxOf(node);
    const ratio = width / node.width;
    for (const { text, corners, fontSize } of painted.get(node) ?? []) {
      const [xs, ys] = [corners.map((at) => x + at.x * ratio), corners.map((at) => y + at.y * ratio)];
      const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
      words.push({ text, node, box, fontSize });
    }
  }
  return words;
}

function overprints(root) {
  const [words, controls] = [wordsIn(root), shown(root, CONTROLS)];
  const faults = [];
  for (const [i, one] of words.entries()) {
    if (one.isCut) faults.push(`"${one.text}" is cut off`);
    for (const other of words.slice(0, i)) {
      const isRepainted = one.text === other.text && one.box.left === other.box.left;
      if (!isRepainted && overlap(one.box, other.box)) faults.push(`"${one.text}" overprints "${other.text}"`);
    }
    for (const control of controls) {
      // The slider of a photo is transparent, and lies over the whole picture.
      if (control.contains(one.node) || control.matches(".photo-picture input")) continue;
      const box = clipped(boxOf(control), control, root);
      if (overlap(one.box, box)) faults.push(`"${one.text}" overprints the control "${nameOf(control)}"`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

/** The button that takes the figure to another step, if it has steps. */
function stepButton(figure) {
  const forward = figure.querySelector("[data-action=step], [data-turn='1']");
  const isAtEnd = forward?.closest(".at-end, [aria-disabled=true]");
  return isAtEnd ? figure.querySelector("[data-action=back], [data-turn='-1']") : forward;
}

/** Press Step, and see that the picture follows and keeps its size. */
async function stepFaults(figure) {
  const button = stepButton(figure);
  if (!button) return [];
  const before = { sizes: sizesOf(figure), paintings };
  button.click();
  await settle();
  return [
    ...(paintings > before.paintings ? [] : ["the plot does not follow a step"]),
    ...(sizesOf(figure) === before.sizes
      ? []
      : [`a step resizes the plots from ${before.sizes} to ${sizesOf(figure)}`]),
  ];
}

/** Tap the figure's plots, from the middle outwards, until a card opens. */
function openCard(figure) {
  const shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.45, 0.55, 0.35, 0.65, 0.25, 0.75];
  for (const { x, y, width, height } of shown(figure, PLOTS).map(boxOf).reverse()) {
    for (const [across, down] of shares.flatMap((down) => shares.map((across) => [across, down]))) {
      const at = { clientX: x + across * width, clientY: y + down * height, bubbles: true };
      document.elementFromPoint(at.clientX, at.clientY)?.dispatchEvent(new MouseEvent("click", at));
      const card = figure.querySelector(".plot-card.open");
      if (card) return { card, tapped: new DOMRect(at.clientX - 2, at.clientY - 2, 4, 4) };
    }
  }
  return {};
}

async function cardFaults(figure, keepOpen) {
  const sizes = sizesOf(figure);
  let { card, tapped } = openCard(figure);
  if (!card) {
    // A passage of a story may show the points alone, with no cards.
    await stepFaults(figure);
    ({ card, tapped } = openCard(figure));
  }
  if (!card) return ["no tap opens a card"];
  await settle();
  const box = boxOf(card);
  const faults = overprints(card);
  if (sizesOf(figure) !== sizes) faults.push(`the card resizes the plots from ${sizes} to ${sizesOf(figure)}`);
  const isOnScreen = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  if (!isOnScreen) faults.push("the card is off screen");
  if (card.scrollHeight > card.clientHeight + 1 || card.scrollWidth > card.clientWidth + 1)
    faults.push("the card is cut");
  for (const [x, y] of [box.left + 8, box.right - 8].flatMap((x) => [box.top + 8, box.bottom - 8].map((y) => [x, y]))) {
    if (isOnScreen && !card.contains(document.elementFromPoint(x, y))) faults.push("something lies over the card");
  }
  if (overlap(box, tapped)) faults.push("the card covers what was tapped");
  for (const part of [...shown(figure, ".dendrogram"), stepButton(figure)]) {
    if (part && overlap(box, boxOf(part))) faults.push(`the card covers "${nameOf(part).slice(0, 20)}"`);
  }
  if (keepOpen) return faults;
  faults.push(...(await stepFaults(figure)));
  shown(card, "button")[0]?.click();
  await settle();
  return isShown(card) ? [...faults, "the card does not close"] : faults;
}

/** The faults of a figure as it is now. `least` is the smallest size, in pixels, that its text may have. */
async function restFaults(figure, least = 0) {
  await settle();
  const smallest = wordsIn(figure).sort((a, b) => a.fontSize - b.fontSize)[0];
  const faults = overprints(figure);
  if (smallest?.fontSize < least) faults.push(`"${smallest.text}" is ${smallest.fontSize.toFixed(1)} px`);
  // Several tables may be too long for one screen, and Page Down then scrolls through them.
  const mustFit = least && !figure.matches(".tables");
  if (mustFit && document.documentElement.scrollHeight > innerHeight + 1) faults.push("the figure does not fit");
  return faults;
}

window.sweep = { settle, restFaults, stepFaults, cardFaults };
