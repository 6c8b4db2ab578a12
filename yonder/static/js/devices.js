// The part of the preferences that turns pushes on, and tests and removes devices.

import * as api from "./lib/api.js";
import { byId, findAll, maybeById, requiredData, requireType, setText } from "./lib/dom.js";
import { attempt } from "./lib/forms.js";
import { codeOf } from "./lib/http.js";
import { isSubscribed, obstacle, subscribe, unsubscribe } from "./lib/push.js";
import { localiseTimes } from "./lib/times.js";

const LOOK_EVERY = 1000;
/** @type {number | undefined} */
let timer;

async function showState() {
  const isListed = byId("devices").querySelector("[data-this]");
  const state = obstacle() ?? (isListed && (await isSubscribed()) ? "on" : "off");
  for (const part of findAll(byId("push"), "[data-when]", HTMLElement))
    part.hidden = part.dataset.when !== state;
}

/** Only the list is replaced, so that boxes which are ticked below stay so. */
async function refresh() {
  const text = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("devices");
  if (!fresh) return location.reload(); // the login has ended
  const focused = document.activeElement?.id;
  localiseTimes(fresh);
  byId("devices").replaceWith(fresh);
  if (focused) maybeById(focused)?.focus();
  followTest();
  await showState();
}

function followTest() {
  clearTimeout(timer);
  if (byId("devices").querySelector("[data-testing]"))
    timer = setTimeout(() => refresh().catch(followTest), LOOK_EVERY);
}

async function turnOn() {
  const permission = await Notification.requestPermission();
  if (permission === "default") throw new Error("To get pushes, allow notifications when your browser asks.");
  if (permission === "granted") await subscribe();
  return permission === "granted" ? "Push is on." : "Notifications are blocked.";
}

/**
 * @param {HTMLFormElement} form
 * @param {string} action
 */
async function changeDevice(form, action) {
  const id = requiredData(form, "device");
  try {
    await (action === "test" ? api.testDevice(id) : api.removeDevice(id));
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    return "That device gets no pushes any more.";
  }
  if (action === "test") return "A test is on its way.";
  if (form.closest("[data-this]")) await unsubscribe();
  return "The device is removed.";
}

byId("push").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = requireType(event.target, HTMLFormElement, "the submission");
  const button = event.submitter;
  attempt(form, async () => {
    const news = await (form.id === "turn-on"
      ? turnOn()
      : changeDevice(form, button?.getAttribute("value") ?? ""));
    setText(byId("push-news"), news);
    await refresh();
    if (button?.id) maybeById(button.id)?.focus();
  });
});

// Only Chromium's browsers let a page offer this. Others have it in their menu.
addEventListener("beforeinstallprompt", (event) => {
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    if ("prompt" in event && typeof event.prompt === "function") event.prompt();
  };
});

// The permission is changed in the browser's settings, outside the page.
addEventListener("focus", showState);
showState();
followTest();
