// Runs inside a player that leads its page, so that it works while the rest of the page is still being read.
import { mountPlayer } from "explainer/player/mount";

const root = document.currentScript?.closest("[data-player]");
if (root instanceof HTMLElement) mountPlayer(root)();
