"""Changing what a viewer cannot see changes nothing that they are sent, hashes aside."""

import random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import games
from games import bots, catalog, pictures
from records import disclosure
from records.formats import json_record
from records.formats.record import Record
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.match.refusal import Refusal
from tests.support.playing import Sitting
from tests.support.twins import OTHER_SEED, SECRETS, attempts, twins, without_hashes


def reply(match, seat, move, seed):
    try:
        decide(match, Command("move", seat, move), Moment(match.event.at, seed))
    except Refusal as refusal:
        return refusal.as_json()
    return "accepted"


def all_that_is_sent(log, seed, viewer, moves):
    match = log.match
    yield from (disclosure.state(log, earlier, viewer) for earlier in log.history)
    yield from (disclosure.event(log, earlier.seq, viewer) for earlier in log.history)
    yield pictures.picture(match.game, disclosure.view(log, match, viewer))
    yield disclosure.is_open(log) and json_record.write(Record.of(log, seed, [])).decode()
    if viewer is not None:
        yield from (reply(match, viewer, move, seed) for move in moves)
    if viewer is not None and match.game.has_secrets:
        turn = next((earlier for earlier in log.history[::-1] if viewer in earlier.to_move), match)
        yield match.game.redraw(turn.state, viewer, random.Random(1)) if viewer in turn.to_move else None
        yield from (bots.choose(match.game, turn.state, viewer, n, 60, random.Random(n)) for n in (1, 3))


def as_text(sent):
    return [without_hashes(orjson.dumps(part, default=repr).decode()) for part in sent]


@pytest.mark.parametrize("slug", games.slugs())
def test_what_a_viewer_cannot_see_changes_nothing_that_they_are_sent(slug):
    rules = catalog.kit(slug).rules

    @settings(max_examples=25 if rules.has_secrets else 2)
    @given(st.data(), st.integers(0, 2**32), st.integers(0, {"rummy": 260}.get(slug, 24)))
    def check(data, seed, length):
        seats = data.draw(st.sampled_from([n for n in rules.seat_counts() if n > 1]))
        options = {"players": seats} if len(rules.seat_counts()) > 1 else {}
        viewer = data.draw(st.sampled_from([None, *range(seats)]))
        one, other = twins(slug, options, viewer, length + 3 * rules.is_race, random.Random(seed))
        moves = attempts(one.log, other)
        assert as_text(all_that_is_sent(one.log, one.seed, viewer, moves)) == as_text(
            all_that_is_sent(other, OTHER_SEED, viewer, moves)
        )

    check()


def test_a_word_that_was_taken_back_is_not_shown_by_a_later_verdict():
    sitting = Sitting("lexi-lane")
    word = bots.choose(sitting.game, sitting.match.state, 0, 1, 60, random.Random(1))
    sitting.move(0, word)
    withdrawn = sitting.match.seq
    sitting.agree(0, "takeback")
    sitting.move(0, word)
    claimed = sitting.match.seq
    sitting.judge()
    assert [disclosure.event(sitting.log, seq, 1)["move"] for seq in (withdrawn, claimed)] == [None, word]


@pytest.mark.parametrize("slug", SECRETS)
def test_all_is_shown_when_the_match_is_over(slug):
    sitting = Sitting(slug)
    list(sitting.play_at_random(random.Random(1), 12))
    log, stored = sitting.log, [event.data.get("move") for event in sitting.events]

    def shown():
        return [disclosure.event(log, seq, None).get("move") for seq in range(1, len(stored) + 1)]

    assert shown() != stored
    last, hidden = sitting.match, disclosure.view(log, sitting.match, None)
    sitting.act(0, "resign")
    assert shown() == stored
    assert disclosure.view(log, last, None) == last.game.open_view(last.state, None) != hidden
    assert sitting.record()["seed"] == sitting.seed.hex()
