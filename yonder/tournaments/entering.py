"""Who is in a tournament: entering, checking in, leaving and coming back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from games.bots import LEVELS
from records.match.refusal import Refusal
from yonder.accounts import blocks
from yonder.accounts.members import check_member, members_named
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.tournaments import access, deciding
from yonder.tournaments.models import Entry, Round, Tournament
from yonder.tournaments.progress import Progress
from yonder.web import sizes

TAKES_LATE_ENTRIES = ("swiss", "arena")
ONLY_THE_ORGANISER = "Only the organiser enters players in this tournament."


def drop_preview(progress: Progress) -> None:
    """A preview of another field is of no use."""
    Round.objects.filter(tournament=progress.tournament, published_at=None).delete()


def _check_room(progress: Progress) -> None:
    most = progress.tournament.cap or sizes.ENTRIES
    if len(progress.active) >= most or len(progress.entries) >= 2 * sizes.ENTRIES:
        raise Refusal("seat_taken", f"The tournament is full: it takes {most:,}.")


def why_no_return(progress: Progress, entry: Entry) -> str:
    """Why someone who has withdrawn cannot come back now, if that is so."""
    if progress.is_out_of_time(now := timezone.now()):
        return "The arena's time is up."
    # A division's table can be corrected for good.
    if progress.is_over(now) and not progress.tournament.is_division:
        return "The tournament is over."
    if progress.paired and progress.format not in TAKES_LATE_ENTRIES and entry not in progress.field:
        return "Only a Swiss or an arena takes entries after its start."
    return ""


def why_no_entries(progress: Progress) -> str:
    """Why a newcomer would get no game, if that is so."""
    if reason := why_no_return(progress, Entry()):
        return reason
    if progress.format == "swiss" and progress.paired >= progress.planned:
        return "The last round has been paired."
    return ""


def may_enter_again(tournament: Tournament, entry: Entry) -> bool:
    """Whether it needs no organiser."""
    return entry.status == "withdrawn" and (tournament.is_open or not entry.is_taken_out)


def add(progress: Progress, entry: Entry) -> Entry:
    if reason := why_no_entries(progress):
        raise Refusal("not_in_play", reason)
    _check_room(progress)
    for other in progress.entries.values():
        if other.name.upper() == entry.name.upper() and entry.users and not other.plays_online:
            raise Refusal(
                "bad_request",
                f"A player without an account is entered as {other.name}. "
                "The organiser can correct or remove that entry.",
            )
        if other.name.upper() == entry.name.upper() or set(other.users) & set(entry.users):
            raise Refusal("bad_request", f"{other.name} is entered already.")
    entry.tournament, entry.number = progress.tournament, max(progress.by_number, default=0) + 1
    entry.checked_in |= bool(progress.paired)
    entry.save()
    progress.entries[entry.pk] = progress.by_number[entry.number] = entry
    return entry


def of_members(progress: Progress, members: Sequence[User]) -> Entry:
    wanted = len(progress.seats_of(0))
    if len(members) != wanted:
        detail = (
            "is played in fixed pairs, so name two different members" if wanted > 1 else "has no partners"
        )
        raise Refusal("bad_request", f"{progress.game.name} {detail}.")
    for member in members:
        check_member(member, "play in tournaments")
    name = " & ".join(member.username for member in members)
    entry = Entry(name=name, user=members[0], partner=members[1] if wanted > 1 else None)
    [entry.rating] = progress.club_ratings([entry])
    return entry


def _of_bot(progress: Progress, level: Any) -> Entry:
    if type(level) is not int or level not in LEVELS:
        raise Refusal("bad_request", f"bot: The levels are {min(LEVELS)} to {max(LEVELS)}.")
    count = sum(bool(entry.bot) for entry in progress.entries.values())
    names = (f"Bot {number} (level {level})" for number in range(count + 1, 9999))
    taken = {entry.name for entry in progress.entries.values()}
    return Entry(name=next(name for name in names if name not in taken), bot=level, checked_in=True)


def enter_all(progress: Progress, players: Iterable[Any]) -> None:
    """Each is a member's name, a pair of them, or {"bot": LEVEL}. For teams, names pair up in order."""
    rest = iter(players)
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
            raise Refusal("bad_request", 'players: Each is a name, a pair of names, or {"bot": LEVEL}.')
        add(progress, of_members(progress, members_named(names)))


def join(user: User, tournament_id: str, given: Mapping[str, Any]) -> Entry:
    """Also brings back whoever has withdrawn. Joining again changes nothing."""
    with access.changing(tournament_id) as progress:
        tournament, name = progress.tournament, given.get("player") or user.username
        if "bot" in given or name.lower() != user.username.lower():
            access.check_organiser(user, tournament)
        try:
            entry = None if "bot" in given else progress.named(name)
        except Refusal:
            entry = None
        if not entry or entry.status != "active":
            access.check_seen(
                given.get("seen"), entry.status if entry else "", f"{name}'s entry has changed."
            )
        if entry and not entry.plays_online and entry.name != name and User.objects.member_named(name):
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
            blocks.check_welcome(user, [member.pk for member in members], "partner")
        return add(progress, of_members(progress, members))


def _bring_back(user: User, progress: Progress, entry: Entry) -> Entry:
    if entry.status == "active":
        return entry
    tournament = progress.tournament
    if progress.has_left(entry):
        access.check_organiser(user, tournament)
    elif not may_enter_again(tournament, entry) and not access.organises(user, tournament):
        raise Refusal("forbidden", ONLY_THE_ORGANISER)
    # A disqualification can be undone at any time, as it decides the ranks.
    is_undoing = entry.status == "disqualified" and (
        entry.is_starter or progress.format in TAKES_LATE_ENTRIES
    )
    if not is_undoing and (reason := why_no_return(progress, entry)):
        raise Refusal("not_in_play", reason)
    if not progress.is_over(timezone.now()):
        _check_room(progress)
    if progress.has_left(entry) or entry.is_struck:
        access.record(tournament, user, "reinstate", f"{entry.name} is reinstated.")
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
        access.check_organiser(user, progress.tournament)
    return progress.named(name)


def withdraw(user: User, tournament_id: str, name: str | None) -> Entry:
    """From the rounds to come. A game that is in play goes on, but in a division it is lost."""
    with access.changing(tournament_id) as progress:
        entry = subject(user, progress, name)
        if entry.squad and user.pk != entry.user_id:
            access.check_organiser(user, progress.tournament)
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
    if progress.tournament.is_division and not reason and not progress.has_games_left(entry):
        return
    if entry.status == "active":
        _apply_leaver_rule(by, progress, entry)
    _set_status(progress, entry, "disqualified" if reason else "withdrawn")
    if progress.has_left(entry):
        kind, summary = ("disqualify", "is disqualified") if reason else ("leave", "leaves")
        tournament = progress.tournament
        decision = access.record(tournament, by, kind, f"{entry.name} {summary}.", reason)
        if reason:
            text, path = (
                f"{tournament.name}: {decision.summary}",
                f"{tournament.get_absolute_url()}decisions/",
            )
            tell(entry.users, "result", f"decision:{decision.pk}", text, path)
        for board in (board for board in progress.pending if entry in board.entries):
            deciding.exclude(by, progress, board, entry, reason)


def _apply_leaver_rule(by: User | None, progress: Progress, entry: Entry) -> None:
    tournament, was_struck = progress.tournament, entry.is_struck
    results = [board.result for board in progress.published if entry in board.entries]
    played = sum(result.kind == "played" for result in results if result)
    games = (len(progress.field) - 1) * tournament.cycles
    if tournament.is_division:
        entry.is_struck = tournament.leaver_rule == "annul" and 2 * played < games
        return
    applies = tournament.leaver_rule == "annul" and progress.is_all_play_all and bool(results)
    entry.is_struck = applies and 2 * played < min(games, progress.planned)
    if entry.is_struck != was_struck:
        fate = "are annulled, as they left before half of their games" if entry.is_struck else "count again"
        access.record(tournament, by, "annul", f"{entry.name}'s results {fate}.")


def follow_leaver_rule(by: User, progress: Progress) -> None:
    """A new rule also holds for those who have left already."""
    for entry in progress.field:
        if entry.status != "active":
            _apply_leaver_rule(by, progress, entry)
            entry.save()


def check_in(user: User, tournament_id: str, name: str | None) -> Entry:
    with access.changing(tournament_id) as progress:
        entry = subject(user, progress, name)
        if not entry.checked_in:
            entry.checked_in = True
            _set_status(progress, entry, entry.status)
        return entry


def disqualify(user: User, tournament_id: str, name: str, reason: str) -> Entry:
    """Games that are over stand. One that is not is forfeited."""
    with access.changing(tournament_id) as progress:
        access.check_arbiter(user, progress.tournament)
        entry = progress.named(name)
        take_out(user, progress, entry, reason)
        return entry


def forbid(user: User, tournament_id: str, names: Sequence[str], lift: bool = False) -> None:
    with access.changing(tournament_id) as progress:
        tournament = progress.tournament
        access.check_organiser(user, tournament)
        pair = sorted({progress.named(name).pk for name in names})
        if len(pair) != 2:
            raise Refusal("bad_request", "players: Name two different players.")
        if progress.is_fixed_by_seeds:
            raise Refusal(
                "not_allowed", "In this format the seeds fix who meets whom, so no pair can be forbidden."
            )
        others = [other for other in tournament.forbidden if sorted(other) != pair]
        tournament.forbidden = others if lift else [*others, pair]
        drop_preview(progress)
