// Ties a view to a playback.
import { offeredScript } from "explainer/lib/page";
import { loadPoints } from "explainer/model/packing";

/** @import { Playback } from "explainer/player/playback" */
/** @import { State, View } from "explainer/views/shared/view" */

/** @typedef {(state: State) => Partial<State>} Adapt gives one of several plots its own trace or colours */

/**
 * Draw `view` at most once a frame, and only while `host` is on screen.
 * @param {Playback} playback
 * @param {Element} host
 * @param {View} view
 * @param {Adapt} [adapt]
 */
export function attach(playback, host, view, adapt) {
  let stale = false;
  let onScreen = true;
  let frame = 0;

  function draw() {
    frame = 0;
    // With `vary`, a view that was made for another run waits outside the page.
    if (!host.isConnected) return;
    stale = false;
    const state = { ...playback.state, ...adapt?.(playback.state) };
    const last = state.trace?.last ?? state.count - 1;
    view.draw({ ...state, step: Math.min(state.step, last), from: Math.min(state.from, last) });
  }

  function request() {
    if (stale && onScreen && !frame) frame = requestAnimationFrame(draw);
  }

  playback.subscribe(() => {
    stale = true;
    request();
  });
  // The first drawing gives the view its size, so it cannot wait until the view is seen.
  cancelAnimationFrame(frame);
  draw();
  new IntersectionObserver((entries) => {
    onScreen = entries[entries.length - 1].isIntersecting;
    request();
  }).observe(host);
}

/**
 * Load the view called `name`, and attach it. The page has to have been offered its script.
 * @param {string} name
 * @param {Playback} playback
 * @param {HTMLElement} host
 * @param {{adapt?: Adapt} & Record<string, unknown>} [options] the rest is passed on to the view
 */
export async function mountView(name, playback, host, { adapt, ...options } = {}) {
  const { trace } = { ...playback.state, ...adapt?.(playback.state) };
  const [{ createView, prepare }] = await Promise.all([offeredScript(`views/${name}`), loadPoints(trace)]);
  await prepare?.(trace);
  const set = (/** @type {Partial<State>} */ patch) => playback.set(patch);
  const showStep = (/** @type {number} */ step) => playback.pauseAt(step, { tween: false });
  const view = await createView(host, { trace, set, showStep, ...options });
  attach(playback, host, view, adapt);
  return view;
}
