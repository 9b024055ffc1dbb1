// Keeps one build's files for use offline. Their names have hashes, so a new build is a new worker.
/* global FILES, self, caches, fetch, Request, URL */

const PREFIX = `fewest ${self.registration.scope} `;
const NAME = PREFIX + FILES.join(" ");

self.addEventListener("install", (event) => {
  // The page itself has no hash, so the browser's copy may be an earlier build's.
  const requests = FILES.map((file) => new Request(file, file === "./" ? { cache: "reload" } : {}));
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(requests)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const isStale = (name) => name.startsWith(PREFIX) && name !== NAME;
  const forget = (names) => Promise.all(names.filter(isStale).map((name) => caches.delete(name)));
  event.waitUntil(Promise.all([caches.keys().then(forget), self.clients.claim()]));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const kept = (file) => caches.match(file, { cacheName: NAME, ignoreVary: true });
  event.respondWith(
    request.mode === "navigate"
      ? fetch(request).catch(() => kept(new URL("./", self.location)))
      : kept(request).then((response) => response ?? fetch(request)),
  );
});
