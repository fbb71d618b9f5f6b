// Serves the version that is in use from the cache, which static/app/versions.js fills.
// It knows no version itself, so that it never changes one behind a game's back.

const root = new URL("./", location).href;
const cacheName = `crib-peg ${root}`;
const opened = () => caches.open(cacheName);
const stored = async (which) => (await caches.match(root + which, { cacheName }))?.json();
const setStored = async (which, version) => (await opened()).put(root + which, Response.json(version));
const forget = async (which) => (await opened()).delete(root + which);

// An update is opened once. If it has not started by the next opening, the last good version comes
// back. That is decided here, since none of the update's own scripts may have run.
async function tryOrFallBack() {
  const [current, good, tried] = await Promise.all(["current", "good", "tried"].map(stored));
  if (!current || !good || current.version === good.version) return forget("tried");
  if (tried?.version !== current.version) return setStored("tried", current);
  for (const which of ["tried", "next"]) await forget(which);
  await setStored("current", good);
  await setStored("failed", current);
}

// Version 0.3 did not record which version had started.
async function noteTheGoodVersion() {
  const current = await stored("current");
  if (current && !(await stored("good"))) await setStored("good", current);
}

let inUse = null; // the current version. A page that changes that always reloads

async function kept(request) {
  const name = request.url.slice(root.length).split(/[?#]/)[0] || "index.html";
  // A full disk must not keep the app from opening.
  if (request.mode === "navigate" && name === "index.html") await tryOrFallBack().catch(() => {});
  if (request.mode === "navigate" || !inUse) inUse = await stored("current");
  const file = inUse?.files[name];
  return caches.match(file ? `${root}${name}?${file.hash}` : request, { cacheName });
}

const answer = async (request) => (await kept(request).catch(console.error)) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(noteTheGoodVersion().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(root) && request.cache !== "no-store") event.respondWith(answer(request));
});
