"""The API of an event over the board."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.tournaments import marks, prizes, queries
from yonder.tournaments.actions import boards, series, slips, walk_ins
from yonder.tournaments.actions import prizes as prize_list
from yonder.tournaments.actions.base import check_arbiter
from yonder.tournaments.api import serializers
from yonder.tournaments.api.views import TournamentBase
from yonder.web import sizes
from yonder.web.api import listing, page_of, route
from yonder.web.serializers import Serializer, TextField, name_field, number_field, rating_field


class WalkInSerializer(serializers.DetailsSerializer):
    name = TextField(
        max_length=sizes.PERSON, required=False, help_text="Of a pair, both, with & between them."
    )
    rating = rating_field("By default, the register's.")
    person = s.IntegerField(min_value=1, required=False, help_text="Their number in the register.")
    line = TextField(max_length=sizes.PERSON, required=False, help_text='Such as "Jo Bloggs 1850".')
    namesake = s.BooleanField(required=False, help_text="They are not the person who has that name.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if not given.keys() & {"name", "person", "line"}:
            raise s.ValidationError({"name": "This field is required."})
        return super().validate(given)


class PairingAgainSerializer(serializers.BoardChangeSerializer):
    boards = s.ListField(child=number_field(1, 10_000), required=False, max_length=10)
    without = s.ListField(child=name_field(), required=False, max_length=10, help_text="Who has not come.")
    add = s.ListField(child=name_field(), required=False, max_length=10, help_text="Who has come late.")


class RepeatingSerializer(Serializer):
    days = number_field(1, 366, "How much later it starts, if it has a time. By default 7.")
    with_players = s.BooleanField(required=False, help_text="They are entered, and must check in.")


class PrizeSerializer(Serializer):
    name = TextField(max_length=sizes.TEAM)
    places = number_field(1, 100)
    rated_from, rated_below = rating_field("The least rating."), rating_field("The unrated count too.")
    born_from, born_until = number_field(1900, 2100, null=True), number_field(1900, 2100, null=True)
    sex = s.RegexField(r"\A[mw]\Z", required=False, allow_blank=True)
    is_extra = s.BooleanField(required=False, help_text="It can be won beside another prize.")
    remove = s.BooleanField(required=False, write_only=True)


class AwardSerializer(PrizeSerializer):
    terms = s.CharField()
    winners = s.ListField(child=s.DictField(), help_text='{"rank", "player", "points"}')
    unknown = s.ListField(child=s.CharField(), help_text="Players whose birth or sex is not known.")


class ProvisionalSerializer(Serializer):
    mark = s.ChoiceField(list(marks.MARKS), allow_blank=True, help_text="Empty takes it back.")


class RoomViewSet(TournamentBase):
    @route("POST entries/", serializers.EntrySerializer, 201, body=WalkInSerializer)
    def enter_walk_in(self, request: Request, tournament_id: str) -> Response:
        """Enters a player who needs no account. Over the board, they come from the register or join it."""
        return Response(queries.shown_entry(walk_ins.enter(self.user, tournament_id, self.body())), 201)

    @route("POST rounds/<int:number>/again/", serializers.RoundSerializer, body=PairingAgainSerializer)
    def pair_boards_again(self, request: Request, tournament_id: str, number: int) -> Response:
        """For arbiters, over the board: pairs a few boards again, and leaves the rest of the round."""
        boards.pair_again(self.user, tournament_id, number, self.body())
        return Response(queries.one_round(self.progress(), number))

    @route("POST repeat/", serializers.TournamentSerializer, 201, body=RepeatingSerializer)
    def repeat_tournament(self, request: Request, tournament_id: str) -> Response:
        """Makes the next event of its series, with the same settings."""
        body = self.body()
        made = series.repeat(self.user, tournament_id, body.get("days", 7), body.get("with_players", False))
        return self.whole(made.id, 201)

    @route("GET prizes/", page_of(AwardSerializer))
    def list_prizes(self, request: Request, tournament_id: str) -> Response:
        """For arbiters: the prizes, each with its winners as the table stands."""
        check_arbiter(request.user, (progress := self.progress()).tournament)
        return listing(prizes.awarded(progress))

    @route("POST prizes/", page_of(AwardSerializer), body=PrizeSerializer)
    def put_prize(self, request: Request, tournament_id: str) -> Response:
        """Adds a prize, or changes or removes the one of that name."""
        prize_list.put(self.user, tournament_id, self.body())
        return listing(prizes.awarded(self.progress()))


class SlipViewSet(TournamentBase):
    @route(
        "POST pairings/<int:pairing_id>/provisional/",
        serializers.PairingSerializer,
        body=ProvisionalSerializer,
    )
    def assume_result(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: a result that counts only for pairing the next round."""
        slips.assume(self.user, pairing_id, self.body()["mark"])
        return Response(queries.shown_pairing(*queries.pairing_of(pairing_id)))
