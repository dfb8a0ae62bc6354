// The home page answers the search form of every page, and answers its own as the reader types.

import { element, find } from "explainer/lib/dom";
import { data } from "explainer/lib/page";
import { t } from "explainer/lib/strings";
import { createSearch, snippet } from "explainer/site/search/ranking";
import { markMatches, wordsOf } from "explainer/site/search/words";

const MOST_RESULTS = 30;

const form = find(document, "form[role=search]", HTMLFormElement);
const field = find(form, "[name=q]", HTMLInputElement);
const panel = find(document, ".search-results");
const status = find(document, ".search-status");
const list = find(panel, "ol", HTMLOListElement);
/** @type {ReturnType<typeof createSearch> | undefined} */
let search;

function showResults() {
  const query = field.value.trim();
  const words = wordsOf(query);
  panel.hidden = !query;
  if (!query) return status.replaceChildren();
  search ??= createSearch(data("search"));
  const sections = search(words);
  list.replaceChildren(...sections.slice(0, MOST_RESULTS).map((section) => result(section, words)));
  const key = sections.length > MOST_RESULTS ? "search.first" : "search.found";
  const summary = t(sections.length ? key : "search.nothing", { count: sections.length, shown: MOST_RESULTS, query });
  status.textContent = summary;
  find(panel, "h2").textContent = summary;
}

/**
 * @param {import("explainer/site/search/ranking").Result} section
 * @param {string[]} words
 */
function result({ href, anchor, title, heading, text, missing }, words) {
  // The home page may have no heading of its own.
  const name = [...new Set([title || document.title, heading])].filter(Boolean).join(" › ");
  const address = `${href}?found=${encodeURIComponent(words.join(" "))}#${encodeURIComponent(anchor)}`;
  const link = element("a", { href: address }, snippet(name, words));
  const extract = element("p", {}, snippet(text, words));
  for (const { childNodes } of [link, extract]) markMatches([...childNodes], words);
  const item = element("li", {}, link, extract);
  if (missing.length) item.append(element("small", {}, t("search.missing", { words: missing.join(" ") })));
  return item;
}

field.addEventListener("input", showResults);
field.addEventListener("change", () => {
  // Back from a result then returns to these results.
  history.replaceState(null, "", field.value ? `?q=${encodeURIComponent(field.value)}` : location.pathname);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!panel.hidden) panel.focus();
});

field.value = new URLSearchParams(location.search).get("q") ?? "";
if (field.value) {
  showResults();
  panel.focus({ preventScroll: true });
}
