// Sends a file or pasted text, and follows the job that reads it.

import { call } from "../api.js";
import { byId, html, setText } from "../dom.js";
import { attempt } from "../forms.js";

const POLL = 400;
const MOST_ERRORS_SHOWN = 500;
const form = byId("import");
const count = (number, what) => `${number.toLocaleString("en")} ${what}${number === 1 ? "" : "s"}`;

function show({ status, progress, games, duplicates, matches, studies, errors }) {
  byId("job").hidden = false;
  byId("progress").value = progress;
  const told = [
    status === "running"
      ? `Reading… ${count(games, "game")} so far.`
      : `${count(Math.max(0, games - errors.length - duplicates), "game")} imported.`,
    duplicates && `You had ${duplicates.toLocaleString("en")} already.`,
    errors.length && matches.length && `${count(errors.length, "game")} could not be read.`,
  ];
  setText(byId("summary"), told.filter(Boolean).join(" "));
  const faults = errors
    .slice(0, MOST_ERRORS_SHOWN)
    .map(({ game, line, detail }) =>
      html("li", { class: "problem" }, games ? `Game ${game}, line ${line}: ${detail}` : detail),
    );
  byId("errors").replaceChildren(...faults);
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

async function followJob(id) {
  history.replaceState(null, "", `#${id}`);
  const job = await call("GET", `imports/${id}/`).catch((error) => error);
  if (job.cause === "not_found" || location.hash !== `#${id}`) return;
  if (job.status) show(job);
  if (job.status && job.status !== "running") byId("job").scrollIntoView({ block: "nearest" });
  if (!job.status || job.status === "running")
    setTimeout(() => location.hash === `#${id}` && followJob(id), POLL);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const { file, text, visibility, study } = form.elements;
  attempt(form, async () => {
    if (!file.files.length && !text.value.trim()) throw new Error("Choose a file, or paste some games.");
    const content = file.files[0] ?? new Blob([text.value]);
    const largest = Number(form.dataset.largest);
    if (content.size > largest)
      throw new Error(`A file is at most ${largest >> 20} MB. Split it between games.`);
    const body = new FormData();
    body.set("file", content, "games");
    body.set("visibility", visibility.value);
    body.set("study", study?.value ?? "");
    const job = await call("POST", "imports/", body);
    show(job);
    byId("job").scrollIntoView({ block: "nearest" });
    followJob(job.id);
  });
};
form.elements.text.oninput = () => {
  form.elements.file.value = "";
};
if (location.hash) followJob(location.hash.slice(1));
