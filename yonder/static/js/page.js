// Runs on every page.

import { watchApp } from "./lib/app-status.js";
import { supplyPopovers } from "./lib/popovers.js";
import { guardPresses } from "./lib/presses.js";
import { startWorker } from "./lib/push.js";
import { returnTo } from "./lib/returning.js";
import { localiseFields, localiseTimes } from "./lib/times.js";

guardPresses();
supplyPopovers();
localiseTimes(document);
localiseFields(document);
returnTo();
addEventListener("hashchange", () => returnTo());
watchApp();
startWorker();
