// Runs on every page.

import { guardPresses } from "./presses.js";
import { localiseTimes } from "./times.js";

guardPresses();
localiseTimes(document);
