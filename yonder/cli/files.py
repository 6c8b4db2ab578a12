"""`yonder verify` and `yonder convert`. Results go to standard output, and faults to standard error."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from games.core import letters
from records.formats import forms, json_record, reading
from records.formats.choices import Assumed, FileChoices, checked_game, pairs_in
from records.formats.record import Fault, Unreadable, Unwritable
from records.formats.text import checked_encoding, lines_of
from records.verify import Invalid, Verified, verify
from yonder.cli.event_files import told_apart, verify_event
from yonder.local.errors import CommandError, say
from yonder.web import sizes

FAULTS_TO_GIVE_UP_AFTER = 3


@contextmanager
def opened(name: str, largest: int) -> Iterator[BinaryIO]:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        if os.fstat(file.fileno()).st_size > largest:
            raise CommandError(f"{name} is larger than {largest >> 20} MB, which is the limit.")
        try:
            yield file
        except Unreadable as fault:
            raise CommandError(f"{name}: {fault}") from None


def choices_in(arguments: argparse.Namespace) -> FileChoices:
    try:
        return FileChoices(
            arguments.encoding and checked_encoding(arguments.encoding),
            arguments.letters and letters.checked(arguments.letters),
            *checked_game(arguments.game, pairs_in(arguments.option)),
        )
    except ValueError as error:
        raise CommandError(str(error)) from None


def convert_file(name: str, to: str, choices: FileChoices) -> None:
    if not (form := forms.by_any_name().get(to.lower())):
        raise CommandError(f"--to must be one of {', '.join(forms.forms())}.")
    count = bad = 0
    assumed = Assumed()
    gc.freeze()  # all the games are imported by now, and no collection need look at them again
    with opened(name, sizes.RECORD_FILE) as file:
        for count, line, read in reading.games_in(file, choices, assumed, for_pgn=form.name == forms.PGN):
            try:
                sys.stdout.buffer.write(form.write(read()))
            except (Fault, Unwritable) as fault:
                say(f"game {count}, line {fault.line if isinstance(fault, Fault) else line}: {fault}")
                bad += 1
    sys.stdout.buffer.flush()
    _say_what_was_assumed(assumed, choices)
    if bad:
        raise CommandError(f"{bad} of {count} games could not be converted.")


def _say_what_was_assumed(assumed: Assumed, choices: FileChoices) -> None:
    if assumed.is_game_unused:
        say("The file says which game and rules it has, so those were used, and not --game or --option.")
    if assumed.is_encoding_guessed:
        say(
            f"The file is not UTF-8, so the encoding {assumed.encoding} was assumed."
            " If names look wrong, name another, as in --encoding cp1251."
        )
    if not choices.letters and set(assumed.letters) - {letters.ENGLISH}:
        say(f"The piece letters were read as {' and '.join(map(letters.named, assumed.letters))}.")
    if assumed.are_letters_guessed:
        say(
            "English piece letters were assumed, but a game is also legal in others."
            " If the file is not in English, name its letters, as in --letters RDTFC."
        )


def verify_file(name: str) -> None:
    count = bad = 0
    with opened(name, sizes.RECORD_FILE) as file:
        if isinstance(content := told_apart(lines_of(file)), str):
            verify_event(name, content)
            return
        for count, (_, record) in enumerate(json_record.split(content), start=1):
            if isinstance(record, Fault):
                if bad == count - 1 == FAULTS_TO_GIVE_UP_AFTER:
                    raise CommandError(
                        f"{name} is not a file of JSON records. `yonder convert` reads others."
                    )
                say(f"record {count}: Line {record.line}: {record}")
                bad += 1
                continue
            try:
                print(f"record {count}: ok: {_summary(verify(record))}")
            except Invalid as fault:
                say(f"record {count}: {fault}.")
                bad += 1
    if not count:
        raise CommandError(f"{name} holds no records.")
    if bad:
        raise CommandError(f"{bad} of {count} records failed to verify.")


def _summary(verified: Verified) -> str:
    match = verified.log.match
    checked = f"Rules, hashes and dice checked, up to head {match.event.hash}."
    if verified.seed is None:
        checked = "A running match's record has no seed, so only its rules were checked."
    elif match.terms.imported:
        checked = f"An import: rules and hashes checked, up to head {match.event.hash}."
    return f"{match.game.name}, {match.seq} events, {match.status}. {checked}"
