// Runs on every page.

import { guardPresses } from "./presses.js";
import { returnTo } from "./returning.js";
import { localiseTimes } from "./times.js";

guardPresses();
localiseTimes(document);
returnTo();
addEventListener("hashchange", () => returnTo());
