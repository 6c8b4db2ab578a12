"""What a request can be about. Each thing is made through the API when it is first named."""

import json
import re
from datetime import UTC, datetime, timedelta
from functools import cached_property as thing

import games
from records.exercises.exercise import Branch, Exercise
from tests.access.stage import File
from tests.support.client import PASSWORD
from tests.support.push import Phone

LIVE = {"initial": 3600, "increment": 5}
FIELD = ["player", "suspended", "north", "south"]
SECRET = "For my eyes only"
PGN = b'[Event "Cup"]\n\n1. e4 e5 *\n'
PUSH_KEYS = Phone("").subscription["keys"]
HISTORY = File(b"Season,Division,Round,First,Second,Result\n1,1,1,Ann,Bo,1-0\n")


class Things:
    """The owner makes them all, with the given visibility where they have one."""

    password = PASSWORD

    def __init__(self, stage, visibility="public"):
        self.stage, self.visibility = stage, visibility
        self.owner, self.player, self.suspended = map(stage.cast.get, ("owner", "player", "suspended"))

    def __getitem__(self, name):
        if name in vars(self):
            return vars(self)[name]
        with self.stage.before_the_suspension():
            return getattr(self, name)

    def fill(self, template):
        """Puts things in the place of their names in braces."""
        if isinstance(template, dict):
            return {name: self.fill(value) for name, value in template.items()}
        if isinstance(template, list):
            return [self.fill(value) for value in template]
        return template.format_map(self) if isinstance(template, str) else template

    # Members

    @thing
    def member(self):
        return self.stage.account()

    @thing
    def links(self):
        return self.stage.backstage("links", self.member.name)

    @thing
    def new_name(self):
        return f"new{next(self.stage.numbers)}"

    @thing
    def invitation(self):
        return self.stage.backstage("invitation")

    @thing
    def spent_link(self):
        return self.stage.first_admin_link

    @thing
    def bot(self):
        """The owner's first stays, for whoever keeps it. Later ones make room."""
        first = self.stage.sql("SELECT min(id) FROM accounts_user WHERE owner_id = %s", self.owner.id)
        self.stage.sql(
            "UPDATE accounts_user SET owner_id = NULL WHERE owner_id = %s AND id > %s", self.owner.id, first
        )
        assert "new-token" in self.owner.send("POST", "/accounts/bots/", {"name": self.new_name}).text
        return f"{self.new_name}[bot]"

    # A class's people

    @thing
    def class_cards(self):
        """The owner has made one pupil's account, the helper coaches too, and the player has joined."""
        made = self.owner.api("classes/", name="4b", pupils=["Anna Berg"])
        made["code"] = self.owner.api(f"classes/{made['id']}/code/")["code"]
        for member in self.player, self.suspended:
            member.api("classes/join/", code=made["code"])
        self.owner.api(f"classes/{made['id']}/invitations/", player="helper")
        self.stage.cast["helper"].api(f"class-invitations/{made['id']}/", accept=True)
        return made

    @thing
    def own_class(self):
        return self.class_cards["id"]

    @thing
    def managed_pupil(self):
        return self.class_cards["pupils"][0]["name"]

    @thing
    def inviting_class(self):
        self.owner.api(f"classes/{self.own_class}/invitations/", player="rival")
        return self.own_class

    @thing
    def handover(self):
        link = self.owner.api(f"classes/{self.own_class}/members/{self.managed_pupil}/handover/")["link"]
        return link.split("/")[-3:-1]

    # Mistakes and training. No worker runs here, so what a search would find is stored by hand.

    @thing
    def searched_class(self):
        self["finished"]
        return self.homework_class

    @thing
    def own_games(self):
        """A number to search, once each role that is tried has a finished game."""
        for member in map(self.stage.cast.get, ("stranger", "player", "rival")):
            match = member.api("matches/", game="drop-four", seats=[{"user": member.name}] * 2)["id"]
            member.api(f"matches/{match}/moves/", move="a")
            member.api(f"matches/{match}/actions/", action="resign", seat=0)
        return 5

    @staticmethod
    def _exercise(opening):
        branches = [Branch(None, 1, "d"), Branch(None, 1, "a", is_right=False)]
        return json.dumps(Exercise("drop-four", {}, 1, [(0, opening)], 1, branches, hint="Up").as_json())

    @thing
    def proposal(self):
        mistake = self.stage.sql(
            "INSERT INTO exercises_mistake"
            " (match_id, seq, player_id, content, position, played, answers, loss, created_at)"
            " VALUES (%s, 3, %s, %s, '', 'a', '{d}', 0.5, now()) RETURNING id",
            self.finished,
            self.player.id,
            self._exercise("g"),
        )
        return self.stage.sql(
            "INSERT INTO exercises_mistakeproposal (school_class_id, mistake_id, status, created_at)"
            " VALUES (%s, %s, 'open', now()) RETURNING id",
            self.searched_class,
            mistake,
        )

    @thing
    def training_card(self):
        name = f"card{next(self.stage.numbers)}"
        return self.stage.sql(
            "INSERT INTO exercises_trainingcard"
            " (id, user_id, title, content, position, due, answers, is_hinted)"
            " VALUES (%s, %s, 'Drop Four', %s, %s, '2999-01-01', 1, false) RETURNING id",
            name,
            self.player.id,
            self._exercise("f"),
            name,
        )

    # Homework, in a game that no other row asks the engine about

    right_move, wrong_move = games.load("chomp").legal_moves(games.load("chomp").start(), 0)[-2:]

    @thing
    def homework_class(self):
        made = self.owner.api("classes/", name=f"Class {next(self.stage.numbers)}")["id"]
        for role in "helper", "player":
            self.stage.sql(
                "INSERT INTO accounts_classmember (school_class_id, user_id, is_coach, real_name)"
                " VALUES (%s, %s, %s, '')",
                made,
                self.stage.cast[role].id,
                role == "helper",
            )
        return made

    @thing
    def homework_study(self):
        """A move to find, with a hint, and a goal."""
        study = self.owner.api("studies/", title="Homework", contributors=["helper"])["id"]
        for change in {"seq": 1, "hint": "The corner"}, {"goal": {"kind": "win", "level": 1}}:
            chapter = self.owner.api(f"studies/{study}/chapters/", game="chomp")["id"]
            route = f"studies/{study}/chapters/{chapter}/"
            self.owner.api(f"{route}notes/", seq=1, moves=[self.right_move], visibility="public")
            self.owner.send("PATCH", f"/api/v1/{route}exercise/", change)
        return study

    @thing
    def assignment(self):
        route = f"classes/{self.homework_class}/assignments/"
        return self.owner.api(route, study=self.homework_study, due="2999-02-02T10:00Z")["id"]

    def _of_homework(self, route):
        return self.owner.send("GET", f"/api/v1/assignments/{self.assignment}/{route}").json()

    @thing
    def set_exercise(self):
        return self._of_homework("")["exercises"][0]

    @thing
    def set_goal(self):
        return self._of_homework("")["exercises"][1]

    @thing
    def given_up(self):
        self.player.send("POST", f"/api/v1{self.set_exercise['url']}give-up/", {})
        return self.set_exercise

    @thing
    def recorded_try(self):
        return self._of_homework(f"exercises/{self.given_up['id']}/tries/player/")["results"][0]["id"]

    # Seeks

    @thing
    def seek(self):
        """The only one, so that it waits."""
        self.stage.sql("DELETE FROM lobby_seek")
        return self.owner.api("seeks/", game="chomp", clock={"days": 9})["id"]

    push_address = "https://push.invalid/one"  # the stage has no worker, so it is never called

    @thing
    def device(self):
        return self.owner.api("devices/", endpoint=self.push_address, keys=PUSH_KEYS)["id"]

    # Matches

    def _match(self, *seats, game="drop-four", visibility=None):
        seats = [{"user": seat} if isinstance(seat, str) else seat for seat in seats]
        return self.owner.api("matches/", game=game, seats=seats, visibility=visibility or self.visibility)

    def _started(self, **terms):
        match = self._match("player", "suspended", **terms)["id"]
        for caller in self.player, self.suspended:
            caller.api(f"matches/{match}/join/")
        return match

    @thing
    def match(self):
        return self._started()

    @thing
    def waiting(self):
        """A match in which the player waits for the opponent's move."""
        match = self._started()
        self.player.api(f"matches/{match}/moves/", move="f")  # a position that no finished match here has
        return match

    @thing
    def cards(self):
        return self._started(game="rummy")

    def _finished(self, **terms):
        match = self._started(**terms)
        self.player.api(f"matches/{match}/moves/", move="d")
        self.suspended.api(f"matches/{match}/actions/", action="resign")
        return match

    @thing
    def finished(self):
        return self._finished()

    @thing
    def private_match(self):
        return self._finished(visibility="private")

    @thing
    def replayable(self):
        """Finished, and with nobody suspended in it."""
        self.player.api(f"matches/{self.practice}/actions/", action="resign")
        return self.practice

    @thing
    def practice(self):
        match = self._match("player", {"bot": 1})["id"]
        self.player.api(f"matches/{match}/join/")
        return match

    @thing
    def challenge(self):
        return self._match("player", "suspended")["id"]

    @thing
    def vacancy(self):
        return {"invite": ""} | self._match({"open": True}, {"open": True})

    @thing
    def message(self):
        return self.suspended.api(f"matches/{self.match}/chat/", text="Hello")["id"]

    @thing
    def reported(self):
        self.player.api(f"matches/{self.match}/chat/{self.message}/report/")
        return self.message

    @thing
    def event(self):
        return self.stage.sql("SELECT id FROM records_event WHERE match_id = %s", self.match)

    @thing
    def advice(self):
        return self.player.api(f"matches/{self.finished}/advice/", at=3)["id"]

    # Notes, studies and imports

    def _note(self, query="", **fields):
        fields = {"seq": 3, "moves": ["a", "b"], "visibility": "public"} | fields
        return self.owner.api(f"matches/{self.finished}/notes/{query}", **fields)["id"]

    @thing
    def note(self):
        return self._note()

    @thing
    def secret_note(self):
        return self._note(text=SECRET, visibility="private")

    @thing
    def deleted_note(self):
        self.owner.api(f"notes/{self.note}/", "DELETE")
        return self.note

    @thing
    def study(self):
        people = {"contributors": ["helper", "suspended"], "readers": ["player"]}
        return self.owner.api("studies/", title="Study", visibility=self.visibility, **people)["id"]

    @thing
    def chapter(self):
        chapter = self.owner.api(f"studies/{self.study}/chapters/", match=self.finished)["id"]
        for player in (self.player, self.suspended) if self.visibility == "private" else ():
            player.api(f"studies/{self.study}/consents/", match_ids=[self.finished], visibility="private")
        return chapter

    def _quiz(self, **exercise):
        chapter = self.owner.api(f"studies/{self.study}/chapters/", game="chess")["id"]
        route = f"studies/{self.study}/chapters/{chapter}/"
        self.owner.api(f"{route}notes/", seq=1, moves=["e4"])
        self.owner.api(f"{route}exercise/", "PATCH", seq=1, **exercise)
        return chapter

    @thing
    def quiz(self):
        return self._quiz(hint="In the centre")

    @thing
    def goal_quiz(self):
        return self._quiz(goal={"kind": "win", "level": 1})

    @thing
    def shown_study(self):
        return self.chapter and self.study

    @thing
    def chapter_note(self):
        return self._note(f"?chapter={self.chapter}")

    @thing
    def withheld_chapter(self):
        return self.owner.api(f"studies/{self.study}/chapters/", match=self.private_match)["id"]

    @thing
    def withholding(self):
        return self.withheld_chapter and self.study

    @thing
    def others_match(self):
        """The stranger's own, and private."""
        seats = [{"user": "stranger"}] * 2
        stranger = self.stage.cast["stranger"]
        match = stranger.api("matches/", game="drop-four", seats=seats, visibility="private")["id"]
        stranger.api(f"matches/{match}/actions/", action="resign", seat=0)
        return match

    @thing
    def job(self):
        text = PGN.decode().replace("Cup", self.new_name)
        job = self.owner.api("imports/", text=text, visibility=self.visibility)["id"]
        self.stage.backstage("run_import", job)
        return job

    @thing
    def imported(self):
        return self.owner.api(f"imports/{self.job}/", "GET")["matches"][0]

    # Tournaments

    def _tournament(self, **terms):
        usual = {"name": "Cup", "game": "drop-four", "format": "swiss", "rounds": 3, "clock": LIVE}
        people = {"players": FIELD, "arbiters": ["helper", "suspended"]}
        return self.owner.api("tournaments/", **usual | people | terms)["id"]

    @thing
    def tournament(self):
        return self._tournament()

    @thing
    def closed_tournament(self):
        return self._tournament(players=[], is_open=False)

    @thing
    def knockout(self):
        return self._tournament(format="knockout")

    @thing
    def previewed(self):
        self.owner.api(f"tournaments/{self.tournament}/rounds/", number=1, publish=False)
        return self.tournament

    @thing
    def previewed_pairing(self):
        return self.owner.api(f"tournaments/{self.previewed}/rounds/1/", "GET")["pairings"][0]["id"]

    @thing
    def running(self):
        return self._tournament(players=FIELD[:2], no_show_minutes=0)

    @thing
    def pairing(self):
        return self.owner.api(f"tournaments/{self.running}/rounds/", number=1)["pairings"][0]["id"]

    @thing
    def leg(self):
        return self.owner.api(f"pairings/{self.pairing}/", "GET")["matches"][0]

    @thing
    def paired(self):
        return self.pairing and self.running

    @thing
    def entry(self):
        query = """SELECT e.id FROM tournaments_entry AS e JOIN tournaments_entryplayer ON entrant_id = e.id
            JOIN accounts_player AS p ON p.id = player_id JOIN accounts_user AS u ON u.id = user_id
            WHERE tournament_id = %s AND username = 'north'"""
        return self.stage.sql(query, self.tournament)

    @thing
    def decision(self):
        self.owner.api(f"pairings/{self.pairing}/time/", player="player", seconds=1, reason="Late")
        return self.stage.sql("SELECT max(id) FROM tournaments_decision")

    @thing
    def evening(self):
        made = self._tournament(venue="over_the_board", players=[], players_report=True)
        for name in "Ann", "Bo", "Cy", "Di":
            self.owner.api(f"tournaments/{made}/entries/", name=f"{name} {made}")
        return made

    @thing
    def board(self):
        return self.owner.api(f"tournaments/{self.evening}/rounds/", number=1)["pairings"][0]["id"]

    @thing
    def in_hall(self):
        return self.board and self.evening

    @thing
    def slip(self):
        page = self.owner.send("GET", f"/tournaments/{self.in_hall}/rounds/1/slips/").text
        return re.search(r"/slips/([0-9]+[.][^/]+)/", page)[1]

    @thing
    def registered(self):
        return self.owner.api("register/", name="Jo Bloggs", namesake=True)["id"]

    @thing
    def duplicate(self):
        return self.owner.api("register/", name="Jo Blogs", namesake=True)["id"]

    @thing
    def series(self):
        return self.owner.api("series/", name="Winter", tournaments=[self.in_hall])["id"]

    # Leagues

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
