"""Matches and events, read-only. Staff see no seed, and no more of a running match than a spectator."""

from functools import lru_cache
from typing import Any

import orjson
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games import catalog
from records import disclosure
from records.formats.json_record import ENVELOPE
from records.log import Log
from records.models import Event, Match
from records.seating import read_table


@lru_cache(maxsize=16)
def _log_of(match_id: str, head: str) -> Log:
    """One replay serves a whole page of events, until the head moves on."""
    return read_table(match_id).log


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ("id", "game", "status", "visibility", "seq", "created_at")
    list_filter = ["status", "game", "visibility"]
    search_fields = ["=id", "=seats__user__username"]
    ordering = ["-created_at"]
    fields = [
        *list_display,
        "players",
        "options",
        "clock",
        "rated",
        "creator",
        "outcome",
        "head",
        "due_at",
        "log",
    ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, by which the seed could be guessed.
        return lookup.partition("__")[0] in self.list_filter

    def players(self, match: Match) -> str:
        return ", ".join(
            f"bot {seat.bot}" if seat.bot else str(seat.user or "nobody") for seat in match.seats.all()
        )

    def log(self, match: Match) -> str:
        events = reverse("admin:records_event_changelist", query={"match__id__exact": match.id})
        return format_html('<a href="{}">{} events</a>', events, match.seq)


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ("seq", "match", "kind", "actor", "details", "at")
    fields = [*list_display, "hash"]
    ordering = ["-id"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).select_related("match")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Filtering on the data would let a hidden move be guessed.
        return lookup in ("match__id__exact", "kind")

    def details(self, event: Event) -> str:
        data = event.data
        if event.match.game not in catalog.kits():
            return "Its game is not installed."
        if catalog.kit(event.match.game).rules.has_secrets:
            shown = disclosure.event(_log_of(event.match_id, event.match.head), event.seq, None)
            data = {name: value for name, value in shown.items() if name not in ENVELOPE}
        return orjson.dumps(data).decode()
