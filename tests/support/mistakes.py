"""Games with a plain mistake, and the engine in this process with shorter searches."""

import secrets

import pytest

from tests.support import in_process
from yonder.exercises import tasks
from yonder.exercises.models import MistakeSearch
from yonder.reviews.analyst import Analyst
from yonder.reviews.engine import answers, judging
from yonder.reviews.engine.__main__ import answer
from yonder.reviews.models import Review

# In Drop Four. Seat 0 could win with a, plays g, and loses.
MISSED_WIN = "a b a b a b g b"
MISTAKE_AT = 6


class QuickAnalyst(Analyst):
    def __init__(self):
        super().__init__()
        self.questions = []

    def ask(self, game, line, **about):
        self.questions.append(about)
        if len(line) < MISTAKE_AT and "move" in about:  # so short a search would find flaws at random
            return {"chances": 0.5, "loss": 0, "flaw": None, "better": []}
        return answer(game.slug, game.options, game.is_lenient, line, game.rules_version, **about)


@pytest.fixture
def engine(monkeypatch):
    for module in judging, answers:
        for name in {"GLANCE", "STUDY", "DEEP"} & vars(module).keys():
            monkeypatch.setattr(module, name, getattr(module, name)._replace(seconds=0.02))
    monkeypatch.setattr(tasks, "searcher", analyst := QuickAnalyst())
    return analyst


@pytest.fixture
def no_jobs(club, monkeypatch):
    """The test takes each step itself."""
    monkeypatch.setattr(in_process, "sweep", lambda: None)
    yield
    MistakeSearch.objects.all().delete()
    Review.objects.filter(status="running").delete()


def new_members(club, count=2):
    return club.members(*(f"trainee-{secrets.token_hex(4)}" for _ in range(count)))


def play(first, second, moves=MISSED_WIN, **terms):
    match = first.create(second, **terms)
    for number, move in enumerate(moves.split()):
        assert (first, second)[number % 2].move(match, move).status_code < 300
    return match
