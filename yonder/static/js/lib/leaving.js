// Takes a player to a match, unless that would cost them a live game or words that have not been sent.

/** @param {string} path */
export function goIfFree(path) {
  const isWriting = document.activeElement instanceof HTMLTextAreaElement && document.activeElement.value;
  if (!isWriting && !document.querySelector("[data-in-live-play]")) location.assign(path);
}
