"""Notes, studies and imports."""

from functools import cached_property as thing

SECRET = "For my eyes only"
PGN = b'[Event "Cup"]\n\n1. e4 e5 *\n'


class StudyThings:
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
