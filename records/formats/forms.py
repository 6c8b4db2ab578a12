"""The kinds of file that a record can be written as: JSON, PGN, and those that games bring."""

from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from games import catalog
from games.core.transcript import FileFormat
from records.formats import json_record
from records.formats.pgn import writing as pgn
from records.formats.pgn.tags import scoresheets
from records.formats.record import Record, Unwritable
from records.formats.transcripts import writing as transcripts

JSON, PGN = "json", "pgn"


class Form(NamedTuple):
    name: str
    label: str
    suffix: str
    content_type: str
    slugs: Collection[str]  # of the games that have it
    games: str  # those, in words
    writer: Callable[[Record], bytes]
    noun: str = ""  # as in "Chess has no …", if the label will not do

    def why_not(self, game_name: str) -> str:
        return f"{game_name} has no {self.noun or self.label}. Its record is JSON."

    def write(self, record: Record) -> bytes:
        """Raises Unwritable."""
        if record.game.slug not in self.slugs:
            raise Unwritable(self.why_not(record.game.name))
        return self.writer(record)

    def suffix_for(self, slug: str) -> str:
        return scoresheets()[slug].suffix if self.name == PGN else self.suffix


@cache
def own_formats() -> dict[str, FileFormat]:
    """By slug. The built-in games come first, so that no plug-in recognises their files as its own."""
    kits = catalog.built_in() | catalog.kits()
    return {slug: kit.file_format for slug, kit in kits.items() if kit.file_format}


@cache
def forms() -> dict[str, Form]:
    chess_type = "application/x-chess-pgn; charset=utf-8"
    found = {
        JSON: Form(JSON, "JSON", JSON, "application/json", catalog.slugs(), "every game", json_record.write),
        PGN: Form(PGN, "PGN", PGN, chess_type, scoresheets(), "the chess family", pgn.write),
    }
    for slug, own in own_formats().items():
        text, name, noun = "text/plain; charset=utf-8", catalog.kit(slug).rules.name, f"{own.label} record"
        form = Form(own.name, own.label, own.suffix, text, [slug], name, transcripts.write, noun)
        found.setdefault(own.name, form)
    return found


def by_any_name() -> dict[str, Form]:
    """People also ask for a form by its files' ending."""
    return {form.suffix: form for form in forms().values()} | forms() | {"bpgn": forms()[PGN]}


def for_all_of(slugs: Collection[str]) -> list[Form]:
    return [form for form in forms().values() if all(slug in form.slugs for slug in slugs)]
