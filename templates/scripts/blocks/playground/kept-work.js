// The reader's work, kept in the tab over a reload or Back.

import { outcomeLogs } from "explainer/blocks/playground/outcomes";
import { element, find } from "explainer/lib/dom";
import { settings } from "explainer/lib/page";
import { PREFIX, settled } from "explainer/lib/storage";
import { t } from "explainer/lib/strings";

/** @import { Session } from "explainer/blocks/playground/session" */

/**
 * Session storage ends with the tab, so pasted numbers do not stay on a shared computer or go to an LMS.
 * @param {HTMLElement} root
 * @param {Session} session
 */
export async function keepWork(root, session) {
  // Every frame that is written into its host has the same address.
  const page = location.protocol === "about:" ? settings.lesson : location.pathname;
  const key = `${PREFIX}playground:${page}#${root.id}`;
  const { opening } = root.dataset;
  const first = session.checkpoint;
  const startOver = element("button", { type: "button" }, t("playground.start_over"));
  const notice = element(
    "p",
    { class: "player-notes playground-restored", hidden: true },
    t("playground.restored"),
    startOver,
  );
  find(root, ".status").after(notice);
  startOver.addEventListener("click", () => {
    session.commit(first.setup, { step: first.step, refit: true });
    session.scatter.element.focus();
  });
  session.subscribe(() => {
    notice.hidden ||= session.setup === first.setup;
  });

  function store() {
    const { setup, step } = session.checkpoint;
    const outcomes = outcomeLogs.get(setup.data.points);
    try {
      sessionStorage.removeItem(key);
      if (setup !== first.setup) sessionStorage.setItem(key, JSON.stringify({ opening, setup, step, outcomes }));
    } catch {
      // Storage is blocked or full.
    }
  }

  await settled;
  try {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}");
    // Work on a playground that its author has since changed is dropped.
    if (kept.opening === opening) {
      outcomeLogs.set(kept.setup.data.points, kept.outcomes);
      // The steps that led here are not kept, so there is nothing to undo.
      session.restore({ setup: kept.setup, step: kept.step, bounds: null });
      notice.hidden = false;
    }
  } catch {
    session.restore(first);
  }
  // A phone may discard a hidden tab with no `pagehide`.
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, store);
}
