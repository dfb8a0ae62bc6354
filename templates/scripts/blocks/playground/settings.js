// The sliders, menus and buttons that choose the data and the start, and the buttons that work the loop by hand.

import { given, started } from "explainer/blocks/playground/setup";
import { dataFor, openingSetup } from "explainer/blocks/playground/sources";
import { find } from "explainer/lib/dom";
import { formatNumber } from "explainer/lib/strings";

/** @import { Session } from "explainer/blocks/playground/session" */
/** @import { Opening } from "explainer/blocks/playground/sources" */
/** @import { Recipe } from "explainer/model/blobs" */
/** @import { Setup } from "explainer/blocks/playground/setup" */
/** @import { Playback } from "explainer/player/playback" */

/** @type {Record<string, "n" | "clusters" | "spread">} */
const RECIPE_SLIDERS = { points: "n", clusters: "clusters", spread: "spread" };
const SEEDS = 2 ** 32;

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Opening} opening
 */
export function mountSettings(root, session, opening) {
  /** @type {(name: string) => HTMLInputElement | HTMLSelectElement | HTMLButtonElement | null} */
  const control = (name) => root.querySelector(`[data-control=${name}]`);
  /** Whether the data can be made again. Asking for new data in place of any other gives blobs. */
  const isMadeUp = () => !["scenario", "own"].includes(session.setup.data.shape);

  /**
   * @param {string} shape
   * @param {Partial<Recipe>} change
   */
  function withData(shape, change) {
    if (shape === "scenario") return openingSetup(opening);
    const { setup } = session;
    const recipe = { ...setup.recipe, ...change };
    const start = shape === setup.data.shape ? setup.start : given([]);
    return started({ ...setup, recipe, data: dataFor(shape, recipe, opening), start });
  }

  /** @param {Partial<Setup>} change */
  const withStart = (change) => started({ ...session.setup, ...change });
  const shapeToRemake = () => (isMadeUp() ? session.setup.data.shape : "blobs");

  /** @type {Record<string, (value: string) => Setup>} the setup that each control asks for */
  const setups = {
    shape: (shape) => withData(shape, {}),
    points: (n) => withData(shapeToRemake(), { n: Number(n) }),
    clusters: (clusters) => withData("blobs", { clusters: Number(clusters) }),
    spread: (spread) => withData("blobs", { spread: Number(spread) }),
    "new-data": () => withData(shapeToRemake(), { seed: session.setup.recipe.seed + 1 }),
    k: (k) => withStart({ k: Number(k) }),
    init: (init) => withStart({ init, start: given([]) }),
    "new-start": () => withStart({ seed: (session.setup.seed + 1) % SEEDS, start: given([]) }),
  };
  for (const [name, setupFor] of Object.entries(setups)) {
    const input = control(name);
    input?.addEventListener(input instanceof HTMLButtonElement ? "click" : "input", () => {
      const setup = setupFor(input.value);
      session.commit(setup, {
        step: opening.showsEndings ? Infinity : 0,
        refit: setup.data !== session.setup.data,
        slider: input.type === "range" ? name : undefined,
      });
    });
  }
  control("undo")?.addEventListener("click", () => session.undo());
  root.addEventListener("change", () => session.settle());

  session.subscribe(() => {
    const { data, recipe, k, init } = session.setup;
    const isPreset = isMadeUp() && data.shape !== "blobs";
    for (const [name, key] of Object.entries(RECIPE_SLIDERS)) {
      const slider = control(name);
      if (!(slider instanceof HTMLInputElement)) continue;
      if (key === "n") slider.max = String(isPreset ? opening.mostPresetPoints : opening.mostPoints);
      // With no menu of shapes, the sliders are the only way back to blobs.
      const applies = data.shape === "blobs" || (isPreset && key === "n");
      slider.disabled = !applies && !!control("shape");
      showSlider(slider, key === "n" ? data.points.length : applies ? recipe[key] : Number.NaN);
    }
    const [kSlider, shapes, starts] = ["k", "shape", "init"].map(control);
    if (kSlider instanceof HTMLInputElement) showSlider(kSlider, k);
    if (shapes) shapes.value = data.shape;
    if (starts) starts.value = init;
    control("undo")?.setAttribute("aria-disabled", String(!session.canUndo));
    root.querySelector("[data-layer=groups]")?.toggleAttribute("disabled", !data.groups);
    root.querySelector(".playground-note")?.toggleAttribute("hidden", data.shape !== "scenario");
  });
}

/**
 * @param {HTMLInputElement} slider
 * @param {number} value NaN when the slider has no say in the data
 */
function showSlider(slider, value) {
  if (!Number.isNaN(value)) slider.value = String(value);
  find(slider.parentElement ?? slider, ".value").textContent = formatNumber(value);
}

/**
 * Assign, Update, One round and To the end.
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountStepping(root, playback) {
  for (const button of root.querySelectorAll("[data-advance]")) {
    const name = button.getAttribute("data-advance");
    const target = () => {
      const { trace, step } = playback.state;
      if (name === "assign" || name === "update") return trace.steps[step + 1]?.phase === name ? step + 1 : step;
      const update = trace.steps.findIndex(({ phase }, index) => index > step && phase === "update");
      return name === "round" && update > 0 ? update : trace.last;
    };
    button.addEventListener("click", () => {
      playback.pause();
      if (target() > playback.state.step) playback.goTo(target(), { tween: true });
    });
    // Not `disabled`, which would drop the keyboard's focus each time that it is the other button's turn.
    playback.watch(["step", "count"], ({ step }) => button.setAttribute("aria-disabled", String(target() === step)));
  }
}
