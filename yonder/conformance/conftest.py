"""A test with a `slug` runs for each game, and one with `options` too for each of its variants."""

from collections.abc import Iterator, Mapping

import pytest
from hypothesis import settings

import games
from games import catalog
from games.core.options import Choice, Number, Switch

pytest.register_assert_rewrite("yonder.conformance.kernels")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def variants(slug: str) -> Iterator[Mapping[str, object]]:
    """The defaults, and each option at its extremes."""
    yield {}
    for option in catalog.kit(slug).rules.declared_options:
        if isinstance(option, Switch):
            yield {option.name: not option.default}
        elif isinstance(option, Choice):
            yield from ({option.name: value} for value in option.values if value != option.default)
        elif isinstance(option, Number):
            values = option.values if len(option.values) <= 4 else (option.values[0], option.values[-1])
            yield from ({option.name: value} for value in values if value != option.default)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--game", action="append", metavar="SLUG", help="run the conformance tests on this game only"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "only_if(check): for the games whose kit passes the check")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    slugs = metafunc.config.getoption("--game", None) or games.slugs()
    if condition := metafunc.definition.get_closest_marker("only_if"):
        slugs = [slug for slug in slugs if condition.kwargs["check"](catalog.kit(slug))]
    if "options" in metafunc.fixturenames:
        metafunc.parametrize(
            ("slug", "options"), [(slug, one) for slug in slugs for one in variants(slug)], ids=str
        )
    else:
        metafunc.parametrize("slug", slugs)
