"""Which boards need a stand-in, and who is asked in which order."""

from collections import Counter
from functools import cached_property

from records.seating import read_table
from yonder.accounts.models import Player
from yonder.leagues import strengths
from yonder.leagues.availability import Availability
from yonder.leagues.models import ApplicantRole, Season
from yonder.tournaments import fixtures
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import Entry, EntryPlayer, SilenceRule
from yonder.tournaments.progress import Progress


class StandIns:
    """For one division of teams."""

    def __init__(self, season: Season, progress: Progress) -> None:
        self.season, self.league, self.progress = season, season.league, progress
        self.availability = Availability(season)

    def is_short(self, meeting: Meeting, team: Entry) -> bool:
        """Whether its player is away, or it has none, while the board can still change hands."""
        players = meeting.players(team)
        is_away = not players or self.availability.is_away(players[0], meeting.pairing.round)
        return is_away and not self.progress.has_left(team) and self._may_change(meeting, team)

    def needs_one(self, meeting: Meeting, team: Entry) -> bool:
        if self.is_short(meeting, team):
            return True
        was_silent = any(player.pk in meeting.plan.silent for player in meeting.players(team))
        replaces = meeting.tournament.silence_rule == SilenceRule.REPLACE
        return replaces and was_silent and bool(meeting.unmade) and not meeting.has_made_contact(team)

    def _may_change(self, meeting: Meeting, team: Entry) -> bool:
        if meeting.unmade or self.progress.is_by_appointment(meeting.pairing):
            return bool(meeting.unmade)
        leg = meeting.legs[0]
        return not read_table(leg.match_id).log.match.last_move_of(
            meeting.pairing.seating(leg.number).index(team)
        )

    def reserves(self, meeting: Meeting, team: Entry) -> list[Player]:
        silent = {pk for plan in meeting.pairing.appointments.values() for pk in plan.silent}
        free = fixtures.reserves(self.progress, meeting.pairing, team)
        return [
            one
            for one in free
            if one.pk not in silent and not self.availability.is_away(one, meeting.pairing.round)
        ]

    def alternates(self, meeting: Meeting) -> list[Player]:
        """Those of the board's band who are free in its round, with the fewest turns first."""
        number = meeting.pairing.round
        busy = {pk for pk, taken_in in self.taken if taken_in == number}
        free = [one for one in self.pool if one.pk not in busy and not self.availability.is_away(one, number)]
        fitting = [one for one in free if self._is_in_band(one, meeting.board or 0)]
        played = Counter(pk for pk, _ in self.taken)
        return sorted(fitting, key=lambda one: (played[one.pk], self.times_asked[one.pk]))

    def may_take(self, meeting: Meeting, team: Entry, player: Player) -> bool:
        return player in self.reserves(meeting, team) or player in self.alternates(meeting)

    @cached_property
    def pool(self) -> list[Player]:
        """In the order in which they signed up."""
        if not self.league.has_alternates:
            return []
        in_teams = EntryPlayer.objects.filter(entrant__tournament__division__season=self.season).values(
            "player"
        )
        approved = self.league.applicants.filter(status="approved", player__user__isnull=False)
        willing = approved.exclude(role=ApplicantRole.TEAM).exclude(player__in=in_teams)
        return [one.player for one in willing.select_related("player__user")]

    @cached_property
    def taken(self) -> list[tuple[int | None, int]]:
        """Each stand-in of the season, with the round."""
        return list(
            self.season.vacancies.exclude(taken_by=None).values_list("taken_by", "pairing__round__number")
        )

    @cached_property
    def times_asked(self) -> Counter[int]:
        return Counter(pk for asked in self.season.vacancies.values_list("asked", flat=True) for pk in asked)

    @cached_property
    def _starters(self) -> list[int]:
        return [
            one.pk for team in self.progress.active for one in team.players[: self.progress.tournament.legs]
        ]

    @cached_property
    def _ratings(self) -> dict[int, strengths.Strength]:
        return strengths.of_players(self.league, [*self._starters, *(one.pk for one in self.pool)])

    def _is_in_band(self, player: Player, board: int) -> bool:
        """The starters are cut into a band for each board. It reaches as far as the bands beside it."""
        ranked = sorted((self._ratings[pk].rating for pk in self._starters), reverse=True)
        first, after = (len(ranked) * n // self.progress.tournament.legs for n in (board, board + 1))
        own = self._ratings[player.pk].rating
        return (not first or own <= ranked[first - 1]) and (after >= len(ranked) or own >= ranked[after])
