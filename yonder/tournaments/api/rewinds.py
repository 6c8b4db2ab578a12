"""The route by which an arbiter puts a match back."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from records import states
from yonder.live import matches
from yonder.play.queries.tables import open_table
from yonder.tournaments.actions import rewinds
from yonder.tournaments.api.serializers import PairingSeenSerializer
from yonder.web.api import ApiViewSet, route

STATE = {"$ref": "#/components/schemas/State"}  # its serializer is another app's


class RewindSerializer(PairingSeenSerializer):
    seq = s.IntegerField(min_value=1, help_text="The match goes back to just after this event.")


class RewindViewSet(ApiViewSet):
    @route("POST rewind/", STATE, 201, 200, body=RewindSerializer)
    def rewind_match(self, request: Request, match_id: str) -> Response:
        """For its event's arbiters: puts it back with its clocks, even if it has ended. A repeat is a 200."""
        open_table(self.user.pk, match_id)
        is_new = rewinds.rewind(self.user, match_id, self.body())
        table = matches.stored(match_id)
        return Response(states.state(table, table.viewing_seat(self.user.pk)), 201 if is_new else 200)
