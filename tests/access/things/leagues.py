"""Leagues, with their rosters, seasons and fixtures."""

from datetime import UTC, datetime, timedelta
from functools import cached_property as thing

from tests.access.stage import File
from tests.access.things.studies import SECRET
from tests.access.things.tournaments import FIELD, LIVE

HISTORY = File(b"Season,Division,Round,First,Second,Result\n1,1,1,Ann,Bo,1-0\n")


class LeagueThings:
    def _league(self, **terms):
        usual = {"name": "Ladder", "game": "drop-four", "clock": LIVE, "season_days": 30}
        people = {"players": FIELD[:2], "arbiters": ["helper", "suspended"]}
        return self.owner.api("leagues/", **usual | people | terms)["id"]

    def _season(self, league):
        return self.owner.api(f"leagues/{league}/seasons/", number=1)["divisions"][0]["tournament"]

    def _fixture(self, division):
        return self.owner.api(f"tournaments/{division}/rounds/1/", "GET")["pairings"][0]["id"]

    @thing
    def league(self):
        return self._league(players=FIELD)

    @thing
    def closed_league(self):
        return self._league(players=[], is_open=False)

    @thing
    def side(self):
        return self.owner.api(f"leagues/{self.league}/", "GET")["entries"][0]["id"]

    @thing
    def roster_league(self):
        league, table = self._league(players=[]), File(b"name,email\nAnn Ash,ann@example.org\n")
        self.owner.send("POST", f"/api/v1/leagues/{league}/roster/", {"file": table, "mail": "false"})
        return league

    @thing
    def invited(self):
        return self.owner.api(f"leagues/{self.roster_league}/roster/", "GET")["rows"][0]

    @thing
    def claim(self):
        return self.invited["invitation"].split("/")[-2]

    @thing
    def past_league(self):
        league = self._league(game="chess", players=[])
        self.owner.send("POST", f"/api/v1/leagues/{league}/history/", {"file": HISTORY})
        return league

    @thing
    def past_import(self):
        return self.owner.api(f"leagues/{self.past_league}/history/", "GET")["imports"][0]["id"]

    @thing
    def solo_league(self):
        league = self._league(players=[], boards=1, takes_solo=True, needs_approval=False, questions=["Why?"])
        for name in "north", "south":
            self.stage.cast[name].api(f"leagues/{league}/solo/", answers={"Why?": SECRET})
        return league

    @thing
    def applicants(self):
        return [one["id"] for one in self.owner.api(f"leagues/{self.solo_league}/solo/", "GET")["applicants"]]

    @thing
    def proposed_league(self):
        self.owner.api(f"leagues/{self.solo_league}/solo/proposal/")
        return self.solo_league

    @thing
    def small_league(self):
        return self._league()

    @thing
    def division(self):
        return self._season(self.small_league)

    @thing
    def in_season(self):
        return self.division and self.small_league

    @thing
    def fixture(self):
        return self._fixture(self.division)

    @thing
    def waited_out(self):
        """A fixture at which the player has sat for long enough. The opponent has no other game."""
        division = self._season(self._league(players=["player", self.member.name]))
        fixture, now = self._fixture(division), datetime.now(UTC).isoformat()
        appointment = {"at": now, "reason": "Now", "despite_clash": True}
        [match] = self.owner.api(f"pairings/{fixture}/appointment/", **appointment)["matches"]
        self.player.api(f"matches/{match}/join/")
        self.stage.sql("UPDATE tournaments_tournament SET no_show_minutes = 0 WHERE id = %s", division)
        return fixture

    @thing
    def forfeited(self):
        self.owner.api(f"pairings/{self.fixture}/result/", kind="forfeit", reason="Nobody came")
        return self.fixture

    @thing
    def team_league(self):
        league = self._league(players=[], boards=1)
        self.player.api(f"leagues/{league}/join/", team="Rooks", players=["player", "north"])
        self.suspended.api(f"leagues/{league}/join/", team="Pawns")
        return league

    @thing
    def team_fixture(self):
        return self._fixture(self._season(self.team_league))

    @thing
    def league_post(self):
        return self.owner.api(f"leagues/{self.league}/posts/", text="Welcome")["id"]

    @thing
    def tournament_post(self):
        return self.owner.api(f"tournaments/{self.tournament}/posts/", text="Welcome")["id"]

    @thing
    def thread_message(self):
        return self.suspended.api(f"pairings/{self.fixture}/messages/", text=SECRET)["id"]

    @thing
    def talked_fixture(self):
        return self.thread_message and self.fixture

    @thing
    def sanction(self):
        route = f"leagues/{self.in_season}/conduct/"
        return self.owner.api(route, player="player", kind="warning", reason=SECRET)["results"][0]["id"]

    @thing
    def warned_league(self):
        return self.sanction and self.in_season

    @thing
    def warned_division(self):
        return self.sanction and self.division

    @thing
    def vacancy_for_player(self):
        """A board of their own team, of which they are the reserve."""
        self.player.api(f"leagues/{self.team_league}/team/", team="Rooks", players=["north", "player"])
        self._season(self.team_league)
        self.player.api(f"leagues/{self.team_league}/absences/", player="north", rounds=[1])
        self.stage.backstage("advance_league", self.team_league)
        return self.stage.sql("SELECT max(id) FROM leagues_vacancy")

    @thing
    def tomorrow(self):
        return (datetime.now(UTC) + timedelta(days=1)).isoformat()
