// Mounts each player that is still to do, and shows it as it comes near.
import { whenNear } from "explainer/lib/dom";
import { mountPlayer } from "explainer/player/mount";

for (const root of document.querySelectorAll("[data-player][data-setup]:not([data-mounted])")) {
  if (root instanceof HTMLElement) whenNear(root, mountPlayer(root));
}
