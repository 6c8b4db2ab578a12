"""Stored records stay valid when their game gains an option, or a new version of its rules."""

from dataclasses import replace

import orjson
import pytest

import games
from games import MissingGame, Outcome, catalog
from games.core.options import Choice
from records.formats import json_record
from records.log import Log
from records.verify import Invalid, verify
from tests.support.files import pinned, read
from tests.support.playing import Sitting
from tests.support.toys import KITS, Nim

STYLE = Choice("style", "Style", {"old": "The old way", "new": "The new way"}, default="old")


def add_option(monkeypatch, slug):
    rules = catalog.kit(slug).rules
    monkeypatch.setattr(rules, "declared_options", (STYLE, *rules.declared_options))


def test_a_choice_has_a_schema_and_takes_only_its_values(monkeypatch):
    add_option(monkeypatch, "tafl")
    assert STYLE.schema() == {"type": "string", "enum": ["old", "new"], "x-labels": STYLE.values}
    assert [games.load("tafl", one).variant for one in ({}, {"style": "new"})] == ["tafl", 'tafl style="new"']
    for value in "other", None, 1, ["old"]:
        with pytest.raises(ValueError, match="'style': it must be one of old, new"):
            games.load("tafl", {"style": value})


@pytest.mark.parametrize("slug", games.slugs())
def test_a_new_option_breaks_no_pinned_record(slug, monkeypatch):
    add_option(monkeypatch, slug)
    assert verify(orjson.loads(pinned(slug))).log.match.game.options["style"] == "old"


@pytest.mark.parametrize("options", [{"style": "new"}, {"size": 7.0}, {"colour": "red"}, None, []])
def test_options_that_differ_from_the_first_events_are_refused(options, monkeypatch):
    add_option(monkeypatch, "tafl")
    with pytest.raises(Invalid, match="event 1: its options differs"):
        verify(orjson.loads(pinned("tafl")) | {"options": options})


@pytest.mark.parametrize(
    ("slug", "stored"),
    [("chess", {}), ("crazyhouse", {"check": True}), ("chess960", {"position": 518})],
)
def test_a_new_option_changes_no_event_of_an_import(slug, stored, monkeypatch):
    """An import's fingerprint covers its events."""
    file = f'[Variant "{slug}"]\n\n1. e4 *'
    [before] = read(file)
    add_option(monkeypatch, slug)
    [after] = read(file)
    assert after.events == before.events == read(json_record.write(after))[0].events
    assert after.events[0].data["options"] == stored


class LastLoses(Nim):
    rules_version = 2

    def outcome(self, state):
        return None if state[0] else Outcome.win(state[1], "last stick")


def install(monkeypatch, rules, *older):
    monkeypatch.setitem(catalog.kits(), "nim", replace(KITS["nim"], rules=rules, older_rules=older))


def played(**terms):
    sitting = Sitting("nim", **terms)
    sitting.play("3 3 3 3 1")
    return sitting


def test_each_match_is_replayed_by_the_version_that_it_was_played_under(monkeypatch):
    install(monkeypatch, Nim)
    old = played()
    install(monkeypatch, LastLoses, Nim)
    new = played()
    assert [one.events[0].data["rules"] for one in (old, new)] == [1, 2]
    assert [verify(one.record()).log.match.outcome.winners for one in (old, new)] == [(0,), (1,)]


def test_a_line_to_play_on_from_follows_the_matchs_version(monkeypatch):
    class OneAtATime(LastLoses):
        def advance(self, state, actor, move):
            return state[0] - 1, 1 - actor

    install(monkeypatch, Nim)
    events = Sitting("nim", line=[(0, "3")]).events
    install(monkeypatch, OneAtATime, Nim)
    assert Log(events).match.state == (10, 1)


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        (LastLoses, Nim, "Version 2 of the rules of 'nim' is newer than the installed version 1"),
        (Nim, LastLoses, "Version 1 of the rules of 'nim' is no longer kept"),
    ],
)
def test_a_version_that_is_not_installed_is_named(was, now, said, monkeypatch):
    install(monkeypatch, was)
    sitting = played()
    install(monkeypatch, now)
    with pytest.raises(MissingGame, match=said):
        Log(sitting.events)
    with pytest.raises(Invalid, match=said):
        verify(sitting.record())


def test_a_record_must_name_its_version():
    record = Sitting().record()
    record["events"][0]["rules"] = None
    with pytest.raises(Invalid, match="not terms that a match can have"):
        verify(record)
