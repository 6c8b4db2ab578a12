"""What replies look like. These serializers only describe them, for the OpenAPI schema."""

from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers as s

from records.match.refusal import STATUSES as CODES
from records.models import STATUSES, VISIBILITIES
from yonder.play.api.shapes import Clock, Shape


def numbers(**kwargs: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **kwargs)


def page_of(item: type[Shape]) -> Shape:
    fields: dict[str, Any] = {"results": item(many=True), "next": s.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__}List", fields)


class Error(Shape):
    code = s.ChoiceField(list(CODES))
    detail = s.CharField()


class Game(Shape):
    slug = s.CharField()
    name = s.CharField()
    summary = s.CharField()
    seats = numbers(help_text="The numbers of seats that it can have.")
    options = s.DictField(help_text="A JSON schema for each option.")


class Seat(Shape):
    side = s.CharField()
    user = s.CharField(required=False, allow_null=True)
    joined = s.BooleanField(required=False)
    alias = s.CharField(required=False, help_text="In an import, instead of `user`.")
    bot = s.IntegerField(required=False)
    open = s.BooleanField(required=False)
    link = s.BooleanField(required=False, help_text="An open seat that needs the invitation's code.")


class Outcome(Shape):
    winners = numbers(help_text="Empty for a draw, which the seats of rank 1 share.")
    reason = s.CharField()
    ranks = numbers()
    scores = numbers(allow_null=True)


class Offer(Shape):
    seq = s.IntegerField()
    kind = s.ChoiceField(["draw", "takeback", "pause", "resume"])
    seat = s.IntegerField()
    agreed = numbers()


class Clocks(Shape):
    remaining = numbers(help_text="Milliseconds by seat, as of `as_of`.")
    banks = numbers(required=False, help_text="The part of `remaining` that is in each seat's bank.")
    running = numbers()
    as_of = s.DateTimeField()


class Absence(Shape):
    seat = s.IntegerField()
    until = s.DateTimeField()


class Vacation(Shape):
    until = s.DateTimeField(allow_null=True, help_text="Null unless you are on vacation.")
    left = s.IntegerField(help_text="Milliseconds of this year's allowance that have not been used yet.")
    allowance = s.IntegerField(help_text="Milliseconds a year.")


class Started(Shape):
    match = s.CharField()
    at = s.DateTimeField()


class NextMatch(Shape):
    match = s.CharField(allow_null=True)
    waiting = s.IntegerField(help_text="How many matches wait for your move, not counting `after`.")


class Timer(Shape):
    remaining = s.IntegerField(help_text="Milliseconds, as of `as_of`.")
    length = s.IntegerField(help_text="Milliseconds from its start.")
    as_of = s.DateTimeField()


class Summary(Shape):
    id = s.CharField()
    game = s.CharField()
    options = s.DictField()
    seats = Seat(many=True)
    clock = Clock(allow_null=True)
    rated = s.BooleanField()
    imported = s.BooleanField()
    event = s.CharField(required=False, help_text="In lists.")
    played_on = s.DateField(required=False, allow_null=True, help_text="In lists.")
    visibility = s.ChoiceField(VISIBILITIES)
    status = s.ChoiceField(STATUSES)
    seq = s.IntegerField()
    head = s.CharField()
    to_move = s.ListField(help_text='Seats, "chance" and "referee".')
    outcome = Outcome(allow_null=True)


class State(Summary):
    seat = s.IntegerField(allow_null=True, help_text="Whose view this is.")
    legal_moves = s.ListField(child=s.CharField())
    actions = s.ListField(child=s.CharField())
    offers = Offer(many=True)
    retired = numbers(help_text="Seats that resigned or ran out of time.")
    view = s.DictField()
    scene = s.DictField()
    clocks = Clocks(allow_null=True)
    vacations = Absence(many=True, help_text="The seats whose clocks stand for a vacation.")
    timer = Timer(allow_null=True, help_text="Until the game's next tile, countdown or end.")
    invite = s.CharField(
        required=False, help_text="In the reply that creates a private match, or a seat for a link."
    )


class Event(Shape):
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


class Message(Shape):
    id = s.IntegerField()
    author = s.CharField()
    by_player = s.BooleanField()
    text = s.CharField()
    at = s.DateTimeField()
