"""Splits bare lists of moves into games. It plays no move."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from games import Game, catalog
from games.core import letters
from games.core.spelling import Winners
from games.core.transcript import BadTranscript, Ply, Remark, Transcript, Unread
from records.formats import events
from records.formats.events import GIVING_UP
from records.formats.record import MOST_EVENTS

LONGEST_LINE = 1 << 20
UNDECIDED: dict[str, Winners | None] = dict.fromkeys(["*", "ongoing", "unfinished"])
UNDECIDED |= dict.fromkeys(["draw", "drawn", "1/2-1/2", "½-½"], ())
SCORES = ("1-0", "0-1")
LAST_HEADINGS = ("winner", "result", "outcome", "status")
COUNT = re.compile(r"[0-9][0-9.,Ee+]*")  # as a spreadsheet may save it
NUMBER = re.compile(r"([0-9]{1,5})(?:[.)…]+(?![0-9])|:$)")
# A comma separates moves, unless it is inside one such as roll:3,5.
WORD = re.compile(r"[^\s,;:]+:[^\s;]*[^\s,;]|[^\s,;]+")


@dataclass
class ListedGame:
    line: int
    moves: list[Ply] = field(default_factory=list)
    number: int = 0  # the last that stood before a move
    run: int = 0  # how many moves have come since the last empty line
    endings: list[str] = field(default_factory=list)  # such as "timeout" and "White"
    is_row: bool = False  # of a table, where a game may have been lost without a move
    fault: BadTranscript | None = None

    def fail(self, line: int, detail: str) -> None:
        self.fault = self.fault or BadTranscript(line, detail)

    def __bool__(self) -> bool:
        return bool(self.moves or self.endings or self.fault)


class ListSplitter:
    def __init__(self, game: Game[Any], options: Mapping[str, Any], language: str) -> None:
        kit = catalog.kit(game.slug)
        self.game, self.options, self.spelling = game, options, kit.spelling(game)
        self.language = language if kit.scoresheet and kit.scoresheet.has_piece_letters else ""
        self.sides, start = self.spelling.sides(), game.start()
        self.are_numbers_moves = any(move.isdigit() for move in game.legal_moves(start, 0))
        side = "|".join(map(re.escape, self.sides))
        results = "|".join(map(re.escape, sorted({*UNDECIDED, *SCORES} - self.spelling.move_words)))
        self.ending = re.compile(
            rf"(?:^|(?<=[\s,;]))\(?((?:({side}) )?({GIVING_UP})|({side})(?: wins?| won)?|{results})[.!]?\)?$",
            re.IGNORECASE,
        )
        self.listed, self.is_after_gap = ListedGame(1), False
        self.done: list[ListedGame] = []

    def split(self, lines: Iterable[str]) -> Iterator[Unread]:
        for number, line in enumerate(lines, start=1):
            self.scan(number, line)
            yield from self.take_done()
        self.begin(0)
        yield from self.take_done()

    def take_done(self) -> list[Unread]:
        done, self.done = self.done, []
        return [Unread(listed.line, partial(self.transcript, listed)) for listed in done]

    def begin(self, number: int) -> None:
        if self.listed:
            self.done.append(self.listed)
        self.listed = ListedGame(number)

    def scan(self, number: int, line: str) -> None:
        if len(self.listed.moves) >= MOST_EVENTS and not (self.is_after_gap or line.isspace()):
            return  # the rest of a game that is too long
        if len(line) > LONGEST_LINE:
            self.begin(number)
            self.listed.fail(number, f"A line of a list has at most {LONGEST_LINE >> 20} MB.")
            self.begin(number + 1)
        elif not (line := " ".join(line.replace("\t", ";").split()).rstrip(",; ")):
            self.is_after_gap = True
        elif cells := self.row(line) or self.row(line.lstrip(",; ")):
            self.add_row(number, cells[0], cells[-1])
        else:
            self.add(number, line)

    def row(self, line: str) -> list[str] | None:
        """A whole game as a row of a table: its moves, perhaps two counts, and its winner."""
        for delimiter in ",;":
            try:
                cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
            except csv.Error:  # a cell too long for a game
                continue
            first, counts, last = cells[0], list(filter(None, cells[1:-1])), cells[-1].lower()
            if last in LAST_HEADINGS and len(cells) > 1:
                return cells
            if len(cells) == 1 or first.rstrip(".").isdigit() or re.fullmatch(GIVING_UP, last):
                continue
            if len(counts) == 2 and all(map(COUNT.fullmatch, counts)) and (last.isalpha() or last in SCORES):
                return cells
            if not counts and delimiter not in first and " " in first and self.ending.fullmatch(last):
                return cells
        return None

    def add_row(self, number: int, moves: str, winner: str) -> None:
        self.begin(number)
        if winner.lower() not in LAST_HEADINGS:
            self.listed.is_row = True
            self.add(number, moves)
            if not self.ending.fullmatch(winner):
                sides = ", ".join(name.title() for name in self.sides)
                self.listed.fail(number, f"The winner {winner[:20]!r} must be {sides}, Draw or Ongoing.")
            self.listed.endings.append(winner)
        self.begin(number + 1)

    def add(self, number: int, line: str) -> None:
        endings: list[str] = []
        while len(endings) < 3 and (found := self.ending.search(line, max(0, len(line) - 60))):
            line, endings = line[: found.start()].rstrip(",; "), [found[1], *endings]
        words = (found[0].strip('"') for found in WORD.finditer(self.spelling.joined(line)))
        label = None
        for place, word in enumerate(islice(words, 3 * MOST_EVENTS)):
            count, word = self.numbered(word, is_first=not place)
            label = label if count is None else count
            if word.strip(".…"):
                self.add_move(number, word, label)
                label = None
        if next(words, None):
            self.listed.fail(number, f"A game has at most {MOST_EVENTS:,} events.")
        if self.listed.moves or not self.is_heading(endings):
            self.listed.endings += endings[: max(0, 3 - len(self.listed.endings))]

    def is_heading(self, endings: list[str]) -> bool:
        """Such as "Black White" above two columns of moves."""
        return all(ending.lower() in self.sides for ending in endings)

    def numbered(self, word: str, is_first: bool) -> tuple[int | None, str]:
        if found := NUMBER.match(word):
            return int(found[1]), word[found.end() :]
        is_number = re.fullmatch("[0-9]{1,5}", word) and not self.are_numbers_moves
        if is_number and (is_first or int(word) == self.listed.number + 1):
            return int(word), ""
        return None, word

    def add_move(self, number: int, word: str, label: int | None) -> None:
        listed = self.listed
        starts_again = label == 1 and len(listed.moves) >= self.game.seats
        # Some sites put an empty line after each turn, so only a longer run of moves ends at one.
        is_new_block = self.is_after_gap and label is None and listed.run > 2 * self.game.seats
        if listed.endings or starts_again or is_new_block:
            self.begin(number)
        listed = self.listed
        listed.run, self.is_after_gap = 1 if self.is_after_gap else listed.run + 1, False
        if not listed:
            listed.line = number
        listed.number = label or listed.number
        if len(listed.moves) < MOST_EVENTS:
            text = (self.language and letters.in_english(word, self.language)) or word
            listed.moves.append(Ply(text, f"{listed.number or len(listed.moves) + 1}.", number))

    def transcript(self, listed: ListedGame) -> Transcript:
        if listed.fault:
            raise listed.fault
        if not listed.moves and not listed.is_row:
            raise BadTranscript(listed.line, f"There are no moves before {listed.endings[0]!r}.")
        transcript = Transcript(self.options, Ply(line=listed.line), listed.moves)
        for found in filter(None, map(self.ending.fullmatch, listed.endings)):
            text, loser, giving_up, winner = found.groups()
            if giving_up:
                transcript.is_given_up = True
                (listed.moves or [transcript.start])[-1].remarks.append(Remark(text.capitalize()))
            if loser:
                transcript.winners = events.opponents(self.game, self.sides[loser.lower()])
            elif winner:
                transcript.winners = self.game.team(self.sides[winner.lower()])
            elif not giving_up:
                transcript.winners = self.winners_after(text.lower(), listed)
        return transcript

    def winners_after(self, result: str, listed: ListedGame) -> Winners | None:
        meanings = UNDECIDED | dict(self.spelling.scores())
        if result not in meanings:
            example = self.game.sides[0]
            detail = f"In {self.game.name}, {result} does not say who won. Write it like “{example} won”."
            raise BadTranscript(listed.line, detail)
        return meanings[result]


def split(
    lines: Iterable[str], game: Game[Any], options: Mapping[str, Any], language: str
) -> Iterator[Unread]:
    """`language` is the piece letters, if they were named."""
    return ListSplitter(game, options, language).split(lines)
