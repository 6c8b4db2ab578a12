// The days of a search are those of the reader's device.

import { byId, fieldOf } from "./lib/dom.js";

const form = byId("search", HTMLFormElement);
const [zone, since, until] = ["zone", "since", "until"].map((name) => fieldOf(form, name));
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const address = new URL(location.href);

// A link that names no zone was answered in the one that the club knows of.
if ((since.value || until.value) && !address.searchParams.get("zone") && zone.value !== own) {
  address.searchParams.set("zone", own);
  location.replace(address);
}
zone.value = own;
