// The import of a league's past seasons: what a table would do, and the organiser's corrections to that.

import * as api from "./lib/api.js";
import { byId, dataOf, html } from "./lib/dom.js";
import { labelled, refusalAt, select, shortList } from "./lib/sheet-preview.js";
import { followJob, takeSheets } from "./lib/sheet-upload.js";

/** @import { HistoryPlan } from "./types/club.js" */

const MOST_AT_ONCE = 500;
const FIRST_NAMES = 30;
const FIRST_DIVISIONS = 8;
const FATES = {
  new: "To be imported",
  replaced: "To replace its earlier import",
  unchanged: "Unchanged",
  skipped: "Left out",
  refused: "Refused",
  taken: "To be imported",
};
const ORIGINS = {
  league: "In the league as",
  member: "The member",
  new: "New, without an account, as",
  unknown: "Nobody is called",
};

const noChoices = () => ({
  /** @type {Map<string, string>} by name in the file */
  sameAs: new Map(),
  /** @type {Map<string, number>} */
  levels: new Map(),
  /** @type {Set<number>} */
  seasons: new Set(),
  /** @type {Set<number> | null} null until the club has said which it leaves out */
  lines: null,
  enter: "",
  seen: "",
});
let chosen = noChoices();

/**
 * @param {string} title
 * @param {unknown[]} facts
 * @param {{ status: keyof FATES, note: string }} fate
 * @param {Record<string, string | number>} attributes of its choice
 */
function item(title, facts, { status, note }, attributes) {
  const options = [
    ["", "Take it"],
    ["skip", "Leave it out"],
  ];
  return html(
    "li",
    {},
    html("div", {}, html("b", {}, title), html("span", { class: "hint" }, facts.filter(Boolean).join(" · "))),
    html("span", { class: status === "refused" ? "red" : "" }, `${FATES[status]}. ${note}`),
    select(attributes, options, status === "skipped" ? "skip" : ""),
  );
}

/** @param {HistoryPlan["seasons"][number]} season */
function seasonItem(season) {
  const [title, more] = [`Season ${season.number}`, season.divisions.length - FIRST_DIVISIONS];
  const divisions = season.divisions
    .slice(0, FIRST_DIVISIONS)
    .map(({ name, size }) => `${name}: ${size} places`);
  return item(title, [`Results: ${season.results}`, ...divisions, more > 0 && `${more} more`], season, {
    id: `sheet-season-${season.number}`,
    "data-season": season.number,
    "aria-label": title,
  });
}

/** @param {HistoryPlan["rows"][number]} row */
function rowItem(row) {
  const where = [row.season && `Season ${row.season}`, row.division, row.round && `Round ${row.round}`];
  return item(`${row.players.join(" – ")} ${row.result}`, [`Line ${row.line}`, ...where], row, {
    id: `sheet-line-${row.line}`,
    "data-line": row.line,
    "aria-label": `Line ${row.line}`,
  });
}

/** @param {HistoryPlan["names"][number]} one */
function nameItem({ name, origin, taken_for, rows }) {
  const value = chosen.sameAs.get(name) ?? (origin === "new" ? "" : taken_for);
  const field = { id: `sheet-name-${encodeURIComponent(name)}`, list: "known-names", "data-name": name };
  return html(
    "li",
    {},
    html("div", {}, html("b", {}, name), html("span", { class: "hint" }, `Results: ${rows}`)),
    html("span", { class: origin === "unknown" ? "red" : "" }, `${ORIGINS[origin]} ${taken_for}`),
    html("input", { ...field, value, placeholder: "Someone new", "aria-label": `Who ${name} is` }),
  );
}

/** @param {HistoryPlan} plan */
function levelFields({ levels }) {
  const fields = Object.entries(levels).map(([name, value], index) =>
    labelled(
      name,
      html("input", { id: `sheet-level-${index}`, type: "number", min: 1, value, "data-level": name }),
    ),
  );
  const hint = html("p", { class: "hint" }, "The top one is 1, and its winner is champion.");
  return fields.length
    ? [html("h3", {}, "The order of the divisions"), hint, html("div", { class: "row" }, ...fields)]
    : [];
}

/** @param {HistoryPlan} plan */
function enterField({ enter }) {
  if (enter === null) return [];
  const tick = html("input", { id: "sheet-enter", type: "checkbox", checked: enter ? "" : undefined });
  return [html("label", { class: "tick" }, tick, "Enter everyone of the last season for the next")];
}

/** @param {HistoryPlan} plan */
function draw(plan) {
  chosen.seen = plan.version;
  chosen.lines ??= plan.total ? new Set(plan.skipped) : null;
  // Those who need a look come first: members who are not in the league, and then strangers.
  const order = ["unknown", "member", "new", "league"];
  const names = [...plan.names].sort((one, other) => order.indexOf(one.origin) - order.indexOf(other.origin));
  const strangers = names.filter((one) => one.origin === "new").length;
  return {
    parts: [
      html("h3", {}, "Seasons"),
      html("ul", { class: "roster" }, ...plan.seasons.map(seasonItem)),
      ...levelFields(plan),
      html("h3", {}, "Names"),
      html("p", { class: "hint" }, "If a name is another spelling of someone's, type theirs beside it."),
      ...shortList(
        names,
        (one, index) => index < FIRST_NAMES || one.origin === "member" || chosen.sameAs.has(one.name),
        nameItem,
        "names",
      ),
      html("h3", {}, "The first rows, and any that are not taken"),
      html("ul", { class: "roster" }, ...plan.rows.map(rowItem)),
      ...enterField(plan),
    ],
    summary: `Rows: ${plan.total}. Names: ${names.length}, of which ${strangers} new.`,
    problem: refusalAt(plan.rows.find((row) => row.status === "refused")?.line),
    rows: plan.total,
  };
}

/** @param {import("./lib/dom.js").Field} field */
function choose(field) {
  const { name, level, season, line } = dataOf(field);
  const skipped = season ? chosen.seasons : chosen.lines;
  if (name) chosen.sameAs.set(name, field.value);
  else if (level) chosen.levels.set(level, Number(field.value) || 1);
  else if (field instanceof HTMLInputElement) chosen.enter = String(field.checked);
  else if (field.value) skipped?.add(Number(season ?? line));
  else skipped?.delete(Number(season ?? line));
}

/** @param {FormData} fields */
function fill(fields) {
  fields.set("same_as", JSON.stringify(Object.fromEntries(chosen.sameAs)));
  fields.set("levels", JSON.stringify(Object.fromEntries(chosen.levels)));
  fields.set("skip_seasons", [...chosen.seasons].join() || "none");
  if (chosen.lines) fields.set("skip", [...chosen.lines].join() || "none");
  if (chosen.enter) fields.set("enter", chosen.enter);
}

function forget() {
  chosen = noChoices();
}

takeSheets(
  byId("sheet-upload", HTMLFormElement),
  { draw, choose, fill, forget },
  async (route, body, rows) => {
    body.set("seen", chosen.seen);
    body.set("background", String(rows > MOST_AT_ONCE));
    await api.sendSheet(route, body);
    if (rows > MOST_AT_ONCE) await followJob(route, rows);
  },
);
