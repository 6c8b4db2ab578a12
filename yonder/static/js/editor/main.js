// The position editor's page. The board, the details and the text follow each other.

import * as api from "../lib/api.js";
import { byId, copyField, fieldOf, findAll, maybeById, requiredData, setText } from "../lib/dom.js";
import { attempt, leaveFor } from "../lib/forms.js";
import { Checker } from "./checker.js";
import { readDetails, showDetails } from "./details.js";
import { Editor } from "./editor.js";
import { listenToKeyboard, listenToPointer } from "./input.js";

/** @import { Arrangement, Draft, EditorSetup } from "../types/editor.js" */

/** @type {EditorSetup} */
const setup = JSON.parse(byId("setup").textContent);
const details = byId("details", HTMLFormElement);
const text = byId("written", HTMLInputElement);
const undo = byId("undo", HTMLButtonElement);
/** @type {Arrangement[]} */
const earlier = [];
/** @type {Arrangement} */
let shown = setup.draft;

const checker = new Checker(setup, showVerdict);
const editor = new Editor(byId("boards"), byId("palette"), setup, (pieces) => change({ ...shown, pieces }));

/** @param {string | null} problem */
function showVerdict(problem) {
  setText(byId("verdict"), problem ?? "A game can start from this position.");
  byId("verdict").className = problem ? "problem" : "banner";
}

/** @param {Arrangement} arrangement */
function show(arrangement) {
  shown = arrangement;
  editor.show(shown.pieces);
  undo.disabled = !earlier.length;
  if (earlier.length) maybeById("unread")?.remove(); // it speaks of the position that the page opened with
}

/**
 * Keeps the position in the page's address, so that a reload or a link brings it back.
 * @param {Draft} draft
 */
function remember({ setup: written }) {
  if (written === null) return;
  const address = new URL(location.href);
  address.searchParams.set("setup", written);
  history.replaceState(null, "", address);
  for (const field of findAll(document, "[data-keeps-setup]", HTMLInputElement))
    field.value = written === setup.usual.setup ? "" : written;
}

/** @param {Arrangement} arrangement */
function adopt(arrangement) {
  show(arrangement);
  checker.check({ pieces: shown.pieces, details: shown.details }, (draft) => {
    text.value = draft.setup ?? "";
    remember(draft);
  });
}

/** @param {Arrangement} arrangement */
function change(arrangement) {
  earlier.push(shown);
  adopt(arrangement);
}

/** @param {(written: string) => Promise<unknown>} use */
async function withPosition(use) {
  const written = await checker.settled();
  if (written) await use(written);
  else byId("verdict").scrollIntoView({ block: "center" });
}

details.oninput = () => change({ ...shown, details: readDetails(details, setup.numbers) });
details.addEventListener("submit", (event) => event.preventDefault());
text.onfocus = () => text.select();
text.oninput = () =>
  checker.check({ setup: text.value }, (draft) => {
    earlier.push(shown);
    show(draft);
    showDetails(details, draft.details);
    remember(draft);
  });
byId("copy").onclick = () => checker.settled().then(() => copyField(text, byId("copy")));
byId("clear").onclick = () => change({ ...shown, pieces: [] });
byId("usual").onclick = () => {
  change(setup.usual);
  showDetails(details, shown.details);
};
undo.onclick = () => {
  adopt(earlier.pop() ?? shown);
  showDetails(details, shown.details);
};
byId("flip").hidden = !editor.boards.canFlip;
byId("flip").onclick = () => editor.boards.flip();

for (const button of findAll(document, "[data-leads-to]", HTMLButtonElement))
  button.onclick = () =>
    withPosition(async (written) => {
      const address = new URL(requiredData(button, "leadsTo"), location.href);
      address.searchParams.set(requiredData(button, "as"), written);
      location.assign(address);
    });

if (maybeById("collect")) {
  const form = byId("collect", HTMLFormElement);
  /** @type {string | undefined} */
  let made; // a second try must not make a second study
  form.onsubmit = (event) => {
    event.preventDefault();
    const [chosen, field] = [fieldOf(form, "study").value, fieldOf(form, "title")];
    const title = field.value.trim() || requiredData(field, "usual");
    attempt(form, () =>
      withPosition(async (written) => {
        if (!chosen) made ??= (await api.createStudy(title)).id;
        const options = { ...setup.options, setup: written };
        await leaveFor(
          (await api.addChapter(chosen || (made ?? ""), { game: setup.game, options, title })).url,
        );
      }),
    );
  };
}

listenToPointer(byId("table"), editor);
listenToKeyboard(byId("boards"), editor);
show(setup.draft);
showDetails(details, shown.details);
text.value = setup.draft.setup ?? "";
remember(setup.draft);
showVerdict(setup.draft.problem);
byId("controls").inert = false;
