"""The games of a file, one at a time, whichever format it is in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from games import catalog
from games.core.transcript import Unread
from records.formats import forms, json_reading, json_record, lists
from records.formats.choices import Assumed, FileChoices
from records.formats.pgn import languages, tags, tokens
from records.formats.record import Fault, Record, Unreadable
from records.formats.text import lines_of
from records.formats.transcripts import reading as transcripts

JSON = re.compile(r'\A\s*(\[\s*)?\{\s*"[^"]*"\s*:|^\{\s*"format":\s*"yonder-', re.MULTILINE)
LINES_TO_TELL_BY = 50
LIST = "list"
NAME_THE_GAME = "For a bare list of moves, name its game with --game, or in the import's field for the game."

Found = Iterator[tuple[int, Callable[[], Record]]]  # each game's line, and how to read it


class FileEntry(NamedTuple):
    number: int
    line: int
    read: Callable[[], Record]  # does the slow part, and raises Fault


def games_in(
    file: BinaryIO, choices: FileChoices | None = None, assumed: Assumed | None = None, for_pgn: bool = False
) -> Iterator[FileEntry]:
    """Fills in `assumed` as the games are read. Raises Unreadable.

    With `for_pgn`, the records are quicker to write as PGN, and good for nothing else.
    """
    choices, assumed = choices or FileChoices(), assumed or Assumed()
    rest = lines_of(file, choices.encoding, assumed)
    first = list(islice(rest, LINES_TO_TELL_BY))
    name, found = _in_its_format(first, chain(first, rest), choices, assumed, for_pgn)
    number = 0
    for number, (line, read) in enumerate(found, start=1):
        assumed.format = name
        yield FileEntry(number, line, read)
    if not number:
        kinds = ", ".join(["PGN", "BPGN", *(own.label for own in forms.own_formats().values())])
        hint = "" if choices.game else f" {NAME_THE_GAME}"
        raise Unreadable(f"It holds no games. Yonder reads {kinds} and its own JSON records.{hint}")


def _in_its_format(
    first: Sequence[str], lines: Iterable[str], choices: FileChoices, assumed: Assumed, for_pgn: bool
) -> tuple[str, Found]:
    start = "".join(line[:1000] for line in first)
    if JSON.search(start):
        assumed.is_game_unused = bool(choices.game)
        return forms.JSON, _in_json(lines)
    for slug, own in forms.own_formats().items():
        if own.recognises(first):
            options = choices.options if choices.game == slug else None
            return own.name, _transcribed(slug, own.split(lines, options), choices, assumed)
    is_movetext = choices.game in tags.scoresheets() and tokens.NUMBERED_MOVE.search(start)
    if not choices.game or is_movetext or tokens.ANY_TAG.search(start):
        return forms.PGN, _in_pgn(lines, choices, assumed, for_pgn)
    game = catalog.load_lenient(choices.game, choices.options)
    listed = lists.split(lines, game, choices.options, choices.letters)
    return LIST, _transcribed(game.slug, listed, choices, assumed)


def _in_json(lines: Iterable[str]) -> Found:
    for line, fields in json_record.split(lines):
        if isinstance(fields, Fault):
            yield line, partial(_refuse, fields)
        else:
            yield line, partial(json_reading.read, fields, line)


def _transcribed(slug: str, games: Iterable[Unread], choices: FileChoices, assumed: Assumed) -> Found:
    def read(unread: Unread) -> Record:
        return _noting_the_game(transcripts.read(slug, unread), choices, assumed)

    return ((unread.line, partial(read, unread)) for unread in games)


def _in_pgn(lines: Iterable[str], choices: FileChoices, assumed: Assumed, for_pgn: bool) -> Found:
    def read(game: tokens.WrittenGame, clues: languages.Clues) -> Record:
        game.is_for_pgn = for_pgn
        try:
            return _noting_the_game(languages.read(game, clues, choices.letters, assumed), choices, assumed)
        except Fault as fault:
            if choices.game or game.is_headed or clues.used or fault.moves_read is None:
                raise
            raise Fault(fault.line, f"{fault.detail} It was read as chess. {NAME_THE_GAME}") from None

    games = tokens.split(lines)
    if sheet := tags.scoresheets().get(choices.game):
        games = _with_tags(games, sheet(catalog.load(choices.game, choices.options)).tags())
    return ((game.line, partial(read, game, clues)) for game, clues in languages.with_clues(games))


def _with_tags(games: Iterator[tokens.WrittenGame], named: dict[str, str]) -> Iterator[tokens.WrittenGame]:
    """The tags of the game that a person named, for each game that does not say what it is."""
    for game in games:
        if "Variant" not in game.tags:
            game.tags = game.tags | {name: value for name, value in named.items() if name not in game.tags}
        yield game


def _noting_the_game(record: Record, choices: FileChoices, assumed: Assumed) -> Record:
    if choices.game:
        same = catalog.load(choices.game, choices.options).variant == record.game.variant
        assumed.is_game_unused |= record.game.slug != choices.game or bool(choices.options and not same)
    return record


def _refuse(fault: Fault) -> Record:
    raise fault
