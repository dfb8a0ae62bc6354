// `explainer serve` adds this to each page, to reload it after a save and put the author back in the same place.
// It imports nothing, because it must also run in the page that lists a broken course's problems.

const version = document.querySelector("[data-preview-version]")?.getAttribute("data-preview-version");
const showsProblems = document.querySelector("[data-preview-problems]") !== null;

/**
 * The state of each fold, tab, layer switch, History slider and player, as text, with a way to set it.
 * Each has a name that survives the adding of other figures.
 */
function controls() {
  /** @type {Map<string, {value: string, set: (value: string) => void}>} */
  const named = new Map();
  /** @type {(name: string, value: unknown, set: (value: string) => void) => void} */
  const add = (name, value, set) => {
    if (named.has(name)) add(`${name}+`, value, set);
    else named.set(name, { value: String(value), set });
  };
  for (const fold of document.querySelectorAll("details")) {
    const name = fold.closest("[data-preview-notes]") ? "notes" : fold.querySelector("summary")?.textContent;
    add(`fold ${name}`, fold.open, (open) => fold.toggleAttribute("open", open === "true"));
  }
  for (const tab of document.querySelectorAll("button")) {
    if (tab.role === "tab") add(`tab ${tab.textContent}`, tab.ariaSelected, (on) => on === "true" && tab.click());
  }
  for (const input of document.querySelectorAll("input")) {
    const player = input.closest("[data-player]")?.getAttribute("data-player");
    if (input.matches(".layers [type=checkbox]")) {
      add(`layer ${player} ${input.dataset.layer}`, input.checked, () => input.click());
    } else if (input.matches(".controls [type=range]") && !input.closest("[data-place]")) {
      add(`step ${player}`, input.value, (step) => {
        input.value = step;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }
  for (const player of document.querySelectorAll("[data-place]")) {
    add(`place ${player.getAttribute("data-player")}`, player.getAttribute("data-place"), (detail) => {
      player.dispatchEvent(new CustomEvent("place", { detail }));
    });
  }
  return named;
}

// The controls as the lesson sets them. Only changes from these are kept, so that editing a default shows.
const initial = controls();

function reload() {
  if (!showsProblems) {
    const changed = [...controls()].filter(([name, { value }]) => value !== initial.get(name)?.value);
    const place = { top: scrollY, values: changed.map(([name, { value }]) => [name, value]) };
    // The history entry belongs to this tab and this page, and lasts through any number of reloads.
    history.replaceState({ ...history.state, place }, "");
  }
  location.reload();
}

function restore() {
  const { place, ...others } = history.state ?? {};
  if (!place || showsProblems) return;
  history.replaceState(others, "");
  const current = controls();
  for (const [name, value] of place.values) {
    const control = current.get(name);
    if (control && control.value !== value) control.set(value);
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
