"""Making a tournament, changing its settings, handing it over, and deleting it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from records.match.clocks import first_turn, is_live
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from yonder.accounts.models import User
from yonder.accounts.queries import members_named
from yonder.notices.actions.notices import notify
from yonder.play.actions import chat
from yonder.tournaments.actions import byes, entries, register
from yonder.tournaments.actions.base import (
    changing,
    check_may_create,
    check_organiser,
    record,
    successor_named,
)
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.formats.swiss import check_acceleration
from yonder.tournaments.models import Competition, Tournament
from yonder.tournaments.phrases import PAIRING, TournamentNews, Trail
from yonder.tournaments.progress import Progress, table_size
from yonder.tournaments.queries import may_delete
from yonder.web import limits

FIXED_AT_START = (
    "game",
    "options",
    "format",
    "legs",
    "rated",
    "seeding",
    "scoring",
    "points",
    "venue",
    "accelerated",
)
OWN_WHEN_MANAGED = {"name", "arbiters", "tiebreaks", "edition"}
USUAL_NO_SHOW = 10  # minutes, on a live clock
DEFAULTED = ("no_show_minutes", "tiebreaks")  # they follow the clock and the format, until they are set


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> Tournament:
    check_may_create(user)
    limits.TOURNAMENTS.hit(user.pk)
    settings = dict(fields)
    listed = settings.pop("players", ())
    tournament = Tournament(organiser=user, defaulted=list(DEFAULTED), due_at=timezone.now())
    _apply(tournament, settings)
    entries.enter_all(Progress(tournament), listed)
    return tournament


def change(user: User, tournament_id: str, fields: Mapping[str, Any]) -> None:
    with changing(tournament_id) as progress:
        tournament = progress.tournament
        check_organiser(user, tournament)
        if tournament.is_managed and (theirs := sorted(fields.keys() - OWN_WHEN_MANAGED)):
            raise Refusal("not_allowed", "In a division, that is set by the league.", field=theirs[0])
        before = {name: getattr(tournament, name) for name in (*fields, *DEFAULTED) if name != "arbiters"}
        for name in FIXED_AT_START:
            if name in fields and fields[name] != before[name] and (progress.rounds or name == "game"):
                raise Refusal("not_in_play", "It is too late to change that.", field=name)
        _apply(tournament, fields)
        changed = [name for name, value in before.items() if getattr(tournament, name) != value]
        if progress.paired and changed:
            record(
                tournament,
                user,
                "settings",
                Trail.SETTINGS(names=[name.replace("_", " ") for name in changed]),
            )
        _follow(user, Progress(tournament), set(changed))


def _follow(user: User, progress: Progress, changed: set[str]) -> None:
    """Brings byes, leavers and a preview into line with new settings."""
    if changed & {"format", "rounds", "cycles"}:
        if progress.format.scheduled < progress.paired:
            raise Refusal(
                "not_in_play", "{paired} have been paired already.", field="rounds", paired=progress.paired
            )
        byes.follow_settings(user, progress)
    if progress.tournament.is_over_the_board and any(entry.bot for entry in progress.entries.values()):
        raise Refusal("bad_request", entries.NO_BOTS, field="venue")
    if "leaver_rule" in changed:
        entries.follow_leaver_rule(user, progress)
    if changed & {"rounds", "cycles", "check_in", "keizer"}:
        entries.drop_preview(progress)


def _usual(tournament: Tournament) -> dict[str, Any]:
    clock = tournament.clock
    minutes = USUAL_NO_SHOW if is_live(clock) else first_turn(clock) // timedelta(minutes=1)
    return {"no_show_minutes": minutes, "tiebreaks": list(FORMATS[tournament.format].tiebreaks)}


def _apply(tournament: Tournament, fields: Mapping[str, Any]) -> None:
    tournament.assign(fields, DEFAULTED)
    check_playable(settings := tournament.match_settings())
    tournament.options = settings.game.options
    if not tournament.is_managed:  # whose other games may need the clock
        tournament.clock = settings.clock
    for name in tournament.defaulted:
        setattr(tournament, name, _usual(tournament)[name])
    FORMATS[tournament.format].check(tournament, table_size(settings.game))
    check_acceleration(tournament, table_size(settings.game))
    check_tiebreaks(tournament.tiebreaks)
    tournament.save()
    if "arbiters" in fields:
        tournament.arbiters.set(members_named(fields["arbiters"], tournament.arbiters.all()))


def check_tiebreaks(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        raise Refusal("bad_request", "Name each only once.", field="tiebreaks")


def check_playable(settings: MatchSettings) -> None:
    if table_size(game := settings.game) < 2:
        raise Refusal("bad_request", "A tournament or a league needs at least two seats at a table.")
    if game.outcome(game.start()):
        raise Refusal("bad_request", "{game} is already over in that position.", game=game.name)


def hand_over(admin: User, tournament_id: str, name: str) -> None:
    successor = successor_named(admin, name)
    with changing(tournament_id) as progress:
        tournament = progress.tournament
        if tournament.is_managed:
            raise Refusal("not_allowed", "A division goes with its league. Hand that over instead.")
        if tournament.organiser_id != successor.pk:
            pass_to(admin, tournament, successor)
            tell_successor(tournament, PAIRING)


def tell_successor(event: Competition, kind: str) -> None:
    key, path = f"organiser:{event.id}:{timezone.now()}", f"{event.get_absolute_url()}desk/"
    notify([event.organiser_id], kind, key, TournamentNews.YOU_ORGANISE(event=event.name), path)


def pass_to(admin: User, tournament: Tournament, successor: User) -> None:
    """The caller holds the tournament's lock, and saves it."""
    if tournament.organiser_id != successor.pk:
        tournament.arbiters.remove(*tournament.arbiters.filter(pk=tournament.organiser_id or 0))
        tournament.organiser = successor
        record(tournament, admin, "organiser", Trail.NEW_ORGANISER(who=successor))


def delete(user: User, tournament_id: str) -> None:
    with transaction.atomic():
        with changing(tournament_id) as progress:
            check_organiser(user, progress.tournament)
            if not may_delete(progress):
                raise Refusal("not_in_play", "A tournament with an audit trail stays. Shorten it instead.")
        with connection.cursor() as cursor:  # for the trigger that guards decisions
            cursor.execute("SELECT set_config('yonder.deleted_tournament', %s, true)", [tournament_id])
        progress.tournament.decisions.all().delete()
        chat.clear([progress.tournament.room])
        progress.tournament.delete()
        register.drop_unless_known(player for entry in progress.entries.values() for player in entry.players)
