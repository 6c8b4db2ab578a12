"""The work of a search for mistakes. Each step asks the engine at most once, and is committed."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import MissingGame
from records.exercises.mistakes import exercise_on, position_of
from records.match.refusal import Refusal
from records.table import Table
from yonder.exercises.actions import proposals, searching, training
from yonder.exercises.models import Mistake, MistakeSearch, SearchedGame
from yonder.jobs.claiming import first_free
from yonder.live import matches
from yonder.reviews import fair_play, history
from yonder.reviews.actions import reviewing
from yonder.reviews.analyst import Analyst, NoAnswer
from yonder.reviews.models import Review
from yonder.reviews.queries import Finding
from yonder.reviews.topics import topics
from yonder.study.queries import homework
from yonder.web import sizes

Status = SearchedGame.Status
EXAMINED, KEPT = 6, 3  # of one seat's mistakes in a match, the gravest first


def advance_one(analyst: Analyst) -> bool:
    """Serves the requester who has waited longest, however many searches and games each has."""
    waiting = MistakeSearch.objects.filter(Exists(_ready().filter(search=OuterRef("pk"))))
    with first_free(waiting.order_by("served_at", "pk")) as search:
        if not search or not (game := _ready().filter(search=search).first()):
            return False
        MistakeSearch.objects.filter(requester=search.requester_id).update(served_at=timezone.now())
        try:
            return _advance(search, game, analyst)
        except MissingGame:
            _end(search, game, Status.MISSING)
        except NoAnswer:
            _end(search, game, Status.FAILED)
        return True


def _ready() -> QuerySet[SearchedGame]:
    """A review that someone has asked for is left to the job that is faster."""
    asked_for = Review.objects.filter(match=OuterRef("match"), status="running", is_background=False)
    return SearchedGame.objects.filter(~Exists(asked_for), status=Status.WAITING)


def _advance(search: MistakeSearch, game: SearchedGame, analyst: Analyst) -> bool:
    """False if another worker has its review just now."""
    table = matches.stored(game.match_id)
    if reason := _why_not(game, table):
        _end(search, game, reason)
        return True
    review = Review.objects.filter(match=table.id).first()
    if not review and (reason := _why_withheld(search, game)):
        _end(search, game, reason)
        return True
    if not review or review.status != "done":
        return reviewing.advance_in_background(table, analyst)
    own = [one for one in review.findings if one["seat"] == game.seat]
    faults = sorted(
        (one for one in own if one["flaw"] in ("mistake", "blunder")), key=lambda one: -one["loss"]
    )
    known = {one.seq: one for one in Mistake.objects.filter(match=table.id, player=game.player_id)}
    found: dict[str, Mistake] = {}
    for fault in faults[:EXAMINED]:
        if not (mistake := known.get(fault["seq"])):
            _examine(game, table, fault, analyst)
            return True
        if mistake.content:
            found.setdefault(mistake.position, mistake)
        if len(found) == KEPT:
            break
    _end(search, game, Status.DONE, list(found.values()))
    return True


def _why_not(game: SearchedGame, table: Table) -> SearchedGame.Status | None:
    log = table.log
    if log.match.game.is_race:
        return Status.NO_TURNS
    if len(moves := topics(log)) > sizes.SEARCHED_MOVES:
        return Status.TOO_LONG
    if not any(move.about["seat"] == game.seat for move in moves):
        return Status.NO_MOVES
    return None if log.match.over else Status.IN_PLAY


def _examine(game: SearchedGame, table: Table, fault: Finding, analyst: Analyst) -> None:
    rules, line = table.log.match.game, history.line_to(table.log, fault["seq"] - 1)
    examined = analyst.ask(rules, line, seat=game.seat, mistake=fault["move"])
    mistake = Mistake(match_id=table.id, seq=fault["seq"], player_id=game.player_id)
    if examined["answers"]:
        exercise = exercise_on(rules, line, game.seat, fault["move"], examined)
        mistake.content, mistake.position = exercise.as_json(), position_of(exercise)
        mistake.loss = examined["chances"] - examined["left"]
        mistake.played, *mistake.answers = (
            rules.describe(exercise.start, game.seat, move) for move in (fault["move"], *examined["answers"])
        )
    with transaction.atomic():
        if SearchedGame.objects.select_for_update().filter(pk=game.pk):  # or else its player may be erased
            Mistake.objects.filter(match=table.id, seq=mistake.seq).exclude(player=game.player_id).delete()
            Mistake.objects.bulk_create([mistake], ignore_conflicts=True)


def _end(
    search: MistakeSearch, game: SearchedGame, status: SearchedGame.Status, found: Sequence[Mistake] = ()
) -> None:
    if found and (reason := _why_withheld(search, game)):
        status, found = reason, ()
    with transaction.atomic():
        searching.lock(search.requester_id, search.school_class_id)
        waiting = SearchedGame.objects.select_for_update().filter(pk=game.pk, status=Status.WAITING)
        if not waiting:  # it was stopped while the engine thought
            return
        count = 0
        try:
            for mistake in found:
                class_id = search.school_class_id
                count += proposals.propose(class_id, mistake) if class_id else training.add_mistake(mistake)
        except Refusal:
            status = Status.FULL
        waiting.update(status=status, found=count)


def _why_withheld(search: MistakeSearch, game: SearchedGame) -> SearchedGame.Status | None:
    """Reviews and exercises are engine help, so a search gets none that its requester would be refused."""
    log = matches.stored(game.match_id).log
    if homework.is_on_line(search.requester_id, log.match.game, lambda: history.states_to(log, log.seq)):
        return Status.HOMEWORK
    try:
        fair_play.check_no_copy(search.requester_id, log, log.seq)
    except Refusal:
        return Status.IN_PLAY
    return None
