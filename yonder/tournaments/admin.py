"""The desk's actions, for admins. Nothing is edited in place: each goes through the same functions."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games import catalog
from records.admin import ReadOnly
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import queries
from yonder.tournaments.actions import boards, byes, entries, results, rounds, settings
from yonder.tournaments.api import serializers
from yonder.tournaments.models import Decision, Entry, Pairing, Tournament
from yonder.tournaments.progress import Progress
from yonder.web.names import SearchesNames
from yonder.web.pages import user_of
from yonder.web.serializers import ReasonedSerializer, checked

Work = Callable[[User, Any, dict[str, Any]], object]


class Details(ActionForm):
    players = forms.CharField(
        required=False,
        help_text="Separated by semicolons.",
        widget=forms.TextInput({"placeholder": "one; other"}),
    )
    number = forms.IntegerField(label="Round, or seconds", required=False)
    reason = forms.CharField(required=False)


def action(name: str, description: str, work: Work) -> Any:
    """For all the selected rows, or if one is refused for none."""

    def run(model_admin: admin.ModelAdmin[Any], request: HttpRequest, selected: QuerySet[Any]) -> None:
        names = [name.strip() for name in request.POST.get("players", "").split(";") if name.strip()]
        given = {
            "names": names,
            "number": request.POST.get("number"),
            "reason": request.POST.get("reason", ""),
        }
        try:
            with transaction.atomic():
                for row in selected:
                    work(user_of(request), row, given)
        except Refusal as refusal:
            model_admin.message_user(request, refusal.detail, messages.ERROR)
        else:
            model_admin.message_user(request, "Done.")

    run.__name__ = name
    return admin.action(run, description=description)


def _next(tournament: Tournament) -> int:
    return Progress(tournament).paired + 1


def _name(entry: Entry) -> str:
    """With any number that tells it from a namesake."""
    return Progress(entry.tournament).entries[entry.pk].name


def _two(given: dict[str, Any]) -> list[str]:
    return list(checked(serializers.TwoPlayersSerializer, {"players": given["names"]})["players"])


def _enter(user: User, tournament: Tournament, given: dict[str, Any]) -> None:
    for name in given["names"]:
        player, _, partner = name.partition(" & ")
        entries.join(user, tournament.id, {"player": player, "partner": partner})


def _swap(user: User, tournament: Tournament, given: dict[str, Any]) -> None:
    boards.swap(user, tournament.id, _next(tournament), {"players": _two(given)})


def _result(kind: str) -> Work:
    return lambda user, pairing, given: results.enter_result(
        user,
        pairing.pk,
        checked(serializers.RulingSerializer, given | {"kind": kind, "winners": given["names"]}),
    )


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, SearchesNames):
    list_display = ("name", "game", "format", "status", "organiser", "warnings", "desk")
    list_filter = ["status", "format", "game"]
    search_fields = ["name"]
    action_form = Details
    actions = [
        action("enter", "Enter the players", _enter),
        action(
            "forbid",
            "Keep the two players apart",
            lambda user, t, given: entries.forbid(user, t.id, _two(given)),
        ),
        action(
            "preview",
            "Preview the next round",
            lambda user, t, _: rounds.pair(user, t.id, _next(t), publish=False),
        ),
        action("swap", "Swap the two players in the preview", _swap),
        action(
            "publish", "Pair and publish the next round", lambda user, t, _: rounds.pair(user, t.id, _next(t))
        ),
        action(
            "unpair",
            "Unpair the last round, and call off its games",
            lambda user, t, _: rounds.unpair(user, t.id, len(Progress(t).rounds)),
        ),
        action(
            "hand_over",
            "Hand over to the organiser named under Players",
            lambda user, t, given: settings.hand_over(user, t.id, "; ".join(given["names"])),
        ),
    ]

    def desk(self, tournament: Tournament) -> str:
        return format_html(
            '<a href="{0}desk/">Desk</a>, <a href="{0}settings/">settings</a>', tournament.get_absolute_url()
        )

    def warnings(self, tournament: Tournament) -> str:
        if tournament.status == "finished" or tournament.game not in catalog.kits():
            return ""
        progress = Progress(tournament)
        return " ".join([tournament.trouble, *queries.round_warnings(progress, len(progress.rounds))])


@admin.register(Entry)
class EntryAdmin(ReadOnly, SearchesNames):
    list_display = ("name", "tournament", "number", "status", "checked_in", "byes")
    list_filter = ["status", "tournament"]
    search_fields = [
        "team",
        "bot_name",
        "memberships__player__own_name",
        "memberships__player__user__username",
    ]
    action_form = Details
    actions = [
        action("check_in", "Check in", lambda user, e, _: entries.check_in(user, e.tournament_id, _name(e))),
        action(
            "bye",
            "Give a bye in the round",
            lambda user, e, given: byes.ask_for(
                user,
                e.tournament_id,
                checked(serializers.ByeSerializer, {"player": _name(e), "round": given["number"]}),
            ),
        ),
        action(
            "withdraw",
            "Withdraw, which in a league forfeits their open fixtures for good",
            lambda user, e, _: entries.withdraw(user, e.tournament_id, _name(e)),
        ),
        action(
            "bring_back",
            "Bring back",
            lambda user, e, _: entries.join(user, e.tournament_id, {"player": _name(e)}),
        ),
        action(
            "disqualify",
            "Disqualify, which forfeits their unfinished games for good",
            lambda user, e, given: entries.disqualify(
                user, e.tournament_id, _name(e), checked(ReasonedSerializer, given)["reason"]
            ),
        ),
    ]


@admin.register(Pairing)
class PairingAdmin(ReadOnly, admin.ModelAdmin[Pairing]):
    list_display = ("tournament", "round", "board", "players")
    list_filter = ["round__tournament", "round__number"]
    list_select_related = ["round__tournament"]
    ordering = ["-round", "board"]
    action_form = Details
    actions = [
        action("played", "Result: the players won, or if none a draw", _result("played")),
        action("forfeit", "Result: the players won by forfeit, or if none nobody came", _result("forfeit")),
        action("void", "Result: void", _result("void")),
        action(
            "adjudicate",
            "Adjudicate for the players, or if none a draw",
            lambda user, p, given: results.adjudicate(
                user, p.pk, checked(serializers.AdjudicationSerializer, given | {"winners": given["names"]})
            ),
        ),
        action(
            "add_time",
            "Give the player the seconds",
            lambda user, p, given: results.add_time(
                user,
                p.pk,
                checked(
                    serializers.MoreTimeSerializer,
                    given | {"player": "; ".join(given["names"]), "seconds": given["number"]},
                ),
            ),
        ),
    ]

    def tournament(self, pairing: Pairing) -> str:
        return pairing.round.tournament.name

    def players(self, pairing: Pairing) -> str:
        names = {one.pk: one.name for one in Entry.with_players(Entry.objects.filter(pk__in=pairing.entries))}
        return " – ".join(names[pk] for pk in pairing.entries)


@admin.register(Decision)
class DecisionAdmin(ReadOnly, admin.ModelAdmin[Decision]):
    list_display = ("at", "tournament", "by", "text", "why")
    list_filter = ["tournament", "kind"]
    ordering = ["-id"]
