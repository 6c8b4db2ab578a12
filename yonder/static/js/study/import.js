// Sends a file or pasted text, and follows the job that reads it.

import * as api from "../lib/api.js";
import { byId, fieldOf, findOne, html, maybeFieldOf, setText } from "../lib/dom.js";
import { attempt, isChanged } from "../lib/forms.js";
import { asError, codeOf } from "../lib/http.js";
import { GameChoice } from "./import-game.js";
import { doubtsIn, factsIn, Preview } from "./import-preview.js";

/** @import { ImportJob } from "../types/study.js" */

const POLL = 400;
const MOST_ERRORS_SHOWN = 500;
const form = byId("import", HTMLFormElement);
const file = findOne(form, "[name=file]", HTMLInputElement);
const [text, visibility] = [fieldOf(form, "text"), fieldOf(form, "visibility")];
const [encoding, letters] = [fieldOf(form, "encoding"), fieldOf(form, "letters")];
const preview = new Preview(fieldsToRead);
const game = new GameChoice(form, () => preview.refresh());
let isChosen = false; // the visibility, perhaps as it was
/**
 * @param {number} number
 * @param {string} what
 */
const count = (number, what) => `${number.toLocaleString("en")} ${what}${number === 1 ? "" : "s"}`;

/** @param {ImportJob} job */
function summaryOf({ status, games, added, duplicates, restricted, chapters, left_out, matches, errors }) {
  const unread = errors.length - left_out;
  const told = [
    status === "running" && `Reading… ${count(games, "game")} so far.`,
    status !== "running" && (added || !duplicates) && `${count(added, "game")} imported.`,
    duplicates && `You had ${count(duplicates, "game")} already.`,
    chapters && `${count(chapters, "chapter")} added.`,
    left_out && `${count(left_out, "game")} did not go into the study.`,
    restricted &&
      `${count(restricted, "game")} played in this club will stay as private or unlisted as the match itself.`,
    unread && matches.length && `${count(unread, "game")} could not be read.`,
  ];
  return told.filter(Boolean).join(" ");
}

/**
 * Importing into a study shows its readers no more than the imports themselves do.
 * @param {ImportJob} job
 */
async function withheldIn({ studies, matches }) {
  const study = studies.length && (await api.getStudy(studies[0]).catch(() => null));
  if (!study || (study.visibility === "private" && !study.readers.length && !study.contributors.length))
    return "";
  const withheld = study.withheld.filter(({ match }) => match && matches.includes(match)).length;
  return withheld
    ? `Not every reader of the study sees ${count(withheld, "chapter")} yet: open it to change that.`
    : "";
}

/** @param {ImportJob} job */
function show(job) {
  const { status, progress, games, matches, studies, errors } = job;
  byId("job").hidden = false;
  byId("progress", HTMLProgressElement).value = progress;
  setText(byId("summary"), summaryOf(job));
  setText(byId("assumed"), `${factsIn(job.assumed)} ${doubtsIn(job.assumed)}`.trim());
  setText(byId("withheld"), "");
  if (status === "done") withheldIn(job).then((text) => setText(byId("withheld"), text));
  const faults = errors
    .slice(0, MOST_ERRORS_SHOWN)
    .map(({ game, line, detail }) =>
      html("li", { class: "problem" }, games ? `Game ${game}, line ${line}: ${detail}` : detail),
    );
  byId("errors").replaceChildren(...faults);
  /**
   * @param {string} href
   * @param {string} text
   */
  const link = (href, text) => html("a", { class: "button", href }, text);
  const ways = [
    ...studies.slice(0, 1).map((id) => link(`/studies/${id}/`, "Open the study")),
    ...matches
      .slice(0, 1)
      .map((id) => link(`/matches/${id}/replay/`, matches.length > 1 ? "Replay the first" : "Replay it")),
    ...(matches.length > 1 ? [link("/archive/?origin=imports", "See them in the archive")] : []),
  ];
  byId("ways").replaceChildren(...(status === "running" ? [] : ways));
}

/** @param {string} id */
async function followJob(id) {
  history.replaceState(null, "", `#${id}`);
  const job = await api.getImport(id).catch(asError);
  if (codeOf(job) === "not_found" || location.hash !== `#${id}`) return;
  const hasFailed = job instanceof Error;
  if (!hasFailed) show(job);
  if (!hasFailed && job.status !== "running") byId("job").scrollIntoView({ block: "nearest" });
  else setTimeout(() => location.hash === `#${id}` && followJob(id), POLL);
}

const chosenContent = () => file.files?.[0] ?? (text.value.trim() ? new Blob([text.value]) : null);

/**
 * The games, and how to read them. Null if there are none.
 * @param {number} [most] bytes
 */
function fieldsToRead(most) {
  const content = chosenContent();
  if (!content) return null;
  const body = new FormData();
  body.set("file", content.slice(0, most), "games");
  body.set("encoding", encoding.value);
  body.set("letters", letters.value);
  game.addTo(body);
  return body;
}

/** What was corrected for one file says nothing about the next. Pasted text has no encoding. */
function startAfresh() {
  encoding.value = "";
  letters.value = "";
  game.clear();
  byId("encoding-field").hidden = !file.files?.length;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();

  attempt(form, async () => {
    const [content, body] = [chosenContent(), fieldsToRead()];
    if (!content || !body) throw new Error("Choose a file, or paste some games.");
    const largest = Number(form.dataset.largest);
    if (content.size > largest)
      throw new Error(`A file is at most ${largest >> 20} MB. Split it between games.`);
    if (isChosen || isChanged(visibility)) body.set("visibility", visibility.value);
    body.set("study", maybeFieldOf(form, "study")?.value ?? "");
    const job = await api.startImport(body);
    preview.hold();
    show(job);
    byId("job").scrollIntoView({ block: "nearest" });
    followJob(job.id);
  });
});
visibility.onchange = () => {
  isChosen = true;
};
file.onchange = () => {
  startAfresh();
  preview.refresh();
};
text.oninput = () => {
  const hadFile = Boolean(file.files?.length);
  file.value = "";
  if (hadFile || !text.value) startAfresh();
  preview.refresh();
};
for (const field of [encoding, letters]) field.oninput = () => preview.refresh();
// Enter would import, before the person has seen what their correction does.
byId("preview").onkeydown = ({ key, target }) => key !== "Enter" || !(target instanceof HTMLInputElement);
startAfresh();
preview.refresh(); // a browser may have kept the form's content
if (location.hash) followJob(location.hash.slice(1));
