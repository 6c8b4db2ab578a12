"""OpenTafl's game records, which are files that end in .otg."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from games.core.transcript import FileFormat, Transcript, Unread
from games.tafl.otg import reading, tokens, writing


class OpenTaflFormat(FileFormat):
    name = "otn"
    label = "OpenTafl"
    suffix = "otg"

    def recognises(self, first_lines: Sequence[str]) -> bool:
        return tokens.begins_a_record(first_lines)

    def split(self, lines: Iterable[str], options: Mapping[str, Any] | None) -> Iterator[Unread]:
        return (Unread(game.line, partial(reading.read, game, options)) for game in tokens.split(lines))

    def write(self, game: Any, transcript: Transcript) -> str:
        return writing.write(game, transcript)
