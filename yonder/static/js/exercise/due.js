// A due date is entered in the coach's own time zone.

import { findAll } from "../lib/dom.js";
import { localiseField } from "../lib/times.js";

findAll(document, "[data-moment]", HTMLInputElement).forEach(localiseField);
