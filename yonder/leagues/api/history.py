"""The routes of a league's history."""

from typing import Any

from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from records.formats.choices import FileChoices
from records.formats.forms import forms
from yonder.leagues import queries
from yonder.leagues.actions import game_files, history
from yonder.leagues.actions.base import check_organiser
from yonder.leagues.history import export
from yonder.leagues.history import queries as shown
from yonder.leagues.history.plan import HistoryChoices, HistoryPlan, check_takes_history, kind_for
from yonder.spreadsheets.results import listed_in
from yonder.study import exports
from yonder.web import limits, sheets, sizes
from yonder.web.api import ApiViewSet, route
from yonder.web.json import FormOrJson
from yonder.web.serializers import Serializer, TextField, number_field

MOST_AT_ONCE = 2000  # rows


class MappingField(s.JSONField):
    """A JSON object in a field of a form."""

    def __init__(self, child: s.Field[Any, Any, Any, Any], help_text: str) -> None:
        super().__init__(binary=True, required=False, help_text=help_text)
        self.mapping = s.DictField(child=child)

    def to_internal_value(self, data: Any) -> Any:
        found = self.mapping.run_validation(super().to_internal_value(data))
        return {TextField(max_length=sizes.NAME).run_validation(key): value for key, value in found.items()}


class HistoryUploadSerializer(sheets.SheetUploadSerializer):
    same_as = MappingField(
        TextField(max_length=sizes.NAME, allow_blank=True),
        'Such as {"J. Doe": "jdoe"}: who a name is in the club, league or file. Empty is someone new.',
    )
    levels = MappingField(
        s.IntegerField(min_value=1, max_value=sizes.HISTORY_DIVISIONS),
        'Such as {"Premier": 1}. Without it, divisions with names are in the order of the file.',
    )
    skip_seasons = sheets.LinesField(required=False, help_text="The numbers of seasons to leave out.")
    enter = s.BooleanField(
        required=False,
        help_text="Whether those of the last season are entered for the next. By default they are, "
        "unless the league has entries of its own or `opt_in`.",
    )
    seen = TextField(max_length=40, required=False, help_text="The preview's `version`. Another is a 409.")
    background = s.BooleanField(
        required=False,
        help_text=f"Answers with a 202, and imports it as a job. Over {MOST_AT_ONCE:,} rows always are.",
    )

    def validate_skip_seasons(self, numbers: Any) -> Any:
        return sorted(self.validate_skip(numbers))


class PastDivisionSerializer(Serializer):
    name = s.CharField()
    level = s.IntegerField()
    size = s.IntegerField()


class PastSeasonSerializer(Serializer):
    number = s.IntegerField()
    status = s.CharField(help_text="new, replaced, unchanged, skipped or refused.")
    note = s.CharField()
    results = s.IntegerField()
    divisions = PastDivisionSerializer(many=True)


class PastNameSerializer(Serializer):
    name = s.CharField()
    is_team = s.BooleanField()
    origin = s.CharField(
        help_text="league if it knows them, member, new, or unknown after a wrong `same_as`."
    )
    taken_for = s.CharField()
    rows = s.IntegerField()


class PastRowSerializer(Serializer):
    line = s.IntegerField()
    status = s.CharField(help_text="taken, skipped or refused.")
    note = s.CharField()
    season = s.IntegerField(allow_null=True)
    division = s.CharField()
    round = s.IntegerField(allow_null=True)
    players = s.ListField(child=s.CharField())
    result = s.CharField()


class HistoryPlanSerializer(Serializer):
    sheet = sheets.SheetSerializer()
    seasons = PastSeasonSerializer(many=True)
    names = PastNameSerializer(many=True)
    levels = s.DictField(child=s.IntegerField(), help_text="Of the divisions that have names.")
    rows = PastRowSerializer(many=True, help_text="The first few, and those that are skipped or refused.")
    skipped = s.ListField(child=s.IntegerField(), help_text="The lines that are left out.")
    version = s.CharField(help_text="Of the league's history so far.")
    total = s.IntegerField()
    refused = s.IntegerField()
    enter = s.BooleanField(allow_null=True, help_text="Null unless the file brings the league's last season.")


class HistoryImportSerializer(Serializer):
    id = s.IntegerField()
    at = s.DateTimeField()
    seasons = s.ListField(child=s.IntegerField())
    may_undo = s.BooleanField()


class GameFileSerializer(Serializer):
    status = s.CharField(help_text="running or done.")
    progress = s.FloatField()
    attached = s.IntegerField()
    not_attached = s.IntegerField()
    left = s.ListField(child=s.DictField(), help_text='The first of those, as {"match", "players", "why"}.')
    faults = s.ListField(
        child=s.DictField(), help_text='Games that were not read: {"game", "line", "detail"}.'
    )


class HistorySerializer(Serializer):
    imports = HistoryImportSerializer(many=True)
    upload = sheets.UploadProgressSerializer(allow_null=True, help_text="The latest in the background.")
    games = GameFileSerializer(allow_null=True, help_text="The latest file of games.")


class GameUploadSerializer(sheets.EncodedUploadSerializer):
    season = number_field(1, sizes.SEASON_NUMBER, "If all the games are of one.", null=True)


class HistoryExportSerializer(Serializer):
    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return {"as": s.ChoiceField([*forms(), "csv"], required=False, help_text="By default, csv.")}


def _whole(request: Request, league_id: str, status: int = 200) -> Response:
    check_organiser(request.user, league := queries.league_of(league_id))
    return Response(shown.whole(league), status)


class HistoryUploadViewSet(ApiViewSet):
    parser_classes = [MultiPartParser]
    content_negotiation_class = FormOrJson

    @route("GET", HistorySerializer)
    def get_history(self, request: Request, league_id: str) -> Response:
        """For organisers: the imports of past seasons, and how far the latest files have come."""
        return _whole(request, league_id)

    @route(
        "POST",
        HistoryPlanSerializer,
        200,
        202,
        body=HistoryUploadSerializer,
        query=sheets.SheetQuerySerializer,
    )
    def import_history(self, request: Request, league_id: str) -> Response:
        """Imports all the seasons of a table of results, or none. Each replaces any earlier import."""
        check_organiser(self.user, league := queries.league_of(league_id))  # before the work of reading it
        body, kind = self.body(), kind_for(league)
        is_preview = bool(body.get("preview") or self.query().get("preview"))
        listed = listed_in(sheet := sheets.sheet_of(body, kind, is_preview))
        choices = HistoryChoices(**{name: body[name] for name in HistoryChoices._fields if name in body})
        plan = HistoryPlan(league, listed, choices)
        reply = shown.planned(plan, listed) | {"sheet": sheets.shown(sheet, kind)}
        if is_preview:
            return Response(reply)
        history.check(plan)
        is_job = body.get("background") or len(listed) > MOST_AT_ONCE
        (history.begin if is_job else history.take)(self.user, league_id, listed, choices)
        return Response(reply, 202 if is_job else 200)

    @route("POST games/", HistorySerializer, 202, body=GameUploadSerializer)
    def attach_games(self, request: Request, league_id: str) -> Response:
        """Imports a file of games in public, and attaches each to the imported result that it fits."""
        check_organiser(self.user, queries.league_of(league_id))
        body = self.body()
        choices = FileChoices(body.get("encoding", ""))
        game_files.begin(self.user, league_id, body["file"].read(), body.get("season"), choices)
        return _whole(request, league_id, 202)


class HistoryViewSet(ApiViewSet):
    @route("DELETE <int:import_id>/", HistorySerializer)
    def undo_history(self, request: Request, league_id: str, import_id: int) -> Response:
        """Takes an import's seasons out again, until a season has been built on them."""
        history.undo(self.user, league_id, import_id)
        return _whole(request, league_id)

    @route("GET export/", OpenApiTypes.BINARY, query=HistoryExportSerializer)
    def export_history(self, request: Request, league_id: str) -> HttpResponseBase:
        """All closed seasons: their results as the table that an import takes, or their games as records."""
        league, form = queries.league_of(league_id), self.query().get("as", "csv")
        limits.EXPORTS.hit(limits.caller(request))
        if form != "csv":
            return exports.of_many(
                request.user.pk, export.matches(league), league.name, form, with_notes=False
            )
        check_takes_history(league)
        headers = exports.attachment(league.name, form)
        return StreamingHttpResponse(exports.streamed(export.as_csv(league)), headers=headers)
