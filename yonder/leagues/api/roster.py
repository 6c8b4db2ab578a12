"""The routes of a league's roster. All are for its organisers."""

from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.leagues import invitations as shown
from yonder.leagues import queries, uploads
from yonder.leagues.actions import invitations, roster
from yonder.leagues.actions.base import check_organiser
from yonder.leagues.models import RosterUpload
from yonder.leagues.roster import STATUSES, RosterPlan, kind_for
from yonder.spreadsheets.people import WhoIsWho, listed_in
from yonder.web import sheets
from yonder.web.api import ApiViewSet, route
from yonder.web.json import FormOrJson
from yonder.web.links import to_share
from yonder.web.serializers import Serializer


class RosterUploadSerializer(sheets.PeopleUploadSerializer):
    mail = s.BooleanField(required=False, help_text="False keeps new invitations from being mailed.")
    background = s.BooleanField(required=False, help_text="Answers with a 202, and imports it as a job.")


class InvitedSerializer(Serializer):
    email = s.CharField()
    division = s.IntegerField(allow_null=True)
    team = s.CharField()
    invitation = s.CharField(allow_null=True, help_text="The link that claims the place, until it is used.")


class RosterRowSerializer(sheets.PersonRowSerializer, InvitedSerializer):
    status = s.ChoiceField(STATUSES, help_text="A new row is invited, or entered if it is a member.")


class RosterImportSerializer(Serializer):
    rows = RosterRowSerializer(many=True, help_text="Empty in the background.")
    sheet = sheets.SheetSerializer()


class EnrolmentSerializer(InvitedSerializer):
    id = s.IntegerField()
    name = s.CharField()
    rating = s.IntegerField(allow_null=True)
    status = s.CharField(help_text="invited, or entered once the place is a member's.")
    member = s.CharField(allow_null=True)
    mailed_at = s.DateTimeField(allow_null=True)


class RosterSerializer(Serializer):
    rows = EnrolmentSerializer(many=True)
    upload = sheets.UploadProgressSerializer(allow_null=True, help_text="The latest in the background.")


def _whole(request: Request, league_id: str) -> Response:
    check_organiser(request.user, league := queries.league_of(league_id))
    upload = uploads.latest(RosterUpload, league)  # first, so that the rows of one that is done are there
    return Response({"rows": shown.everyone(league, to_share(request._request)), "upload": upload})


class RosterViewSet(ApiViewSet):
    parser_classes = [MultiPartParser]
    content_negotiation_class = FormOrJson

    @route("GET", RosterSerializer)
    def get_roster(self, request: Request, league_id: str) -> Response:
        """For organisers: everyone whom a roster has listed, with their addresses and invitations."""
        return _whole(request, league_id)

    @route(
        "POST",
        RosterImportSerializer,
        200,
        202,
        body=RosterUploadSerializer,
        query=sheets.SheetQuerySerializer,
    )
    def import_roster(self, request: Request, league_id: str) -> Response:
        """Enters all the people of a table, or none. Those who are in already get only what differs."""
        check_organiser(self.user, league := queries.league_of(league_id))  # before the work of reading it
        body, kind = self.body(), kind_for(league)
        is_preview = bool(body.get("preview") or self.query().get("preview"))
        sheet = sheets.sheet_of(body, kind, is_preview)
        listed, choices = listed_in(sheet), WhoIsWho(body.get("members"), body.get("namesakes"))
        if is_preview:
            plan = RosterPlan(league, listed, choices)
        elif body.get("background"):
            roster.begin(self.user, league_id, listed, choices, body.get("mail", True))
            return Response({"rows": [], "sheet": sheets.shown(sheet, kind)}, 202)
        else:
            plan = roster.take(self.user, league_id, listed, choices, body.get("mail", True))
        rows = shown.planned(league, plan.rows, to_share(request._request), is_preview)
        return Response({"rows": rows, "sheet": sheets.shown(sheet, kind)})


class InvitationViewSet(ApiViewSet):
    @route("POST mail/", RosterSerializer)
    def mail_invitations(self, request: Request, league_id: str) -> Response:
        """Mails each invitation that has an address and has not been mailed."""
        invitations.mail_the_rest(self.user, league_id)
        return _whole(request, league_id)

    @route("POST <int:person_id>/invitation/", RosterSerializer)
    def renew_invitation(self, request: Request, league_id: str, person_id: int) -> Response:
        """Makes a new link in the place of the old one."""
        invitations.renew(self.user, league_id, person_id)
        return _whole(request, league_id)

    @route("DELETE <int:person_id>/", RosterSerializer)
    def remove_from_roster(self, request: Request, league_id: str, person_id: int) -> Response:
        """Takes someone who is only invited out of the seasons to come, and forgets their address."""
        invitations.remove(self.user, league_id, person_id)
        return _whole(request, league_id)
