// All the engine's help in the viewer: it fetches the review, and keeps its parts in step with the position.

import { marksFor } from "../board/marks.js";
import { pause } from "../lib/advice.js";
import { byId, setText } from "../lib/dom.js";
import { call, query } from "../lib/http.js";
import { BestMove } from "./best-move.js";
import { flawed, graft, verdictOn } from "./flaws.js";
import { Graph } from "./graph.js";
import { Lesson } from "./lesson.js";
import { puzzlesFor, showSummary } from "./summary.js";

const POLL = 1000;

export class Review {
  #sent = { status: "unknown", progress: 0, moves: [], missed: [] };
  #before = null; // a flawed move, and the scene in which it was made
  #missed = null; // a word to show on the board, once its position is there

  constructor(setup, viewer) {
    const route = (name) => `matches/${setup.match}/${name}/?${query({ chapter: setup.chapter })}`;
    Object.assign(this, { setup, viewer, route: route("review"), seat: viewer.looking.seat });
    this.graph = new Graph(viewer.wander);
    this.lesson = new Lesson(route("advice"), setup.sides, viewer);
    this.bestMove = new BestMove(route("advice"), setup.sides, viewer);
    byId("start-review")?.addEventListener("click", () => this.load("POST"));
    byId("learn").onclick = () => this.lesson.begin(puzzlesFor(viewer.tree, this.seat));
    byId("flaws").onchange = ({ target }) => {
      this.seat = Number(target.value);
      viewer.redraw();
    };
    byId("flaws").onclick = ({ target }) => target.dataset.flaw && this.#goToNext(target.dataset);
    byId("missed").onclick = ({ target }) => {
      const { seq, word } = target.closest("button")?.dataset ?? {};
      const node = viewer.tree.nodes.get(seq);
      this.#missed = word && { node, word };
      if (node) this.#visit(node.better?.children[0] ?? node);
    };
  }

  /** A POST starts the review. Either way, it is followed until it ends. */
  async load(method) {
    byId("review-problem").hidden = true;
    try {
      this.#adopt(await call(method, this.route, method === "POST" ? {} : undefined));
    } catch (error) {
      byId("review-problem").hidden = false;
      setText(byId("review-problem"), error.message);
      byId("unreviewed").hidden = false;
    }
    while (this.#sent.status === "running") {
      await pause(POLL);
      this.#adopt(await call("GET", this.route).catch(() => this.#sent));
    }
  }

  /** For one who came for the review. Without a graph all is in its tab, which on a phone is out of sight. */
  reveal() {
    if (!this.#sent.moves.length) byId("review").scrollIntoView({ block: "nearest" });
  }

  #adopt(sent) {
    if (sent.status === this.#sent.status && sent.progress === this.#sent.progress) return;
    this.#sent = sent;
    this.viewer.redraw();
  }

  #goToNext({ seat, flaw }) {
    const nodes = flawed(this.viewer.tree, Number(seat), [flaw]);
    const next = nodes.find(({ seq }) => seq > this.viewer.node.seq) ?? nodes[0];
    this.#visit(next.is_claim ? next.children[0] : next);
  }

  #visit(node) {
    this.viewer.wander(node);
    byId("boards").scrollIntoView({ block: "nearest" });
  }

  /** Whether to show a node. A puzzle's answer is not. */
  allows(node) {
    if (!this.lesson.allows(node)) return false;
    const flaws = node.isAdvice ? node.parent.children.filter((one) => one.better === node) : [];
    return !flaws.some((one) => this.lesson.hides(one));
  }

  /** What to say under a move of the notation. */
  remarkOn({ listedFlaw }) {
    return listedFlaw && !this.lesson.hides({ id: String(listedFlaw.seq) }) ? verdictOn(listedFlaw) : "";
  }

  graft(tree) {
    graft(tree, this.#sent.moves);
  }

  show(tree, line) {
    this.graph.show(line, this.#sent, this.seat, this.setup.sides[this.seat]);
    showSummary(this.#sent, tree, this.seat, this.setup, !byId("lesson").hidden);
  }

  mark(node) {
    this.graph.mark(node);
    this.lesson.show(node);
  }

  /** Returns marks for the board: the move to improve on, or the best. */
  showPosition(node, position, surface) {
    if (this.#missed?.node === node) {
      const { word } = this.#missed;
      this.#missed = null;
      surface.writer.suggest(word);
    }
    const [best, bad] = [this.bestMove.show(node, position), this.lesson.setAt(node)?.move];
    const move = bad ?? best;
    if (move) return marksFor(move, position.scene, surface, bad ? "red" : "green");
    return this.#marksInstead(node, surface);
  }

  /** At a flaw, points at the better move. Only the position before it knows the way there. */
  #marksInstead(node, surface) {
    const { judged, parent } = node;
    if (!judged || this.setup.has_secrets || this.lesson.hides(node) || byId("advising").checked) return [];
    if (this.#before?.node === node)
      return marksFor(judged.better[0].move, this.#before.scene, surface, "blue");
    const keep = ({ scene }) => {
      if (this.viewer.node !== node) return;
      this.#before = { node, scene };
      this.viewer.refresh();
    };
    this.viewer.positionOf(parent, judged.seat).then(keep, () => {});
    return [];
  }
}
