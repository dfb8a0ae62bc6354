/** `Save for offline` and `Remove offline copy`, on the home page. */

import { element, find } from "explainer/lib/dom";
import { data } from "explainer/lib/page";
import { t } from "explainer/lib/strings";
import { cacheName, deleteCopy, folder, savedListing, updateCopy } from "explainer/model/offline-copy";

/** @type {{lessons: number, python: number} | null} in bytes; null in a preview and in a SCORM package */
const sizes = data("offline");

/** @param {number} bytes */
const megabytes = (bytes) => Math.ceil(bytes / 100_000) / 10;

async function removeCopy() {
  // The nearest registration may be that of another site, in a folder above this one.
  const registration = await navigator.serviceWorker.getRegistration(folder);
  if (registration?.scope === folder) await registration.unregister();
  await deleteCopy();
}

/**
 * @param {HTMLElement} root
 * @param {{lessons: number, python: number}} sizes
 */
async function mount(root, { lessons, python }) {
  const status = find(root, "[aria-live]");
  const choice = find(root, "input", HTMLInputElement);
  const bar = find(root, "progress", HTMLProgressElement);
  const [save, remove] = ["save", "remove"].map((name) => find(root, `[data-do=${name}]`, HTMLButtonElement));
  const withPython = () => python > 0 && choice.checked;
  const size = () => ({ size: megabytes(lessons + (withPython() ? python : 0)) });

  /** @param {string} [message] */
  async function show(message) {
    const saved = await savedListing();
    save.hidden = !!saved && (!python || saved.withPython === choice.checked);
    remove.hidden = !(await caches.has(cacheName));
    status.textContent = message ?? t(save.hidden ? "offline.saved" : "offline.offer", size());
  }

  /** @param {boolean} isSaving */
  function setSaving(isSaving) {
    for (const control of [save, remove, choice]) control.disabled = isSaving;
    bar.hidden = !isSaving;
    bar.value = 0;
  }

  async function saveCopy() {
    await navigator.serviceWorker.register("offline.js");
    await updateCopy(withPython(), (share) => (bar.value = share));
    await navigator.serviceWorker.ready;
    // Otherwise the browser may clear the copy when the device is short of room. WebKitGTK has no such request.
    navigator.storage?.persist();
  }

  save.addEventListener("click", async () => {
    setSaving(true);
    status.textContent = t("offline.saving", size());
    /** @param {Error} error */
    const worded = (error) => t(error.name === "QuotaExceededError" ? "offline.no_room" : "offline.failed");
    const failure = await saveCopy().then(() => undefined, worded);
    await show(failure);
    setSaving(false);
    (save.hidden ? remove : save).focus({ preventScroll: true });
  });
  remove.addEventListener("click", async () => {
    await removeCopy();
    await show(`${t("offline.removed")} ${t("offline.offer", size())}`);
    save.focus();
  });
  choice.addEventListener("change", () => show());

  find(root, "label").hidden = !python;
  find(root, "label span").textContent = t("offline.python", { size: megabytes(python) });
  choice.checked = (await savedListing())?.withPython ?? true;
  await show();
  root.hidden = false;
}

const root = document.querySelector("[data-offline]");
// Browsers offer service workers only over HTTPS and on localhost.
if (sizes && root instanceof HTMLElement && location.protocol !== "file:" && "serviceWorker" in navigator) {
  // A page that is opened from a file would report these as errors, so they are not in its markup.
  document.head.append(
    element("link", { rel: "manifest", href: "manifest.webmanifest" }),
    element("link", { rel: "apple-touch-icon", href: "offline-icon.png" }),
  );
  // A browser that blocks storage can keep no copy, and then none is offered.
  mount(root, sizes).catch(() => {});
}
