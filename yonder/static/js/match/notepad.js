// The private notepad, which saves itself. What was written on two pages at once is kept from both.

import * as api from "../lib/api.js";
import { byId, requiredData, setText } from "../lib/dom.js";
import { codeOf, messageOf } from "../lib/http.js";

const SAVE_AFTER = 800;
const RETRY_AFTER = 4000;

const field = byId("notepad-text", HTMLTextAreaElement);
const match = requiredData(field, "match");
let stored = field.defaultValue;
let isSaving = false;
/** @type {number | undefined} */
let timer;

/** @param {string} text */
const say = (text) => setText(byId("notepad-status"), text);

/** @param {number} wait */
function saveAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(save, wait);
}

/** Takes in what another page has stored. */
async function catchUp() {
  const known = stored;
  const { text } = await api.getNotepad(match);
  if (stored !== known || text === known) return;
  const own = field.value.startsWith(known) ? field.value.slice(known.length) : field.value;
  if (!field.value.startsWith(text) || field.value === known)
    field.value = [text, own.trim()].filter(Boolean).join("\n");
  stored = field.defaultValue = text;
}

async function save() {
  const text = field.value;
  if (isSaving || text === stored) return;
  isSaving = true;
  try {
    await api.writeNotepad(match, { text, replaces: stored });
    stored = field.defaultValue = text; // by which a reload knows that nothing would be lost
    say("Saved.");
    saveAfter(0);
  } catch (error) {
    if (codeOf(error) === "stale") await catchUp().catch(() => undefined);
    else say(`Not saved: ${messageOf(error)}`);
    saveAfter(codeOf(error) === "stale" ? SAVE_AFTER : RETRY_AFTER);
  } finally {
    isSaving = false;
  }
}

field.oninput = () => {
  say("");
  saveAfter(SAVE_AFTER);
};
field.onblur = save;
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) save();
  else if (field.value === stored) catchUp().catch(() => undefined);
});
