"""Suspending, blocking and reporting, with what follows for challenges and sharing."""

from datetime import date

from django.db import transaction

from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.actions import blocks, suspensions
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import Block, User
from yonder.club.models import Report
from yonder.lobby.actions import people
from yonder.play.actions import matchmaking
from yonder.play.models import ChatMessage
from yonder.play.queries import chat, lists
from yonder.study.actions import sharing
from yonder.tournaments import talk
from yonder.web import limits
from yonder.web.errors import found

NO_SUCH_MESSAGE = "There is no such message. It may have been removed already."


@transaction.atomic
def suspend(admin: User, member: User, reason: str, until: date | None) -> None:
    """Their challenges are called off, and their clocks run on."""
    for account in suspensions.suspend(admin, member, reason, until):
        matchmaking.call_off(lists.challenges_of(account))


@transaction.atomic
def block(user: User, name: str) -> tuple[Block, bool]:
    """The block, and whether it is new. Challenges, following and sharing end; matches in play go on."""
    made, is_new = blocks.block(user, name)
    for account in made.blocked, *made.blocked.bots.all():
        matchmaking.call_off(lists.challenges_of(user) & lists.challenges_of(account))
        people.end_following(user, account)
        sharing.stop(account, user)
        sharing.stop(user, account)
    return made, is_new


def report(user: User, table: Table, message_id: int, remark: str) -> bool:
    """Returns whether it is new."""
    return _report(user, found(chat.heard_by(user.pk, table).filter(pk=message_id), NO_SUCH_MESSAGE), remark)


def report_in_room(user: User, message_id: int, remark: str) -> bool:
    """An announcement, or a message in a pairing's thread."""
    message = found(ChatMessage.objects.filter(pk=message_id, match=None), NO_SUCH_MESSAGE)
    if not talk.may_read(user, message.room):
        raise Refusal("not_found", NO_SUCH_MESSAGE)
    return _report(user, message, remark)


def _report(user: User, message: ChatMessage, remark: str) -> bool:
    check_member(user, "Sign up to report a message.")
    if message.author == user:
        raise Refusal("not_allowed", "That message is your own.")
    limits.REPORTS.hit(user.pk)
    return Report.objects.get_or_create(message=message, reporter=user, defaults={"remark": remark})[1]


def dismiss(message: ChatMessage) -> None:
    Report.objects.filter(message=message).update(is_dismissed=True)
