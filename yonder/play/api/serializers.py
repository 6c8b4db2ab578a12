"""Requests, with which sockets also check their frames, and then replies."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from games.bots import LEVELS
from records.match.commands import ACTIONS
from records.models import MatchStatus, Visibility
from yonder.web import sizes
from yonder.web.serializers import (
    ClockSerializer,
    MatchSettingsSerializer,
    OutcomeSerializer,
    Serializer,
    TextField,
    numbers_field,
    seq_field,
)


class SeatRequestSerializer(Serializer):
    user = TextField(required=False, max_length=150)
    bot = s.IntegerField(required=False, min_value=min(LEVELS), max_value=max(LEVELS))
    open = s.BooleanField(required=False)
    link = s.BooleanField(required=False, help_text="Open only to whoever has the `invite`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1 or False in (attrs.get("open"), attrs.get("link")):
            raise s.ValidationError(
                'A seat is one of {"user": NAME}, {"bot": LEVEL}, {"open": true}, {"link": true}.'
            )
        return attrs


class NewMatchSerializer(MatchSettingsSerializer):
    seats = s.ListField(child=SeatRequestSerializer(), max_length=sizes.SEATS)
    visibility = s.ChoiceField(Visibility.values, required=False)
    line = s.ListField(
        required=False, help_text="Starts an unrated match from the position after these [actor, move] pairs."
    )


class AsSeatSerializer(Serializer):
    seat = s.IntegerField(required=False, allow_null=True, help_text="For a caller who holds several.")


class JoinSerializer(AsSeatSerializer):
    invite = TextField(
        required=False, max_length=100, help_text="For a private match, or a seat kept for a link."
    )


class KeyedSerializer(AsSeatSerializer):
    key = TextField(
        required=False,
        allow_null=True,
        max_length=sizes.KEY,
        trim_whitespace=False,
        help_text="Makes it safe to send the request again.",
    )


class MoveSerializer(KeyedSerializer):
    move = TextField(max_length=sizes.MOVE)
    seq = seq_field(allow_null=True, help_text="The state's seq when the move was chosen.")


class ActionSerializer(KeyedSerializer):
    action = s.ChoiceField(list(ACTIONS))
    offer = seq_field(allow_null=True, help_text="The seq of the offer to accept or decline.")
    seq = seq_field(allow_null=True, help_text="The state's seq when the action was chosen.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] in ("accept", "decline") and attrs.get("offer") is None:
            raise s.ValidationError({"offer": "Give the seq of the offer."})
        return attrs


class RematchSerializer(Serializer):
    only_accept = s.BooleanField(required=False, help_text="Refuse, rather than offer a new one.")


class OpenRematchSerializer(Serializer):
    match = s.CharField(allow_null=True, help_text="Null if there is none, or it was called off.")


class SayingSerializer(Serializer):
    text = TextField(max_length=sizes.CHAT)


class LeavingSerializer(Serializer):
    days = s.IntegerField(
        required=False, min_value=1, max_value=366, help_text="Without it, until the allowance is used."
    )
    replaces = s.DateTimeField(
        required=False, allow_null=True, help_text="The `until` that you know of. If it has changed, a 409."
    )


class CyclingSerializer(Serializer):
    after = TextField(required=False, max_length=32, help_text="The match that you are looking at.")


class LookingSerializer(AsSeatSerializer):
    at = seq_field(help_text="The state after this event.")


class FollowingSerializer(AsSeatSerializer):
    after = seq_field(help_text="Only the events after this one.")


class GameSerializer(Serializer):
    slug = s.CharField()
    name = s.CharField()
    summary = s.CharField()
    seats = numbers_field(help_text="The numbers of seats that it can have.")
    options = s.DictField(help_text="A JSON schema for each option.")


class SeatSerializer(Serializer):
    side = s.CharField()
    user = s.CharField(required=False, allow_null=True)
    joined = s.BooleanField(required=False)
    alias = s.CharField(required=False, help_text="In an import, instead of `user`.")
    bot = s.IntegerField(required=False)
    open = s.BooleanField(required=False)
    link = s.BooleanField(required=False, help_text="An open seat that needs the invitation's code.")


class OfferSerializer(Serializer):
    seq = s.IntegerField()
    kind = s.ChoiceField(["draw", "takeback", "pause", "resume"])
    seat = s.IntegerField()
    agreed = numbers_field()


class ClocksSerializer(Serializer):
    remaining = numbers_field(help_text="Milliseconds by seat, as of `as_of`.")
    banks = numbers_field(required=False, help_text="The part of `remaining` that is in each seat's bank.")
    running = numbers_field()
    as_of = s.DateTimeField()


class AbsenceSerializer(Serializer):
    seat = s.IntegerField()
    until = s.DateTimeField()


class VacationSerializer(Serializer):
    until = s.DateTimeField(allow_null=True, help_text="Null unless you are on vacation.")
    left = s.IntegerField(help_text="Milliseconds of this year's allowance that have not been used yet.")
    allowance = s.IntegerField(help_text="Milliseconds a year.")


class StartedSerializer(Serializer):
    match = s.CharField()
    at = s.DateTimeField()


class NextMatchSerializer(Serializer):
    match = s.CharField(allow_null=True)
    waiting = s.IntegerField(help_text="How many matches wait for your move, not counting `after`.")


class TimerSerializer(Serializer):
    remaining = s.IntegerField(help_text="Milliseconds, as of `as_of`.")
    length = s.IntegerField(help_text="Milliseconds from its start.")
    as_of = s.DateTimeField()


class SummarySerializer(Serializer):
    id = s.CharField()
    game = s.CharField()
    options = s.DictField()
    seats = SeatSerializer(many=True)
    clock = ClockSerializer(allow_null=True)
    rated = s.BooleanField()
    imported = s.BooleanField()
    event = s.CharField(required=False, help_text="In lists.")
    created_at = s.DateTimeField(required=False, help_text="In lists.")
    played_on = s.DateField(required=False, allow_null=True, help_text="In lists.")
    visibility = s.ChoiceField(Visibility.values)
    status = s.ChoiceField(MatchStatus.values)
    seq = s.IntegerField()
    head = s.CharField()
    to_move = s.ListField(help_text='Seats, "chance" and "referee".')
    outcome = OutcomeSerializer(allow_null=True)


class StateSerializer(SummarySerializer):
    seat = s.IntegerField(allow_null=True, help_text="Whose view this is.")
    legal_moves = s.ListField(child=s.CharField())
    actions = s.ListField(child=s.CharField())
    offers = OfferSerializer(many=True)
    retired = numbers_field(help_text="Seats that resigned or ran out of time.")
    view = s.DictField()
    scene = s.DictField()
    recap = s.DictField(help_text="For display: what has happened since this seat's last move.")
    clocks = ClocksSerializer(allow_null=True)
    vacations = AbsenceSerializer(many=True, help_text="The seats whose clocks stand for a vacation.")
    timer = TimerSerializer(allow_null=True, help_text="Until the game's next tile, countdown or end.")
    gathering = s.DictField(
        required=False,
        help_text="Before a race: the seats that are `awaited`, and when the countdown `ends`.",
    )
    invite = s.CharField(
        required=False, help_text="In the reply that creates a private match, or a seat for a link."
    )


@extend_schema_serializer(extensions={"x-other-fields": True})
class EventSerializer(Serializer):
    """Each kind of event adds its own fields, which docs/record.md lists."""

    seq = s.IntegerField()
    kind = s.CharField()
    actor = s.JSONField(allow_null=True)
    at = s.DateTimeField()
    hash = s.CharField()
    move = s.CharField(required=False, allow_null=True)
    text = s.CharField(
        required=False, help_text="The move as people read it, or what kind it is if it is hidden."
    )
    concerns = s.IntegerField(
        required=False, allow_null=True, help_text="The seat that a roll or a verdict is for."
    )
    is_claim = s.BooleanField(required=False, help_text="A word that waits for a verdict.")
    unknown = s.ListField(
        child=s.CharField(), required=False, help_text="The words that the dictionary lacks."
    )
    why = s.CharField(required=False, help_text="Why a word gained nothing.")


class MessageSerializer(Serializer):
    id = s.IntegerField()
    author = s.CharField()
    by_player = s.BooleanField()
    text = s.CharField()
    at = s.DateTimeField()
