// Times are sent in UTC, and shown and entered in the reader's own zone.

import { findAll, requireType } from "./dom.js";

/** @import { Timestamp } from "../types/club.js" */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  soon: { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  appointment: { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  day: { dateStyle: "medium" },
  hour: { timeStyle: "short" },
  month: { year: "numeric", month: "long" },
};
/** @type {Record<string, Intl.DateTimeFormat>} */
const formatters = {};

/** @param {Timestamp} stamp */
export function timeText(stamp, shows = "moment") {
  formatters[shows] ??= new Intl.DateTimeFormat(undefined, FORMATS[shows]);
  return formatters[shows].format(new Date(stamp));
}

/**
 * `data-shows` names one of the formats.
 * @param {ParentNode} root
 */
export function localiseTimes(root) {
  for (const node of root.querySelectorAll("time"))
    node.textContent = timeText(node.dateTime, node.dataset.shows);
}

/**
 * Puts a field for local time in front of one that holds UTC.
 * @param {HTMLInputElement} field
 */
function localiseField(field) {
  const local = Object.assign(requireType(field.cloneNode(), HTMLInputElement, field.name), {
    type: "datetime-local",
    name: "",
  });
  const moment = new Date(field.value);
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  local.defaultValue = Number.isNaN(moment.getTime()) ? "" : shifted.toISOString().slice(0, 16);
  local.oninput = () => {
    field.value = local.value && new Date(local.value).toISOString();
  };
  Object.assign(field, { type: "hidden", id: "", ariaLabel: null }).before(local);
}

/** @param {ParentNode} root */
export function localiseFields(root) {
  findAll(root, "[data-moment]", HTMLInputElement).forEach(localiseField);
}
