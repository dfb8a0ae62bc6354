// A photo redrawn in k colours, with its palette, a slider against the original, and the size saved.
import { element } from "explainer/lib/dom";
import { marker } from "explainer/lib/palette";
import { holdSlidersWhileScrolling } from "explainer/lib/sliders";
import { t } from "explainer/lib/strings";
import { loadPhoto } from "explainer/model/photo";
import { recolour } from "explainer/views/image/recolour";

/** @import { Photo } from "explainer/model/photo" */
/** @import { Context, State } from "explainer/views/shared/view" */

/**
 * @param {HTMLElement} host
 * @param {Context & {small?: boolean}} context `data` holds the photo's size in bytes, before and after
 */
export async function createView(host, { trace, data, small = false }) {
  const photo = await loadPhoto(trace.photo ?? "");
  const { width, height } = photo;
  const [original, redrawn] = ["original", "redrawn"].map((name) => element("canvas", { class: name, width, height }));
  original.getContext("2d")?.putImageData(new ImageData(photo.rgba, width), 0, 0);
  const name = t("image.name", { count: trace.k });
  const canvases = element("div", { role: "img", "aria-label": name }, redrawn, original);
  const picture = element("div", { class: "photo-picture" }, canvases, ...(small ? [] : divider(host, trace.k)));
  const swatches = trace.steps[0].centroids.map((_, cluster) => element("span", { role: "img" }, marker(cluster)));
  const palette = element(
    "div",
    { class: "photo-palette", role: "group", "aria-label": t("image.palette") },
    ...swatches,
  );
  const thinned = trace.n < trace.total ? ` ${t("image.thinned", { width, height })}` : "";
  const saving = element("p", { class: "photo-saving" }, sizeSaved(data, small) + thinned);
  const box = element("div", { class: "photo", style: `--aspect:${width / height}` }, picture, palette, saving);
  host.append(box);

  /** @type {{assign: number} & ReturnType<typeof recolour> | undefined} */
  let labelled;
  let shown = "";
  return {
    /** @param {State} state */
    draw({ step, from, progress, bare }) {
      box.classList.toggle("bare", bare);
      if (shown === `${step} ${progress}`) return;
      shown = `${step} ${progress}`;
      // An update keeps the labels of the assign before it. The start is painted as its first assign will be.
      // A run that lists its labels may label only some pixels, so there each takes the nearest of the step's own colours.
      const assign = trace.listsLabels ? step : Math.max(1, trace.steps[step].labelsFrom);
      if (labelled?.assign !== assign) labelled = { assign, ...recolour(photo, trace.steps[assign].centroids) };
      const earlier = trace.steps[from].centroids;
      const colours = trace.steps[step].centroids.map((centroid, cluster) =>
        centroid.map((value, channel) => Math.round(earlier[cluster][channel] * (1 - progress) + value * progress)),
      );
      redrawn.getContext("2d")?.putImageData(new ImageData(labelled.paint(colours), width), 0, 0);
      const [sizes, total] = trace.listsLabels ? [labelled.sizes(), trace.n] : [trace.steps[assign].sizes, trace.total];
      colours.forEach((rgb, cluster) => {
        showSwatch(swatches[cluster], rgb, cluster, sizes[cluster] / total);
      });
    },
  };
}

/**
 * A slider laid over the picture, with the original to the left of it.
 * @param {HTMLElement} host
 * @param {number} k
 */
function divider(host, k) {
  const input = element("input", { type: "range", value: 35, "aria-label": t("image.slider") });
  const tags = [t("image.original"), t("image.colours", { count: k })].map((text) => element("span", {}, text));
  const move = () => {
    host.style.setProperty("--split", `${input.value}%`);
    input.setAttribute("aria-valuetext", t("image.original_share", { share: input.valueAsNumber }));
  };
  holdSlidersWhileScrolling();
  input.addEventListener("input", move);
  move();
  return [input, element("div", { class: "photo-divider", "aria-hidden": true }, ...tags)];
}

/**
 * @param {HTMLElement} swatch
 * @param {number[]} rgb
 * @param {number} cluster
 * @param {number} share of all the pixels
 */
function showSwatch(swatch, rgb, cluster, share) {
  const code = `#${[...Uint8ClampedArray.from(rgb)].map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  swatch.style.background = code;
  swatch.style.flexGrow = String(1000 * share);
  swatch.title = t("image.swatch", { number: cluster + 1, code, share: Math.round(1000 * share) / 10 });
}

/**
 * @param {{before: number, after: number}} bytes
 * @param {boolean} briefly
 */
function sizeSaved({ before, after }, briefly) {
  const size = (/** @type {number} */ count) =>
    count < 1000 ? t("image.bytes", { count }) : t("image.kilobytes", { count: Number((count / 1000).toPrecision(3)) });
  const sizes = { before: size(before), after: size(after), share: Math.round(1000 * (1 - after / before)) / 10 };
  if (after >= before) return t("image.not_saved", sizes);
  return t(briefly ? "image.saved_briefly" : "image.saved", sizes);
}
