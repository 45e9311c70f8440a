// @ts-check
// Keeps a whole build, so that the site works offline. The build puts `BUILD` in front of this.
// A page names the files of its own build by their version, so old and new cannot mix.
/* global BUILD */

/** @type {{ version: string, assets: string[], pages: string[] }} */
// @ts-expect-error It is defined in the built file.
const { version, assets, pages } = BUILD;
/** The compiler has the types of a page, and not those of a service worker. @type {any} */
const worker = self;
const root = new URL(worker.registration.scope);
/** One host may serve several sites. offline.js names the lock that a page holds in the same way. */
const PREFIX = `representer ${root.pathname} `;
const CACHE = PREFIX + version;
const PATIENCE_MS = 3000;

/** @param {string} name @param {RequestCache} cache */
async function download(name, cache) {
  const response = await fetch(name, { cache });
  if (!response.ok) throw new Error(`Could not download ${name}`);
  return response;
}

/** All or nothing: if this fails, the build before stays, and the next visit tries again. */
async function keepBuild() {
  const cache = await caches.open(CACHE);
  /** @param {string} name */
  async function keepPage(name) {
    const text = await (await download(name, "no-cache")).text();
    if (!text.includes(`assets/${version}/`)) throw new Error(`${name} is from another build`);
    await cache.put(name, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  }
  // The browser's own cache has most of these already, and perhaps an error from a download that failed.
  const keepAsset = async (/** @type {string} */ name) => cache.put(name, await download(name, "force-cache").catch(() => download(name, "reload")));
  await Promise.all([...assets.map(keepAsset), ...pages.map(keepPage)]);
  await worker.skipWaiting();
}

/** An old build stays while a tab is still running it. */
async function dropOldBuilds() {
  const names = await caches.keys();
  if (worker.registration.installing || worker.registration.waiting) return; // one of those is a newer build's
  const { held = [] } = await navigator.locks.query();
  const needed = [CACHE, ...held.map(({ name }) => name)];
  const old = names.filter((name) => name.startsWith(PREFIX) && !needed.includes(name));
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** The host's page if it answers in time, so that a new build shows at once. @param {URL} url @param {string} name */
async function page(url, name) {
  const address = new URL(name, root);
  if (![address.pathname, `${address.pathname}index.html`].includes(url.pathname)) return Response.redirect(address + url.search);
  const kept = await caches.match(address, { cacheName: CACHE });
  const fresh = fetch(address, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept), late]);
}

/** @param {Request} request */
const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepBuild());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim().then(dropOldBuilds));
worker.onmessage = (/** @type {any} */ event) => (event.data === "take over" ? worker.skipWaiting() : event.waitUntil(dropOldBuilds()));
worker.onfetch = (/** @type {any} */ event) => {
  const url = new URL(event.request.url);
  if (!url.href.startsWith(root.href) || event.request.method !== "GET") return;
  const path = url.pathname.slice(root.pathname.length);
  const name = `${path.replace(/(^|\/)(index\.html)?$/, "") || "."}/`;
  if (event.request.mode === "navigate" && pages.includes(name)) event.respondWith(page(url, name));
  else if (path.startsWith("assets/")) event.respondWith(asset(event.request));
};
