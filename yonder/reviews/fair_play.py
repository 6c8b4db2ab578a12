"""No engine help on a match in play, nor on a copy of one: an import, a line, a set-up or a new match.

Nor is there any on a position of one's homework.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT

from games import Game
from games.lines import Step
from records.log import Log
from records.match.refusal import Refusal
from records.models import Event, Match
from records.table import Table
from yonder.accounts.models import User
from yonder.live import matches
from yonder.reviews import history
from yonder.study.exercise_positions import public_key
from yonder.study.queries import homework

OPENING = 10  # moves by seats, within which different matches often meet by chance
RECENT = 6  # how many of its latest positions stand for a match
NEAR = 3  # how many of a line's last positions are compared, where it may pass through one by chance
MOST_OF_OTHERS = 50
COPY = "A match in play has this position. Ask again when it is over."
OWN_COPY = "One of your matches in play has this position. Ask again when it is over."


def check_over(table: Table) -> None:
    if not table.log.match.over:
        raise Refusal("not_allowed", "This match is still in play, so there is no engine help on it yet.")


def check_no_copy(user_id: int, log: Log, at: int, steps: Sequence[Step] = ()) -> None:
    """Refuses a line that leads through the present position of a match in play, unless that is a secret.

    The line is the log's up to an event, and then the steps.
    """
    homework.check_line(user_id, log.match.game, lambda: history.states_to(log, at, steps))
    game, moves = log.match.game, {step.move for step in (*history.line_to(log, at), *steps)}
    _check_against(_own(user_id, game), _of_others(user_id, game, moves), log, at, steps)


def check_not_own(user_id: int, log: Log) -> None:
    """An outsider can have a copy of a private match reviewed, but its players cannot read that."""
    homework.check_line(user_id, log.match.game, lambda: history.states_to(log, log.seq))
    _check_against(_own(user_id, log.match.game), [], log, log.seq, ())


def _check_against(
    own: Sequence[str], others: Sequence[str], log: Log, at: int, steps: Sequence[Step]
) -> None:
    if not own and not others:
        return
    keys = [public_key(log.match.game, state) for state in history.states_to(log, at, steps)]
    for table in (matches.stored(match_id) for match_id in dict.fromkeys([*own, *others])):
        match, is_own = table.log.match, table.id in own
        if match.over or not table.has_stakes:
            continue
        if recent := {public_key(match.game, state) for state in _past_opening(table.log)[-RECENT:]}:
            is_copy = not recent.isdisjoint(keys if is_own else keys[-NEAR:])
        else:
            present = public_key(match.game, match.state)
            is_copy = (
                is_own and present != public_key(match.game, match.game.start()) and present in keys[-NEAR:]
            )
        if is_copy:
            raise Refusal("not_allowed", OWN_COPY if is_own else COPY)


def _past_opening(log: Log) -> list[Any]:
    moves = history.played(log)
    counts = accumulate(int(isinstance(one.actor, int)) for one in moves)
    return [one.after for one, count in zip(moves, counts, strict=True) if count >= OPENING]


def _running(game: Game[Any]) -> QuerySet[Match]:
    return Match.objects.filter(game=game.slug, status__in=["playing", "paused"])


def _own(user_id: int, game: Game[Any]) -> list[str]:
    """A member and their bots count as one."""
    member_id = User.objects.values_list("owner", flat=True).get(pk=user_id) or user_id
    accounts = User.objects.filter(Q(pk=member_id) | Q(owner=member_id))
    return list(_running(game).filter(seats__user__in=accounts).values_list("id", flat=True))


def _of_others(user_id: int, game: Game[Any], moves: set[str]) -> list[str]:
    """Those whose earlier moves are all among these. A refusal must not tell of a private one."""
    others = _running(game).filter(~Q(visibility="private") | Q(creator=user_id), seq__gt=OPENING)
    # With secrets a refusal would confirm a guess at hidden moves, and a set-up has no earlier ones.
    if not game.has_secrets and not game.is_set_up:
        earlier = Event.objects.filter(match=OuterRef("pk"), kind="move", seq__lte=OuterRef("seq") - RECENT)
        others = others.exclude(Exists(earlier.annotate(move=KT("data__move")).exclude(move__in=moves)))
    return list(others.order_by("-rated", "-updated_at").values_list("id", flat=True)[:MOST_OF_OTHERS])
