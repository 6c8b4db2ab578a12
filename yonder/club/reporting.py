"""Reported chat, and the admins' queue of it."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.club.models import Report
from yonder.play import chat
from yonder.play.models import ChatMessage
from yonder.web import limits

CASES_SHOWN = 30
BEFORE, AFTER = 4, 2  # messages around the reported one


class Case(NamedTuple):
    message: ChatMessage
    reports: list[Report]
    talk: list[ChatMessage]


def report(user: User, table: Table, message_id: int, remark: str) -> bool:
    """Returns whether it is new."""
    check_member(user, "report a message")
    if not (message := chat.heard_by(user.pk, table).filter(pk=message_id).first()):
        raise Refusal("not_found", "There is no such message. It may have been removed already.")
    if message.author == user:
        raise Refusal("not_allowed", "That message is your own.")
    limits.REPORTS.hit(user.pk)
    return Report.objects.get_or_create(message=message, reporter=user, defaults={"remark": remark})[1]


def waiting() -> QuerySet[ChatMessage]:
    reported = Report.objects.filter(is_dismissed=False).values("message")
    return ChatMessage.objects.filter(pk__in=reported).select_related("author").order_by("id")


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"count_reports": lambda: waiting().count()}


def queue() -> list[Case]:
    return [_case(message) for message in waiting()[:CASES_SHOWN]]


def _case(message: ChatMessage) -> Case:
    talk = ChatMessage.objects.filter(match=message.match_id).select_related("author")
    before = talk.filter(pk__lt=message.pk).order_by("-id")[:BEFORE]
    after = talk.filter(pk__gt=message.pk).order_by("id")[:AFTER]
    reports = Report.objects.filter(message=message, is_dismissed=False).select_related("reporter")
    return Case(message, list(reports), [*reversed(before), message, *after])


def find(message_id: int) -> ChatMessage:
    if not (message := waiting().filter(pk=message_id).first()):
        raise Refusal("not_found", "That report has been dealt with already.")
    return message


def dismiss(message: ChatMessage) -> None:
    Report.objects.filter(message=message).update(is_dismissed=True)
