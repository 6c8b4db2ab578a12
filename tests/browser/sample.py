"""Which games `make test` takes through a browser. `make test-all` takes them all."""

import pytest

import games

# Between them, they have every way of entering a move.
SAMPLE = ("amazons", "bughouse", "drunkards-walk", "labyrinth", "lexi-lane", "rummy", "word-hunt")


def each_game(always=SAMPLE):
    cases = [
        pytest.param(slug, marks=() if slug in always else pytest.mark.thorough) for slug in games.slugs()
    ]
    return pytest.mark.parametrize("slug", cases)
