// The bar of Restart, Back, Play, Step, History and speed, and the keys that do the same.
import { find, isShortcut, onTurn } from "explainer/lib/dom";
import { holdSlidersWhileScrolling } from "explainer/lib/sliders";
import { t } from "explainer/lib/strings";

/** @import { Playback } from "explainer/player/playback" */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "step", Home: "restart", End: "end", " ": "play" };

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 */
export function mountControls(root, playback) {
  const bar = find(root, ".controls");
  const history = find(bar, "input[type=range]", HTMLInputElement);
  const speed = find(bar, "select", HTMLSelectElement);
  const playLabel = find(bar, "[data-action=play] span");

  /** @type {Record<string, () => void>} */
  const actions = {
    restart: () => playback.pauseAt(0, { tween: false }),
    back: () => playback.pauseAt(playback.state.step - 1),
    step: () => playback.pauseAt(playback.state.step + 1),
    end: () => playback.pauseAt(Infinity),
    play: () => (playback.state.playing ? playback.pause() : playback.play()),
  };

  for (const [name, action] of Object.entries(actions)) {
    bar.querySelector(`[data-action=${name}]`)?.addEventListener("click", action);
  }
  holdSlidersWhileScrolling();
  history.addEventListener("input", () => playback.pauseAt(history.valueAsNumber, { tween: false }));
  speed.addEventListener("change", () => playback.set({ speed: Number(speed.value) }));

  onTurn(root, (direction) => {
    const { step, pick, trace } = playback.state;
    playback.pause();
    if (direction > 0 && pick !== null && pick < trace.k) playback.set({ pick: pick + 1 });
    else playback.goTo(step + direction);
    return playback.state.step !== step || playback.state.pick !== pick;
  });

  // A click anywhere in the figure then brings the keys to it.
  if (!root.hasAttribute("tabindex")) root.tabIndex = -1;
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!KEYS[key] || event.defaultPrevented || isShortcut(event)) return;
    if (target !== history && !(target instanceof Element && isMeantFor(root, target, key))) return;
    event.preventDefault();
    actions[KEYS[key]]();
  });

  playback.watch(["step", "pick", "count", "playing", "trace"], ({ step, pick, count, playing, trace }) => {
    history.max = String(count - 1);
    history.value = String(step);
    history.setAttribute("aria-valuetext", trace ? trace.stepNames[Math.min(step, trace.last)] : history.value);
    playLabel.textContent = t(playing ? "player.pause" : "player.play");
    bar.classList.toggle("playing", playing);
    bar.classList.toggle("at-start", step === 0 && (pick ?? 1) === 1);
    bar.classList.toggle("at-end", step === count - 1);
  });
}

/**
 * With nothing focused, left and right go to the figure across the middle of the screen; the other keys scroll.
 * @param {HTMLElement} root
 * @param {Element} target
 * @param {string} key
 */
function isMeantFor(root, target, key) {
  if (target === document.body) {
    const { top, bottom } = root.getBoundingClientRect();
    return key.startsWith("Arrow") && top < innerHeight / 2 && bottom > innerHeight / 2;
  }
  if (!root.contains(target)) return false;
  if (target.matches("button, summary, [type=checkbox]")) return key !== " ";
  return !target.matches("input, select, textarea, [role=slider], .scroll-x");
}
