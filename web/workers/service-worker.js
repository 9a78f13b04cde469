// Keeps the site for use with no network. The network comes first, so a new release or lesson shows at once; only the
// files whose names hold their hash are taken from the cache unasked.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const releasePrefix = `pinhole ${site} release `;
const hostedCache = `pinhole ${site} hosted`;
/** The decoders are kept once a file has needed them. */
const keptAtOnce = Object.values(ASSETS).filter((name) => !/^(draco|meshopt)-/.test(name));
/** A lecture hall's network may be connected and still not answer. */
const patienceMilliseconds = 3000;

worker.addEventListener('install', (event) =>
  event.waitUntil(
    (async () => {
      const cache = await caches.open(releasePrefix + RELEASE);
      const page = await fetch(site, { cache: 'no-cache' });
      // While a release is being put up, the page may still be the last one's. The browser tries again on the next visit.
      if (!(await page.clone().text()).includes(ASSETS['app.wasm'])) throw new Error('the page is of another release');
      await cache.addAll([...keptAtOnce, 'manifest.webmanifest', 'icon.svg', 'icon-192.png']);
      await cache.put(site, page);
      await worker.skipWaiting();
    })(),
  ),
);

worker.addEventListener('activate', (event) =>
  event.waitUntil(
    (async () => {
      // The release before stays, for the tabs that are still running it.
      const others = (await caches.keys()).filter(
        (name) => name.startsWith(releasePrefix) && name !== releasePrefix + RELEASE,
      );
      await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
      await worker.clients.claim();
    })(),
  ),
);

/**
 * @param {Promise<Response>} fetched
 * @param {Response | undefined} kept
 */
function networkFirst(fetched, kept) {
  if (!kept) return fetched;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(() => resolve(kept), patienceMilliseconds));
  return Promise.race([
    fetched.then(
      (response) => (response.status >= 500 ? kept : response),
      () => kept,
    ),
    late,
  ]);
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, '');
  if (address === site || address === `${site}index.html`) {
    const kept = await caches.match(site, { cacheName: releasePrefix + RELEASE });
    return networkFirst(fetch(request, { cache: 'no-cache' }), kept);
  }
  const kept = (await caches.match(request, { cacheName: hostedCache })) ?? (await caches.match(request));
  if (kept && /^[a-z]+-[\da-f]{12}\.\w+$/.test(address.slice(site.length))) return kept;
  const fetched = fetch(request, { cache: 'no-cache' }).then((response) => {
    const copy = response.status === 200 ? response.clone() : undefined;
    if (copy)
      event.waitUntil(
        caches
          .open(hostedCache)
          .then((cache) => cache.put(request, copy))
          .catch(() => {}),
      );
    return response;
  });
  return networkFirst(fetched, kept);
}

worker.addEventListener('fetch', (event) => {
  const { method, url, mode } = event.request;
  const path = url.slice(site.length).replace(/[?#].*/, '');
  const otherPage = mode === 'navigate' && path !== '' && path !== 'index.html';
  if (method === 'GET' && url.startsWith(site) && !otherPage) event.respondWith(answer(event));
});
