"""The particulars of an event for its TRF file, and what that still lacks."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.tournaments import queries, report_gaps
from yonder.tournaments.actions import particulars
from yonder.tournaments.actions.base import check_arbiter
from yonder.tournaments.report_fields import ParticularsSerializer
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import Serializer


class ReportGapSerializer(Serializer):
    kind = s.CharField()
    text = s.CharField()
    items = s.ListField(child=s.CharField(), help_text="The players, boards or rounds that it is about.")


class RatingReportSerializer(ParticularsSerializer):
    missing = ReportGapSerializer(many=True)


class RatingReportViewSet(ApiViewSet):
    @route("GET", RatingReportSerializer)
    def get_rating_report(self, request: Request, tournament_id: str) -> Response:
        """For arbiters: the event's particulars, and what a rating officer would miss in its TRF file."""
        progress = queries.progress_of(tournament_id)
        check_arbiter(self.user, progress.tournament)
        return Response(report_gaps.shown(progress))

    @route("PATCH", RatingReportSerializer, body=ParticularsSerializer)
    def change_rating_report(self, request: Request, tournament_id: str) -> Response:
        """For arbiters. The particulars are in the TRF file that anyone can download."""
        particulars.change(self.user, tournament_id, self.body())
        return Response(report_gaps.shown(queries.progress_of(tournament_id)))
