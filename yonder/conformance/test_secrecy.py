"""Changing what a viewer cannot see changes nothing that they are sent, hashes aside."""

import random
from collections.abc import Iterable, Iterator, Sequence

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import bots, catalog, pictures
from records import disclosure
from records.formats import json_record
from records.formats.record import Record
from records.log import Log
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.match.refusal import Refusal
from records.match.state import MatchState
from yonder.conformance.playing import has_words
from yonder.conformance.twins import OTHER_SEED, attempts, twins, without_hashes


def reply(match: MatchState, seat: int, move: str, seed: bytes) -> object:
    try:
        decide(match, Command("move", seat, move), Moment(match.event.at, seed))
    except Refusal as refusal:
        return refusal.as_json()
    return "accepted"


def all_that_is_sent(log: Log, seed: bytes, viewer: int | None, moves: Sequence[str]) -> Iterator[object]:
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


def as_text(sent: Iterable[object]) -> list[str]:
    return [without_hashes(orjson.dumps(part, default=repr).decode()) for part in sent]


def test_what_a_viewer_cannot_see_changes_nothing_that_they_are_sent(slug: str) -> None:
    rules = catalog.kit(slug).rules
    longest = 260 if rules.has_secrets and not has_words(rules()) else 24  # words are slow to find

    @settings(max_examples=25 if rules.has_secrets else 2)
    @given(st.data(), st.integers(0, 2**32), st.integers(0, longest))
    def check(data: st.DataObject, seed: int, length: int) -> None:
        seats = data.draw(st.sampled_from([n for n in rules.seat_counts() if n > 1] or [1]))
        options = {"players": seats} if len(rules.seat_counts()) > 1 else {}
        viewer = data.draw(st.sampled_from([None, *range(seats)]))
        one, other = twins(slug, options, viewer, length + 3 * rules.is_race, random.Random(seed))
        moves = attempts(one.log, other)
        assert as_text(all_that_is_sent(one.log, one.seed, viewer, moves)) == as_text(
            all_that_is_sent(other, OTHER_SEED, viewer, moves)
        )

    check()


@pytest.mark.only_if(check=lambda kit: kit.rules.has_secrets)
def test_all_is_shown_when_the_match_is_over(slug: str) -> None:
    sitting, _ = twins(slug, {}, None, 12, random.Random(1))
    log, stored = sitting.log, [event.data.get("move") for event in sitting.events]

    def shown() -> list[object]:
        return [disclosure.event(log, seq, None).get("move") for seq in range(1, len(stored) + 1)]

    assert shown() != stored
    last, hidden = sitting.match, disclosure.view(log, sitting.match, None)
    for seat in sorted(sitting.match.active):
        if not sitting.match.over:
            sitting.act(seat, "resign")
    assert shown() == stored
    assert disclosure.view(log, last, None) == last.game.open_view(last.state, None) != hidden
    assert sitting.record()["seed"] == sitting.seed.hex()
