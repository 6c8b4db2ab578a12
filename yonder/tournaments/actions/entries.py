"""Who is in a tournament: entering, checking in, leaving and coming back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from games import MissingGame
from games.bots import LEVELS
from records.match.refusal import Refusal
from yonder.accounts.actions import players
from yonder.accounts.actions.checks import NO_EVENTS, check_member, check_not_managed, check_welcome
from yonder.accounts.models import Player, User
from yonder.accounts.queries import members_named
from yonder.tournaments import access
from yonder.tournaments.access import may_enter_again
from yonder.tournaments.actions import results
from yonder.tournaments.actions.base import (
    changing,
    check_arbiter,
    check_organiser,
    check_seen,
    record,
    tell_decision,
)
from yonder.tournaments.models import Entry, RegisteredPlayer, Round
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import why_no_entries, why_no_return
from yonder.web import sizes

ONLY_THE_ORGANISER = "Only the organiser enters players in this tournament."
NO_BOTS = "A bot cannot play over the board."


def drop_preview(progress: Progress) -> None:
    """A preview of another field is of no use."""
    Round.objects.filter(tournament=progress.tournament, published_at=None).delete()


def _check_room(progress: Progress) -> None:
    most = progress.tournament.cap or sizes.ENTRIES
    if len(progress.active) >= most or len(progress.entries) >= 2 * sizes.ENTRIES:
        raise Refusal("seat_taken", "The tournament is full: it takes {most:,}.", most=most)


def add(progress: Progress, entry: Entry) -> Entry:
    if reason := why_no_entries(progress):
        raise Refusal("not_in_play", reason)
    _check_room(progress)
    if other := next(filter(None, map(progress.entry_of, entry.users)), None):
        raise Refusal("bad_request", "{other} is entered already.", other=other.name)
    entry.tournament, entry.number = progress.tournament, max(progress.by_number, default=0) + 1
    entry.checked_in |= bool(progress.paired) and not progress.format.has_attendance
    store(entry)
    if progress.tournament.is_over_the_board:
        members = (RegisteredPlayer(player=one) for one in entry.players if one.user_id)
        RegisteredPlayer.objects.bulk_create(members, ignore_conflicts=True)
    progress.entries[entry.pk] = progress.by_number[entry.number] = entry
    if progress.by_name.setdefault(entry.name.upper(), entry) != entry:
        progress.number_namesakes()
        Entry.objects.bulk_update([one for one in progress.entries.values() if one.namesake], ["namesake"])
    return entry


def store(*entries: Entry) -> None:
    """New ones, with their players."""
    players.store_new(player for entry in entries for player in entry.players)
    Entry.store_players(*Entry.objects.bulk_create(entries))


def of_players(people: Iterable[Player], **fields: Any) -> Entry:
    entry = Entry(**fields)
    entry.players = list(people)
    return entry


def of_members(progress: Progress, members: Sequence[User]) -> Entry:
    game = progress.game.name
    if len(members) != (wanted := len(progress.seats_of(0))) and wanted > 1:
        raise Refusal(
            "bad_request", "{game} is played in fixed pairs, so name two different members.", game=game
        )
    if len(members) != wanted:
        raise Refusal("bad_request", "{game} has no partners.", game=game)
    for member in members:
        check_member(member, "Sign up to play in tournaments.")
    entry = of_players(member.player for member in members)
    [entry.rating] = progress.club_ratings([entry])
    is_registered = progress.tournament.is_over_the_board and wanted == 1
    if is_registered and (person := RegisteredPlayer.objects.filter(player=entry.players[0]).first()):
        entry.take(person.details)
        entry.rating, entry.is_rating_set = person.rating or entry.rating, bool(person.rating)
    return entry


def _of_bot(progress: Progress, level: Any) -> Entry:
    if progress.tournament.is_over_the_board:
        raise Refusal("bad_request", NO_BOTS, field="bot")
    if type(level) is not int or level not in LEVELS:
        raise Refusal(
            "bad_request",
            "The levels are {least} to {most}.",
            field="bot",
            least=min(LEVELS),
            most=max(LEVELS),
        )
    count = sum(bool(entry.bot) for entry in progress.entries.values())
    names = (f"Bot {number} (level {level})" for number in range(count + 1, 9999))
    return of_players(
        (), bot_name=next(name for name in names if not progress.find(name)), bot=level, checked_in=True
    )


def enter_all(progress: Progress, listed: Iterable[Any]) -> None:
    """Each is a member's name, a pair of them, or {"bot": LEVEL}. For teams, names pair up in order."""
    rest = iter(listed)
    for given in rest:
        if isinstance(given, dict) and given.keys() == {"bot"}:
            add(progress, _of_bot(progress, given["bot"]))
            continue
        names = (
            given
            if isinstance(given, list)
            else [given, *(next(rest, given) for _ in progress.seats_of(0)[1:])]
        )
        if not all(isinstance(name, str) and "\0" not in name for name in names):
            raise Refusal(
                "bad_request", 'Each is a name, a pair of names, or {"bot": LEVEL}.', field="players"
            )
        add(progress, of_members(progress, members_named(names)))


def join(user: User, tournament_id: str, given: Mapping[str, Any]) -> Entry:
    """Also brings back whoever has withdrawn. Joining again changes nothing."""
    check_not_managed(user, NO_EVENTS)
    with changing(tournament_id) as progress:
        tournament, name = progress.tournament, given.get("player") or user.username
        if "bot" in given or name.lower() != user.username.lower():
            check_organiser(user, tournament)
        entry = None if "bot" in given else progress.find(name)
        if not entry or entry.status != "active":
            check_seen(given.get("seen"), entry.status if entry else "", f"{name}'s entry has changed.")
        is_own = name.lower() == user.username.lower()
        if (
            entry
            and not entry.plays_online
            and (is_own or entry.name != name)
            and User.objects.member_named(name)
        ):
            entry = None  # the member is meant, and not their namesake without an account
        if entry and (access.organises(user, tournament) or user.pk in entry.users):
            return _bring_back(user, progress, entry)
        if not tournament.is_open and not access.organises(user, tournament):
            raise Refusal("forbidden", ONLY_THE_ORGANISER)
        drop_preview(progress)
        if "bot" in given:
            return add(progress, _of_bot(progress, given["bot"]))
        members = members_named(filter(None, [name, given.get("partner")]))
        if not access.organises(user, tournament):
            check_welcome(user, [member.pk for member in members])
        return add(progress, of_members(progress, members))


def _bring_back(user: User, progress: Progress, entry: Entry) -> Entry:
    if entry.status == "active":
        return entry
    tournament = progress.tournament
    if progress.has_left(entry):
        check_organiser(user, tournament)
    elif not may_enter_again(tournament, entry) and not access.organises(user, tournament):
        raise Refusal("forbidden", ONLY_THE_ORGANISER)
    if erased := next((one for one in entry.players if one.user and one.user.erased_at), None):
        raise Refusal("bad_request", "{erased} has left the club.", erased=erased.name)
    # A disqualification can be undone at any time, as it decides the ranks.
    is_undoing = entry.status == "disqualified" and (entry.is_starter or progress.format.takes_late_entries)
    if not is_undoing and (reason := why_no_return(progress, entry)):
        raise Refusal("not_in_play", reason)
    if not progress.is_over(timezone.now()):
        _check_room(progress)
    if progress.has_left(entry) or entry.is_struck:
        record(tournament, user, "reinstate", Trail.REINSTATED(who=entry))
    entry.checked_in = entry.checked_in or bool(progress.paired)
    entry.is_struck = entry.is_taken_out = False
    return _set_status(progress, entry, "active")


def _set_status(progress: Progress, entry: Entry, status: str) -> Entry:
    entry.status = status
    entry.save()
    drop_preview(progress)
    return entry


def subject(user: User, progress: Progress, name: str | None) -> Entry:
    """The caller's own entry, or for an organiser anyone's."""
    own = progress.entry_of(user.pk)
    if not name:
        if not own:
            raise Refusal("no_seat", "You are not entered in this tournament.")
        return own
    if name.lower() != user.username.lower() or not own:
        check_organiser(user, progress.tournament)
    return progress.named(name)


def withdraw(user: User, tournament_id: str, name: str | None) -> Entry:
    """From the rounds to come. A game that is in play goes on, unless leavers forfeit."""
    with changing(tournament_id) as progress:
        entry = subject(user, progress, name)
        if user.pk not in entry.speakers:
            check_organiser(user, progress.tournament)
        take_out(user, progress, entry)
        return entry


def take_out(by: User | None, progress: Progress, entry: Entry, reason: str = "") -> None:
    """Withdraws them, or with a reason disqualifies them."""
    if entry.status == "disqualified":
        return
    if by and by.pk not in entry.users:
        entry.is_taken_out = True
    if entry.status == "withdrawn" and not reason:
        entry.save()
        return
    if not reason and progress.is_over(timezone.now()):
        return
    if progress.tournament.leavers_forfeit and not reason and not progress.has_games_left(entry):
        return
    if entry.status == "active":
        _apply_leaver_rule(by, progress, entry)
    _set_status(progress, entry, "disqualified" if reason else "withdrawn")
    if progress.has_left(entry):
        kind, what = ("disqualify", Trail.DISQUALIFIED) if reason else ("leave", Trail.LEAVES)
        decision = record(progress.tournament, by, kind, what(who=entry), reason)
        if reason:
            tell_decision(decision, entry.users)
        for pairing in (pairing for pairing in progress.pending if entry in pairing.entries):
            results.exclude(by, progress, pairing, entry, reason)


def _apply_leaver_rule(by: User | None, progress: Progress, entry: Entry) -> None:
    tournament, was_struck = progress.tournament, entry.is_struck
    results = [pairing.result for pairing in progress.published if entry in pairing.entries]
    played = sum(result.kind == "played" for result in results if result)
    games = (len(progress.field) - 1) * tournament.cycles
    if tournament.leavers_forfeit:
        entry.is_struck = tournament.leaver_rule == "annul" and 2 * played < games
        return
    applies = tournament.leaver_rule == "annul" and progress.format.is_all_play_all and bool(results)
    entry.is_struck = applies and 2 * played < min(games, progress.planned)
    if entry.is_struck != was_struck:
        record(tournament, by, "annul", (Trail.ANNULLED if entry.is_struck else Trail.COUNT_AGAIN)(who=entry))


def follow_leaver_rule(by: User, progress: Progress) -> None:
    """A new rule also holds for those who have left already."""
    for entry in progress.field:
        if entry.status != "active":
            _apply_leaver_rule(by, progress, entry)
            entry.save()


def check_in(user: User, tournament_id: str, name: str | None, has_come: bool = True) -> Entry:
    with changing(tournament_id) as progress:
        is_at_desk = progress.tournament.is_over_the_board and access.arbitrates(user, progress.tournament)
        entry = progress.named(name) if name and is_at_desk else subject(user, progress, name)
        if not has_come and progress.paired and not progress.format.has_attendance:
            raise Refusal("not_in_play", "The tournament has begun. Withdraw them instead.")
        if entry.checked_in != has_come:
            entry.checked_in = has_come
            _set_status(progress, entry, entry.status)
        return entry


def disqualify(user: User, tournament_id: str, name: str, reason: str) -> Entry:
    """Games that are over stand. One that is not is forfeited."""
    with changing(tournament_id) as progress:
        check_arbiter(user, progress.tournament)
        entry = progress.named(name)
        take_out(user, progress, entry, reason)
        return entry


def forbid(user: User, tournament_id: str, names: Sequence[str], lift: bool = False) -> None:
    with changing(tournament_id) as progress:
        tournament = progress.tournament
        check_organiser(user, tournament)
        pair = sorted({progress.named(name).pk for name in names})
        if len(pair) != 2:
            raise Refusal("bad_request", "Name two different players.", field="players")
        if progress.format.is_fixed_by_seeds:
            raise Refusal(
                "not_allowed", "In this format the seeds fix who meets whom, so no pair can be forbidden."
            )
        others = [other for other in tournament.forbidden if sorted(other) != pair]
        tournament.forbidden = others if lift else [*others, pair]
        drop_preview(progress)


def leave_all(user: User) -> None:
    """For an account that is erased."""
    entries = Entry.objects.filter(Entry.has_user(user.pk), status="active", tournament__is_managed=False)
    for entry in entries.exclude(tournament__status="finished").order_by("tournament_id"):
        try:
            withdraw(user, entry.tournament_id, None)
        except MissingGame:
            Entry.objects.filter(pk=entry.pk).update(status="withdrawn")
