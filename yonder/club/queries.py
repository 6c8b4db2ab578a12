"""The admins' queue of reported chat."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from yonder.club.models import Report
from yonder.play.models import ChatMessage
from yonder.web.errors import found

CASES_SHOWN = 30
BEFORE, AFTER = 4, 2  # messages around the reported one


class Case(NamedTuple):
    message: ChatMessage
    reports: list[Report]
    talk: list[ChatMessage]


def reported_messages() -> QuerySet[ChatMessage]:
    reported = Report.objects.filter(is_dismissed=False).values("message")
    return ChatMessage.objects.filter(pk__in=reported).select_related("author").order_by("id")


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"count_reports": lambda: reported_messages().count()}


def queue() -> list[Case]:
    return [_case(message) for message in reported_messages()[:CASES_SHOWN]]


def _case(message: ChatMessage) -> Case:
    talk = ChatMessage.objects.filter(match=message.match_id, room=message.room).select_related("author")
    before = talk.filter(pk__lt=message.pk).order_by("-id")[:BEFORE]
    after = talk.filter(pk__gt=message.pk).order_by("id")[:AFTER]
    reports = Report.objects.filter(message=message, is_dismissed=False).select_related("reporter")
    return Case(message, list(reports), [*reversed(before), message, *after])


def find_reported(message_id: int) -> ChatMessage:
    return found(reported_messages().filter(pk=message_id), "That report has been dealt with already.")
