// Serves one release of the game from a cache. releases.js says when the next one takes over.

// The bundler fills these in. Each file has the hash that it must match, so that a host which is
// halfway through an update cannot mix two releases. The page itself has none, as hosts add to it.
const BUILD = "{{BUILD}}";
const FILES = JSON.parse(`{{FILES}}`);

// Other sites on the same host share the list of caches.
const PREFIX = `peercade ${registration.scope} `;
const CACHE = PREFIX + BUILD;

async function download() {
  const cache = await caches.open(CACHE);
  const keep = async ([name, integrity]) => {
    const response = await fetch(name, { integrity, cache: "no-cache" });
    if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
    // Some hosts redirect index.html, and a browser refuses such a response for a page.
    await cache.put(name, response.redirected ? new Response(response.body, response) : response);
  };
  await Promise.all(Object.entries(FILES).map(keep));
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(download()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases().then(() => clients.claim())));
addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(registration.scope, "") || "index.html";
  if (event.request.method !== "GET" || !Object.hasOwn(FILES, name)) return;
  const cached = caches.match(name, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
