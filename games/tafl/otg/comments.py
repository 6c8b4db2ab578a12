"""What stands between brackets: a clock, and then text.

OpenTafl has no escapes, glyphs or marks. So a character that would be misread is written as an HTML entity,
which Markdown shows as itself, and the rest as commands in braces, such as {%glyphs $1}.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from games.core.transcript import Remark
from games.tafl.otg.tokens import USUAL_TAG

NEXT = "{%next}"  # between two notes on one move
COMMAND = re.compile(r"\{%([A-Za-z_][A-Za-z0-9_]{0,31})(?: ([^\[\]{}\n]{0,4000}))?\} ?")
UNSAFE = re.compile(r"[\[\]|]|\{(?=%)|&(?=#[0-9]{2,3};)")
ENTITY = re.compile(r"&#(3[2-9]|[4-9][0-9]|1[01][0-9]|12[0-6]);")
CLOCK = re.compile(r"\s*([0-9]{1,7})(?: ([0-9]{1,7}/[0-9]{1,4}))?(?: ([0-9]{1,6})i)?(?!\S)")
NO_OVERTIME = "0/0"


class Clock(NamedTuple):
    """Such as "3600 30/3 5i": an hour, three periods of 30 seconds, and 5 seconds for each move."""

    seconds: int
    overtime: str = NO_OVERTIME
    increment: int = 0

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        return cls(int(found[1]), found[2] or NO_OVERTIME, int(found[3] or 0))

    def __str__(self) -> str:
        return f"{self.seconds} {self.overtime} {self.increment}i"


def _entity(character: str) -> str:
    return f"&#{ord(character)};"


def escape(text: str) -> str:
    return UNSAFE.sub(lambda found: _entity(found[0]), text)


def unescape(text: str) -> str:
    return ENTITY.sub(lambda found: chr(int(found[1])), text)


def _clock_in(comment: str) -> re.Match[str] | None:
    """A bare number is a clock only if it is the whole comment, unlike the one in "12 men are left"."""
    found = CLOCK.match(comment)
    return found if found and (found[2] or found[3] or not comment[found.end() :].strip()) else None


def take_clock(comment: str, is_timed: bool) -> tuple[Clock | None, str]:
    if (found := _clock_in(comment)) and (is_timed or found[2] or found[3]):
        return Clock.of(found), comment[found.end() :]
    return None, comment


def read(comment: str) -> list[Remark]:
    remarks = (
        Remark(
            unescape(COMMAND.sub("", part).strip()),
            {name: unescape(value) for name, value in COMMAND.findall(part)},
        )
        for part in comment.split(NEXT)
    )
    return [remark for remark in remarks if remark.text or remark.commands]


def write(remarks: Iterable[Remark], clock: Clock | None = None) -> str:
    text = f"\n\n{NEXT}\n\n".join(map(_written, remarks))
    if _clock_in(text) or USUAL_TAG.match(text):
        text = _entity(text[0]) + text[1:]
    return f"{clock} {text}" if clock else text


def _written(remark: Remark) -> str:
    commands = (f"{{%{name} {escape(value)}".rstrip() + "}" for name, value in remark.commands.items())
    return " ".join(filter(None, [escape(remark.text.strip()), *commands]))
