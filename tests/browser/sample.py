"""Which games `make test-quick` takes through a browser. `make test` takes them all."""

import pytest

import games

# Taps, four browsers, and words. Dice and cards have tests of their own.
SAMPLE = ("amazons", "bughouse", "lexi-lane")


def each_game(always=SAMPLE):
    cases = [
        pytest.param(slug, marks=() if slug in always else pytest.mark.thorough) for slug in games.slugs()
    ]
    return pytest.mark.parametrize("slug", cases)
