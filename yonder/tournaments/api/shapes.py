import re
from datetime import datetime
from typing import Any

from rest_framework import serializers as s

from yonder.pairing.standings import EDITIONS, TIEBREAKS
from yonder.play.api.shapes import DAY, Clock, Options, Shape
from yonder.study.api.shapes import names
from yonder.tournaments.models import FORMATS, LEAVER_RULES, RESULTS, STATUSES
from yonder.web import sizes
from yonder.web.json import Text

YEAR = 365 * 24 * 60  # minutes


def number(low: int, high: int, help_text: str = "", null: bool = False) -> s.IntegerField:
    return s.IntegerField(min_value=low, max_value=high, required=False, allow_null=null, help_text=help_text)


def player(**kwargs: Any) -> Text:
    return Text(max_length=150, **kwargs)


def seen(what: str) -> Text:
    return Text(required=False, max_length=40, help_text=f"{what} as you last read it. Any other is a 409.")


class Moment(s.DateTimeField):
    """Python's dates end with the year 9999, and a schedule counts on from this one."""

    def to_internal_value(self, value: Any) -> datetime:
        if not 2000 <= (moment := super().to_internal_value(value)).year < 3000:
            raise s.ValidationError("The year must be from 2000 to 2999.")
        return moment


class TournamentChange(Shape):
    name = Text(max_length=sizes.TITLE, required=False)
    options = Options(required=False)
    format = s.ChoiceField(list(FORMATS), required=False)
    clock = Clock(required=False, allow_null=True)
    rated = s.BooleanField(required=False)
    rounds = number(1, sizes.ROUNDS, "By default, what suits the field.", null=True)
    cycles = number(1, 2, "2 makes a round robin double.")
    minutes = number(1, 7 * 24 * 60, "How long an arena pairs.", null=True)
    legs = number(1, sizes.LEGS, "Games in each pairing, with the sides swapped.")
    tiebreaks = s.ListField(
        child=s.ChoiceField(list(TIEBREAKS)),
        required=False,
        allow_null=True,
        max_length=len(TIEBREAKS),
        help_text="Null follows the format.",
    )
    leaver_rule = s.ChoiceField(list(LEAVER_RULES), required=False, help_text="For a round robin.")
    edition = s.ChoiceField(EDITIONS, required=False)
    seeding = s.ChoiceField(["entry", "rating"], required=False)
    cap = number(2, sizes.ENTRIES, null=True)
    is_open = s.BooleanField(required=False, help_text="Whether members can enter themselves.")
    check_in = s.BooleanField(required=False)
    no_show_minutes = number(
        0, YEAR, "The time for a first move. 0 is no limit, and null follows the clock.", null=True
    )
    starts_at = Moment(required=False, allow_null=True)
    round_minutes = number(0, YEAR, "From one round's start to the next. Null is by hand.", null=True)
    arbiters = names()


class NewTournament(TournamentChange):
    name = Text(max_length=sizes.TITLE)
    game = Text(max_length=100)
    format = s.ChoiceField(list(FORMATS))
    players = s.ListField(
        required=False, max_length=2 * sizes.ENTRIES, help_text='Names, pairs of names, or {"bot": LEVEL}.'
    )


class Subject(Shape):
    player = player(required=False, help_text="For an organiser. By default, the caller.")


class Joining(Subject):
    partner = player(required=False)
    bot = number(1, 5, "Enters a bot of this level instead.")
    seen = seen("The entry's `status`")


class Rating(s.IntegerField):
    """A page sends an empty field for none."""

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if data == "" else data)


class EntryChange(Shape):
    name = player(required=False, help_text="Of a player who has no account.")
    rating = Rating(
        min_value=1,
        max_value=9999,
        required=False,
        allow_null=True,
        help_text="Null gives a member their rating in the club.",
    )


class Handover(Shape):
    organiser = player()


class Bye(Subject):
    round = s.IntegerField(min_value=1, max_value=sizes.ROUNDS)
    points = s.ChoiceField([0, 0.5, 1], required=False, help_text="For an organiser.")
    cancel = s.BooleanField(required=False)


class Reasoned(Shape):
    reason = Text(max_length=sizes.REASON)


class Disqualification(Reasoned):
    player = player()


class TwoPlayers(Shape):
    players = s.ListField(child=player(), min_length=2, max_length=2)


class Forbidding(TwoPlayers):
    lift = s.BooleanField(required=False)


class RoundsSeen(Shape):
    seen = seen("The tournament's `version`")


class Swapping(TwoPlayers, RoundsSeen):
    pass


class NewRound(RoundsSeen):
    number = s.IntegerField(min_value=1, max_value=10_000)
    publish = s.BooleanField(required=False, help_text="False makes a preview, which only the desk sees.")


class PairingSeen(Reasoned):
    seen = seen("The pairing's `version`")


class Adjudication(PairingSeen):
    winners = s.ListField(child=player(), required=False, max_length=8)
    match = Text(required=False, max_length=40, help_text="If several legs are in play.")


class Ruling(PairingSeen):
    kind = s.ChoiceField(RESULTS)
    winners = s.ListField(child=player(), required=False, max_length=8)
    ranks = s.DictField(child=number(1, 8), required=False, help_text="By name, instead of `winners`.")
    scores = s.DictField(
        child=s.FloatField(min_value=0, max_value=sizes.LEGS),
        required=False,
        help_text="Teams' board points.",
    )


class Times(Shape):
    times = s.ListField(child=Moment(), min_length=1, max_length=sizes.TIMES)
    withdraw = s.BooleanField(required=False, help_text="Takes them back instead.")


class Appointment(Reasoned):
    at = Moment()


class Substitution(Shape):
    board = s.IntegerField(min_value=1, max_value=sizes.LEGS)
    player = player()


class MoreTime(PairingSeen):
    player = player()
    seconds = s.IntegerField(min_value=1, max_value=60 * DAY)
    match = Text(required=False, max_length=40)


class Upload(Shape):
    file = s.FileField(allow_empty_file=True)


class Lines(Text):
    """Some of a file's rows."""

    def to_internal_value(self, data: Any) -> Any:
        text = super().to_internal_value(data)
        if not re.fullmatch(r"all|none|[0-9]{1,9}(, ?[0-9]{1,9})*", text):
            raise s.ValidationError('Give "all", "none", or the numbers of lines between commas.')
        return text if text == "all" else set(map(int, re.findall("[0-9]+", text)))


class EntriesUpload(Upload):
    preview = s.BooleanField(required=False, help_text="Only says what would happen.")
    members = Lines(
        required=False,
        help_text='Which rows are the members whose names they have: "all", "none", or lines such as "2,5". '
        "Without it, a name spelt exactly as a member's is that member, and one in another case is a 400.",
    )
    namesakes = Lines(
        required=False,
        help_text="Likewise, which rows are other people than the entry or the earlier row of that name. "
        '"all" leaves out rows that are entered already. Without it, a name that is there twice is a 400.',
    )


class ReportUpload(Upload):
    game = Text(max_length=100)


class TournamentExport(Shape):
    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return {"as": s.ChoiceField(["json", "pgn", "csv", "trf"], required=False)}


class Entry(Shape):
    id = s.IntegerField()
    player = s.CharField()
    number = s.IntegerField()
    rating = s.IntegerField(allow_null=True)
    status = s.CharField(help_text="active, withdrawn or disqualified.")
    checked_in = s.BooleanField()
    byes = s.DictField(help_text="Points by round.")


class Tournament(NewTournament):
    id = s.CharField()
    url = s.CharField()
    status = s.ChoiceField(STATUSES)
    organiser = s.CharField(allow_null=True)
    is_division = s.BooleanField(help_text="Of a league.")
    round = s.IntegerField(
        required=False, help_text="How many are published. Lists lack this and what follows."
    )
    ends_at = s.DateTimeField(required=False, allow_null=True)
    version = s.CharField(required=False, help_text="Changes with each preview, swap, round and unpairing.")
    champions = s.ListField(child=s.CharField(), required=False, help_text="Once it is finished.")
    entries = Entry(many=True, required=False)
    forbidden = s.ListField(required=False)
    warnings = s.ListField(child=s.CharField(), required=False)


class EntryRow(Shape):
    line = s.IntegerField()
    name = s.CharField()
    rating = s.IntegerField(allow_null=True)
    status = s.ChoiceField(["entered", "updated", "unchanged", "skipped"])
    entry = s.CharField(help_text="The name in the tournament. A namesake's has a number added.")
    is_repeat = s.BooleanField(help_text="Whether an entry or an earlier row has that name.")
    member = s.CharField(allow_null=True, help_text="The member who has that name.")


class EntriesImport(Tournament):
    rows = EntryRow(many=True)


class Pairing(Shape):
    id = s.IntegerField()
    version = s.CharField(help_text="Changes when a game of it is made or ends, and with each decision.")
    board = s.IntegerField()
    players = s.ListField(child=s.CharField())
    matches = s.ListField(child=s.CharField())
    result = s.DictField(
        allow_null=True, help_text='{"kind", "winners", "points"}. A bye has the kind "bye".'
    )
    game = s.CharField()
    starts_at = s.DateTimeField(required=False, allow_null=True, help_text="Of a league's live fixture.")
    offers = s.DictField(required=False, help_text="By name, the times on offer for it.")
    clashes = s.ListField(
        child=s.DictField(), required=False, help_text="Those of its times at which a player has another."
    )
    lineups = s.DictField(required=False, help_text="By team, its players in the order of the boards.")


class Round(Shape):
    number = s.IntegerField()
    published = s.BooleanField()
    pairings = Pairing(many=True)
    warnings = s.ListField(child=s.CharField())


class Standing(Shape):
    rank = s.IntegerField()
    player = s.CharField()
    number = s.IntegerField()
    status = s.CharField()
    points = s.FloatField()
    board_points = s.FloatField(required=False, help_text="Of a team. They come before the tie-breaks.")
    tiebreaks = s.DictField(child=s.FloatField())


class Decision(Reasoned):
    at = s.DateTimeField()
    by = s.CharField(allow_null=True)
    kind = s.CharField()
    summary = s.CharField()
    pairing = s.IntegerField(allow_null=True)
