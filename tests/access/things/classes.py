"""A class, with its homework and its pupils' mistakes."""

import json
from functools import cached_property as thing

import games
from records.exercises.exercise import Branch, Exercise


class ClassThings:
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
