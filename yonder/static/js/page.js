// Runs on every page.

import { guardPresses } from "./lib/presses.js";
import { returnTo } from "./lib/returning.js";
import { localiseTimes } from "./lib/times.js";

guardPresses();
localiseTimes(document);
returnTo();
addEventListener("hashchange", () => returnTo());
