// A league's roster: its upload, which a job imports if it is large, and the links to pass on.

import * as api from "./lib/api.js";
import { byId, copyField, dataOf, findAll, html, maybeById, requireType } from "./lib/dom.js";
import { takeSheets } from "./lib/sheet-upload.js";

const MOST_AT_ONCE = 200;
const POLL_EVERY = 400;

/**
 * @param {string} route
 * @param {FormData} body
 * @param {number} rows
 */
async function store(route, body, rows) {
  const [mail] = findAll(byId("sheet-upload"), "[name=mail]", HTMLInputElement);
  body.set("mail", String(Boolean(mail?.checked)));
  body.set("background", String(rows > MOST_AT_ONCE));
  await api.sendSheet(route, body);
  if (rows <= MOST_AT_ONCE) return;
  const bar = html("progress", { max: rows, value: 0, "aria-label": "Rows imported" });
  byId("sheet-preview").replaceChildren(
    html("p", {}, `Importing ${rows} rows. You can leave this page.`),
    bar,
  );
  bar.scrollIntoView({ block: "center" });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
    const { upload } = await api.getRoster(route);
    if (upload?.status !== "running") return; // the page says why, if it has failed
    bar.value = upload.done;
  }
}

if (maybeById("sheet-upload")) takeSheets(byId("sheet-upload", HTMLFormElement), store);
document.addEventListener("click", ({ target }) => {
  const { copies } = dataOf(target);
  if (copies) copyField(byId(copies, HTMLInputElement), requireType(target, HTMLElement, "data-copies"));
});
