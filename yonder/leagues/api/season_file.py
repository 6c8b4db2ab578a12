"""The route for a closed season's file."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.request import Request

from yonder.leagues import queries, season_file
from yonder.web import limits
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import Serializer


class SeasonExportSerializer(Serializer):
    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return {"as": s.ChoiceField(["event"], required=False)}


class SeasonFileViewSet(ApiViewSet):
    @route("GET export/", OpenApiTypes.BINARY, query=SeasonExportSerializer)
    def export_season(self, request: Request, league_id: str, number: int) -> HttpResponseBase:
        """A closed season with all its divisions, as one file for `yonder verify`."""
        self.query()
        season = queries.season_of(queries.league_of(league_id), number)
        limits.EXPORTS.hit(limits.caller(request))
        return season_file.of_season(season)
