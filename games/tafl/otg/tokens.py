"""Splits a file into games, and each game into tags and turns. It knows no rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from games.core.transcript import BadTranscript

MOST_TURNS, MOST_TAGS = 100_000, 200  # in one game
LONGEST_BRACKET = 1 << 20  # past this, it counts as never closed
LONGEST_TURN = 1000

USUAL_TAGS = (
    "event|site|date|round|attackers|defenders|result|annotator|compiler|time-control|time-remaining"
    "|termination|variant|start-comment|position|puzzle-mode|puzzle-prestart|puzzle-start|rules"
)
USUAL_TAG = re.compile(rf'\s*(?:{USUAL_TAGS}|yonder-[a-z]+)\s*:(?!\s*"[^"]*"\s*\])', re.IGNORECASE)
TAG = re.compile(r"\s*([A-Za-z0-9][A-Za-z0-9_.-]{0,99})\s*:(.*)", re.DOTALL)
# The first version of the format had these two without brackets.
BARE_TAGS = {"rules": re.compile(r"dim:[0-9].*"), "position": re.compile(r"/(?:\w+/)+")}
ADDRESS = r"(?:[0-9]{1,5}[a-z]\.[0-9]{1,5}\.){0,200}[0-9]{1,5}[a-z]?\."
TURN = re.compile(rf"({ADDRESS})(.*?)(?=\s{ADDRESS}|\[|$)")
# A bracket inside a sentence, as in "see [1] below", does not end its comment.
CLOSE = re.compile(rf"\](?=\s*(?:$|\[|{ADDRESS}))")
SWALLOWED = re.compile(rf"^ *{ADDRESS} .*\n *\[|^\[(?:{USUAL_TAGS}):", re.MULTILINE)
SPACE = re.compile(r"\s*")


@dataclass(slots=True)
class Turn:
    line: int
    address: str  # as in "12." or "3a.2.1a."
    moves: str
    comment: str | None = None


@dataclass
class WrittenGame:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    turns: list[Turn] = field(default_factory=list)
    fault: BadTranscript | None = None

    def fail(self, line: int, detail: str) -> None:
        self.fault = self.fault or BadTranscript(line, detail)


def begins_a_record(lines: Sequence[str]) -> bool:
    """Whether a tag of OpenTafl's comes before any other kind of bracket."""
    for line in (line[:200].strip() for line in lines):
        if BARE_TAGS["rules"].match(line) or (line.startswith("[") and USUAL_TAG.match(line, 1)):
            return True
        if line.startswith("[") and ('"' in line or not TAG.match(line, 1)):
            break
    return False


class Splitter:
    def __init__(self, lines: Iterable[str]) -> None:
        self.source = enumerate(lines, start=1)
        self.game = WrittenGame(1)
        self.number, self.line, self.at = 0, "", 0

    def __iter__(self) -> Iterator[WrittenGame]:
        while self.find_text():
            game = self.game
            self.scan()
            if self.game is not game and game.tags:
                yield game
        if self.game.tags:
            yield self.game

    def next_line(self) -> bool:
        (self.number, self.line), self.at = next(self.source, (self.number, "")), 0
        return bool(self.line)

    def find_text(self) -> bool:
        while True:
            self.at = found.end() if (found := SPACE.match(self.line, self.at)) else self.at
            if self.at < len(self.line):
                return True
            if not self.next_line():
                return False

    def scan(self) -> None:
        number, game = self.number, self.game
        if self.line[self.at] == "[":
            self.add_bracket(number, self.bracket())
            return
        if game.fault and len(game.turns) >= MOST_TURNS:  # only the next game's tags matter now
            self.at = place if (place := self.line.find("[", self.at)) >= 0 else len(self.line)
            return
        glance = self.line[self.at : self.at + 2 * LONGEST_TURN]
        if (turn := TURN.match(glance)) and game.tags and len(turn[2]) <= LONGEST_TURN:
            if len(game.turns) < MOST_TURNS:
                game.turns.append(Turn(number, turn[1], turn[2]))
            else:
                game.fail(number, f"A game has at most {MOST_TURNS:,} turns, with its variations.")
            self.at += turn.end()
            return
        text, self.at = glance.strip(), len(self.line)
        if name := next((name for name, form in BARE_TAGS.items() if form.fullmatch(text)), None):
            self.add_tag(number, name, text)
        elif game.tags:  # a title above the first tag says nothing about the game
            game.fail(number, f"{text[:40]!r} is not a tag, a numbered turn or a comment in brackets.")

    def bracket(self) -> str:
        number, parts, size = self.number, [], 0
        self.at += 1
        while not (close := CLOSE.search(self.line, self.at)):
            parts.append(self.line[self.at :])
            size += len(parts[-1])
            if size > LONGEST_BRACKET or not self.next_line():
                self.at = len(self.line)
                self.game.tags.setdefault("rules", "")  # so that the game is reported
                self.game.fail(number, "A bracket that starts here is never closed.")
                return ""
        body, self.at = "".join([*parts, self.line[self.at : close.start()]]), close.end()
        if len(body) > LONGEST_BRACKET:
            self.game.fail(number, "A bracket that starts here is never closed.")
        elif SWALLOWED.search(body):
            self.game.fail(number, "A bracket that starts here is not closed before the next one starts.")
        return body[:LONGEST_BRACKET]

    def add_bracket(self, number: int, body: str) -> None:
        last = self.game.turns[-1] if self.game.turns else None
        if last and last.comment is None and ("|" in body or not USUAL_TAG.match(body)):
            last.comment = body
        elif (tag := TAG.fullmatch(body)) and not (last and "|" in body and not USUAL_TAG.match(body)):
            self.add_tag(number, tag[1].lower(), tag[2].strip())
        elif last:
            self.game.fail(number, f"The turn {last.address} has a second comment. Put both in one bracket.")
        else:
            self.game.fail(number, f"The tag [{body[:60]}] is not written like [name:value].")

    def add_tag(self, number: int, name: str, value: str) -> None:
        if self.game.turns or name in self.game.tags:
            self.game = WrittenGame(number)
        elif not self.game.tags:
            self.game.line = number
        if len(self.game.tags) < MOST_TAGS:
            self.game.tags[name], self.game.tag_lines[name] = value, number
        else:
            self.game.fail(number, f"A game has at most {MOST_TAGS} tags.")


def split(lines: Iterable[str]) -> Iterator[WrittenGame]:
    return iter(Splitter(lines))
