// Gives each figure and question a button that shows it on the whole screen, and starts a lesson's slides.
import { t } from "explainer/lib/strings";
import { figures, iconButton, ownButton } from "explainer/site/full-screen/figures";

for (const figure of figures) {
  const button =
    ownButton(figure) ??
    figure.appendChild(
      iconButton(t("player.full_screen"), { class: "full-screen-button needs-js", "data-tool": "screen" }),
    );
  button.addEventListener("click", async () => (await import("explainer/site/full-screen/presenter")).enter(figure));
}

const present = document.querySelector("[data-present]");
present?.addEventListener("click", async () => (await import("explainer/site/full-screen/presenter")).enter());
