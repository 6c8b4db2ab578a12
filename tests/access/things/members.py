"""Accounts, seeks and devices."""

from functools import cached_property as thing

from tests.support.push import Phone

PUSH_KEYS = Phone("").subscription["keys"]


class MemberThings:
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

    @thing
    def seek(self):
        """The only one, so that it waits."""
        self.stage.sql("DELETE FROM lobby_seek")
        return self.owner.api("seeks/", game="chomp", clock={"days": 9})["id"]

    push_address = "https://push.invalid/one"  # the stage has no worker, so it is never called

    @thing
    def device(self):
        return self.owner.api("devices/", endpoint=self.push_address, keys=PUSH_KEYS)["id"]
