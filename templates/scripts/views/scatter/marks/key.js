// The entries of the key under the plot.
import { addStyles, element, svg } from "explainer/lib/dom";

addStyles("marks");

const CIRCLE = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
/** Each icon has a class from marks.css, and an SVG path in a box of 16 by 16 that is centred on the origin. */
const ICONS = {
  solid: ["solid", CIRCLE],
  faint: ["solid faint", CIRCLE],
  hollow: ["", CIRCLE],
  cross: ["", "M-3.5-3.5 3.5 3.5M-3.5 3.5 3.5-3.5"],
  plus: ["", "M-5 0H5M0-5V5"],
  disc: ["area", "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"],
  diamond: ["area", "M-7 0 0-7 7 0 0 7z"],
  band: ["area", "M-5-7H5V7H-5z"],
  ellipses: ["area", "M-7.5 0a7.5 5.5 0 1 0 15 0a7.5 5.5 0 1 0-15 0M-3.5 0a3.5 2.5 0 1 0 7 0a3.5 2.5 0 1 0-7 0"],
  bell: ["area", "M-8 6C-2 6-3-6 0-6S2 6 8 6"],
  outline: ["area", "M-7 2-3-6 6-4 7 4-1 6z"],
  segment: ["", "M-7 4 7-4"],
  arrow: ["", "M-7 0H7M3-4 7 0 3 4"],
  medoid: ["", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0"],
  blend: ["blend", "M-8-4H8V4H-8z"],
};

/** @typedef {Partial<Record<keyof typeof ICONS, string | false>>} Key the words beside each icon, in order */

/** @param {Key} key */
export function keyEntries(key) {
  return Object.entries(key).flatMap(([icon, text]) => {
    const [style, d] = ICONS[/** @type {keyof Key} */ (icon)];
    const picture = svg("svg", { class: style, viewBox: "-8 -8 16 16", "aria-hidden": true }, svg("path", { d }));
    return text ? [element("span", { class: "mark-key" }, picture, text)] : [];
  });
}
