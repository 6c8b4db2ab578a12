"""Making a tournament, changing its settings, handing it over, and deleting it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

import games
from records.match.clocks import DAY, SECOND
from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.pairing import swiss
from yonder.pairing.standings import TIEBREAKS
from yonder.tournaments import access, byes, entering
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress
from yonder.web import limits

USUAL_TIEBREAKS = {
    "swiss": list(TIEBREAKS),
    "round_robin": ["direct_encounter", "sonneborn_berger", "wins"],
    "knockout": [],
    "arena": ["wins", "sonneborn_berger"],
}
FIXED_AT_START = ("game", "options", "format", "legs", "rated", "seeding")
SETTINGS_OF_A_DIVISION = {"name", "arbiters", "tiebreaks", "edition"}
USUAL_NO_SHOW = 10  # minutes, on a live clock
DEFAULTED = ("no_show_minutes", "tiebreaks")  # they follow the clock and the format, until they are set
KINDS_BEFORE_PLAY = ("bye", "entry", "organiser")  # of decisions. A migration's trigger names them too.


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> Tournament:
    access.check_may_create(user)
    limits.TOURNAMENTS.hit(user.pk)
    settings = dict(fields)
    players = settings.pop("players", ())
    tournament = Tournament(organiser=user, defaulted=list(DEFAULTED), due_at=timezone.now())
    _apply(tournament, settings)
    entering.enter_all(Progress(tournament), players)
    return tournament


def change(user: User, tournament_id: str, fields: Mapping[str, Any]) -> None:
    with access.changing(tournament_id) as progress:
        tournament = progress.tournament
        access.check_organiser(user, tournament)
        if tournament.is_division and (theirs := sorted(fields.keys() - SETTINGS_OF_A_DIVISION)):
            raise Refusal("not_allowed", f"{theirs[0]}: In a division, that is set by the league.")
        before = {name: getattr(tournament, name) for name in (*fields, *DEFAULTED) if name != "arbiters"}
        for name in FIXED_AT_START:
            if name in fields and fields[name] != before[name] and (progress.rounds or name == "game"):
                raise Refusal("not_in_play", f"{name}: It is too late to change that.")
        _apply(tournament, fields)
        changed = [name for name, value in before.items() if getattr(tournament, name) != value]
        if progress.paired and changed:
            access.record(
                tournament, user, "settings", f"Settings changed: {', '.join(changed).replace('_', ' ')}."
            )
        _follow(user, Progress(tournament), set(changed))


def _follow(user: User, progress: Progress, changed: set[str]) -> None:
    """Brings byes, leavers and a preview into line with new settings."""
    if changed & {"format", "rounds", "cycles"}:
        if progress.scheduled < progress.paired:
            raise Refusal("not_in_play", f"rounds: {progress.paired} have been paired already.")
        byes.follow_settings(user, progress)
    if "leaver_rule" in changed:
        entering.follow_leaver_rule(user, progress)
    if changed & {"rounds", "cycles", "check_in"}:
        entering.drop_preview(progress)


def _usual(tournament: Tournament) -> dict[str, Any]:
    clock = tournament.clock or {}
    minutes = USUAL_NO_SHOW if "initial" in clock else sum(clock.values()) * DAY // SECOND // 60
    return {"no_show_minutes": minutes, "tiebreaks": USUAL_TIEBREAKS[tournament.format]}


def _apply(tournament: Tournament, fields: Mapping[str, Any]) -> None:
    """None for one of DEFAULTED makes it follow again."""
    tournament.defaulted = [
        name
        for name in DEFAULTED
        if (fields[name] is None if name in fields else name in tournament.defaulted)
    ]
    for name, value in fields.items():
        if name != "arbiters":
            setattr(tournament, name, value)
    try:
        game = games.load(tournament.game, tournament.options)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
    tournament.options = game.options
    if not tournament.is_division:  # whose other games may need the clock
        tournament.clock = None if game.is_race else tournament.clock or game.live_clock
    for name in tournament.defaulted:
        setattr(tournament, name, _usual(tournament)[name])
    if fault := _fault(tournament, game):
        raise Refusal("bad_request", fault)
    tournament.save()
    if "arbiters" in fields:
        set_arbiters(tournament, fields["arbiters"])


def _fault(tournament: Tournament, game: games.Game[Any]) -> str:
    if game.seats < 2:
        return "A tournament needs at least two seats at a table."
    if game.outcome(game.start()):
        return "The game is already over in that position."
    if game.live_clock and "days" in (tournament.clock or {}):
        return f"{game.name} is played on a live clock."
    if tournament.format == "arena" and not tournament.minutes:
        return "minutes: Say how long the arena runs."
    if len(set(tournament.tiebreaks)) < len(tournament.tiebreaks):
        return "tiebreaks: Name each only once."
    annuls = tournament.format == "round_robin" and tournament.leaver_rule == "annul"
    if annuls and (len(game.teams) or game.seats) > 2 and not tournament.is_division:
        return "leaver_rule: Results can be annulled only where two play each other."
    return ""


def members_keeping(names: Iterable[str], present: Iterable[User]) -> list[User]:
    """As `members_named`, but those who are `present` already may be suspended."""
    kept = {member.username.lower(): member for member in present}
    return list(dict.fromkeys(kept.get(name.lower()) or members_named([name])[0] for name in names))


def set_arbiters(event: Any, names: Iterable[str]) -> None:
    """Of a tournament or a league."""
    event.arbiters.set(members_keeping(names, event.arbiters.all()))


def hand_over(admin: User, tournament_id: str, name: str) -> None:
    successor = access.successor(admin, name)
    with access.changing(tournament_id) as progress:
        tournament = progress.tournament
        if tournament.is_division:
            raise Refusal("not_allowed", "A division goes with its league. Hand that over instead.")
        if tournament.organiser_id != successor.pk:
            pass_to(admin, tournament, successor)
            text, path = f"You now organise {tournament.name}.", f"{tournament.get_absolute_url()}desk/"
            tell([successor.pk], "pairing", f"organiser:{tournament.id}:{timezone.now()}", text, path)


def pass_to(admin: User, tournament: Tournament, successor: User) -> None:
    """The caller holds the tournament's lock, and saves it."""
    if tournament.organiser_id != successor.pk:
        tournament.arbiters.remove(*tournament.arbiters.filter(pk=tournament.organiser_id or 0))
        tournament.organiser = successor
        access.record(tournament, admin, "organiser", f"{successor.username} takes over as organiser.")


def may_delete(progress: Progress) -> bool:
    return (
        not progress.paired and not progress.tournament.decisions.exclude(kind__in=KINDS_BEFORE_PLAY).exists()
    )


def delete(user: User, tournament_id: str) -> None:
    with transaction.atomic():
        with access.changing(tournament_id) as progress:
            access.check_organiser(user, progress.tournament)
            if not may_delete(progress):
                raise Refusal("not_in_play", "A tournament with an audit trail stays. Shorten it instead.")
        with connection.cursor() as cursor:  # for the trigger that guards decisions
            cursor.execute("SELECT set_config('yonder.deleted_tournament', %s, true)", [tournament_id])
        progress.tournament.decisions.all().delete()
        progress.tournament.delete()


def warnings(progress: Progress) -> list[str]:
    count, most = len(progress.active), swiss.most_rounds(len(progress.active))
    most *= 2 if progress.format == "round_robin" else 1
    is_limited = progress.format in ("swiss", "round_robin") and progress.table_size == 2
    told = [progress.tournament.trouble]
    if is_limited and count >= 2 and progress.scheduled > max(most, progress.paired):
        told.append(f"{progress.scheduled} rounds are too many for {count} players, who can play {most}.")
    return list(filter(None, told))
