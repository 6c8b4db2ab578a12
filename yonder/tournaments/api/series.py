"""The API of series of tournaments."""

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.tournaments import series
from yonder.tournaments.actions import series as writing
from yonder.web import sizes
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import Serializer, TextField, number_field


def _ids(help_text: str) -> s.ListField:
    return s.ListField(
        child=TextField(max_length=40), required=False, max_length=sizes.SERIES, help_text=help_text
    )


class NewSeriesSerializer(Serializer):
    name = TextField(max_length=sizes.TITLE)
    best = number_field(1, sizes.SERIES, "How many of a player's results count. Null is all.", null=True)
    tournaments = _ids("Those to add.")


class SeriesChangeSerializer(NewSeriesSerializer):
    name = TextField(max_length=sizes.TITLE, required=False)
    without = _ids("Tournaments to take out.")


class SeriesSerializer(NewSeriesSerializer):
    id = s.CharField()
    url = s.CharField()
    tournaments = _ids("The oldest first.")
    standings = s.ListField(child=s.DictField(), help_text='{"rank", "player", "points", "results"}')


class SeriesViewSet(ApiViewSet):
    @route("POST", SeriesSerializer, 201, body=NewSeriesSerializer)
    def create_series(self, request: Request) -> Response:
        """For organisers."""
        return Response(series.shown(series.series_of(writing.create(self.user, self.body()).pk)), 201)

    @route("GET <slug:series_id>/", SeriesSerializer)
    def get_series(self, request: Request, series_id: str) -> Response:
        """With its table."""
        return Response(series.shown(series.series_of(series_id)))

    @route("PATCH <slug:series_id>/", SeriesSerializer, body=SeriesChangeSerializer)
    def change_series(self, request: Request, series_id: str) -> Response:
        """For its organiser."""
        writing.change(self.user, series_id, self.body())
        return Response(series.shown(series.series_of(series_id)))

    @route("DELETE <slug:series_id>/", OpenApiTypes.OBJECT)
    def delete_series(self, request: Request, series_id: str) -> Response:
        """For its organiser. Its tournaments stay."""
        writing.delete(self.user, series_id)
        return Response({})
