/**
 * A course's files in the browser's cache. The home page and the service worker both use this.
 *
 * Each file is kept under `NAME?DIGEST`, and the list of files is written last. So a download that is cut short
 * leaves the earlier copy whole, and the next one fetches only what is missing.
 */

/**
 * @typedef {{version: string, files: Record<string, {size: number, digest: string}>}} Listing offline.json
 * @typedef {Listing & {withPython: boolean}} Saved
 */

const LISTING = "offline.json";

/** The address of the course's folder. It tells apart the courses that share a host. */
export const folder = new URL(".", location.href).href;
export const cacheName = `explainer:${folder}`;

/** @param {string} name */
const addressOf = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), folder).href;

/** @param {string} address */
export const cached = (address) => caches.match(address, { cacheName, ignoreVary: true });

/** @returns {Promise<Saved | undefined>} */
export const savedListing = async () => (await cached(addressOf(LISTING)))?.json();

/** @param {Saved} listing */
function wanted({ files, withPython }) {
  const names = Object.keys(files).filter((name) => withPython || !name.startsWith("python/"));
  return names.map((name) => ({ name, size: files[name].size, address: `${addressOf(name)}?${files[name].digest}` }));
}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address, { cache: "reload" });
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  // A browser refuses to open a page from a response that came through a redirect.
  return new Response(await response.blob(), { headers: response.headers });
}

/**
 * Make the copy equal to the site.
 * @param {boolean} [withPython] if left out, a saved copy is updated, and nothing is done when there is none
 * @param {(share: number) => void} [onProgress]
 */
export function updateCopy(withPython, onProgress) {
  return navigator.locks.request(cacheName, async () => {
    const saved = await savedListing();
    if (withPython === undefined && !saved) return;
    /** @type {Saved} */
    const listing = {
      ...(await (await fetched(addressOf(LISTING))).json()),
      withPython: withPython ?? saved?.withPython,
    };
    if (withPython === undefined && listing.version === saved?.version) return;

    const cache = await caches.open(cacheName);
    const files = wanted(listing);
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const downloads = files.map(async ({ name, size, address }) => {
      if (!(await cached(address))) {
        const response = await fetched(address);
        // In the middle of an upload, a host may have the new list and still the old file. The next visit tries again.
        const { size: arrived } = await response.clone().blob();
        if (arrived !== size && arrived === saved?.files[name]?.size) throw new Error(`${name} is out of date`);
        await cache.put(address, response);
      }
      done += size;
      onProgress?.(done / total);
    });
    for (const end of await Promise.allSettled(downloads)) if (end.status === "rejected") throw end.reason;

    await cache.put(addressOf(LISTING), Response.json(listing));
    const kept = new Set([addressOf(LISTING), ...files.map(({ address }) => address)]);
    for (const request of await cache.keys()) if (!kept.has(request.url)) await cache.delete(request);
  });
}

export const deleteCopy = () => navigator.locks.request(cacheName, () => caches.delete(cacheName));

/**
 * The saved file that answers a request. Some hosts also serve `starts.html` as `starts`.
 * @param {string} url
 * @returns {Promise<{address: string, lastSeen: string} | undefined>} `lastSeen` is the key of a page that
 *   the reader has opened since the copy was last updated
 */
export async function savedFile(url) {
  const saved = await savedListing();
  const path = decodeURIComponent(url.split(/[?#]/)[0].slice(folder.length)) || "index.html";
  const file = saved && wanted(saved).find(({ name }) => name === path || name === `${path}.html`);
  return file && { address: file.address, lastSeen: addressOf(file.name) };
}
