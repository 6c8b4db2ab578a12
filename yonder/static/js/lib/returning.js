// A link to log in or sign up leads back to this page. Only the browser knows what follows the # in its address.

import { findAll } from "./dom.js";

export function returnTo(hash = location.hash) {
  for (const link of findAll(document, 'a[href*="next="]', HTMLAnchorElement)) {
    const address = new URL(link.href);
    const next = address.searchParams.get("next")?.split(/[?#]/)[0];
    if (address.origin !== location.origin || next !== location.pathname) continue;
    address.searchParams.set("next", `${location.pathname}${location.search}${hash}`);
    link.href = address.href;
  }
}
