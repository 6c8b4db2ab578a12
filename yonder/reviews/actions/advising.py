"""Questions about one position: the best move, how good a move is, and a hint."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import Game, MissingGame, catalog, words
from games.lines import Step
from records.log import Log
from records.match.commands import NOT_IN_PLAY
from records.match.refusal import Refusal
from records.notes.checking import play_out
from records.notes.note import known_fields
from records.table import Table
from yonder.jobs.claiming import first_free
from yonder.jobs.dispatch import start_job
from yonder.live import matches
from yonder.play.access import NO_SEAT
from yonder.reviews import fair_play, history
from yonder.reviews.analyst import Analyst, NoAnswer
from yonder.reviews.asker import Asker
from yonder.reviews.models import Advice
from yonder.web import limits

KEPT, AWAITED = timedelta(days=1), timedelta(minutes=1)


def ask(asker: Asker, table: Table, query: Mapping[str, Any]) -> Advice:
    """About the position after an event and some further moves, in a match that is over."""
    fair_play.check_over(table)
    log, game, fields = table.log, table.log.match.game, known_fields(query)
    at = _event_of(log, query)
    steps, states = play_out(game, log.at(at).state, fields.get("moves", ()), fields.get("actors", ()))
    movers = [actor for actor in game.to_move(states[-1]) if isinstance(actor, int)]
    if not movers:
        raise Refusal("not_allowed", "No player is to move in this position.")
    if (seat := query.get("seat", movers[0])) not in movers:
        raise Refusal("out_of_turn", "Seat {seat} is not to move in this position.", seat=seat)
    move = _checked_move(game, states[-1], seat, query["move"]) if "move" in query else ""
    return _put(asker, table, at, steps, seat, move)


def hint(asker: Asker, table: Table) -> Advice:
    log = table.log
    if (seat := table.viewing_seat(asker.user_id)) is None:
        raise Refusal("no_seat", NO_SEAT)
    if not table.is_practice:
        raise Refusal("not_allowed", "Hints are only for unrated games against bots.")
    if (match := log.match).status != "playing":
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if seat not in match.active_to_move:
        raise Refusal("out_of_turn", "It is not your turn.")
    return _put(asker, table, match.seq, [], seat)


def _event_of(log: Log, query: Mapping[str, Any]) -> int:
    if not 1 <= (at := query.get("at", log.seq)) <= log.seq:
        raise Refusal("bad_request", "The events of this match are 1 to {seq}.", field="at", seq=log.seq)
    return int(at)


def _checked_move(game: Game[Any], state: Any, seat: int, move: str) -> str:
    if game.is_race:
        raise Refusal("not_allowed", "{game} has no turns, so its moves are not judged.", game=game.name)
    (step,), (_, after) = play_out(game, state, [move], [seat])
    for claim in game.pending(after):
        if unknown := [word for word in claim.words if not words.is_word(word)]:
            raise Refusal("illegal", claim.why_refused(unknown))
    return step.move


def _put(asker: Asker, table: Table, at: int, steps: Sequence[Step], seat: int, move: str = "") -> Advice:
    asker.spend(limits.ADVICE)
    fair_play.check_no_copy(asker.user_id, table.log, at, steps)
    line = [*history.line_to(table.log, at), *steps]
    game = table.log.match.game
    subject = {"match_id": table.id} if table.id else {"game": [game.slug, game.options, game.rules_version]}
    key = salted_hmac("advice", repr((subject, line, seat, move)), algorithm="sha256").hexdigest()[:32]
    now, question = timezone.now(), {**subject, "line": line, "seat": seat, "move": move}
    Advice.objects.filter(asked_at__lt=now - KEPT).delete()
    Advice.objects.filter(pk=key, status="failed").delete()
    advice, is_new = Advice.objects.get_or_create(pk=key, defaults=question | {"asked_at": now})
    if is_new:
        start_job("give_advice")
    return advice


def answer_one(analyst: Analyst) -> bool:
    with first_free(Advice.objects.filter(status="running").order_by("asked_at")) as advice:
        if advice:
            _answer(advice, analyst)
        return advice is not None


def _answer(advice: Advice, analyst: Analyst) -> None:
    advice.status = "failed"
    if advice.asked_at > timezone.now() - AWAITED:
        about = {"seat": advice.seat} | ({"move": advice.move} if advice.move else {})
        with suppress(NoAnswer, MissingGame):
            game = (
                matches.stored(advice.match_id).log.match.game
                if advice.match_id
                else catalog.load_lenient(*advice.game)
            )
            advice.answer, advice.status = analyst.ask(game, advice.line, **about), "done"
    Advice.objects.filter(pk=advice.pk).update(answer=advice.answer, status=advice.status)
