"""What a request can be about. Each thing is made through the API when it is first named."""

from tests.access.things.classes import ClassThings
from tests.access.things.leagues import LeagueThings
from tests.access.things.matches import MatchThings
from tests.access.things.members import MemberThings
from tests.access.things.studies import StudyThings
from tests.access.things.tournaments import TournamentThings
from tests.support.client import PASSWORD


class Things(MemberThings, ClassThings, MatchThings, StudyThings, TournamentThings, LeagueThings):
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
