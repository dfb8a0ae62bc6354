// The header: what its search found here, the light and dark switch, and the lesson list's menu on a narrow screen.
import { find } from "explainer/lib/dom";
import { read, remove, write } from "explainer/lib/storage";

const query = new URLSearchParams(location.search).get("found");
// Once loaded, because until then the browser keeps scrolling to the section's heading.
if (query) addEventListener("load", async () => (await import("explainer/site/search/hits")).showHits(query));

const root = document.documentElement;
const button = find(document, "[data-theme-switch]", HTMLButtonElement);
const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const announce = () => button.setAttribute("aria-pressed", String(isDark()));

button.addEventListener("click", () => {
  const dark = !isDark();
  root.dataset.theme = dark ? "dark" : "light";
  announce();
  // A reader who switches back to the system's theme follows the system again.
  if (dark === system.matches) remove("theme");
  else write("theme", root.dataset.theme);
});
system.addEventListener("change", announce);
announce();

read("theme").then((saved) => {
  if (!root.dataset.theme && (saved === "dark" || saved === "light")) root.dataset.theme = saved;
  announce();
});

const menu = document.getElementById("Lesson-list");
menu?.addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement) menu.togglePopover(false);
});
