// `explainer serve` adds this to each page, to reload it after a save and put the author back in the same place.
// It imports nothing, because it must also run in the page that lists a broken course's problems.

const version = document.querySelector("[data-preview-version]")?.getAttribute("data-preview-version");
const showsProblems = document.querySelector("[data-preview-problems]") !== null;

/** Each History slider, under a name that survives the adding of other figures. */
function sliders() {
  /** @type {Map<string, HTMLInputElement>} */
  const named = new Map();
  for (const slider of document.querySelectorAll(".controls input[type=range]")) {
    let name = slider.closest("[data-player]")?.getAttribute("data-player") ?? "";
    while (named.has(name)) name += "+";
    if (slider instanceof HTMLInputElement) named.set(name, slider);
  }
  return named;
}

function reload() {
  if (!showsProblems) {
    const steps = [...sliders()].filter(([, slider]) => slider.value !== slider.defaultValue);
    const place = { top: scrollY, steps: steps.map(([name, slider]) => [name, slider.value]) };
    // The history entry belongs to this tab and this page, and lasts through any number of reloads.
    history.replaceState({ ...history.state, place }, "");
  }
  location.reload();
}

function restore() {
  const { place, ...others } = history.state ?? {};
  if (!place || showsProblems) return;
  history.replaceState(others, "");
  const current = sliders();
  for (const [name, step] of place.steps) {
    const slider = current.get(name);
    if (!slider) continue;
    slider.value = step;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  scrollTo({ top: place.top, behavior: "instant" });
}

/** @type {EventSource | undefined} */
let events;

// A browser allows six connections to a host, so hidden tabs give theirs up, and catch up when shown.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/__events");
  events.addEventListener("message", (event) => {
    if (event.data === version) return;
    events?.close();
    reload();
  });
}

function start() {
  restore();
  listen();
  document.addEventListener("visibilitychange", listen);
}

// Just after loading, the browser scrolls to where it was last, which after a list of problems is the top.
addEventListener("load", () => setTimeout(start));

export {};
