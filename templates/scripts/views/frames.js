// Plays the frames that matplotlib drew.
import { element, find } from "explainer/lib/dom";

/** @import { View } from "explainer/views/shared/view" */

/**
 * @param {HTMLElement} host holds a script element that lists the frames
 * @returns {View}
 */
export function createView(host) {
  /** @type {string[]} */
  const urls = JSON.parse(find(host, "script", HTMLScriptElement).text);
  const picture = host.appendChild(element("img", { class: "player-picture", width: 800, height: 600 }));
  let shown = -1;
  return {
    draw({ trace, step }) {
      if (step === shown) return;
      shown = step;
      Object.assign(picture, { src: urls[step], alt: trace.captions[step] });
    },
  };
}
