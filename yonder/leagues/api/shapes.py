from functools import cache
from zoneinfo import available_timezones

from rest_framework import serializers as s

from yonder.leagues.models import NEWCOMERS
from yonder.play.api.shapes import Clock, Options, Shape
from yonder.study.api.shapes import names
from yonder.tournaments.api.shapes import Disqualification, Moment, Subject, number, player
from yonder.tournaments.models import DEADLINE_RULES, LEAVER_RULES
from yonder.web import sizes
from yonder.web.json import Text

LONGEST = 2 * 366  # days
AS_SEEN = "As you last saw it. Nothing is done if it has changed."


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def squad() -> s.ListField:
    return s.ListField(child=player(), required=False, max_length=sizes.SQUAD, help_text="In board order.")


def season_as_seen() -> s.IntegerField:
    return number(0, 1_000_000, f"{AS_SEEN} How many seasons had started.")


class RoundGame(Shape):
    game = Text(max_length=100)
    options = Options(required=False)


class LeagueChange(Shape):
    name = Text(max_length=sizes.TITLE, required=False)
    game = Text(max_length=100, required=False)
    options = Options(required=False)
    rotation = s.ListField(
        child=RoundGame(), required=False, max_length=sizes.ROTATION, help_text="The games of rounds 2, 3…"
    )
    clock = Clock(required=False, allow_null=True)
    rated = s.BooleanField(required=False)
    vacations = s.BooleanField(required=False, help_text="Whether a vacation stops its clocks.")
    cycles = number(1, 2, "2 makes each division a double round robin.")
    legs = number(1, sizes.LEGS, "Games in each fixture, with the sides swapped.")
    boards = number(1, sizes.LEGS, "Makes it a league of teams.", null=True)
    division_size = number(2, sizes.DIVISION)
    promote = number(
        0, sizes.DIVISION // 2, "How many go up and down. Null is a quarter of a division.", null=True
    )
    newcomers = s.ChoiceField(list(NEWCOMERS), required=False)
    is_open = s.BooleanField(required=False, help_text="Whether members can join by themselves.")
    opt_in = s.BooleanField(required=False, help_text="Whether everyone must join again for each season.")
    deadline_rule = s.ChoiceField(list(DEADLINE_RULES), required=False)
    leaver_rule = s.ChoiceField(list(LEAVER_RULES), required=False)
    no_show_minutes = number(1, 24 * 60, "How long a player of a live fixture is waited for.")
    zone = Text(
        max_length=64, required=False, help_text="Whose clocks the schedule follows, as Europe/Paris."
    )
    starts_at = Moment(required=False, allow_null=True, help_text="The first scheduled start.")
    every_days = number(1, LONGEST, "From one season's start to the next. Null is by hand.", null=True)
    season_days = number(1, LONGEST, "From a start to the deadline. By default, `every_days`.", null=True)
    round_days = number(0, LONGEST, "From one round's start to the next. 0 starts all at once.")
    arbiters = names()

    def validate_zone(self, name: str) -> str:
        if name not in zones():
            raise s.ValidationError(f"{name!r} is no time zone. They look like Europe/Paris.")
        return name


class NewLeague(LeagueChange):
    name = Text(max_length=sizes.TITLE)
    game = Text(max_length=100)
    players = s.ListField(required=False, max_length=2 * sizes.LEAGUE, help_text="Names, or pairs of names.")


class LeagueJoining(Subject):
    partner = player(required=False)
    team = Text(max_length=sizes.TEAM, required=False, help_text="Founds a team, with the player as captain.")
    players = squad()


class LeagueLeaving(Subject):
    after_season = s.BooleanField(required=False, help_text="Plays the running season to its end.")
    season = season_as_seen()
    entry = s.IntegerField(required=False, help_text=f"{AS_SEEN} The id of the caller's entry.")
    as_captain = s.BooleanField(required=False, help_text=f"{AS_SEEN} Whether the caller is its captain.")


class LeagueDisqualification(Disqualification):
    season = season_as_seen()


class TeamChange(Shape):
    team = player()
    players = squad()
    captain = player(required=False)
    was_players = s.ListField(
        child=player(),
        required=False,
        max_length=sizes.SQUAD,
        help_text="The squad as you last saw it. Only what `players` changes in that is changed.",
    )
    was_captain = player(required=False, help_text="The captain as you last saw them, likewise.")


class DraftMove(Shape):
    player = player()
    level = s.IntegerField(min_value=1, max_value=sizes.LEAGUE, allow_null=True, help_text="Null undoes it.")


class NewSeason(Shape):
    number = s.IntegerField(min_value=1, max_value=1_000_000)


class SeasonChange(Shape):
    deadline = Moment()


class WebhookChange(Shape):
    url = Text(max_length=sizes.URL, allow_blank=True, help_text="Empty turns it off.")
    was_url = Text(
        max_length=sizes.URL,
        allow_blank=True,
        required=False,
        help_text="The address as you last saw it. If `url` is the same, the present one stays.",
    )


class Webhook(Shape):
    url = s.CharField()
    secret = s.CharField()


class Side(Shape):
    id = s.IntegerField()
    player = s.CharField(help_text="The name of a member, a pair or a team.")
    status = s.CharField(help_text="in or out, for the next season; or disqualified.")
    players = s.ListField(child=s.CharField())
    captain = s.CharField(required=False)
    path = s.ListField(child=s.DictField(), required=False, help_text="Its row of each season's table.")


class League(NewLeague):
    id = s.CharField()
    url = s.CharField()
    organiser = s.CharField(allow_null=True)
    next_at = s.DateTimeField(allow_null=True, help_text="When the schedule starts the next season.")
    status = s.CharField(
        required=False, help_text="registration or running. Lists lack this and what follows."
    )
    season = s.IntegerField(required=False, help_text="How many have started.")
    seasons = s.ListField(
        child=s.DictField(), required=False, help_text="Each with its dates and `champion`."
    )
    entries = Side(many=True, required=False)
    warnings = s.ListField(child=s.CharField(), required=False)


class TableRow(Shape):
    rank = s.IntegerField()
    id = s.IntegerField()
    player = s.CharField()
    status = s.CharField()
    zone = s.CharField(allow_null=True, help_text="promotion or relegation.")
    points = s.FloatField()
    board_points = s.FloatField(required=False)
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    byes = s.IntegerField()
    left = s.IntegerField()
    form = s.CharField(help_text="The last five results by round, as W, D and L.")


class Division(Shape):
    level = s.IntegerField()
    tournament = s.CharField()
    players = s.ListField(child=s.CharField())
    table = TableRow(many=True, help_text="It follows the tournament's standings within a second or so.")
    corrections = s.ListField(child=s.CharField(), help_text="What later corrections would have changed.")


class Season(Shape):
    number = s.IntegerField()
    started_at = s.DateTimeField()
    deadline = s.DateTimeField(allow_null=True)
    closed_at = s.DateTimeField(allow_null=True)
    champion = s.CharField(allow_null=True, help_text="Once it has closed, if anyone scored in play.")
    divisions = Division(many=True)
    warnings = s.ListField(child=s.CharField(), required=False, help_text="What a new deadline cuts off.")


class Draft(Shape):
    number = s.IntegerField()
    divisions = s.ListField(child=s.DictField(), help_text='{"level", "entries": [{"player", "was", "why"}]}')
    warnings = s.ListField(child=s.CharField())
