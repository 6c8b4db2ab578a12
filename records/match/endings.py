"""Outcomes in which a seat has resigned or run out of time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from games import Outcome
from records.match.state import MatchState

NO_SHOW = "no-show"


def scored(match: MatchState, outcome: Outcome) -> Outcome:
    """An ending that the rules did not bring about still has the points as they stood."""
    scores = match.game.scores(match.state)
    return outcome if scores is None else replace(outcome, scores=tuple(scores))


def after_retirement(match: MatchState, reason: str) -> Outcome | None:
    """The outcome once the last of `match.retired` has left, or None if the rest play on."""
    game, seat = match.game, match.retired[-1]
    if game.seats == 1:
        return Outcome((), reason, (1,))
    if game.teams or game.seats == 2:
        others = [other for other in range(game.seats) if other not in game.team(seat)]
        if reason == "time" and not any(game.may_win_on_time(match.state, other) for other in others):
            return Outcome.draw("time, with no way to win", game.seats)
        return Outcome.win(others, reason, game.seats)
    return with_retired_last(match, Outcome.draw(reason, game.seats)) if len(match.active) == 1 else None


def with_retired_last(match: MatchState, outcome: Outcome) -> Outcome:
    """Ranks those who left below all who stayed, the first to leave lowest.

    Several who stayed, of whom none has won or leads, have drawn among themselves.
    """
    if not match.retired:
        return outcome
    merits = [
        (0, match.retired.index(seat)) if seat in match.retired else (1, -rank)
        for seat, rank in enumerate(outcome.ranks)
    ]
    ranked = Outcome.ranked(merits, outcome.reason, outcome.scores)
    if len(ranked.winners) == len(match.active) > 1 and match.active.isdisjoint(outcome.winners):
        return replace(ranked, winners=())
    return ranked


def result_for(seat: int, outcome: Mapping[str, Any]) -> Literal["won", "drew", "lost"]:
    """From an outcome as it is stored. Only the first rank shares a draw."""
    if seat in outcome["winners"]:
        return "won"
    return "drew" if not outcome["winners"] and outcome["ranks"][seat] == 1 else "lost"
