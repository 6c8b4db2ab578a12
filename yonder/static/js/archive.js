// The days of a search are those of the reader's device.

import { byId } from "./lib/dom.js";

const form = byId("search");
const { zone, since, until } = form.elements;
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const address = new URL(location.href);

// A link that names no zone was answered in the one that the club knows of.
if ((since.value || until.value) && !address.searchParams.get("zone") && zone.value !== own) {
  address.searchParams.set("zone", own);
  location.replace(address);
}
zone.value = own;
