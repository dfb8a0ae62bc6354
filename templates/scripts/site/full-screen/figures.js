// What can go full screen, and the buttons that do it.
import { element, findAll } from "explainer/lib/dom";

export const FIGURE = "figure, [data-full-screen]";

// A picture that is a paragraph by itself is a figure too.
for (const { parentElement: paragraph } of document.querySelectorAll("main p > img:only-child")) {
  if (!paragraph?.textContent?.trim()) paragraph?.setAttribute("data-full-screen", "");
}

export const figures = findAll(FIGURE).filter((figure) => !figure.parentElement?.closest(FIGURE));

/**
 * @param {string} label
 * @param {import("explainer/lib/dom").Attributes} attributes
 */
export function iconButton(label, attributes) {
  return element("button", { type: "button", "aria-label": label, title: label, ...attributes });
}

/** @param {HTMLElement} figure */
export const ownButton = (figure) => findAll("[data-tool=screen]", figure).at(0);
