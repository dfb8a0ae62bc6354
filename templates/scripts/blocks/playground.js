// Mounts each playground as it comes near, so that one far down the page costs nothing.
import { whenNear } from "explainer/lib/dom";

for (const root of document.querySelectorAll("[data-playground]")) {
  whenNear(root, async () => {
    const { mountPlayground } = await import("explainer/blocks/playground/mount");
    mountPlayground(/** @type {HTMLElement} */ (root));
  });
}
