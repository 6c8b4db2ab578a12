"""A match's moves and its notes, as one tree. It needs no rules, so it is quick to build."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games import Actor
from games.lines import Step
from records.match.events import LogEvent
from records.match.refusal import Refusal
from records.notes.note import DEEPEST, LONGEST_LINE, TreeNote


@dataclass(slots=True, eq=False)
class Node:
    """The position after a move."""

    id: str  # an event's seq, or a note's id and how many of its moves are made, as in "n7.2"
    parent: "Node | None"
    actor: Actor
    move: str
    seq: int  # of the move, or of the event at which its variation leaves the log
    source: TreeNote | None = None  # whose move it is, if not the log's
    ply: int = 0  # how many of that note's moves are made
    is_main: bool = False
    children: "list[Node]" = field(default_factory=list)  # the line goes on with the first
    comments: list[TreeNote] = field(default_factory=list)
    leads: list[TreeNote] = field(default_factory=list)  # comments that introduce its variation
    twins: list[tuple[int, int]] = field(
        default_factory=list
    )  # later notes with this move, and its ply there

    def branch(
        self, node_id: str, actor: Actor, move: str, seq: int, source: TreeNote | None = None, ply: int = 0
    ) -> "Node":
        self.children.append(Node(node_id, self, actor, move, seq, source, ply))
        return self.children[-1]

    @property
    def sources(self) -> list[tuple[int, int]]:
        """Each note that has this move, and its ply there."""
        return [(self.source.id, self.ply), *self.twins] if self.source else []

    def variation_by(self, actor: Actor, move: str) -> "Node | None":
        return next((c for c in self.children if c.source and (c.actor, c.move) == (actor, move)), None)

    def backwards(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def line(self) -> list[Step]:
        """The moves that lead here from the position after event `seq`."""
        return [Step(node.actor, node.move) for node in self.backwards() if node.source][::-1]


class Tree:
    def __init__(
        self, events: Sequence[LogEvent], notes: Sequence[TreeNote] = (), joins_twins: bool = False
    ) -> None:
        """Notes come parents first, and those at one place in the order in which they are shown.

        With `joins_twins`, variations that begin with the same moves share those nodes.
        """
        self.joins_twins = joins_twins
        self.root = self.end = Node("1", None, 0, "", 1)
        self.after: dict[int, Node] = {}  # by seq
        self.lines: dict[int, list[Node]] = {}  # by note: where it hangs, and then a node for each move
        for event in events:
            if event.kind == "move" and event.actor is not None:
                self.end = self.end.branch(str(event.seq), event.actor, event.data["move"], event.seq)
            elif event.kind == "takeback":
                self.end = next(n for n in self.end.backwards() if n.seq <= max(1, event.data["to"]))
            elif event.kind == "rewind":
                self.end = self.after[event.data["to"]]
            self.after[event.seq] = self.end
        for node in self.end.backwards():
            node.is_main = True
            node.children.sort(key=lambda child: not child.is_main)
        for note in notes:
            self.hang(note)

    def __del__(self) -> None:
        """Breaks the cycles, or a large tree would be freed only by a collection that stops all threads."""
        for node in self.nodes():
            del node.parent

    def place_of(self, note: TreeNote) -> Node:
        """Where it hangs. Raises Refusal if there is no such place."""
        if note.parent is None:
            if note.seq not in self.after:
                raise Refusal(
                    "bad_request",
                    "The events of this match are 1 to {count}.",
                    field="seq",
                    count=len(self.after),
                )
            return self.after[note.seq]
        if (line := self.lines.get(note.parent)) is None:
            raise Refusal("bad_request", "There is no such note here.", field="parent")
        if (note.ply or 0) >= len(line):
            raise Refusal("stale", "That note has only {number} moves.", field="ply", number=len(line) - 1)
        return line[-1 if note.ply is None else note.ply]

    def hang(self, note: TreeNote) -> None:
        line = self.lines[note.id] = [self.place_of(note)]
        for ply, (actor, move) in enumerate(zip(note.actors, note.moves, strict=True), start=1):
            if self.joins_twins and (twin := line[-1].variation_by(actor, move)):
                twin.twins.append((note.id, ply))
                line.append(twin)
            else:
                line.append(line[-1].branch(f"n{note.id}.{ply}", actor, move, line[-1].seq, note, ply))
        if note.says_something:
            introduced = (
                self.lines[note.parent][1:2] if note.parent and note.ply == 0 and not note.moves else []
            )
            (introduced[0].leads if introduced else line[-1].comments).append(note)

    def adopt_first_line(self) -> None:
        """Makes the first variation the main line, if the log has no move."""
        if self.end is self.root:
            while self.end.children:
                self.end = self.end.children[0]

    def nodes(self) -> Iterator[Node]:
        """Each before its children, and those in order."""
        waiting = [self.root]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    def find(self, node_id: str) -> Node:
        if found := next((node for node in self.nodes() if node.id == node_id), None):
            return found
        raise Refusal("not_found", "There is no such position in this match.")

    def check_size(self) -> None:
        extent = {self.root: (0, 0)}
        for node in self.nodes():
            depth, length = extent.pop(node)
            if depth > DEEPEST:
                raise Refusal("too_large", "Variations are nested at most {deepest} deep.", deepest=DEEPEST)
            if length > LONGEST_LINE:
                raise Refusal("too_large", "A variation has at most {most:,} moves.", most=LONGEST_LINE)
            for index, child in enumerate(node.children):
                extent[child] = depth + (index > 0 or node is self.end), length + bool(child.source)
