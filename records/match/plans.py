"""Conditional moves. A plan is no event: it is private data that is handed to `decide`.

Playing a reply does not change the plan. What is left of it follows from the moves since it was made.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games import Game, IllegalMove, lines
from games.core.game import PASS
from games.lines import Step
from records.match.commands import NOT_IN_PLAY
from records.match.refusal import Refusal
from records.match.state import MatchState, Terms

Line = Sequence[str]


class Plan(NamedTuple):
    seat: int
    seq: int  # of the last event when it was made
    lines: Sequence[Line]

    def left(self, match: MatchState) -> list[Line]:
        """The rest of each line that the match has followed so far."""
        if match.seq < self.seq:  # a process can read a plan before it has folded the moves that led to it
            return []
        played: list[str] = []
        for earlier in match.backwards():
            if earlier.seq <= self.seq:
                break
            if earlier.event.kind == "move":
                played.insert(0, earlier.event.data["move"])
            elif earlier.changed == earlier.seq:  # such as a takeback
                return []
        done = len(played)
        going_on = [line[done:] for line in self.lines if len(line) > done and list(line[:done]) == played]
        return [] if match.over else going_on

    def reply(self, match: MatchState) -> str | None:
        """The move to play now."""
        left = self.left(match) if self.seat in match.to_move else []
        return left[0][0] if left else None


def why_not(terms: Terms) -> str | None:
    """The reason why a match has no conditional moves."""
    game = terms.game
    if game.seats != 2 or game.has_secrets or game.has_chance or game.simultaneous:
        return "Conditional moves are for games of two with no secrets or dice."
    if terms.is_live:
        return "A match on a live clock has no conditional moves."
    return None if terms.plans else "This event does not allow conditional moves."


def checked(match: MatchState, seat: int, given: Sequence[Line]) -> list[Line]:
    """The lines as the log would spell them, without any that begins a longer one. Raises Refusal."""
    if reason := why_not(match.terms):
        raise Refusal("not_allowed", reason)
    if match.status not in ("playing", "paused"):
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if seat in match.position.movers:
        raise Refusal("out_of_turn", "It is your turn. Make your move first, and then plan your replies.")
    replies: dict[tuple[str, ...], tuple[str, int]] = {}  # after these moves: the reply, and its line
    spelt = []
    for number, line in enumerate(given, start=1):
        steps = _steps(match.game, match.state, seat, line, number)
        spelt.append(moves := tuple(step.move for step in steps))
        for index, (actor, move) in enumerate(steps):
            reply, other = replies.setdefault(moves[:index], (move, number))
            if actor == seat and reply != move:
                raise Refusal(
                    "bad_request",
                    "Lines {other} and {number} give two replies in one position: {reply} and {move}.",
                    field="lines",
                    other=other,
                    number=number,
                    reply=reply,
                    move=move,
                )
    return [list(moves) for moves in dict.fromkeys(spelt) if moves not in replies]


def _steps(game: Game[Any], state: Any, seat: int, line: Line, number: int) -> list[Step]:
    """A pass that is forced may be left out."""
    steps: list[Step] = []
    for move in line:
        try:
            while move != PASS and any(game.must_pass(state, mover) for mover in _seats_to_move(game, state)):
                step, state = lines.take(game, state, PASS)
                steps.append(step)
            if game.outcome(state):
                raise IllegalMove("The game is over.")
            step, state = lines.take(game, state, move)
        except IllegalMove as error:
            raise Refusal(
                "illegal", "Line {number}, {move}: {error}", number=number, move=move, error=error
            ) from None
        steps.append(step)
    if not steps or steps[-1].actor != seat:
        raise Refusal(
            "bad_request", "Line {number} must end with a move of yours.", field="lines", number=number
        )
    return steps


def _seats_to_move(game: Game[Any], state: Any) -> list[int]:
    return [actor for actor in game.to_move(state) if isinstance(actor, int)]


def described(match: MatchState, line: Line) -> list[dict[str, Any]]:
    """Each move of a line that begins now, with who makes it and how it reads."""
    game, state, moves = match.game, match.state, []
    for move in line:
        step, after = lines.take(game, state, move)
        moves.append(step._asdict() | {"text": game.describe(state, *step)})
        state = after
    return moves
