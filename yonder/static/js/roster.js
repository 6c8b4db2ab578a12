// A league's roster: its upload, which a job imports if it is large, and the links to pass on.

import * as api from "./lib/api.js";
import { byId, copyField, dataOf, findAll, maybeById, requireType } from "./lib/dom.js";
import { people } from "./lib/sheet-people.js";
import { followJob, takeSheets } from "./lib/sheet-upload.js";

const MOST_AT_ONCE = 200;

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
  if (rows > MOST_AT_ONCE) await followJob(route, rows);
}

if (maybeById("sheet-upload")) takeSheets(byId("sheet-upload", HTMLFormElement), people(), store);
document.addEventListener("click", ({ target }) => {
  const { copies } = dataOf(target);
  if (copies) copyField(byId(copies, HTMLInputElement), requireType(target, HTMLElement, "data-copies"));
});
