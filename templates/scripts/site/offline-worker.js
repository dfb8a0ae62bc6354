/** The service worker. It asks the network first, and answers from the saved copy when the network fails. */

import { cached, cacheName, folder, savedFile, updateCopy } from "explainer/model/offline-copy";

// On a network that leads nowhere, a request may take minutes to fail.
const PATIENCE_MS = 8000;

/** @type {any} TypeScript cannot know a worker's names and a page's in one project. */
const worker = self;

/**
 * @param {Request} request
 * @param {(work: Promise<unknown>) => void} afterwards
 */
async function answer(request, afterwards) {
  const file = await savedFile(request.url).catch(() => undefined);
  const copy = file && ((await cached(file.lastSeen)) ?? (await cached(file.address)));
  if (!file || !copy) return fetch(request);
  // A lab asks for its Python by digest, so the network has nothing newer.
  if (request.url === file.address) return copy;

  const latest = fetch(request, { cache: "no-cache" }).catch(() => null);
  const response = await Promise.race([latest, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  if (!(response instanceof Response) || response.status >= 500) return copy;
  // The network may go before the whole copy is updated, and the reader must not then get an older page.
  if (response.status === 200 && request.mode === "navigate") {
    const page = response.clone();
    afterwards(caches.open(cacheName).then((cache) => cache.put(file.lastSeen, page)));
  }
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  // The home page's own downloads for the copy must fail when the network does.
  const isForTheCopy = request.cache === "reload" && request.mode === "cors";
  if (request.method !== "GET" || !request.url.startsWith(folder) || isForTheCopy) return;
  // What fails now is tried again at the next visit.
  const afterwards = (/** @type {Promise<unknown>} */ work) => event.waitUntil(work.catch(() => {}));
  const response = answer(request, afterwards);
  event.respondWith(response);
  if (request.mode === "navigate") afterwards(response.then(() => updateCopy()));
});
