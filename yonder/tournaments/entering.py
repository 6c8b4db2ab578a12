"""Who is in a tournament: entering, checking in, byes, leaving and coming back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from games.bots import LEVELS
from records.match.refusal import Refusal
from yonder.accounts import blocks
from yonder.accounts.members import check_member, members_named
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.pairing.crosstable import DRAW
from yonder.pairing.spreadsheets import Entrant
from yonder.ratings.models import Rating
from yonder.tournaments import access, deciding
from yonder.tournaments.models import Entry, Round
from yonder.tournaments.progress import Progress
from yonder.web import sizes

TAKES_LATE_ENTRIES = ("swiss", "arena")


def _field_changed(progress: Progress) -> None:
    """A preview of another field is of no use."""
    Round.objects.filter(tournament=progress.tournament, published_at=None).delete()


def _check_room(progress: Progress) -> None:
    most = progress.tournament.cap or sizes.ENTRIES
    if len(progress.active) >= most or len(progress.entries) >= 2 * sizes.ENTRIES:
        raise Refusal("seat_taken", f"The tournament is full: it takes {most:,}.")


def _check_not_over(progress: Progress) -> None:
    if progress.is_over(timezone.now()):
        raise Refusal("not_in_play", "The tournament is over.")


def _add(progress: Progress, entry: Entry) -> Entry:
    _check_not_over(progress)
    if progress.paired and progress.format not in TAKES_LATE_ENTRIES:
        raise Refusal("not_in_play", "Only a Swiss or an arena takes entries after its start.")
    _check_room(progress)
    for other in progress.entries.values():
        if other.name.upper() == entry.name.upper() or set(other.users) & set(entry.users):
            raise Refusal("bad_request", f"{other.name} is entered already.")
    entry.tournament, entry.number = progress.tournament, max(progress.by_number, default=0) + 1
    entry.checked_in |= bool(progress.paired)
    entry.save()
    progress.entries[entry.pk] = progress.by_number[entry.number] = entry
    return entry


def _of_members(progress: Progress, members: Sequence[User]) -> Entry:
    wanted = len(progress.seats_of(0))
    if len(members) != wanted:
        detail = (
            "is played in fixed pairs, so name two different members" if wanted > 1 else "has no partners"
        )
        raise Refusal("bad_request", f"{progress.game.name} {detail}.")
    for member in members:
        check_member(member, "play in tournaments")
    ratings = [one.rating for one in Rating.objects.filter(game=progress.tournament.game, user__in=members)]
    name, rating = " & ".join(member.username for member in members), ratings and sum(ratings) // len(ratings)
    return Entry(
        name=name, user=members[0], partner=members[1] if wanted > 1 else None, rating=rating or None
    )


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
            _add(progress, _of_bot(progress, given["bot"]))
            continue
        names = (
            given
            if isinstance(given, list)
            else [given, *(next(rest, given) for _ in progress.seats_of(0)[1:])]
        )
        if not all(isinstance(name, str) and "\0" not in name for name in names):
            raise Refusal("bad_request", 'players: Each is a name, a pair of names, or {"bot": LEVEL}.')
        _add(progress, _of_members(progress, members_named(names)))


def enter_listed(user: User, tournament_id: str, entrants: Sequence[Entrant]) -> None:
    """A name that is no member's is entered to play over the board. Those already in are passed over."""
    with access.changing(tournament_id) as progress:
        access.check_organiser(user, progress.tournament)
        before = {entry.name.upper() for entry in progress.entries.values()}
        for entrant in entrants:
            names = [name for name in (entrant.name, entrant.partner) if name]
            members = [User.objects.member_named(name) for name in names]
            try:
                entry = Entry(name=" & ".join(names)[:150], checked_in=True)
                if all(members):
                    entry = _of_members(progress, list(dict.fromkeys(filter(None, members))))
                entry.rating = entrant.rating or entry.rating
                if entry.name.upper() not in before:
                    _add(progress, entry)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Line {entrant.line}: {refusal.detail}") from None
        _field_changed(progress)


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
        if entry and (access.organises(user, tournament) or user.pk in entry.users):
            return _bring_back(user, progress, entry)
        if not tournament.is_open and not access.organises(user, tournament):
            raise Refusal("forbidden", "Only the organiser enters players in this tournament.")
        _field_changed(progress)
        if "bot" in given:
            return _add(progress, _of_bot(progress, given["bot"]))
        members = members_named(filter(None, [name, given.get("partner")]))
        if not access.organises(user, tournament):
            blocks.check_welcome(user, [member.pk for member in members], "partner")
        return _add(progress, _of_members(progress, members))


def _bring_back(user: User, progress: Progress, entry: Entry) -> Entry:
    if entry.status == "active":
        return entry
    if not progress.tournament.is_division:  # whose tables can be corrected for good
        _check_not_over(progress)
    _check_room(progress)
    if progress.paired and progress.format not in TAKES_LATE_ENTRIES and entry not in progress.field:
        raise Refusal("not_in_play", "Only a Swiss or an arena takes entries after its start.")
    if progress.has_left(entry):
        access.check_organiser(user, progress.tournament)
        access.record(progress.tournament, user, "reinstate", f"{entry.name} is reinstated.")
    entry.checked_in, entry.is_struck = entry.checked_in or bool(progress.paired), False
    return _set_status(progress, entry, "active")


def _set_status(progress: Progress, entry: Entry, status: str) -> Entry:
    entry.status = status
    entry.save()
    _field_changed(progress)
    return entry


def _subject(user: User, progress: Progress, name: str | None) -> Entry:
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
        entry = _subject(user, progress, name)
        if entry.squad and user.pk != entry.user_id:
            access.check_organiser(user, progress.tournament)
        take_out(user, progress, entry)
        return entry


def take_out(by: User | None, progress: Progress, entry: Entry, reason: str = "") -> None:
    """Withdraws them, or with a reason disqualifies them."""
    if entry.status == "disqualified" or (entry.status == "withdrawn" and not reason):
        return
    if progress.tournament.is_division and not reason and not progress.has_games_left(entry):
        return
    if progress.tournament.leaver_rule == "annul" and entry.status == "active":
        played = sum(
            entry in b.entries and bool(b.result and b.result.kind == "played") for b in progress.published
        )
        entry.is_struck = 2 * played < (len(progress.field) - 1) * progress.tournament.cycles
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


def check_in(user: User, tournament_id: str, name: str | None) -> Entry:
    with access.changing(tournament_id) as progress:
        entry = _subject(user, progress, name)
        if not entry.checked_in:
            entry.checked_in = True
            _set_status(progress, entry, entry.status)
        return entry


def ask_for_bye(user: User, tournament_id: str, given: Mapping[str, Any]) -> Entry:
    """The first is worth half a point, but not for the last round. An organiser can say otherwise."""
    with access.changing(tournament_id) as progress:
        entry, number = _subject(user, progress, given.get("player")), given["round"]
        if progress.format != "swiss":
            raise Refusal("not_allowed", "Only a Swiss has byes on request.")
        if not progress.paired < number <= progress.planned:
            raise Refusal("not_in_play", f"Round {number} is not one of those still to be paired.")
        if "points" in given:
            access.check_organiser(user, progress.tournament)
        entry.byes.pop(str(number), None)
        if not given.get("cancel"):
            earns_half = number < progress.planned and not any(entry.byes.values())
            entry.byes[str(number)] = given.get("points", DRAW * earns_half)
        return _set_status(progress, entry, entry.status)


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
        tournament.forbidden = [other for other in tournament.forbidden if sorted(other) != pair] + [pair] * (
            not lift
        )
        _field_changed(progress)
