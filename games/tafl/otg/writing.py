"""Writes a transcript as OpenTafl does: the tags, and then each turn with its comments and variations."""

import re
from collections.abc import Iterator

from games.core.transcript import Ply, Transcript
from games.tafl.otg import comments, tags
from games.tafl.otg.comments import Clock
from games.tafl.otg.reading import OVERTIME
from games.tafl.rules import Tafl

ELLIPSIS = "....."


def write(game: Tafl, transcript: Transcript) -> str:
    said = tags.tags_for(game, transcript)
    head = [f"[{_tag_name(name)}:{comments.escape(value)}]\n" for name, value in said.items()]
    if transcript.start.remarks:
        head.append(f"[start-comment:{comments.write(transcript.start.remarks)}]\n")
    turns = Writer(tags.time_control(said) or Clock(0)).main_line(transcript.start, transcript.moves)
    return "".join([*head, "\n", *turns])


def _tag_name(name: str) -> str:
    """A JSON record may have any of PGN's names."""
    return re.sub("[^a-z0-9_.-]", "-", name.lower())


def _address(place: int) -> str:
    return f"{place // 2 + 1}{'ab'[place % 2]}"


class Writer:
    def __init__(self, control: Clock) -> None:
        self.control = control

    def main_line(self, start: Ply, moves: list[Ply]) -> Iterator[str]:
        before = [start, *moves]
        for first in range(0, len(moves) or 1, 2):
            if moves:
                yield self.turn(f"{first // 2 + 1}.", moves[first : first + 2])
            for place in range(first, min(first + 2, len(moves) or 1)):
                yield from self.variations(_address(place), before[place].variations, place % 2)

    def variations(self, address: str, lines: list[list[Ply]], skipped: int) -> Iterator[str]:
        for number, moves in enumerate(lines, start=1):
            name = f"{address}.{number}"
            for first in range(0, skipped + len(moves), 2):
                places = range(max(first, skipped), min(first + 2, skipped + len(moves)))
                plies = [moves[place - skipped] for place in places]
                label = f"{name}.{_address(first)}."
                yield self.turn(f"{label} {ELLIPSIS}" if first < skipped else label, plies)
                for place, ply in zip(places, plies, strict=True):
                    yield from self.variations(f"{name}.{_address(place)}", ply.variations, 1 - place % 2)

    def turn(self, label: str, plies: list[Ply]) -> str:
        return f"{label} {' '.join(ply.text for ply in plies)}\n[{'|'.join(map(self.comment, plies))}]\n\n"

    def comment(self, ply: Ply) -> str:
        if ply.clock is None:
            return comments.write(ply.remarks)
        clock, remarks = self.control._replace(seconds=ply.clock // 1000), []
        for remark in ply.remarks:
            commands = dict(remark.commands)
            if re.fullmatch("[0-9]{1,7}/[0-9]{1,4}", commands.get(OVERTIME, "")):
                clock = clock._replace(overtime=commands.pop(OVERTIME))
            if remark.text or commands:
                remarks.append(remark._replace(commands=commands))
        return comments.write(remarks, clock)
