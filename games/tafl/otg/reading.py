"""Puts one game's turns into their lines, and makes a transcript of it.

A variation's address is that of a move, its own number, and then the turn within it, as in 3a.2.1a. One from
the main line stands in place of that move. One from another variation comes after that move.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.core.options import BadOption
from games.core.transcript import BadTranscript, Ply, Remark, Transcript
from games.tafl.otg import comments, rules, tags
from games.tafl.otg.comments import Clock
from games.tafl.otg.tokens import Turn, WrittenGame

RESIGNATION = "---"
ELLIPSIS = re.compile(r"[.…]+")
OVERTIME = "overtime"  # the command that keeps a move's periods, once some are used up


@dataclass(slots=True)
class Line:
    moves: list[Ply] = field(default_factory=list)
    skipped: int = 0  # 1 if it begins with the second half of a turn
    is_resigned: bool = False

    def index(self, turn: str, half: int) -> int:
        return 2 * (int(turn) - 1) + half - self.skipped


class Reader:
    def __init__(self, control: Clock | None) -> None:
        self.control = control
        self.start = Ply()
        self.main = Line()
        self.lines = {"": self.main}  # by address, as in "3a.2"

    def add(self, turn: Turn) -> None:
        name, _, number = turn.address.removesuffix(".").rpartition(".")
        dots = ELLIPSIS.match(written := turn.moves.strip())
        texts, half = written[dots.end() if dots else 0 :].split(), int(bool(dots) or number.endswith("b"))
        if name not in self.lines:
            self.lines[name] = Line(skipped=half)
            self.origin(name, turn).variations.append(self.lines[name].moves)
        line = self.lines[name]
        texts = [text for text in texts if not ELLIPSIS.fullmatch(text)]
        if line.is_resigned or line.index(re.sub("[a-z]", "", number), half) != len(line.moves):
            raise BadTranscript(turn.line, f"The turn {turn.address} does not follow the moves before it.")
        if not 0 < len(texts) <= 2 - half:
            raise BadTranscript(turn.line, f"The turn {turn.address} must have one move by each side.")
        if texts[-1] == RESIGNATION:
            line.is_resigned, texts = True, texts[:-1]
        plies = [Ply(text, turn.address, turn.line) for text in texts]
        line.moves += plies
        if not line.moves and line is not self.main:
            raise BadTranscript(turn.line, f"The variation {turn.address} has no move.")
        self.annotate(plies or line.moves[-1:] or [self.start], turn.comment or "", line is self.main)
        if line.is_resigned and line is not self.main:
            line.moves[-1].remarks.append(Remark("The other side resigns."))

    def origin(self, name: str, turn: Turn) -> Ply:
        """The move after which a variation begins."""
        outer, _, move = name.rpartition(".")[0].rpartition(".")
        if (line := self.lines.get(outer)) and move[-1] in "ab":
            index = line.index(move[:-1], "ab".index(move[-1]))
            if line is self.main and 0 <= index <= len(line.moves):
                return line.moves[index - 1] if index else self.start
            if line is not self.main and -line.skipped <= index < len(line.moves):
                return line.moves[max(0, index)]
        raise BadTranscript(turn.line, f"The variation {turn.address} starts from a move that is not there.")

    def annotate(self, plies: list[Ply], comment: str, is_main: bool) -> None:
        """Parts that are left over go to the last move."""
        for ply, part in zip(plies, comment.split("|", len(plies) - 1), strict=False):
            clock, text = comments.take_clock(part.strip().strip("|"), bool(self.control))
            ply.remarks += comments.read(text)
            if clock and is_main:
                ply.clock = clock.seconds * 1000
            if clock and not is_main:
                _add_command(ply, "clock", str(clock))
            elif clock and clock.overtime != (self.control or Clock(0)).overtime:
                _add_command(ply, OVERTIME, clock.overtime)


def _add_command(ply: Ply, name: str, value: str) -> None:
    first = ply.remarks[0] if ply.remarks else Remark("")
    ply.remarks[:1] = [first._replace(commands={**first.commands, name: value})]


def read(written: WrittenGame, given: Mapping[str, Any] | None) -> Transcript:
    """Raises BadTranscript."""
    if written.fault:
        raise written.fault
    said = {name: comments.unescape(value) for name, value in written.tags.items() if name != "start-comment"}
    options, first = _options(written, said, given)
    try:
        winners = tags.winners_in(said)
    except ValueError as error:
        raise BadTranscript(written.tag_lines["result"], str(error)) from None
    reader = Reader(control := tags.time_control(said))
    reader.start.line = written.tag_lines.get("start-comment", written.line)
    reader.start.remarks = comments.read(written.tags.get("start-comment", ""))
    for turn in written.turns:
        reader.add(turn)
    moves, before_puzzle = reader.main.moves, tags.moves_before_puzzle(said)
    if reader.main.is_resigned and winners is None:
        winners = [1 - (first + len(moves)) % 2]
        said["result"] = tags.result_for(winners)
    return Transcript(
        options,
        reader.start,
        moves,
        [tags.known(said, name) or None for name in tags.PLAYERS],
        winners,
        tags=said,
        event=tags.known(said, "event"),
        heading=tags.heading_in(said, first),
        quiz_start=moves[before_puzzle - 1] if 0 < before_puzzle <= len(moves) else None,
        initial=control.seconds * 1000 if control else None,
        increment=control.increment * 1000 if control else 0,
    )


def _options(
    written: WrittenGame, said: Mapping[str, str], given: Mapping[str, Any] | None
) -> tuple[Mapping[str, Any], int]:
    """With the side that moves first."""
    try:
        if "rules" in said:
            given = rules.options_in(said)
        elif given is None or "position" in said:
            raise ValueError("It has no [rules:…] tag. Add one, or name the game and its rules.")
        return given, rules.first_side(given)
    except ValueError as error:
        detail = f"Its start will not do: {error.reason}." if isinstance(error, BadOption) else str(error)
        raise BadTranscript(written.tag_lines.get("rules", written.line), detail) from None
