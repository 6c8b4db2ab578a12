"""What stands between braces: text, arrows, clocks and other commands.

PGN has no escapes in a comment. So what would end one, or be read as a command or a tag, is written as an
HTML entity, which Markdown shows as the character itself.
"""

import re
from collections.abc import Iterable

from games.core.marks import COLOURS, Mark
from records.notes.note import COMMAND_NAME, MOST_COMMANDS, MOST_MARKS, SPOT, TreeNote

COMMAND = re.compile(rf"\[%({COMMAND_NAME.pattern})(?:\s+([^\[\]{{]{{0,4000}}))?\] ?")
BY_LETTER = {colour[0].upper(): colour for colour in COLOURS}
SQUARE = re.compile("[a-h][1-8]")
MARKS = dict.fromkeys(["csl", "cal"], re.compile("([GRBY])([a-h][1-8])([a-h][1-8])?")) | {
    "marks": re.compile(f"([GRBY])({SPOT.pattern})(?:>({SPOT.pattern}))?")  # our own, for other boards
}
CLOCK = re.compile(r"(?:(?:([0-9]{1,4}):)?([0-9]{1,3}):)?([0-9]{1,6}(?:\.[0-9]{1,9})?)")
ONLY_A_CLOCK = re.compile(r" ?\[%clk ([0-9:.]{1,20})\] ?")
UNSAFE = re.compile(r"[{}]|\[(?=%)|(?<=\n)[\[%]")
OUR_ENTITY = r"(?:amp;)*#(?:123|125|91|37);"


def escape(text: str) -> str:
    return UNSAFE.sub(lambda found: f"&#{ord(found[0])};", re.sub(f"&(?={OUR_ENTITY})", "&amp;", text))


def unescape(text: str) -> str:
    def restore(found: re.Match[str]) -> str:
        return "&" + found[1][4:] if found[1].startswith("amp;") else chr(int(found[1][1:-1]))

    return re.sub(f"&({OUR_ENTITY})", restore, text) if "&" in text else text


def read(body: str) -> tuple[str, list[Mark], dict[str, str]]:
    """The text, the marks and the other commands."""
    if clock := ONLY_A_CLOCK.fullmatch(body):  # as most comments of online games are
        return "", [], {"clk": clock[1]}
    marks: list[Mark] = []
    commands: dict[str, str] = {}

    def take_out(found: re.Match[str]) -> str:
        name, value = found[1], " ".join((found[2] or "").split())
        if name in MARKS:
            parts = [MARKS[name].fullmatch(part.strip()) for part in value.split(",")]
            if all(parts) and len(marks) + len(parts) <= MOST_MARKS:
                marks.extend(_mark(*part.groups()) for part in parts if part)
                return ""
        if name in commands or len(commands) >= MOST_COMMANDS or "}" in value:
            return found[0]
        commands[name] = value
        return ""

    return unescape((COMMAND.sub(take_out, body) if "[%" in body else body).strip()), marks, commands


def _mark(letter: str, start: str, end: str | None) -> Mark:
    return {"from": start, **({"to": end} if end else {}), "colour": BY_LETTER[letter]}


def write(note: TreeNote) -> str:
    """Empty if the note has only glyphs or moves."""
    commands = [*mark_commands(note.marks), *note.commands.items()]
    parts = [escape(note.text), *(f"[%{name} {value}".rstrip() + "]" for name, value in commands)]
    return f"{{ {body} }}" if (body := " ".join(filter(None, parts))) else ""


def mark_commands(marks: Iterable[Mark]) -> list[tuple[str, str]]:
    lists: dict[str, list[str]] = {}
    for mark in marks:
        spots = [mark[end] for end in ("from", "to") if end in mark]
        name = ("csl", "cal")[len(spots) - 1] if all(map(SQUARE.fullmatch, spots)) else "marks"
        between = ">" if name == "marks" else ""
        lists.setdefault(name, []).append(mark["colour"][0].upper() + between.join(spots))
    return [(name, ",".join(parts)) for name, parts in lists.items()]


def read_clock(text: str) -> int | None:
    if not (found := CLOCK.fullmatch(text.strip())):
        return None
    hours, minutes, seconds = found.groups("0")
    return round(1000 * (3600 * int(hours) + 60 * int(minutes) + float(seconds)))


def write_clock(ms: int, is_bare: bool) -> str:
    seconds, fraction = ms // 1000, f".{ms % 1000:03}".rstrip("0") if ms % 1000 else ""
    if is_bare:
        return f"{{{seconds}{fraction}}}"
    return f"{{ [%clk {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}{fraction}] }}"
