// Times are sent in UTC, and shown and entered in the reader's own zone.

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function localiseTimes(root) {
  for (const node of root.querySelectorAll("time")) node.textContent = FORMAT.format(new Date(node.dateTime));
}

/** Puts a field for local time in front of one that holds UTC. */
export function localiseField(field) {
  const local = Object.assign(field.cloneNode(), { type: "datetime-local", name: "" });
  const moment = new Date(field.value);
  const shifted = new Date(moment - moment.getTimezoneOffset() * 60_000);
  local.value = Number.isNaN(moment.getTime()) ? "" : shifted.toISOString().slice(0, 16);
  local.oninput = () => {
    field.value = local.value && new Date(local.value).toISOString();
  };
  Object.assign(field, { type: "hidden", id: "" }).before(local);
}
