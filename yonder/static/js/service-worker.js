// Shows pushes, and the offline page. It keeps nothing but that page, so it can give no old code and nothing
// private. It is no module, since not every browser runs a worker that is one.

/** @import { FetchEvent, PushContent, WorkerScope } from "./types/worker.js" */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { club } = worker;
const PROXY_IS_ALONE = [502, 504];

async function keepOfflinePage() {
  const cache = await caches.open(club.cache);
  const paths = [club.offlinePage, ...club.offlineFiles];
  await cache.addAll(paths.map((path) => new Request(path, { credentials: "omit" })));
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== club.cache) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: club.cache, ignoreVary: true });

/** @param {FetchEvent} event */
async function loadPage({ request, preloadResponse }) {
  try {
    const reply = (await preloadResponse) ?? (await fetch(request));
    return (PROXY_IS_ALONE.includes(reply.status) && (await kept(club.offlinePage))) || reply;
  } catch {
    return (await kept(club.offlinePage)) ?? Response.error();
  }
}

/**
 * A browser ends a subscription whose pushes show nothing, so even one that cannot be read is shown.
 * @param {{ json(): PushContent } | null} data
 * @returns {PushContent}
 */
function contentOf(data) {
  try {
    const content = data?.json();
    if (content?.text && content.path) return content;
  } catch {}
  return { title: club.name, text: "You have a new notice.", path: "/notices/" };
}

/** @param {PushContent} content */
async function show({ id, title, text, about, path, turns }) {
  const when = about && new Date(about).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const [earlier] = await worker.registration.getNotifications({ tag: path });
  const options = {
    body: when ? `${text} ${when}` : text,
    icon: club.icon,
    badge: club.badge,
    tag: path, // the latest news of a match takes the place of the one before
    renotify: !id || earlier?.data?.id !== id,
    data: { id, path },
  };
  await worker.registration.showNotification(title, options);
  if (turns !== undefined) await navigator.setAppBadge?.(turns).catch(() => {});
}

/**
 * A window that shows another page is left alone, as someone may be playing or typing there.
 * @param {string} path
 */
async function openPage(path) {
  const wanted = new URL(path, location.origin);
  const address = wanted.origin === location.origin ? wanted : new URL("/", location.origin);
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === address.pathname);
  if (!open) return worker.clients.openWindow(address.href);
  open.postMessage({ show: address.href });
  return open.focus();
}

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("push", (event) => event.waitUntil(show(contentOf(event.data))));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path ?? "/"));
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = url.slice(location.origin.length);
  if (method === "GET" && mode === "navigate") event.respondWith(loadPage(event));
  else if (club.offlineFiles.includes(path))
    event.respondWith(kept(path).then((reply) => reply ?? fetch(event.request)));
});
