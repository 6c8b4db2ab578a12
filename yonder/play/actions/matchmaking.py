"""Starting matches: who may create one, or take a seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from games import MissingGame
from records import seating
from records.match.commands import NOT_IN_PLAY, Command
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from records.models import Match, Seat
from records.notes.checking import checked_line
from records.table import Sitter, Table
from yonder.accounts import classmates
from yonder.accounts.actions.checks import check_guests_may_play, check_welcome, check_within_class
from yonder.accounts.models import User
from yonder.accounts.queries import member_named
from yonder.live import matches, news
from yonder.play import access
from yonder.play.queries import lists, tables
from yonder.web import limits


@dataclass(frozen=True)
class Proposal:
    settings: MatchSettings
    seats: Sequence[Mapping[str, Any]]
    visibility: str = "public"
    line: Sequence[Any] = ()

    @classmethod
    def of(cls, body: Mapping[str, Any]) -> Self:
        """From the body of `POST matches/`."""
        own = {name: body[name] for name in ("seats", "visibility", "line") if name in body}
        return cls(
            MatchSettings.checked(
                body["game"], body.get("options"), body.get("clock"), body.get("rated", False)
            ),
            **own,
        )


def create(user: User, proposal: Proposal, rematch_of: str | None = None) -> str:
    if proposal.settings.game.is_set_up:  # or two friends could hand each other won positions
        proposal = replace(proposal, settings=replace(proposal.settings, rated=False))
    named = {seat["user"]: _member(user, seat["user"]) for seat in proposal.seats if "user" in seat}
    if any(one.is_managed for one in [user, *named.values()]):
        proposal = replace(proposal, settings=replace(proposal.settings, rated=False), visibility="private")
    game, rated = proposal.settings.game, proposal.settings.rated
    if len(proposal.seats) != game.seats:
        raise Refusal(
            "bad_request",
            "This game of {game} has {seats} seats, not {count}.",
            game=game.name,
            seats=game.seats,
            count=len(proposal.seats),
        )
    if proposal.line and rated:
        raise Refusal("bad_request", "A match that plays on from a position cannot be rated.")
    line, _ = checked_line(game, proposal.line)
    sitters = [_sitter(user, seat, named, rated) for seat in proposal.seats]
    people = [sitter.user_id for sitter in sitters if sitter.user_id]
    if rated and len(set(people)) < len(people):
        raise Refusal("bad_request", "Nobody can hold two seats of a rated match.")
    _check_company(user, people, rated)
    if user.is_guest and not rematch_of:
        _check_guest_may_propose(user, proposal, sitters)
    if all(sitter.bot for sitter in sitters):
        _check_room_for_bots(user)
    limits.NEW_MATCHES.hit(user.pk)
    row: dict[str, Any] = {"visibility": proposal.visibility, "creator": user, "rematch_of_id": rematch_of}
    match_id, steps = seating.create_match(proposal.settings, sitters, line, **row)
    news.announce(match_id, steps)
    return match_id


def _member(creator: User, name: str) -> User:
    is_own = name == creator.username and creator.is_active and not creator.is_managed
    return creator if is_own else member_named(name, known_to=creator.pk)


def _sitter(creator: User, seat: Mapping[str, Any], named: Mapping[str, User], rated: bool) -> Sitter:
    if "user" not in seat:
        return Sitter(None, None, seat.get("bot"), joined="bot" in seat, by_link="link" in seat)
    user = named[seat["user"]]
    _check_may_sit(user, rated)
    return Sitter(user.pk, user.username, None, joined=user == creator)


def _check_may_sit(user: User, rated: bool) -> None:
    if rated and user.is_guest:
        raise Refusal("forbidden", "Rated matches are for members. Sign up to play them.")


def _check_company(user: User, people: Sequence[int], rated: bool) -> None:
    """Tournaments pair whom they must, so their matches do not come this way."""
    if user.is_guest:
        check_guests_may_play()
    check_welcome(user, people)
    if len(others := set(people) - {user.pk}) > 1:  # a coach of two classes could bring them together
        for pupil in classmates.managed().filter(pk__in=others):
            check_within_class(pupil, others)
    if rated:
        keepers = User.objects.filter(pk__in=people).values_list(Coalesce("owner", "pk"), flat=True)
        if len(set(keepers)) < len(set(people)):
            raise Refusal(
                "forbidden",
                "A match between a bot and its owner, or its owner's other bots, cannot be rated.",
            )


def _check_fit_for_pupil(pupil: User, table: Table) -> None:
    check_within_class(pupil, [table.creator_id or 0])
    if table.visibility != "private" or table.log.match.terms.rated:
        raise Refusal("forbidden", "A pupil’s games are private and unrated. Ask for a challenge by name.")


def _check_guest_may_propose(guest: User, proposal: Proposal, sitters: Sequence[Sitter]) -> None:
    names_others = any(sitter.user_id not in (None, guest.pk) for sitter in sitters)
    is_for_anyone = any(sitter.is_open and not sitter.by_link for sitter in sitters)
    if names_others or (proposal.visibility == "public" and is_for_anyone):
        raise Refusal(
            "forbidden", "Sign up to challenge members. As a guest, you can invite a friend by link."
        )


def _check_room_for_bots(creator: User) -> None:
    """Nobody can stop a match among bots, and each keeps a worker busy."""
    if creator.is_guest:
        raise Refusal("forbidden", "Sign up to let bots play each other.")
    running = Match.objects.filter(~lists.has_seat(bot=None), creator=creator, awaits_worker=True)
    if settings.RATE_LIMITS and running.count() >= limits.BOT_MATCHES_AT_ONCE:
        raise Refusal("rate_limited", "Too many of your matches among bots are running. Let one end first.")


def seats_to_take(table: Table, user_id: int | None, named: int | None = None, invite: str = "") -> list[int]:
    """What joining would give a user: the seats in their name, else one kept for their link, else any."""
    if table.log.match.status != "waiting":
        return []
    held = table.seats_of(user_id)
    invited = [number for number in held if not table.seats[number].joined]
    vacant = [number for number, seat in enumerate(table.seats) if seat.is_open and not seat.by_link]
    if access.is_invitation(table, invite):
        vacant = [number for number, seat in enumerate(table.seats) if seat.is_open and seat.by_link] + vacant
    if named is None:
        return invited if held else vacant[:1]
    may_take_vacant = not (held and table.log.match.terms.rated)
    return [named] if named in invited or (named in vacant and may_take_vacant) else []


def join(user: User, match_id: str, named: int | None = None, invite: str = "") -> None:
    """Joining again changes nothing."""
    others: set[int] = set()

    def pick(table: Table) -> list[int]:
        nonlocal others
        others = {seat.user_id for seat in table.seats if seat.user_id} - {user.pk}
        match, held = table.log.match, table.seats_of(user.pk)
        tables.check_admitted(table, user.pk, invite)
        _check_may_sit(user, match.terms.rated)
        if match.status == "aborted":
            raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
        numbers = seats_to_take(table, user.pk, named, invite)
        if not numbers and not (held if named is None else named in held):
            raise Refusal("seat_taken", "There is no seat left for you in this match.")
        if numbers and not match.terms.is_official:
            if user.is_managed:
                _check_fit_for_pupil(user, table)
            _check_company(user, [user.pk, *others], match.terms.rated)
            is_from_lobby = table.visibility == "public" and not held and not table.seats[numbers[0]].by_link
            if user.is_bot and is_from_lobby:
                raise Refusal(
                    "forbidden", "The lobby's open seats are for people. A bot waits for a challenge."
                )
        return numbers

    steps = seating.join_match(match_id, user.pk, pick)
    news.announce(match_id, steps)
    if steps and steps[-1].terms.is_live and len(steps[-1].joined) == steps[-1].game.seats:
        news.to_users(others)


def call_off(challenges: QuerySet[Match]) -> None:
    for match_id in challenges.values_list("id", flat=True):
        _attempt(match_id, Command("abort", None))


def leave_all(user: User) -> None:
    """For an account that is erased, once it has left its events."""
    call_off(lists.challenges_of(user))
    # What still waits is a pairing's later leg, which has to start before it can be resigned.
    later_legs = user.seats.filter(match__status="waiting").values("match")
    for seat in Seat.objects.filter(match__in=later_legs, joined=False):
        _attempt(seat.match_id, Command("join", seat.number))
        seating.mark_joined(seat.match_id, [seat.number])
    for seat in user.seats.filter(match__status__in=lists.UNFINISHED):
        for action in "abort", "resign":
            _attempt(seat.match_id, Command(action, seat.number))


def _attempt(match_id: str, command: Command) -> None:
    with suppress(Refusal, MissingGame):  # it is too late for that, or the match cannot be read
        matches.submit(match_id, command)
