"""What the actions share: the lock, the checks of who is asking, the audit trail and notices."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Common, Phrase, as_json
from yonder.accounts.queries import member_named
from yonder.live import news
from yonder.notices.actions.notices import NoticeOrder, notify_all
from yonder.notices.phrases import RESULT
from yonder.tournaments import access, queries
from yonder.tournaments.access import Caller
from yonder.tournaments.models import Competition, Decision, Tournament
from yonder.tournaments.progress import Progress
from yonder.web.locking import locked


def check_may_create(user: Caller) -> None:
    if not access.may_create(user):
        raise Refusal("forbidden", "Only organisers can make a tournament. An admin can make you one.")


def check_organiser(user: Caller | None, tournament: Tournament) -> None:
    """None is the schedule."""
    if user and not access.organises(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser can do that.")


def check_arbiter(user: Caller, tournament: Tournament) -> None:
    if not access.arbitrates(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser and arbiters can do that.")


def check_at_desk(user: Caller, tournament: Tournament) -> None:
    """Over the board, arbiters also enter players and check them in."""
    (check_arbiter if tournament.is_over_the_board else check_organiser)(user, tournament)


def successor_named(admin: User, name: str) -> User:
    """The member to whom an admin hands an event."""
    if not admin.is_staff:
        raise Refusal("forbidden", "Only an admin can hand an event to someone else.")
    check_has_role(member := member_named(name))
    return member


def check_has_role(member: User) -> None:
    if not member.runs_events:
        raise Refusal(
            "bad_request",
            "{member} is not an organiser. An admin can give them that role.",
            member=member.username,
        )


def check_seen(seen: str | None, version: str, change: str) -> None:
    """For a page's button, which sends the version that it showed. A program need not send one."""
    if seen is not None and seen != version:
        raise Refusal(
            "not_in_play", "{change} Nothing was done. Reload the page to see how it stands.", change=change
        )


@contextmanager
def changing(tournament_id: str) -> Iterator[Progress]:
    """One change at a time, whole or not at all. The worker then sees to whatever follows from it."""
    with locked(Tournament, tournament_id) as tournament:
        if not tournament:
            raise Refusal("not_found", queries.NO_SUCH_TOURNAMENT)
        with changing_held(tournament):
            yield Progress(tournament)


@contextmanager
def changing_held(tournament: Tournament) -> Iterator[None]:
    """As `changing`, for a row that the caller's transaction has locked or made."""
    tournament.due_at = timezone.now()
    tournament.news_at = tournament.due_at if tournament.is_managed else None
    yield
    tournament.save()
    news.to_topic(tournament.room, {"type": "tournament"})
    if tournament.series_id:
        announce_series(tournament.series_id)


def announce_series(series_id: str) -> None:
    news.to_topic(f"series/{series_id}", {"type": "series"})


def record(
    tournament: Tournament, by: User | None, kind: str, what: Phrase, reason: str | Phrase = "", **more: Any
) -> Decision:
    made = new_decision(tournament, by, kind, what, reason, **more)
    made.save()
    return made


def new_decision(
    tournament: Tournament, by: User | None, kind: str, what: Phrase, reason: str | Phrase = "", **more: Any
) -> Decision:
    """One that is not stored yet."""
    if isinstance(reason, Phrase):
        what, reason = Phrase(what.kind, what.facts | {"reason": reason}), ""
    return Decision(tournament=tournament, by=by, kind=kind, facts=as_json(what), reason=reason, **more)


def tell(
    event: Competition,
    users: Iterable[int | None],
    kind: str,
    key: str,
    what: Phrase,
    path: str,
    about: datetime | None = None,
) -> None:
    """Sends a notice that begins with the event's name."""
    notify_all([message(event, users, kind, key, what, path, about)])


def message(
    event: Competition,
    users: Iterable[int | None],
    kind: str,
    key: str,
    what: Phrase,
    path: str,
    about: datetime | None = None,
) -> NoticeOrder:
    """What `tell` sends, for sending many at once."""
    return NoticeOrder(list(users), kind, key, Common.IN_EVENT(event=event.name, what=what), path, about)


def tell_decision(made: Decision, users: Iterable[int]) -> None:
    path = f"{made.tournament.get_absolute_url()}decisions/"
    tell(made.tournament, users, RESULT, f"decision:{made.pk}", made.phrase, path)
