// The tabs and the copy button of a `code` block.
import { find, isShortcut } from "explainer/lib/dom";
import { t } from "explainer/lib/strings";

/** @param {Element} root */
function mount(root) {
  const tabs = [...root.querySelectorAll("button")].filter((button) => button.role === "tab");
  const programs = [...root.querySelectorAll(".listing-program")];
  const message = find(root, ".listing-copied");

  /** @param {number} chosen */
  function choose(chosen) {
    tabs.forEach((tab, index) => {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
      programs[index].classList.toggle("chosen", index === chosen);
    });
    tabs[chosen].focus();
    message.textContent = "";
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(index));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined || isShortcut(event)) return;
      event.preventDefault();
      choose((target + tabs.length) % tabs.length);
    });
  });

  find(root, ".listing-copy", HTMLButtonElement).addEventListener("click", async () => {
    const code = find(root, ".chosen .listing-code pre");
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      message.textContent = t("code.copied");
    } catch {
      // Plain http, and frames in an LMS, have no clipboard.
      getSelection()?.selectAllChildren(code);
      message.textContent = t("code.selected");
    }
  });
}

for (const root of document.querySelectorAll("[data-listing]")) mount(root);
