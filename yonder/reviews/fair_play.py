"""No engine help on a match in play, nor on a copy of one: an import, a variation or a new match."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import orjson
from django.db.models import Exists, OuterRef
from django.db.models.fields.json import KT

from games import Game, catalog
from games.lines import Step
from records.log import Log
from records.match.refusal import Refusal
from records.models import Event, Match
from records.table import Table
from yonder.play import actions
from yonder.play.live.runtime import run
from yonder.reviews import history

OPENING = 10  # moves by seats, within which different matches often meet by chance
RECENT = 6  # how many of its latest positions stand for a match
NEAR = 3  # how many of a line's last positions are compared, where it may pass through one by chance
MOST_OF_OTHERS = 50


def check_over(table: Table) -> None:
    if not table.log.match.over:
        raise Refusal("not_allowed", "This match is still in play, so there is no engine help on it yet.")


def check_no_copy(user_id: int, game: Game[Any], line: Sequence[Step]) -> None:
    """Refuses a line that leads through the present position of a match in play."""
    if not (suspects := _suspects(user_id, game, line)):
        return
    lenient = catalog.load_lenient(game.slug, game.options)
    states = accumulate(line, lambda state, step: lenient.play(state, *step), initial=game.start())
    keys = [_key(game, state) for state in states]
    for table in (run(actions.open_match(match_id)) for match_id in suspects):
        match, is_own = table.log.match, bool(table.seats_of(user_id))
        if match.over or not table.has_stakes:
            continue
        if recent := {_key(match.game, state) for state in _past_opening(table.log)[-RECENT:]}:
            is_copy = not recent.isdisjoint(keys if is_own else keys[-NEAR:])
        else:
            present = _key(match.game, match.state)
            is_copy = is_own and present != keys[0] and present in keys[-NEAR:]
        if is_copy:
            whose = "One of your matches" if is_own else "A match"
            raise Refusal("not_allowed", f"{whose} in play has this position. Ask again when it is over.")


def _past_opening(log: Log) -> list[Any]:
    moves = history.played(log)
    counts = accumulate(int(isinstance(one.actor, int)) for one in moves)
    return [one.after for one, count in zip(moves, counts, strict=True) if count >= OPENING]


def _suspects(user_id: int, game: Game[Any], line: Sequence[Step]) -> list[str]:
    """All the asker's own matches, and of the others those whose earlier moves are all in the line."""
    running = Match.objects.filter(game=game.slug, status__in=["playing", "paused"])
    others = running.filter(seq__gt=OPENING).order_by("-rated", "-updated_at")
    if not game.has_secrets:  # or else a refusal would confirm a guess at hidden moves
        earlier = Event.objects.filter(match=OuterRef("pk"), kind="move", seq__lte=OuterRef("seq") - RECENT)
        strange = earlier.annotate(move=KT("data__move")).exclude(move__in={step.move for step in line})
        others = others.exclude(Exists(strange))
    own = running.filter(seats__user=user_id).values_list("id", flat=True)
    return list(dict.fromkeys([*own, *others.values_list("id", flat=True)[:MOST_OF_OTHERS]]))


def _key(game: Game[Any], state: Any) -> bytes:
    """Only what is public counts: a copy may have invented the rest, and a refusal must not give it away."""
    seen = game.view(state, None) if game.has_secrets else game.position_key(state)
    return orjson.dumps(seen, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS)
