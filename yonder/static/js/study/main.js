// The viewer: one node of a tree is in view, and each part of the page is drawn from it and its position.

import { Surface } from "../board/surface.js";
import { byId, setText } from "../lib/dom.js";
import { call, query } from "../lib/http.js";
import { returnTo } from "../lib/returning.js";
import { followNews } from "../lib/topics.js";
import { Review } from "../review/review.js";
import { showSheets } from "../table/sheets.js";
import { Table } from "../table/table.js";
import { checkRecord, showHead } from "../table/verification.js";
import { addressOf, pathTo, readAddress, Tree } from "../tree/tree.js";
import { Annotator } from "./annotator.js";
import { Chapters } from "./chapters.js";
import { showPlayed } from "./explorer.js";
import { Marks } from "./marks.js";
import { comment, Notation, remarks } from "./notation.js";
import { Notes } from "./notes.js";
import { Positions } from "./positions.js";
import { Quiz } from "./quiz.js";
import { Sharing } from "./sharing.js";
import { showPicks, showStanding } from "./status.js";
import { Stepper } from "./stepper.js";
import { setUpTabs } from "./tabs.js";

const REACHING = "reaching:"; // in a link from the explorer, before a position's key
const RESTART_CHECK = 500;

const setup = JSON.parse(byId("setup").textContent);
const { art, sides, match, chapter } = setup;
const boards = art.boards.map(({ seats }) => (seats.length ? seats : [...sides.keys()]));
const address = new URLSearchParams(location.search);
const asked = Number.parseInt(address.get("seat"), 10);
const looking = {
  seat: sides[asked] ? asked : setup.seat,
  eyes:
    ["seat", "spectator"].includes(address.get("eyes")) && setup.has_secrets ? address.get("eyes") : "all",
  explore: !match,
};
const viewer = {
  tree: new Tree(setup.tree, boards),
  node: null,
  go,
  stay,
  wander,
  play,
  refresh,
  follow,
  look,
  looking,
  load,
  reload,
  restart,
  redraw,
  showEdits,
  dropTrials,
  setQuiz,
  problem,
  positionOf: (node, seat) => positions.of(node, { ...looking, seat }),
};
let position = null; // of the node in view, once it has come
let positioned = null; // the node that it is of
let awaited = null; // the id of a node to follow to, when the tree has it
let loads = 0;

const isShown = (node) =>
  (!node.isTakenBack || byId("show-taken-back").checked) &&
  [quiz, review].every((part) => part?.allows(node) ?? true);
const shownOf = (notes) => (review?.lesson.isOpen ? [] : notes); // they may give a puzzle's answer
const remarkOn = (node) => review?.remarkOn(node);
const surface = new Surface(byId("boards"), art, {
  onMove: play,
  onSlip: (move) => position.legal_moves.includes(move) || play(move),
  onExcuse: problem,
  onWord: play,
  onChange() {
    setText(byId("prompt"), surface.entry.taps.length ? surface.prompt : "");
    marks.show(); // a rack may have been rearranged
  },
});
const table = new Table(byId("boards"), surface, looking.seat);
const positions = new Positions(setup);
const notation = new Notation(art, { isShown, shownOf, remarkOn, onPick: wander });
const stepper = new Stepper({ isShown, onStep: wander });
const notes = setup.may_write ? new Notes(setup, viewer) : null;
const annotator = notes && new Annotator(notes, viewer);
const marks = new Marks(byId("boards"), surface, setup.colours, (mark) => annotator?.mark(mark));
const quiz = byId("quizzing") && new Quiz(viewer);
const chapters = byId("chapters") && new Chapters(setup, viewer);
const review = byId("review") && new Review(setup, viewer);
const sharing = new Sharing(setup, viewer);

function problem(text) {
  byId("problem").hidden = !text;
  setText(byId("problem"), text);
}

/** Nothing but the viewer moves the board from now on. */
function stay() {
  chapters?.wander();
  stepper.stop();
  awaited = null;
}

/** Goes to a link's position. Moves that the viewer has no note of are tried. */
async function visit(address) {
  clearTimeout(showAddress.waiting); // the link stays in the address while it is looked up
  const { id, steps } = readAddress(address);
  let node = viewer.tree.nodes.get(id);
  try {
    if (id.startsWith(REACHING))
      node = viewer.tree.nodes.get(await positions.reaching(id.slice(REACHING.length)));
    for (const step of node ? steps : []) {
      const { tree } = viewer;
      node =
        tree.along(node, step) ?? tree.try(node, await positions.step(node, step.move, step.actor, looking));
    }
  } catch (error) {
    problem(error.message);
  }
  if (!node) {
    showAddress(viewer.node);
    return address && problem("That position is not in this match.");
  }
  quiz?.begin(node);
  if (pathTo(node).some(({ isTakenBack }) => isTakenBack)) byId("show-taken-back").checked = true;
  redraw(node);
}

function wander(node) {
  chapters?.wander();
  awaited = null;
  problem("");
  go(node);
}

function follow(id) {
  const node = viewer.tree.nodes.get(id);
  awaited = node ? null : id;
  if (!node || node === viewer.node) return;
  quiz?.uncover(node);
  if (node.isTakenBack) byId("show-taken-back").checked = true;
  redraw(node);
}

function redraw(node = viewer.node) {
  const { tree } = viewer;
  byId("taken-back").hidden = ![...tree.nodes.values()].some(({ isTakenBack }) => isTakenBack);
  review?.graft(tree);
  notation.show(tree);
  stepper.show(tree);
  review?.show(tree, stepper.line);
  return go([tree.root, ...pathTo(node)].findLast(isShown));
}

async function go(node) {
  viewer.node = node;
  for (const part of [notation, stepper, review]) part?.mark(node);
  for (const part of [annotator, quiz]) part?.show(node);
  chapters?.moved(node, looking);
  showAddress(node);
  const found = await positions.of(node, looking).catch((error) => problem(error.message));
  if (!found || viewer.node !== node) return;
  [position, positioned] = [found, node];
  showPosition(node);
  if (node.children[0]) positions.of(node.children[0], looking).catch(() => {});
}

/** Draws the position again, unless another is on its way. */
function refresh() {
  if (positioned === viewer.node) showPosition(positioned);
}

function showPosition(node) {
  const { tree } = viewer;
  const { scene, seat, to_move, legal_moves } = position;
  const isEnd = node === tree.mainLine.at(-1);
  const state = {
    ...tree.state,
    status: "finished",
    seat,
    outcome: (isEnd && tree.state.outcome) || position.outcome,
    retired: isEnd && tree.state.outcome ? tree.state.retired : [],
    to_move,
  };
  const mayMove = tree.sent.is_open && (legal_moves.length || (surface.writer && to_move.includes(seat)));
  surface.show(scene, seat, mayMove ? "move" : "look");
  if (setup.has_secrets) table.face(seat ?? 0);
  table.show(state, scene, null);
  const clocked = tree.mainLine.filter(({ clock }) => Number.isInteger(clock));
  const left = (n) =>
    (
      clocked.findLast((one) => one.actor === n && one.seq <= node.seq) ??
      clocked.find((one) => one.actor === n)
    )?.clock ?? 0;
  table.tick({ scene, clocks: clocked.length && { remaining: [...sides.keys()].map(left), running: [] } }, 0);
  marks.advice = review?.showPosition(node, position, surface) ?? [];
  showMarks(node);
  showSheets(scene.sheets);
  showStanding(state, node, sides);
  if (tree.sent.is_open) showPicks(position, sides, { onPlay: play, onSit: (next) => look({ seat: next }) });
  if (byId("played")) showPlayed(quiz?.isOn || review?.lesson.isOpen ? {} : position, sides, play);
  sharing.show(node, { ...looking, position });
  byId("trial").hidden = !node.isTrial || node.isAdvice || Boolean(notes) || !match;
  const comments = shownOf(node.comments)
    .filter(({ text }) => text)
    .map((note) => comment(note));
  byId("now").replaceChildren(...remarks(node, remarkOn(node)), ...comments);
  byId("boards").dataset.node = node.id;
}

function showMarks(node) {
  const shown = shownOf(node.comments);
  marks.show(notes?.marksAt(node, shown) ?? shown.flatMap((note) => note.marks));
}

/** Draws what is on its way to the club, or has been refused. */
function showEdits() {
  if (!viewer.node) return;
  annotator.show(viewer.node);
  if (positioned === viewer.node) showMarks(positioned);
}

/** In the address, and in the links that lead back here. */
function showAddress(node) {
  const hash = `#${addressOf(node)}`;
  returnTo(hash);
  const out = byId("open-in-club");
  if (out)
    Object.assign(out, {
      hash,
      search: setup.has_secrets ? query({ seat: looking.seat, eyes: looking.eyes }) : "",
    });
  // Browsers refuse to change the address very often.
  clearTimeout(showAddress.waiting);
  showAddress.waiting = setTimeout(() => history.replaceState(null, "", hash), 200);
}

/** Goes on from the node in view. Resolves with the reason, if the move is refused. */
async function play(move, actor = position.seat) {
  const from = viewer.node;
  stay();
  problem("");
  annotator?.box.hold();
  try {
    const step = await positions.step(from, move, actor, looking);
    surface.notice?.say("");
    const { tree } = viewer;
    const here = tree.locate(from).node;
    if (quiz?.isOn) return quiz.guess(here, step);
    if (review?.lesson.setAt(here)) return review.lesson.guess(step);
    const known = tree.childBy(here, step);
    const next = known && isShown(known) ? known : tree.try(here, step);
    await redraw(next);
    if (next.is_claim && !next.children.length) return play("?", "referee");
    if (next.isTrial) notes?.keep(next);
    // With everything open, the annotator plays each side in turn.
    const mover = position.to_move.find(Number.isInteger);
    if (
      setup.has_secrets &&
      looking.eyes === "all" &&
      mover !== undefined &&
      !position.to_move.includes(position.seat)
    )
      look({ seat: mover });
  } catch (error) {
    const reason = error.message.replace(/^Move \d+, \S+: /, "");
    if (!surface.writer) problem(reason);
    showPosition(viewer.node);
    return reason;
  } finally {
    annotator?.box.release();
  }
}

/** Fetches the tree again. Throws if it cannot, or if the page's member is no longer logged in. */
async function load() {
  const number = ++loads;
  const { seat, eyes } = looking;
  const sent = await call("GET", `matches/${match}/tree/?${query({ chapter, seat, eyes })}`);
  if (number < load.shown) return;
  load.shown = number;
  if (notes) notes.isLoggedOut = sent.viewer !== setup.tree.viewer;
  if (notes && sent.viewer !== setup.tree.viewer)
    throw new Error("Your login has ended.", { cause: "not_authenticated" });
  if (sent.is_open !== viewer.tree.sent.is_open) restart();
  if (JSON.stringify(sent) === JSON.stringify(viewer.tree.sent)) return;
  if (sent.state.head !== viewer.tree.state.head && byId("seal")) showHead(sent.state.head);
  // Moves that are only being tried stay, and so do those of someone who is writing about them.
  adopt(sent, viewer.node.isTrial || annotator?.box.hasFocus);
  if (awaited) follow(awaited);
}

function reload() {
  return load().catch(() => {});
}

function adopt(sent, keepsPlace) {
  viewer.tree = new Tree(sent, boards);
  notes?.graft(viewer.tree);
  review?.graft(viewer.tree);
  let { node, missing } = viewer.tree.locate(viewer.node);
  for (const step of keepsPlace ? missing : []) node = viewer.tree.try(node, step);
  redraw(node);
}

function dropTrials() {
  adopt(viewer.tree.sent, false);
}

/** Loads the page again, once nothing is being typed or is unsaved. */
function restart() {
  clearTimeout(restart.waiting);
  if (notes?.isWaiting || annotator?.box.hasFocus) restart.waiting = setTimeout(restart, RESTART_CHECK);
  else location.reload();
}

/** A reader's page is another for a quiz. An editor's only gains a box. */
function setQuiz(isQuiz) {
  if (!notes) return restart();
  byId("quiz").hidden = !isQuiz;
  byId("quizzing").checked &&= isQuiz;
  redraw();
}

function look(change) {
  Object.assign(looking, change);
  const { seat, eyes } = looking;
  if (byId("eyes")) {
    byId("eyes").value = eyes === "spectator" ? eyes : seat;
    byId("all-open").checked = eyes === "all";
    history.replaceState(
      null,
      "",
      `?${query({ ...Object.fromEntries(address), seat, eyes })}${location.hash}`,
    );
    reload();
  }
  return go(viewer.node);
}

byId("sight")?.addEventListener("change", ({ target }) => {
  const seat = Number.parseInt(byId("eyes").value, 10);
  if (target.id === "eyes") byId("all-open").checked = false;
  chapters?.wander();
  look({
    seat: seat || 0,
    eyes: byId("all-open").checked ? "all" : Number.isNaN(seat) ? "spectator" : "seat",
  });
});
byId("typed")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.move;
  const refusal = await play(
    field.value,
    position.to_move.includes(position.seat) ? position.seat : position.to_move[0],
  );
  if (refusal) problem(refusal);
  else field.value = "";
});
byId("show-taken-back").onchange = () => redraw();
byId("show-taken-back").checked = setup.tree.nodes.some(
  (node) => node.main === false && node.comments.length,
);
byId("flip").hidden = art.boards.every((board) => !board.angles.length);
byId("flip").onclick = () => table.flip();
addEventListener("hashchange", () => visit(location.hash.slice(1)));
const wantsReview = Boolean(review) && address.has("review");
setUpTabs(wantsReview && "review", (name) => {
  if (match && viewer.node && looking.explore !== (name === "explorer"))
    look({ explore: name === "explorer" });
});

const linked = location.hash.slice(1);
notes?.graft(viewer.tree);
viewer.node = viewer.tree.start;
quiz?.uncover(viewer.node);
redraw();
quiz?.begin(viewer.node);
look({});
visit(linked);
notes?.outbox.flush();
review?.load(wantsReview && byId("start-review") ? "POST" : "GET").then(() => wantsReview && review.reveal());
chapters?.show();
if (byId("seal")) {
  showHead(setup.tree.state.head);
  checkRecord(match, chapter);
}
if (match && !setup.is_embedded) {
  followNews(chapter ? `studies/${setup.study.id}` : `notes/${match}`, {
    onFrame(frame) {
      if (frame.type === "presenter") chapters.showPresenter(frame.presenter);
      else if (frame.type === "study") chapters.refresh();
      else if ((frame.chapter ?? null) === (chapter ?? null)) reload();
    },
    onDoubt: () => Promise.all([reload(), chapters?.refresh()]),
  });
}
