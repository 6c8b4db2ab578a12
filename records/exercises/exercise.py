"""An exercise as a value. It holds its answers and any secrets of its position, so it is never sent whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from games import Actor, Game, catalog, lines
from games.lines import Step


class Goal(NamedTuple):
    """In the place of answers: play the position out against a bot."""

    kind: Literal["win", "hold"]
    level: int
    moves: int | None = None  # to hold for so many of one's own moves is enough


class Branch(NamedTuple):
    """A move of the solution, or a wrong try that the author has foreseen."""

    parent: int | None  # its index among the branches; None at the start
    actor: Actor
    move: str
    is_right: bool = True
    comment: str = ""  # Markdown
    hint: str = ""  # for the next move that is asked for


@dataclass(frozen=True)
class Exercise:
    slug: str
    options: Mapping[str, Any]
    rules_version: int
    line: Sequence[Step]  # from the game's start to the exercise's
    seat: int  # whose moves it asks for
    branches: Sequence[Branch] = ()
    task: str = ""  # Markdown
    hint: str = ""  # for the first move
    goal: Goal | None = None

    @cached_property
    def game(self) -> Game[Any]:
        return catalog.load_lenient(self.slug, self.options, self.rules_version)

    @cached_property
    def start(self) -> Any:
        return lines.follow(self.game, self.game.start(), self.line)

    @property
    def question(self) -> object:
        """All that decides whether a try is right."""
        ways: dict[int | None, tuple[object, ...]] = {None: ()}
        for index, branch in enumerate(self.branches):
            if branch.is_right:
                ways[index] = (*ways[branch.parent], (branch.actor, branch.move))
        start = self.slug, dict(self.options), self.rules_version, list(self.line)
        return start, self.seat, self.goal, set(ways.values())

    def after(self, index: int | None) -> list[tuple[int, Branch]]:
        """The branches that follow one, each with its index."""
        return [(number, branch) for number, branch in enumerate(self.branches) if branch.parent == index]

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.slug,
            "options": self.options,
            "rules": self.rules_version,
            "line": [list(step) for step in self.line],
            "seat": self.seat,
            "branches": [branch._asdict() for branch in self.branches],
            "task": self.task,
            "hint": self.hint,
            "goal": self.goal and self.goal._asdict(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            stored["game"],
            stored["options"],
            stored["rules"],
            [Step(*step) for step in stored["line"]],
            stored["seat"],
            [Branch(**branch) for branch in stored["branches"]],
            stored["task"],
            stored["hint"],
            stored["goal"] and Goal(**stored["goal"]),
        )
