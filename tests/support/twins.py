"""Pairs of matches that differ only in what one viewer may not see.

What that is comes from each game's written rules here, and not from its `view`.
"""

import random
import re
from dataclasses import replace
from itertools import chain

from games import CHANCE, REFEREE, IllegalMove, bots, words
from games.word_hunt.letters import solve
from records.log import Log
from records.match.seed import commitment, event_hash
from tests.support.playing import Sitting

OTHER_SEED = b"another seed"


def moves_of(log):
    """(the state before, the event) for each move."""
    return [(log.at(m.seq - 1).state, m.event) for m in log.history if m.event.kind == "move"]


def other_cards(log, viewer, rng):
    """In each shuffle, the cards that have not come into sight since change places."""
    changes, seen = {}, set()
    for _, event in reversed(moves_of(log)):
        state = log.at(event.seq).state
        table = state.round
        hands = table.hands if not state.is_dealt else [] if viewer is None else [table.hands[viewer]]
        seen.update(table.discards, chain(*table.melds, *hands))
        if event.actor == CHANCE:
            kind, _, listed = event.data["move"].partition(":")
            unseen = [card for card in listed.split(",") if card not in seen]
            swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
            changes[event.seq] = {"move": f"{kind}:" + ",".join(swap.get(c, c) for c in listed.split(","))}
            seen = set() if kind == "deck" else seen | set(unseen)
    return changes


def other_words(log, viewer, rng):
    """The others' words become other words. One that scored keeps its length."""
    game, changes = log.match.game, {}
    claims = [event for _, event in moves_of(log) if isinstance(event.actor, int)]
    verdicts = [event for _, event in moves_of(log) if event.is_verdict]
    unused = [solve(log.match.state.tiles, game.size, words.all_words()) for _ in range(game.seats)]
    answered = [(claim, verdict) for claim, verdict in zip(claims, [*verdicts, *[None] * 99], strict=False)]
    for claim, verdict in sorted(answered, key=lambda pair: not is_valid(pair[1])):
        if claim.actor != viewer:
            length = len(claim.data["move"])
            word = rng.choice([w for w in unused[claim.actor] if len(w) == length or not is_valid(verdict)])
            unused[claim.actor].remove(word)
            changes[claim.seq] = {"move": word}
            if verdict and "unknown" in verdict.data:
                changes[verdict.seq] = {"move": "invalid", "unknown": [word]}
    return changes


def is_valid(verdict):
    return bool(verdict) and verdict.data["move"] == "valid"


def other_tiles(log, viewer, rng):
    """Since its last word, a hidden seat drew and swapped other tiles, and had other words refused."""
    game, changes, moves = log.match.game, {}, moves_of(log)
    last_word = {state.turn: event.seq for state, event in moves if is_valid(event)}
    state = game.start()
    for _, event in moves:
        move, seat = event.data["move"], state.refills[0] if event.actor == CHANCE else state.turn
        if seat != viewer and event.seq > last_word.get(seat, 0) and move != "pass":
            if event.actor == CHANCE:
                move = game.roll(state, rng)
            elif move.startswith("swap:"):
                move = rng.choice(game.legal_moves(state, seat)[1:])
            elif event.actor != REFEREE:
                move = bots.choose(game, state, seat, 1, 60, rng)
            unknown = {"unknown": list(state.pending[0].words[-1:])} if event.actor == REFEREE else {}
            changes[event.seq] = {"move": move} | unknown
        state = game.play(state, event.actor, move)
    return changes


SECRETS = {"rummy": other_cards, "word-hunt": other_words, "lexi-lane": other_tiles}


def rewritten(log, changes):
    """The log with some events' data changed, under another seed."""
    changes, twin = changes | {1: {**log.at(1).event.data, "seed_hash": commitment(OTHER_SEED)}}, Log()
    for event in (match.event for match in log.history):
        event = replace(event, data=changes.get(event.seq, event.data))
        twin.add(
            replace(event, hash=event_hash(OTHER_SEED, twin.match.event.hash if twin.seq else "", event))
        )
    return twin


def interrupt(sitting, viewer, rng):
    """Sometimes another seat leaves a larger table, and sometimes play is paused."""
    others = sorted(sitting.match.active - {viewer})
    if sitting.game.seats > 2 and rng.random() < 0.5:
        sitting.act(others.pop(), "resign")
    if not sitting.match.over and rng.random() < 0.3:
        sitting.agree(others[0], "pause")


def twins(slug, options, viewer, length, rng, now=None):
    """A running match of random play, and its twin. Without secrets, only the dice to come differ."""
    while True:
        sitting = Sitting(slug, options, seed=rng.randbytes(8), now=now)
        for _ in sitting.play_at_random(rng, length):
            pass
        if not sitting.match.over:
            interrupt(sitting, viewer, rng)
        if sitting.match.over:
            length //= 2
            continue
        try:
            changes = SECRETS[slug](sitting.log, viewer, rng) if sitting.game.has_secrets else {}
            twin = rewritten(sitting.log, changes)
        except IllegalMove:  # the new secrets did not fit the moves that were seen
            continue
        if not sitting.game.has_secrets or twin.match.state != sitting.match.state:
            return sitting, twin


def attempts(*logs):
    """Moves with which a player could fish for secrets: all that were made, and all that could be."""
    made = {event.data["move"] for log in logs for _, event in moves_of(log)}
    seats = range(logs[0].match.game.seats)
    open_now = {
        m for log in logs for seat in seats for m in log.match.game.legal_moves(log.match.state, seat)
    }
    moves = sorted(move for move in made | open_now if len(move) < 200)
    return random.Random(0).sample(moves, min(len(moves), 60))


def without_hashes(text):
    return re.sub("[0-9a-f]{64}", "HASH", text)
