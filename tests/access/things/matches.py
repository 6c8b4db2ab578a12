"""Matches in each state, and their chat."""

from functools import cached_property as thing


class MatchThings:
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
