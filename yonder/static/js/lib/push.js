// This browser's service worker, its subscription to pushes, and what it shows outside the page.

import * as api from "./api.js";
import { dataOf, maybeById } from "./dom.js";
import { codeOf } from "./http.js";
import { reloadIfFree } from "./reloading.js";

// The member who turned pushes on here, and the address that the club was given.
const [OWNER, ENDPOINT] = ["push-owner", "push-endpoint"];
// The first that fits counts, as browsers name each other too.
const BROWSERS = {
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Samsung: /Samsung/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari|Apple/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux|CrOS/,
};

const member = dataOf(maybeById("bell")).member;
const registration = async () => navigator.serviceWorker?.getRegistration();
const subscription = async () => (await registration())?.pushManager?.getSubscription();

/** Why this browser cannot get pushes, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && "PushManager" in window && "Notification" in window))
    return "standalone" in navigator && !navigator.standalone ? "not-installed" : "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

export const isOffered = () =>
  [null, "not-installed"].includes(obstacle()) && localStorage.getItem(OWNER) !== member;

export const isSubscribed = async () => Boolean(await subscription());

function deviceName() {
  /** @param {Record<string, RegExp>} names */
  const first = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));
  return [first(BROWSERS) ?? "A browser", first(SYSTEMS)].filter(Boolean).join(" on ");
}

/** Always anew, since the club may have dropped the last one as dead, or have another key by now. */
export async function subscribe() {
  const { key } = await api.getPushKey();
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => {
    throw new Error("This browser could not reach its push service, or has push turned off in its settings.");
  });
  const { endpoint, keys } = made.toJSON();
  await api.addDevice({ endpoint, keys, name: deviceName() });
  localStorage.setItem(OWNER, member ?? "");
  localStorage.setItem(ENDPOINT, made.endpoint);
}

export async function unsubscribe() {
  await (await subscription())?.unsubscribe();
  for (const name of [OWNER, ENDPOINT]) localStorage.removeItem(name);
}

/** @param {number} turns */
export const setBadge = (turns) => navigator.setAppBadge?.(turns).catch(() => {});

/** @param {string} [path] of the page that they lead to; without one, all are closed */
export async function closeNotifications(path) {
  for (const shown of (await (await registration())?.getNotifications?.()) ?? [])
    if (!path || shown.tag.split(/[?#]/)[0] === path) shown.close();
}

/** This page may be an old one, or an error's, so the club is asked whose browser it is. */
async function isStillOwned() {
  try {
    return (await api.getDevices()).results.some((device) => device.is_this);
  } catch (error) {
    return codeOf(error) !== "not_authenticated";
  }
}

/** The club stops pushing at a logout, but a push service may still hold some. It can also change its address. */
async function keepSubscriptionRight() {
  const owner = localStorage.getItem(OWNER);
  if (owner && owner !== member) {
    if (!(await isStillOwned())) await Promise.all([unsubscribe(), closeNotifications()]);
  } else if (owner && Notification.permission === "granted") {
    if ((await subscription())?.endpoint !== localStorage.getItem(ENDPOINT)) await subscribe();
  }
}

/**
 * A notification was tapped, whose page this is. It may have changed since it was loaded.
 * @param {MessageEvent<{ show: string }>} message
 */
function showNews({ data }) {
  if (new URL(data.show).hash) location.hash = new URL(data.show).hash;
  if (document.querySelector("#boards, [data-live]") || !reloadIfFree())
    dispatchEvent(new Event("revalidate"));
}

/** Pages work without a service worker, and the next one tries again. */
export async function startWorker() {
  if (!navigator.serviceWorker) return;
  if (!member) setBadge(0);
  navigator.serviceWorker.onmessage = showNews;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    await keepSubscriptionRight();
  } catch (error) {
    console.warn(error);
  }
}
