"""The demo study's chapters. Their notes say only what a stronger bot really chooses."""

import random
from collections.abc import Mapping
from pathlib import Path

import games
from games import bots
from records import importing, seating
from records.formats.reading import games_in
from records.log import Log
from records.match_settings import MatchSettings
from records.notes.note import TreeNote
from records.table import Sitter
from yonder.accounts.models import User
from yonder.club.demo import playing
from yonder.study.actions import consents, indexing, studies
from yonder.study.models import Study
from yonder.study.queries import readings

LEVEL, THOUGHT = 4, 0.03
VARIATIONS, LENGTH = 3, 3
WELCOME = (
    "Bots played this game. Step through it with the arrow keys, or move a piece to try a line of your own."
)
PUZZLE = Path(__file__).with_name("puzzle.otg")
ENDING = "4k3/8/8/4K3/4P3/8/8/8 w - - 0 1"
PRIVATE_GAME = "drop-four"
AGREED = "This match is private. The study shows it because both of its players have agreed."


def notes_on(log: Log, rng: random.Random) -> list[TreeNote]:
    moves = [match.event for match in log.history if match.event.kind == "move"]
    notes = [TreeNote(1, moves[0].seq, text=WELCOME)]
    for event in moves[3 :: max(1, len(moves) // VARIATIONS)]:
        game, state = log.match.game, log.at(event.seq - 1).state
        line: list[str] = []
        actors = []
        while len(line) < LENGTH and (movers := game.to_move(state)) and isinstance(seat := movers[0], int):
            line.append(bots.choose(game, state, seat, LEVEL, THOUGHT, rng) or "")
            actors.append(seat)
            state = game.play(state, seat, line[-1])
        if line[0] == event.data["move"]:
            notes.append(
                TreeNote(len(notes) + 1, event.seq, text=f"A level {LEVEL} bot plays this too.", glyphs=["!"])
            )
        else:
            text = f"This is how a level {LEVEL} bot goes on."
            notes.append(TreeNote(len(notes) + 1, event.seq - 1, moves=line, actors=actors, text=text))
    return notes


def add_puzzle(owner: User, study: Study) -> None:
    """An import of an OpenTafl record, as a quiz."""
    with PUZZLE.open("rb") as file:
        record = next(games_in(file)).read()
    match_id, _ = importing.store(record, owner.pk, study.visibility)
    indexing.add_import(match_id, record)
    studies.add_chapter(owner, study, match_id, f"Brandubh: {record.event}", True, record.notes, seat=1)


def add_position(owner: User, study: Study) -> None:
    """A chapter that has no match."""
    game, line = games.load("chess", {"setup": ENDING}), ["e5e6", "e8d8", "e6f7"]
    notes = [
        TreeNote(
            1,
            1,
            moves=line,
            actors=[0, 1, 0],
            text="White has taken the opposition, and the pawn will queen.",
        )
    ]
    studies.add_chapter(owner, study, game, "A position from the editor", False, notes)


def add_private_match(
    owner: User, study: Study, levels: Mapping[int | None, int], rng: random.Random
) -> None:
    """The first two demo players play it, are asked, and agree."""
    game = games.load(PRIVATE_GAME)
    players = User.objects.filter(pk__in=list(levels)).order_by("pk")[: game.seats]
    sitters = [Sitter(player.pk, player.username, None, joined=True) for player in players]
    match_id, _ = seating.create_match(MatchSettings(game), sitters, visibility="private", creator=owner)
    playing.play(match_id, levels, rng)
    studies.add_chapter(owner, study, match_id, "A private match", False, [TreeNote(1, 1, text=AGREED)])
    consents.ask(owner, readings.visit_study(owner.pk, study.pk), None)
    for player in players:
        consents.give(player, study.pk, [match_id], study.visibility)
