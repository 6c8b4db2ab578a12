"""Reading the records that are about the event."""

import re
from contextlib import suppress
from datetime import datetime

from yonder.pairing.trf.file import (
    BIRTH,
    BIRTH_MARK,
    CELL_WIDTH,
    FIRST_CELL,
    MOST_ROUNDS,
    PARTICULARS,
    BadFile,
    File,
    Person,
)
from yonder.pairing.trf.players import ALONE

# Record 192 is a code, and 092 is free text.
KNOWN_SYSTEMS = re.compile(
    r"FIDE_DUTCH(_202[56])?(_BAKU)?|(BERGER|FIDE|CUSTOM)_(DOUBLE)?ROUNDROBIN(_G[0-9]+)?|"
)
OTHER_SYSTEMS = re.compile(r"team|dubov|burstein|\blim\b|keizer|knock|scheveningen|schiller", re.IGNORECASE)

# These are written anew from the event as it stands.
REWRITTEN = ("012", "062", "072", "142", "XXR", "XXZ", "XXP", "240")
LEGEND = "DDD"  # names the columns, above the players
RECORD = re.compile(r"([0-9A-Z]{3}|###)\s+\S")
NATIONAL = re.compile(r"(?!XX)[A-Z]{3} ([ 0-9]{3}[0-9]) ")  # a federation's own line about a player


def read(file: File, line: str) -> None:
    code, value = line[:3].upper(), line[3:].strip()
    _read_directive(file, code, value)
    if not value or code in (*REWRITTEN, LEGEND) or _read_particular(file, code, line):
        return
    if (national := NATIONAL.match(line)) and (born := line[BIRTH].strip()):
        file.people.setdefault(int(national[1].replace(" ", "")), Person(born=born))
        line = line[: BIRTH.start] + BIRTH_MARK + line[BIRTH.stop :]
    if RECORD.match(line):
        file.records.append(line)


def _read_particular(file: File, code: str, line: str) -> bool:
    """Returns whether it was one."""
    name, value = PARTICULARS.get(code), line[3:].strip()
    if name and not getattr(file.particulars, name):
        setattr(file.particulars, name, (name in ("start", "end") and _date(value, "%Y/%m/%d")) or value)
    elif code == "112":
        file.particulars.deputy_arbiters.append(value)
    elif code == "132" and (dates := _round_dates(line)):
        file.particulars.round_dates = dates
    else:
        return False
    return True


def _date(text: str, form: str) -> str:
    with suppress(ValueError):
        return datetime.strptime(text, form).date().isoformat()
    return ""


def _round_dates(line: str) -> list[str]:
    """Each stands above its round. There are none if one is in another form than FIDE's."""
    written = line[3:].split()
    columns = [line[at : at + CELL_WIDTH].strip() for at in range(FIRST_CELL, len(line), CELL_WIDTH)]
    texts = columns if list(filter(None, columns)) == written else written
    dates = [_date(text, "%y/%m/%d") or _date(text, "%Y/%m/%d") for text in texts[:MOST_ROUNDS]]
    return dates if sum(map(bool, dates)) == len(written) else []


def _read_directive(file: File, code: str, value: str) -> None:
    numbers = [int(number) for number in re.findall(r"\b[0-9]{1,4}\b", value)]
    if code == "012":
        file.name = value
    elif code in ("XXR", "142") and value:
        if not value.isdecimal() or len(value) > 3 or int(value) > MOST_ROUNDS:
            raise BadFile(f"the number of rounds must be a number up to {MOST_ROUNDS}")
        file.planned = int(value) or None
    elif code in ("092", "192"):
        file.is_baku |= "baku" in value.lower()
        file.is_double |= bool(re.search("double|_G2$", value, re.IGNORECASE))
        file.is_swiss = file.is_swiss and not re.search(r"robin|berger|\brr\b", value, re.IGNORECASE)
        if OTHER_SYSTEMS.search(value) or (code == "192" and not KNOWN_SYSTEMS.fullmatch(value.upper())):
            file.other_system = value[:60]
        file.is_individual |= bool(re.search("individual|dutch", value, re.IGNORECASE))
    elif code in ("013", "310") and value:
        file.has_teams = True
    elif code in ("XXC", "152"):
        file.first_seat = int("black1" in value.lower() or value.upper() == "B")
    elif code == "XXZ":
        file.absent |= {(number, 0) for number in numbers}
    elif code == "240" and value:
        if value[0] not in "FHZ" or not 0 < (numbers or [0])[0] <= MOST_ROUNDS:
            raise BadFile("a bye is F, H or Z, then a round, then start numbers")
        file.byes |= {(number, numbers[0]): ALONE[value[0]] for number in numbers[1:]}
    elif code == "XXP":
        file.forbidden.append((tuple(numbers), range(MOST_ROUNDS + 1)))
    elif code == "260" and len(numbers) > 3:
        file.forbidden.append((tuple(numbers[2:]), range(numbers[0], numbers[1] + 1)))
