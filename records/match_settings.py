from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import games
from games import Game
from records.match.clocks import is_correspondence
from records.match.refusal import Refusal
from records.match.state import MatchState


@dataclass(frozen=True)
class MatchSettings:
    """How a match is played, whoever plays it. Matches, rematches and events all check theirs here."""

    game: Game[Any]
    clock: Mapping[str, int] | None = None
    rated: bool = False
    vacations: bool = True  # whether one stops a correspondence clock
    plans: bool = True  # whether conditional moves are allowed
    countdown: bool = False  # whether it waits for its people's pages, and counts down
    unaided: bool = False  # whether engine help and takebacks are ruled out, even against bots

    @classmethod
    def checked(
        cls,
        game: str,
        options: Mapping[str, Any] | None = None,
        clock: Mapping[str, int] | None = None,
        rated: bool = False,
        vacations: bool = True,
        plans: bool = True,
    ) -> Self:
        """A race has no clock, and a game that must have a live one gets its own by default."""
        try:
            rules = games.load(game, options)
        except ValueError as error:
            raise Refusal("bad_request", str(error)) from None
        if rated and rules.own_rules():
            raise Refusal("bad_request", "A match with rules of its own cannot be rated.", field="rated")
        clock = None if rules.is_race else clock or rules.live_clock
        if rules.live_clock and is_correspondence(clock):
            raise Refusal("bad_request", "{game} is played on a live clock.", field="clock", game=rules.name)
        return cls(rules, clock, rated, vacations, plans)

    @classmethod
    def of(cls, match: MatchState) -> Self:
        """For another match like it, by the game's present rules."""
        like = cls.checked(match.game.slug, match.game.options, match.terms.clock, match.terms.rated)
        return replace(like, countdown=match.terms.countdown)

    def for_pages(self) -> Self:
        """A race that people start from a page waits for them. One that a program starts begins at once."""
        return replace(self, countdown=self.game.is_race)


def can_count(game: Game[Any], bots: Sequence[object]) -> bool:
    """Whether a rated match could change a rating: that takes two sides without any of the club's bots."""
    teams = game.teams or [(seat,) for seat in range(game.seats)]
    return sum(not any(bots[seat] for seat in team) for team in teams) > 1
