"""Announcements, and the threads of pairings. They are chat, so blocks and reports hold for them too."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.text import Truncator

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.accounts.phrases import Common, Phrase
from yonder.accounts.queries import blockers_of
from yonder.live import news
from yonder.notices.actions.notices import notify
from yonder.play.actions import chat
from yonder.play.models import ChatMessage
from yonder.play.queries.chat import in_room
from yonder.tournaments import access, talk
from yonder.tournaments.actions import legs, results
from yonder.tournaments.actions.base import changing, check_organiser
from yonder.tournaments.meetings import Meeting, meetings_of
from yonder.tournaments.models import Competition, Pairing
from yonder.tournaments.phrases import MESSAGE, POST, TournamentNews
from yonder.web import limits

QUOTED = 200  # characters


def _start(message: ChatMessage) -> str:
    return Truncator(" ".join(message.text.split())).chars(QUOTED)


def _tell(
    event: Competition, users: Iterable[int | None], kind: str, message: ChatMessage, what: Phrase, path: str
) -> None:
    spared = {message.author_id, *blockers_of(message.author).values_list("pk", flat=True)}
    told = Common.IN_EVENT(event=event.name, what=what)
    notify(set(users) - spared, kind, f"message:{message.pk}", told, path, message_id=message.pk)


def announce(
    user: User, event: Competition, text: str, readers: Iterable[int | None]
) -> tuple[ChatMessage, bool]:
    """For an organiser who holds the event's lock. Returns whether it is new."""
    limits.POSTS.hit(user.pk)
    message, is_new = chat.write(user, event.room, text)
    told = TournamentNews.POST(by=user, start=_start(message))
    _tell(event, readers if is_new else (), POST, message, told, f"{event.get_absolute_url()}news/")
    return message, is_new


def post(user: User, tournament_id: str, text: str) -> ChatMessage:
    with changing(tournament_id) as progress:
        check_organiser(user, progress.tournament)
        return announce(
            user, progress.tournament, text, [one for entry in progress.active for one in entry.users]
        )[0]


def take_down(user: User, event: Competition, post_id: int) -> None:
    """With the notices that quote it."""
    if not access.organises(user, event):
        raise Refusal("forbidden", "Only its organisers can delete an announcement.")
    for message in in_room(event.room).filter(pk=post_id):
        chat.remove(message)
        news.to_topic(event.room, {"type": event.room.partition("s/")[0]})


def write(user: User, pairing_id: int, text: str, calls_arbiter: bool) -> ChatMessage:
    """A player's message counts as making contact. An arbiter's answers a call for one."""
    check_member(user, "Sign up to write here.")
    with results.at_pairing(None, pairing_id) as (progress, pairing):
        talk.check_is_in(user, progress, pairing)
        limits.CHAT.hit(user.pk)
        message, is_new = chat.write(user, pairing.room, text)
        event, members = progress.tournament, talk.members(progress, pairing)
        readers = set(members)
        for meeting in meetings_of(progress, pairing):
            if own := meeting.side_of(user.pk):
                if event.has_fixtures and meeting.is_arrangeable and own.pk not in meeting.plan.heard:
                    legs.fix_lineups(progress, pairing)
                    meeting.plan.heard.append(own.pk)
                    meeting.plan.save()
                if user.pk != own.captain_user:  # the other boards have times of their own
                    readers = {*meeting.users(), *filter(None, (one.captain_user for one in meeting.entries))}
        if calls_arbiter or user.pk not in members:
            called_at = (pairing.called_at or timezone.now()) if user.pk in members else None
            Pairing.objects.filter(pk=pairing.id).update(called_at=called_at)
        arbiters = {*event.organiser_ids(), *event.arbiters.values_list("pk", flat=True)}
        if not calls_arbiter:
            arbiters &= set(in_room(pairing.room).values_list("author", flat=True))
        kind = TournamentNews.CALLED if calls_arbiter else TournamentNews.MESSAGE
        told, path = (
            kind(by=user, pairing=pairing, start=_start(message)),
            f"{Meeting(progress, pairing).path}#talk",
        )
        _tell(event, readers | arbiters if is_new else (), MESSAGE, message, told, path)
        return message


def end_call(user: User, pairing_id: int) -> None:
    with results.at_pairing(user, pairing_id):
        Pairing.objects.filter(pk=pairing_id).update(called_at=None)
