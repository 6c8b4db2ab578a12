"""`decide(match, command, moment) → events`, for people, bots and the passing of time alike.

Each event is returned as the match after it, so that no move has to be played twice.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games import Game, IllegalMove
from games.lines import Step
from records.match.commands import Command, answer
from records.match.consequences import Outage, consequence, refund
from records.match.events import FORMAT, Draft, LogEvent, Time
from records.match.fold import apply
from records.match.plans import Plan
from records.match.refusal import Refusal
from records.match.seed import commitment, event_hash
from records.match.state import MatchState


class Moment(NamedTuple):
    """All that a decision needs from outside the log."""

    now: Time
    seed: bytes
    outages: Sequence[Outage] = ()
    plans: Sequence[Plan] = ()


def create(
    game: Game[Any],
    moment: Moment,
    bots: Sequence[int | None],
    clock: Mapping[str, int] | None = None,
    rated: bool = False,
    line: Sequence[Step] = (),
    grace: int | None = None,
    vacations: bool = True,
    plans: bool = True,
    countdown: bool = False,
    unaided: bool = False,
) -> list[MatchState]:
    """With a `line`, it starts after those moves. With `grace`, even 0 for no limit, it is a tournament's."""
    # With dice or secrets, a takeback would show what lies ahead.
    takebacks = (
        grace is None and not game.simultaneous and not (rated and (game.has_chance or game.has_secrets))
    )
    terms = {
        "format": FORMAT,
        "game": game.slug,
        "rules": game.rules_version,
        "options": game.options,
        "bots": list(bots),
        "clock": clock,
        "rated": rated,
        "takebacks": takebacks,
        "seed_hash": commitment(moment.seed),
    } | ({"line": [list(step) for step in line]} if line else {})
    terms |= {} if grace is None else {"grace": grace}
    terms |= {} if vacations else {"vacations": False}
    terms |= {} if plans else {"plans": False}
    terms |= {"countdown": True} if countdown else {}
    terms |= {"unaided": True, "takebacks": False} if unaided else {}
    match = _record(None, Draft("create", None, terms), moment)
    return [match, *decide(match, None, moment)]


def decide(match: MatchState, command: Command | None, moment: Moment) -> list[MatchState]:
    """What is overdue, then the command if there is one, then what follows from it. Raises Refusal."""
    moment = moment._replace(now=max(moment.now, match.event.at))  # machines' clocks differ
    steps = [match]

    def settle() -> None:
        while draft := consequence(steps[-1], moment.now, moment.seed) or _planned(steps[-1], moment):
            steps.append(_record(steps[-1], draft, moment))

    if draft := refund(match, moment.now, moment.outages, with_command=command is not None):
        steps.append(_record(match, draft, moment))
    settle()
    if command:
        try:
            steps.append(_record(steps[-1], answer(steps[-1], command), moment, command))
        except IllegalMove as error:
            raise Refusal("illegal", str(error)) from None
        settle()
    return steps[1:]


def _planned(match: MatchState, moment: Moment) -> Draft | None:
    """It is stored together with the move that it answers, so it is played exactly once."""
    for plan in moment.plans:
        if move := plan.reply(match):
            return answer(match, Command("move", plan.seat, move))
    return None


def _record(
    match: MatchState | None, draft: Draft, moment: Moment, command: Command | None = None
) -> MatchState:
    seq, previous = (match.seq + 1, match.event.hash) if match else (1, "")
    digest = event_hash(moment.seed, previous, LogEvent(seq, *draft, moment.now))
    key, request = (command.key, command.request) if command and command.key else ("", "")
    return apply(match, LogEvent(seq, *draft, moment.now, digest, key, request))
