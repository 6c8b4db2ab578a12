"""Holds variations to the rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games import Actor, Game, IllegalMove, catalog, lines
from records.log import Log
from records.match.refusal import Refusal
from records.notes.note import LONGEST_LINE, TreeNote, known_fields
from records.notes.tree import Node, Tree


def play_out(
    game: Game[Any], state: Any, moves: Sequence[str], actors: Sequence[Actor] = ()
) -> tuple[list[lines.Step], list[Any]]:
    """The moves as the log would spell them, and the states from the given one on. Raises Refusal."""
    if actors and len(actors) != len(moves):
        raise Refusal("bad_request", "Give one for each move.", field="actors")
    steps, states = [], [state]
    for index, move in enumerate(moves):
        try:
            step, state = lines.take(game, state, move, actors[index] if actors else None)
        except IllegalMove as error:
            where = f"Move {index + 1}, {move}: " if len(moves) > 1 else ""
            raise Refusal("illegal", "{where}{error}", where=where, error=error) from None
        steps.append(step)
        states.append(state)
    return steps, states


def checked_line(game: Game[Any], pairs: Sequence[Any]) -> tuple[list[lines.Step], Any]:
    """The moves to play on from, and the state after them."""
    if len(pairs) > LONGEST_LINE or not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise Refusal(
            "bad_request",
            "It must be at most {most:,} pairs of an actor and a move.",
            field="line",
            most=LONGEST_LINE,
        )
    actors, moves = zip(*pairs, strict=True) if pairs else ((), ())
    known_fields({"actors": actors, "moves": moves})
    # The position may come from an import.
    lenient = catalog.load_lenient(game.slug, game.options, game.rules_version)
    line, states = play_out(lenient, game.start(), moves, actors)
    if game.outcome(states[-1]):
        raise Refusal("bad_request", "The game is already over in that position.")
    return line, states[-1]


class Checker:
    """Hangs new notes on a tree."""

    def __init__(self, log: Log, tree: Tree) -> None:
        self.log, self.tree = log, tree
        self.states: dict[Node, Any] = {}

    def state_of(self, node: Node) -> Any:
        way = []
        while node not in self.states and node.source and node.parent:
            way.append(node)
            node = node.parent
        state = self.states[node] if node in self.states else self.log.at(node.seq).state
        for step in reversed(way):
            state = self.states[step] = self.log.match.game.play(state, step.actor, step.move)
        return state

    def hang(self, note: TreeNote) -> TreeNote:
        """Returns the note with its place in full, and its moves spelt and given their actors."""
        place = self.tree.place_of(note)
        if note.parent is None:
            note = replace(note, ply=None)
        elif note.ply is None:
            note = replace(note, ply=len(self.tree.lines[note.parent]) - 1)
        state = self.state_of(place) if note.moves else None
        steps, states = play_out(self.log.match.game, state, note.moves, note.actors)
        note = replace(note, moves=[step.move for step in steps], actors=[step.actor for step in steps])
        self.tree.hang(note)
        self.states.update(zip(self.tree.lines[note.id][1:], states[1:], strict=True))
        return note
