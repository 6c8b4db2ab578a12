import re
from contextlib import suppress
from datetime import date
from typing import Any

from rest_framework import serializers as s

from records.formats.forms import forms
from yonder.pairing.standings import EDITIONS
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import LeaverRule, ResultKind, TournamentStatus, Venue
from yonder.tournaments.scoring_fields import ScoringSerializer
from yonder.web import sizes
from yonder.web.serializers import (
    DAY,
    MatchSettingsSerializer,
    MomentField,
    ReasonedSerializer,
    Serializer,
    SubjectSerializer,
    TextField,
    name_field,
    names_field,
    number_field,
    rating_field,
)
from yonder.web.sheets import PersonRowSerializer, SheetSerializer, UploadSerializer

YEAR = 365 * 24 * 60  # minutes

DESPITE_CLASH = "Goes ahead although a player has another fixture at that time."


def seen(what: str) -> TextField:
    return TextField(
        required=False, max_length=40, help_text=f"{what} as you last read it. Any other is a 409."
    )


class KeizerSerializer(Serializer):
    top = s.FloatField(min_value=1, max_value=10, required=False, help_text="Times the number of players.")
    absence = s.FloatField(min_value=0, max_value=1, required=False, help_text="Of one's own value.")
    bye = s.FloatField(min_value=0, max_value=1, required=False, help_text="Of one's own value.")
    gap = number_field(0, 10, "Rounds in which two do not meet again.")


class TournamentChangeSerializer(MatchSettingsSerializer, ScoringSerializer):
    name = TextField(max_length=sizes.TITLE, required=False)
    game = None  # type: ignore[assignment]
    format = s.ChoiceField(list(FORMATS), required=False)
    rounds = number_field(1, sizes.ROUNDS, "By default, what suits the field.", null=True)
    cycles = number_field(1, 2, "2 makes a round robin double.")
    minutes = number_field(1, 7 * 24 * 60, "How long an arena pairs.", null=True)
    legs = number_field(1, sizes.LEGS, "Games in each pairing, with the sides swapped.")
    leaver_rule = s.ChoiceField(LeaverRule.values, required=False, help_text="For a round robin.")
    plans = s.BooleanField(required=False, help_text="Whether its new matches allow conditional moves.")
    edition = s.ChoiceField(EDITIONS, required=False)
    seeding = s.ChoiceField(["entry", "rating"], required=False)
    cap = number_field(2, sizes.ENTRIES, null=True)
    is_open = s.BooleanField(required=False, help_text="Whether members can enter themselves.")
    check_in = s.BooleanField(required=False)
    no_show_minutes = number_field(
        0, YEAR, "The time for a first move. 0 is no limit, and null follows the clock.", null=True
    )
    starts_at = MomentField(required=False, allow_null=True)
    round_minutes = number_field(0, YEAR, "From one round's start to the next. Null is by hand.", null=True)
    arbiters = names_field()
    venue = s.ChoiceField(Venue.values, required=False, help_text="Over the board, no matches are made.")
    accelerated = s.BooleanField(required=False, help_text="For a Swiss: by FIDE's Baku method.")
    keizer = KeizerSerializer(required=False)
    players_report = s.BooleanField(required=False, help_text="By the QR code on their result slip.")


class NewTournamentSerializer(TournamentChangeSerializer):
    name = TextField(max_length=sizes.TITLE)
    game = TextField(max_length=100)  # type: ignore[assignment]
    format = s.ChoiceField(list(FORMATS))
    players = s.ListField(
        required=False, max_length=2 * sizes.ENTRIES, help_text='Names, pairs of names, or {"bot": LEVEL}.'
    )


class JoiningSerializer(SubjectSerializer):
    partner = name_field(required=False)
    bot = number_field(1, 5, "Enters a bot of this level instead.")
    seen = seen("The entry's `status`")


class BirthField(TextField):
    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        with suppress(ValueError):
            if re.fullmatch(r"(19|20)[0-9]{2}(-[0-9]{2}){0,2}", text) and date.fromisoformat(
                f"{text}-01-01"[:10]
            ):
                return text
        raise s.ValidationError("Write it as 1990-05-17, or as a year alone.")


def _detail(pattern: str, fault: str) -> s.RegexField:
    return s.RegexField(
        rf"\A({pattern})\Z", required=False, allow_blank=True, error_messages={"invalid": fault}
    )


class DetailsSerializer(Serializer):
    real_name = name_field(required=False, allow_blank=True, help_text="Of a member, for a rating officer.")
    fide_id = _detail("[0-9]{1,11}", "It is a number of up to 11 digits.")
    title = _detail("[A-Za-z]{1,3}", "It is up to three letters, such as FM.")
    federation = _detail("[A-Za-z]{3}", "It is three letters, such as NOR.")
    sex = _detail("[mw]", "It is m or w.")
    born = BirthField(required=False, allow_blank=True, help_text="For arbiters alone.")
    club = TextField(required=False, allow_blank=True, max_length=sizes.TEAM)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        tidy = {key: " ".join(given[key].split()) for key in given.keys() & {"name", "real_name", "club"}}
        return given | tidy | {key: given[key].upper() for key in given.keys() & {"title", "federation"}}


class CheckInSerializer(SubjectSerializer):
    cancel = s.BooleanField(required=False)


class EntryChangeSerializer(DetailsSerializer):
    table = number_field(1, sizes.ENTRIES, "The board at which they always play.", null=True)
    name = name_field(required=False, help_text="Of a player who has no account.")
    rating = rating_field(
        help_text="Null gives a member their rating in the club.",
    )


class ByeSerializer(SubjectSerializer):
    round = s.IntegerField(min_value=1, max_value=sizes.ROUNDS)
    points = s.ChoiceField([0, 0.5, 1], required=False, help_text="For an organiser.")
    cancel = s.BooleanField(required=False)


class TwoPlayersSerializer(Serializer):
    players = s.ListField(child=name_field(), min_length=2, max_length=2)


class ForbiddingSerializer(TwoPlayersSerializer):
    lift = s.BooleanField(required=False)


class RoundsSeenSerializer(Serializer):
    seen = seen("The tournament's `version`")


class BoardChangeSerializer(RoundsSeenSerializer):
    despite_rules = s.BooleanField(
        required=False, help_text="Changes a published round although that breaks a rule."
    )


class SwappingSerializer(TwoPlayersSerializer, BoardChangeSerializer):
    pass


class NewRoundSerializer(RoundsSeenSerializer):
    number = s.IntegerField(min_value=1, max_value=10_000)
    publish = s.BooleanField(required=False, help_text="False makes a preview, which only the desk sees.")
    background = s.BooleanField(required=False, help_text="True leaves a large Swiss to a job.")


class RoundDeadlinesSerializer(Serializer):
    contact_by = MomentField(required=False)
    play_by = MomentField(required=False)


class BoardSerializer(Serializer):
    board = number_field(1, sizes.LEGS, "One board of a fixture between teams.", null=True)


class PairingSeenSerializer(ReasonedSerializer):
    seen = seen("The pairing's `version`")


class AdjudicationSerializer(PairingSeenSerializer):
    winners = s.ListField(child=name_field(), required=False, max_length=8)
    match = TextField(required=False, max_length=40, help_text="If several legs are in play.")


class RulingSerializer(PairingSeenSerializer, BoardSerializer):
    reason = TextField(
        max_length=sizes.REASON,
        required=False,
        allow_blank=True,
        help_text="Over the board, only a correction needs one.",
    )
    kind = s.ChoiceField(ResultKind.values)
    winners = s.ListField(child=name_field(), required=False, max_length=8)
    ranks = s.DictField(child=number_field(1, 8), required=False, help_text="By name, instead of `winners`.")
    scores = s.DictField(
        child=s.FloatField(min_value=0, max_value=sizes.LEGS),
        required=False,
        help_text="Teams' board points.",
    )


class MoreTimeSerializer(PairingSeenSerializer):
    player = name_field()
    seconds = s.IntegerField(min_value=1, max_value=60 * DAY)
    match = TextField(required=False, max_length=40)


class ReportUploadSerializer(UploadSerializer):
    game = TextField(max_length=100)


class TournamentExportSerializer(Serializer):
    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return {"as": s.ChoiceField([*forms(), "csv", "trf", "event"], required=False)}


class EntrySerializer(Serializer):
    id = s.IntegerField()
    player = s.CharField()
    number = s.IntegerField()
    rating = s.IntegerField(allow_null=True)
    status = s.CharField(help_text="active, withdrawn or disqualified.")
    checked_in = s.BooleanField()
    byes = s.DictField(help_text="Points by round.")
    table = s.IntegerField(allow_null=True)


class PairingProgressSerializer(Serializer):
    stage = s.CharField(help_text='"waiting" for a worker, "pairing" or "storing".')
    paired = s.IntegerField(help_text="How many players so far. It rises with each score group.")
    players = s.IntegerField()
    seconds = s.IntegerField(help_text="Since the round was asked for.")


class TournamentSerializer(NewTournamentSerializer):
    id = s.CharField()
    url = s.CharField()
    status = s.ChoiceField(TournamentStatus.values)
    organiser = s.CharField(allow_null=True)
    series = s.CharField(allow_null=True)
    is_division = s.BooleanField(help_text="Of a league.")
    imported = s.BooleanField(help_text="Whether it is a division that was played elsewhere.")
    round = s.IntegerField(
        required=False, help_text="How many are published. Lists lack this and what follows."
    )
    ends_at = s.DateTimeField(required=False, allow_null=True)
    version = s.CharField(required=False, help_text="Changes with each preview, swap, round and unpairing.")
    pairing_since = s.DateTimeField(
        required=False, allow_null=True, help_text="While a job is pairing the next round."
    )
    pairing_progress = PairingProgressSerializer(required=False, allow_null=True, help_text="Meanwhile.")
    champions = s.ListField(child=s.CharField(), required=False, help_text="Once it is finished.")
    entries = EntrySerializer(many=True, required=False)
    forbidden = s.ListField(required=False)
    warnings = s.ListField(child=s.CharField(), required=False)


class EntryRowSerializer(PersonRowSerializer):
    status = s.ChoiceField(["entered", "updated", "unchanged", "skipped", "refused"])
    entry = s.CharField(help_text="The name in the tournament. A namesake's has a number added.")
    details = s.DictField(child=s.CharField(), help_text="Those that the row gives, but for the birth.")
    has_remark = s.BooleanField(help_text="Whether `note` tells of something assumed or left out.")


class EntriesImportSerializer(TournamentSerializer):
    rows = EntryRowSerializer(many=True)
    sheet = SheetSerializer()


class PairingSerializer(Serializer):
    id = s.IntegerField()
    version = s.CharField(help_text="Changes when a game of it is made or ends, and with each decision.")
    board = s.IntegerField()
    players = s.ListField(child=s.CharField())
    matches = s.ListField(child=s.CharField())
    result = s.DictField(
        allow_null=True, help_text='{"kind", "winners", "points"}. A bye has the kind "bye".'
    )
    scoresheet = s.DictField(required=False, help_text='{"match", "conflict"}, if one is attached.')
    game = s.CharField()
    provisional = s.CharField(
        required=False, help_text="Such as 1-0. It counts only for pairing the next round."
    )
    reported = s.CharField(required=False, help_text="By its players, until an arbiter enters the result.")
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Of a league's live fixture, if its boards share one."
    )
    offers = s.DictField(required=False, help_text="By name, the times on offer for it.")
    clashes = s.ListField(
        child=s.DictField(), required=False, help_text="Those of its times at which a player has another."
    )
    lineups = s.DictField(required=False, help_text="By team, its players in the order of the boards.")
    boards = s.ListField(
        child=s.DictField(),
        required=False,
        help_text='{"board", "players", "match", "result", "starts_at", "offers"}',
    )


class RoundSerializer(Serializer):
    number = s.IntegerField()
    published = s.BooleanField()
    contact_by = s.DateTimeField(allow_null=True, help_text="Of a league's round.")
    play_by = s.DateTimeField(allow_null=True)
    pairings = PairingSerializer(many=True)
    warnings = s.ListField(child=s.CharField())


class StandingSerializer(Serializer):
    rank = s.IntegerField()
    player = s.CharField()
    number = s.IntegerField()
    status = s.CharField()
    points = s.FloatField()
    board_points = s.FloatField(required=False, help_text="Of a team. They come before the tie-breaks.")
    tiebreaks = s.DictField(child=s.FloatField())


class DecisionSerializer(Serializer):
    at = s.DateTimeField()
    by = s.CharField(allow_null=True)
    kind = s.CharField()
    summary = s.CharField(source="text")
    reason = s.CharField(source="why", allow_blank=True)
    pairing = s.IntegerField(source="pairing_number", allow_null=True)


class TimesSerializer(BoardSerializer):
    times = s.ListField(child=MomentField(), min_length=1, max_length=sizes.TIMES, required=False)
    now = s.BooleanField(required=False, help_text="Offers to play at once, in the place of `times`.")
    withdraw = s.BooleanField(required=False, help_text="Takes them back instead.")
    accept = s.BooleanField(required=False, help_text="Refuses a time that nobody else offers any more.")
    despite_clash = s.BooleanField(required=False, help_text=DESPITE_CLASH)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if bool(given.get("now")) == ("times" in given):
            raise s.ValidationError({"times": "Give either these or `now`."})
        return given


class AppointmentSerializer(ReasonedSerializer, BoardSerializer):
    at = MomentField()
    despite_clash = s.BooleanField(required=False, help_text=DESPITE_CLASH)


class OverturningSerializer(ReasonedSerializer, BoardSerializer):
    seen = seen("The pairing's `version`")


class SubstitutionSerializer(Serializer):
    board = s.IntegerField(min_value=1, max_value=sizes.LEGS)
    was_lineup = s.ListField(
        child=name_field(allow_blank=True),
        required=False,
        max_length=sizes.LEGS,
        help_text="The team's players as you last saw them. It is refused if they have changed.",
    )
    player = name_field()
