"""`yonder verify`: a line on standard output for each good record, and on standard error for each bad one."""

import sys
from pathlib import Path

from records.formats import json_record
from records.verify import Invalid, Verified, verify
from yonder.local.trouble import Trouble, say
from yonder.web import sizes


def verify_file(name: str) -> None:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        content = file.read(sizes.RECORD_FILE + 1)
    if len(content) > sizes.RECORD_FILE:
        raise Trouble(f"{name} is larger than {sizes.RECORD_FILE >> 20} MB. Split it by lines.")
    count = bad = 0
    try:
        for count, record in enumerate(json_record.read(content), start=1):
            try:
                print(f"record {count}: ok: {_summary(verify(record))}")
            except Invalid as fault:
                say(f"record {count}: {fault}.")
                bad += 1
    except json_record.Unreadable as fault:
        raise Trouble(f"{name}: {fault}") from None
    if not count:
        raise Trouble(f"{name} holds no records.")
    if bad:
        raise Trouble(f"{bad} of {count} records failed to verify.")


def _summary(verified: Verified) -> str:
    match = verified.match
    if verified.sealed:
        checked = f"Rules, hashes and dice checked, up to head {match.event.hash}."
    else:
        checked = "A running match's record has no seed, so only its rules were checked."
    return f"{match.game.name}, {match.seq} events, {match.status}. {checked}"
