from rest_framework import serializers as s

from yonder.leagues.models import FinalFormat, GroupSeeding, Newcomers, Offence, SeasonFormat, WebhookFormat
from yonder.tournaments.models import DeadlineRule, LeaverRule, SilenceRule
from yonder.tournaments.scoring_fields import ScoringSerializer
from yonder.web import sizes
from yonder.web.serializers import (
    DisqualificationSerializer,
    MatchSettingsSerializer,
    MomentField,
    OptionsField,
    Serializer,
    SubjectSerializer,
    TextField,
    name_field,
    names_field,
    number_field,
    zone_field,
)

LONGEST = 2 * 366  # days
AS_SEEN = "As you last saw it. Nothing is done if it has changed."


def squad() -> s.ListField:
    return s.ListField(
        child=name_field(), required=False, max_length=sizes.SQUAD, help_text="In board order."
    )


def season_as_seen() -> s.IntegerField:
    return number_field(0, 1_000_000, f"{AS_SEEN} The number of the latest season, or 0.")


class RoundGameSerializer(Serializer):
    game = TextField(max_length=100)
    options = OptionsField(required=False)


class LeagueChangeSerializer(MatchSettingsSerializer, ScoringSerializer):
    name = TextField(max_length=sizes.TITLE, required=False)
    game = TextField(max_length=100, required=False)
    rotation = s.ListField(
        child=RoundGameSerializer(),
        required=False,
        max_length=sizes.ROTATION,
        help_text="The games of rounds 2, 3…",
    )
    vacations = s.BooleanField(required=False, help_text="Whether a vacation stops its clocks.")
    plans = s.BooleanField(required=False, help_text="Whether its new matches allow conditional moves.")
    format = s.ChoiceField(SeasonFormat.values, required=False)
    rounds = number_field(1, sizes.ROUNDS, "Of a Swiss. Null is what suits the field.", null=True)
    final = s.ChoiceField(FinalFormat.values, required=False, help_text="What follows the groups.")
    seeding = s.ChoiceField(GroupSeeding.values, required=False, help_text="Of the groups.")
    first_season = number_field(1, sizes.SEASON_NUMBER, "The number of its first season in this club.")
    cycles = number_field(1, 2, "2 makes each division a double round robin.")
    legs = number_field(1, sizes.LEGS, "Games in each fixture, with the sides swapped.")
    boards = number_field(1, sizes.LEGS, "Makes it a league of teams.", null=True)
    division_size = number_field(2, sizes.ENTRIES, "Null is 8, or in a Swiss everyone in one.", null=True)
    promote = number_field(
        0,
        sizes.ENTRIES // 2,
        "How many go up and down, or from each group to the final. Null is a quarter.",
        null=True,
    )
    newcomers = s.ChoiceField(Newcomers.values, required=False)
    is_open = s.BooleanField(required=False, help_text="Whether members can join by themselves.")
    opt_in = s.BooleanField(required=False, help_text="Whether everyone must join again for each season.")
    takes_solo = s.BooleanField(required=False, help_text="Whether players can sign up without a team.")
    questions = s.ListField(
        child=TextField(max_length=sizes.TITLE),
        required=False,
        max_length=sizes.QUESTIONS,
        help_text="To those.",
    )
    needs_approval = s.BooleanField(
        required=False, help_text="Whether an organiser must approve each of those."
    )
    most_teams = number_field(2, sizes.LEAGUE, "Past that, those wait.", null=True)
    deadline_rule = s.ChoiceField(DeadlineRule.values, required=False)
    leaver_rule = s.ChoiceField(LeaverRule.values, required=False)
    no_show_minutes = number_field(1, 24 * 60, "How long a player of a live fixture is waited for.")
    contact_hours = number_field(1, LONGEST * 24, "From a round's start, for making contact.", null=True)
    play_hours = number_field(1, LONGEST * 24, "From a round's start, for playing.", null=True)
    silence_rule = s.ChoiceField(SilenceRule.values, required=False, help_text="For who makes no contact.")
    has_alternates = s.BooleanField(required=False, help_text="Whether players can sign up to stand in.")
    alternate_minutes = number_field(1, 24 * 60, "After how long the next alternate is asked too.")
    warns_for = s.ListField(child=s.ChoiceField(Offence.values), required=False, max_length=len(Offence))
    warnings_per_card = number_field(1, 100, "For a yellow card, in one season. Null is never.", null=True)
    cards_per_red = number_field(1, 100, "Yellow cards, likewise.", null=True)
    zone = zone_field("Whose clocks the schedule follows, as Europe/Paris.", allow_blank=False)
    starts_at = MomentField(required=False, allow_null=True, help_text="The first scheduled start.")
    every_days = number_field(1, LONGEST, "From one season's start to the next. Null is by hand.", null=True)
    season_days = number_field(
        1, LONGEST, "From a start to the deadline. By default, `every_days`.", null=True
    )
    final_days = number_field(1, LONGEST, "For the final. By default, as many as the groups get.", null=True)
    round_days = number_field(0, LONGEST, "From one round's start to the next. 0 starts all at once.")
    arbiters = names_field()
    co_organisers = names_field()


class NewLeagueSerializer(LeagueChangeSerializer):
    name = TextField(max_length=sizes.TITLE)
    game = TextField(max_length=100)
    players = s.ListField(required=False, max_length=2 * sizes.LEAGUE, help_text="Names, or pairs of names.")


class LeagueJoiningSerializer(SubjectSerializer):
    partner = name_field(required=False)
    team = TextField(
        max_length=sizes.TEAM, required=False, help_text="Founds a team, with the player as captain."
    )
    players = squad()


class LeagueLeavingSerializer(SubjectSerializer):
    after_season = s.BooleanField(required=False, help_text="Plays the running season to its end.")
    season = season_as_seen()
    entry = s.IntegerField(required=False, help_text=f"{AS_SEEN} The id of the caller's entry.")
    as_captain = s.BooleanField(required=False, help_text=f"{AS_SEEN} Whether the caller is its captain.")


class LeagueDisqualificationSerializer(DisqualificationSerializer):
    season = season_as_seen()


class TeamChangeSerializer(Serializer):
    team = name_field()
    name = TextField(
        max_length=sizes.TEAM, required=False, help_text="A new one. Closed seasons keep the old."
    )
    players = squad()
    captain = name_field(required=False)
    was_players = s.ListField(
        child=name_field(),
        required=False,
        max_length=sizes.SQUAD,
        help_text="The squad as you last saw it. Only what `players` changes in that is changed.",
    )
    was_captain = name_field(required=False, help_text="The captain as you last saw them, likewise.")


class DraftMoveSerializer(Serializer):
    player = name_field()
    level = s.IntegerField(min_value=1, max_value=sizes.LEAGUE, allow_null=True, help_text="Null undoes it.")


class NewSeasonSerializer(Serializer):
    number = s.IntegerField(min_value=1, max_value=1_000_000)


class StageSerializer(Serializer):
    stage = TextField(max_length=10, required=False, help_text=f"{AS_SEEN} The season's `stage`.")


class SeasonChangeSerializer(StageSerializer):
    deadline = MomentField()


class RuleBookSerializer(Serializer):
    text = TextField(max_length=sizes.RULE_BOOK, allow_blank=True, help_text="In Markdown.")
    version = s.CharField(read_only=True)


class RuleBookChangeSerializer(RuleBookSerializer):
    seen = TextField(max_length=40, required=False, help_text=f"{AS_SEEN} Its `version`.")
    at_once = s.BooleanField(required=False, help_text="Whether it holds for the running season too.")


class SeasonChoiceSerializer(Serializer):
    season = number_field(1, 1_000_000, "By default, it is the text for the next season.")


class WebhookChangeSerializer(Serializer):
    url = TextField(max_length=sizes.URL, allow_blank=True, help_text="Empty turns it off.")
    format = s.ChoiceField(WebhookFormat.values, required=False, help_text="By default, it stays as it is.")
    was_url = TextField(
        max_length=sizes.URL,
        allow_blank=True,
        required=False,
        help_text="The address as you last saw it. If `url` is the same, the present one stays.",
    )


class WebhookSerializer(Serializer):
    url = s.CharField()
    format = s.ChoiceField(WebhookFormat.values)
    secret = s.CharField()


class SideSerializer(Serializer):
    id = s.IntegerField()
    player = s.CharField(help_text="The name of a member, a pair or a team.")
    status = s.CharField(help_text="in or out, for the next season; or disqualified.")
    players = s.ListField(child=s.CharField())
    captain = s.CharField(required=False, allow_blank=True)
    path = s.ListField(child=s.DictField(), required=False, help_text="Its row of each season's table.")


class LeagueSerializer(NewLeagueSerializer):
    id = s.CharField()
    url = s.CharField()
    organiser = s.CharField(allow_null=True)
    next_at = s.DateTimeField(allow_null=True, help_text="When the schedule starts the next season.")
    status = s.CharField(
        required=False, help_text="registration or running. Lists lack this and what follows."
    )
    season = s.IntegerField(required=False, help_text="The number of the latest, or 0.")
    seasons = s.ListField(
        child=s.DictField(), required=False, help_text="Each with its dates and `champion`."
    )
    entries = SideSerializer(many=True, required=False)
    warnings = s.ListField(child=s.CharField(), required=False)


class TableRowSerializer(Serializer):
    rank = s.IntegerField()
    id = s.IntegerField()
    player = s.CharField()
    status = s.CharField()
    zone = s.CharField(allow_null=True, help_text="promotion, relegation, or from a group final.")
    points = s.FloatField()
    board_points = s.FloatField(required=False)
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    byes = s.IntegerField()
    left = s.IntegerField()
    form = s.CharField(help_text="The last five results by round, as W, D and L.")


class DivisionSerializer(Serializer):
    level = s.IntegerField(help_text="A final is 1, and all its groups are 2.")
    name = s.CharField()
    tournament = s.CharField()
    round = s.IntegerField(help_text="The latest that has started.")
    players = s.ListField(child=s.CharField())
    table = TableRowSerializer(
        many=True, help_text="It follows the tournament's standings within a second or so."
    )
    corrections = s.ListField(child=s.CharField(), help_text="What later corrections would have changed.")


class SeasonSerializer(Serializer):
    number = s.IntegerField()
    started_at = s.DateTimeField()
    deadline = s.DateTimeField(allow_null=True)
    closed_at = s.DateTimeField(allow_null=True)
    champion = s.CharField(allow_null=True, help_text="Once it has closed, if anyone scored in play.")
    imported = s.BooleanField(help_text="Whether it was played elsewhere. Its times are then the import's.")
    stage = s.CharField(allow_null=True, help_text="groups or final, if it has them.")
    divisions = DivisionSerializer(many=True)
    warnings = s.ListField(child=s.CharField(), required=False, help_text="What a new deadline cuts off.")


class DraftSerializer(Serializer):
    number = s.IntegerField()
    divisions = s.ListField(
        child=s.DictField(), help_text='{"level", "name", "entries": [{"player", "was", "why"}]}'
    )
    warnings = s.ListField(child=s.CharField())
