"""The routes for announcements, for a pairing's thread, and for finding a time."""

from django.utils import timezone
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from records.match.refusal import Refusal
from yonder.notices.queries import zone_of
from yonder.pairing.free_hours import HOURS_A_WEEK
from yonder.play.queries.chat import read_by
from yonder.tournaments import queries, suggestions
from yonder.tournaments.actions import free_hours, talk
from yonder.tournaments.meetings import meetings_of
from yonder.tournaments.models import FreeHours
from yonder.tournaments.posts import PostSerializer, shown
from yonder.tournaments.talk import check_is_in
from yonder.web import sizes
from yonder.web.api import ApiViewSet, SignedInViewSet, listing, page_of, route
from yonder.web.serializers import Serializer, TextField, zone_field


class ThreadMessageSerializer(PostSerializer):
    text = TextField(max_length=sizes.MESSAGE)
    call_arbiter = s.BooleanField(
        required=False, write_only=True, help_text="Puts it in the arbiters' inbox."
    )


class FreeHoursSerializer(Serializer):
    zone = zone_field("By default, that of your notices.", allow_blank=False)
    hours = s.ListField(
        child=s.IntegerField(min_value=0, max_value=HOURS_A_WEEK - 1),
        max_length=HOURS_A_WEEK,
        help_text="Of the week, from Monday's first as 0.",
    )


class SuggestionsSerializer(Serializer):
    windows = s.ListField(child=s.DictField(), help_text='{"from", "until", "times": [{"at", "clashes"}]}')
    unmarked = s.ListField(child=s.CharField(), help_text="The players who have marked no hours.")


class TournamentPostViewSet(ApiViewSet):
    @route("GET", page_of(PostSerializer))
    def list_tournament_posts(self, request: Request, tournament_id: str) -> Response:
        """Its latest announcements, the newest first."""
        return listing(map(shown, read_by(request.user.pk, queries.tournament_of(tournament_id).room)))

    @route("POST", PostSerializer, 201, body=PostSerializer)
    def post_to_tournament(self, request: Request, tournament_id: str) -> Response:
        """For organisers. Each entrant gets a notice that quotes its start."""
        return Response(shown(talk.post(self.user, tournament_id, self.body()["text"])), 201)

    @route("DELETE <int:post_id>/", None, 204)
    def delete_tournament_post(self, request: Request, tournament_id: str, post_id: int) -> Response:
        """For organisers."""
        talk.take_down(self.user, queries.tournament_of(tournament_id), post_id)
        return Response(status=204)


class ThreadViewSet(SignedInViewSet):
    @route("GET messages/", page_of(ThreadMessageSerializer))
    def list_messages(self, request: Request, pairing_id: int) -> Response:
        """For its players, captains and arbiters: the latest, the oldest first."""
        progress, pairing = queries.pairing_of(pairing_id)
        check_is_in(self.user, progress, pairing)
        return listing(map(shown, read_by(self.user.pk, pairing.room)[::-1]))

    @route("POST messages/", ThreadMessageSerializer, 201, body=ThreadMessageSerializer)
    def write_message(self, request: Request, pairing_id: int) -> Response:
        """A player's counts as making contact."""
        body = self.body()
        return Response(
            shown(talk.write(self.user, pairing_id, body["text"], body.get("call_arbiter", False))), 201
        )

    @route("DELETE call/", None, 204)
    def end_call(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: takes a call for one out of the inbox, as an answer does."""
        talk.end_call(self.user, pairing_id)
        return Response(status=204)

    @route("GET free-hours/", SuggestionsSerializer)
    def suggest_times(self, request: Request, pairing_id: int) -> Response:
        """For its players: where your usual free hours overlap with your opponent's."""
        own = (one for one in meetings_of(*queries.pairing_of(pairing_id)) if one.side_of(self.user.pk))
        if not (meeting := next(own, None)):
            raise Refusal("no_seat", "You do not play in this pairing.")
        if not meeting.is_arrangeable:
            raise Refusal("not_in_play", "This fixture needs no time.")
        return Response(suggestions.for_player(meeting, self.user.pk, timezone.now()))


class FreeHoursViewSet(SignedInViewSet):
    @route("GET", FreeHoursSerializer)
    def get_free_hours(self, request: Request) -> Response:
        """Your own."""
        own = FreeHours.objects.filter(user=self.user).values("zone", "hours").first()
        return Response(own or {"zone": str(zone_of(self.user.pk)), "hours": []})

    @route("POST", FreeHoursSerializer, body=FreeHoursSerializer)
    def set_free_hours(self, request: Request) -> Response:
        """Says when you can usually play. An opponent sees only where that overlaps with their own hours."""
        body = self.body()
        free_hours.mark(self.user, body.get("zone") or str(zone_of(self.user.pk)), body["hours"])
        return self.get_free_hours(request)
