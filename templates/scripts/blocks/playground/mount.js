// Puts a playground together from the player's parts and its own. Each part works with the controls that it finds.

import { keepWork } from "explainer/blocks/playground/kept-work";
import { mountOutcomes } from "explainer/blocks/playground/outcomes";
import { mountPaste } from "explainer/blocks/playground/paste";
import { mountSave } from "explainer/blocks/playground/scenario-file";
import { Session } from "explainer/blocks/playground/session";
import { mountSettings, mountStepping } from "explainer/blocks/playground/settings";
import { openingSetup } from "explainer/blocks/playground/sources";
import { mountToolbox } from "explainer/blocks/playground/toolbox";
import { find } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";
import { attach } from "explainer/player/attach";
import { mountControls } from "explainer/player/controls";
import { mountLayers } from "explainer/player/layers";
import { mountPanels } from "explainer/player/panels";
import { mountPicks } from "explainer/player/picks";
import { mountStatus } from "explainer/player/status";
import { createView } from "explainer/views/scatter";

/** @param {HTMLElement} root */
export async function mountPlayground(root) {
  /** @type {import("explainer/blocks/playground/sources").Opening} */
  const opening = JSON.parse(root.dataset.opening ?? "");
  const stage = find(root, ".player-stage");
  const scatter = createView(stage, { label: t("playground.plot") });
  const session = new Session(root, scatter, openingSetup(opening), opening);
  const { playback } = session;

  mountControls(root, playback);
  mountStatus(root, playback);
  mountLayers(root, playback);
  mountPanels(root, playback);
  mountPicks(stage, playback);
  attach(playback, stage, scatter);

  mountToolbox(root, session, opening);
  mountSettings(root, session, opening);
  mountStepping(root, playback);
  mountOutcomes(root, session);
  mountPaste(root, session, opening.mostPoints);
  mountSave(root, session);
  await keepWork(root, session);
  root.dataset.ready = "";
}
