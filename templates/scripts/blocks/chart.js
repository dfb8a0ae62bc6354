// Turns the letters on a chart into labels, once their words can be measured.
import { findAll } from "explainer/lib/dom";
import { NoteLayer } from "explainer/views/shared/notes/layer";

for (const picture of findAll(".chart .noted")) mount(picture);

/** @param {HTMLElement} picture */
function mount(picture) {
  const drawing = picture.querySelector("svg");
  const items = picture.nextElementSibling?.querySelectorAll("p");
  if (!drawing || !items) return;
  const layer = new NoteLayer(picture);
  /** @type {number[]} */
  const corners = JSON.parse(picture.dataset.area ?? "");

  new ResizeObserver(() => {
    const sides = [picture.clientWidth, picture.clientHeight];
    if (!sides[0]) return;
    const scale = sides[0] / drawing.viewBox.baseVal.width;
    const inPixels = (/** @type {number[]} */ shares) => shares.map((share, i) => (share * sides[i % 2]) / 100);
    const pins = [...picture.querySelectorAll("i")].map(({ style, classList }, number) => {
      const ringed = !classList.contains("on-centroid");
      const at = inPixels([style.left, style.top].map(Number.parseFloat));
      return { item: items[number], at, radius: (ringed ? 14 : 19) * scale, ringed };
    });
    // Each of these paths runs through the points of one marker, and then to a dummy.
    const marks = [...drawing.querySelectorAll("path[marker-start]")].map((path) =>
      [...(path.getAttribute("d") ?? "").matchAll(/(-?\d+) (-?\d+)/g)]
        .slice(0, -1)
        .map(([, x, y]) => [+x * scale, +y * scale]),
    );
    const area = inPixels(corners);
    layer.arrange(pins, { area, points: marks.flat(), centroids: marks.filter(({ length }) => length === 1).flat() });
    layer.draw(pins, area);
  }).observe(picture);
}
