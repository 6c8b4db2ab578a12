"""Splits PGN into games, and each game into tags and tokens. It knows no rules."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.core.letters import CAPITAL, FILE, LETTER, TAKES, TO_LAST_RANK
from records.formats.record import LONGEST_TAG, MOST_TAGS, Fault

MOST_TOKENS = 200_000  # in one game
LONGEST_COMMENT = 100_000  # past this, a brace counts as never closed

TAG_NAME = r"[A-Za-z0-9][A-Za-z0-9_+#=:.-]{0,99}"
TAG_START = rf'\[\s*{TAG_NAME}\s*["“]'
# Values are taken as the standard has them, or else with quotes and backslashes that were not escaped.
TAG = rf'\[\s*({TAG_NAME})\s*(?:"((?:[^"\\]|\\.)*+)"\s*\]|["“](.*?)["”]\s*\])'
RESULT = r"(?:1 ?[-–:] ?0|0 ?[-–:] ?1|(?:1/2|½|0\.5)(?: ?[-–:] ?(?:1/2|½|0\.5|0))?|0-(?:1/2|½))(?![\w-])|\*"
IN_MOVE = r"[^\s{}()\[;,$!?±∓∞⩲⩱□*#=\u200b]*"
PROMOTION_IN_BRACKETS = rf"{TO_LAST_RANK}=? ?\((?:{CAPITAL}|[♔-♟])\)"  # g1(Q), which is no variation
MOVE_START = rf"(?:{PROMOTION_IN_BRACKETS}|[a-z@♔-♟асе]|{CAPITAL})"
TOKEN = re.compile(
    "|".join(
        [
            rf"(?P<move>{MOVE_START}{IN_MOVE}(?:=(?!/?∞){IN_MOVE})*#*)",
            rf"(?P<result>{RESULT})",
            r"(?P<number>[0-9]+[AaBb]?(?:\s*[.…])+|[1-9][0-9]*(?:\)|(?=\s|$))|[.…]+)",
            r"(?P<comment>\{[^}]*\}?|;.*)",
            r"(?P<bracket>[()])",
            r"(?P<glyph>\$[0-9]+|[!?]{1,2}|=/?[∞~]|[∞~]/=|[±∓∞⩲⩱□~⌓∆Δ△∇≤])",
            rf"(?P<tag>{TAG})",
            rf"(?P<broken>{TAG_START}.*)",
            r"(?P<aside>\[[^\[\]]{0,500}\])",
            r"(?P<word>[^\s{}();,$!?\u200b]+|[}$])",
        ]
    )
)
MOVE = rf"(?:(?:[a-z♔-♟]|{LETTER})?{FILE}?[1-8]?(?:{TAKES}|@)?{FILE}[1-8]|[O0]-[O0]|--)"
FIRST_MOVE = rf"1[AB]?(?:\s*[.)]+\s*|\s+){MOVE}"
OPENING = re.compile(rf"\s*(\{{[^}}]{{0,2000}}\}}\s*){{0,3}}+({FIRST_MOVE}|{MOVE}[+#]?\s*($|\s{MOVE}\b))")
OPENING_IN_PROSE = re.compile(rf"(?<![\w.]){FIRST_MOVE}")
NUMBERED_MOVE = re.compile(rf"[0-9]+[AaBb]?\s*\.+\s*{MOVE}")
ANY_TAG, WHOLE_TAG, A_MOVE = re.compile(TAG_START), re.compile(TAG), re.compile(MOVE)
GLANCE = 300  # characters, by which a line between games is judged

Token = tuple[str, str, int]  # its kind, its text and its line


@dataclass
class WrittenGame:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    result: str = ""  # as the moves end
    depth: int = 0
    has_moves: bool = False
    is_headed: bool = False  # by a tag, even a broken one
    began_in_prose: bool = False  # so it is a game only if it has a result on the same line
    fault: Fault | None = None
    is_for_pgn: bool = False  # read only to be written as PGN again

    def fail(self, line: int, detail: str) -> None:
        self.fault = self.fault or Fault(line, detail)

    @property
    def has_a_reply(self) -> bool:
        return sum(kind == "move" for kind, _, _ in self.tokens) > 1

    @property
    def is_prose(self) -> bool:
        """Such as a preface that happens to mention moves."""
        if self.is_headed or self.result:
            return False
        return self.began_in_prose or not _are_mostly_moves(self.tokens)


def _are_mostly_moves(tokens: Iterable[tuple[str | None, str, int]]) -> bool:
    words = [text for kind, text, _ in tokens if kind in ("move", "word")]
    return 2 * sum(bool(A_MOVE.match(word)) for word in words) > len(words)


class Splitter:
    def __init__(self, lines: Iterable[str]) -> None:
        self.source = enumerate(lines, start=1)
        self.again: deque[tuple[int, str]] = deque()
        self.game = WrittenGame(1)
        self.done: list[WrittenGame] = []
        self.is_after_gap = False

    def take(self) -> tuple[int, str] | None:
        return self.again.popleft() if self.again else next(self.source, None)

    def __iter__(self) -> Iterator[WrittenGame]:
        while taken := self.take():
            number, line = taken
            if line.isspace() or line.startswith("%"):
                self.is_after_gap = True
                continue
            self.scan(number, line)
            yield from (game for game in self.done if not game.is_prose)
            self.done.clear()
        if not self.game.is_prose:
            yield self.game

    def begin(self, number: int) -> None:
        self.done.append(self.game)
        self.game = WrittenGame(number)

    def skip_prose(self, number: int, line: str, start: int) -> int:
        """Between games: where in the line there is something to read."""
        game, glance = self.game, line[start : start + GLANCE]
        opening = OPENING.match(line, start)
        if game.result and not (opening and (self.is_after_gap or OPENING_IN_PROSE.search(glance))):
            ahead = [
                (found.lastgroup, found[0], number) for found in TOKEN.finditer(glance.partition("[")[0])
            ]
            if (
                _are_mostly_moves(ahead)
                and not OPENING_IN_PROSE.search(glance)
                and "{" not in glance.split()[0]
            ):
                game.fail(number, f"The moves go on after the result, with {glance.strip()[:20]}.")
                return len(line)
        if not opening and re.match(r'\s*(\{|\[[A-Z]\w*\s+")', glance):
            return start
        tag = None if opening else WHOLE_TAG.search(line, start, start + 10_000)
        amid = (
            None if opening else OPENING_IN_PROSE.search(line, start, tag.start() if tag else start + GLANCE)
        )
        if not (opening or amid):
            return tag.start() if tag else len(line)
        if game.result:
            self.begin(number)
        if not self.game.tokens:
            self.game.line = number
        self.game.began_in_prose = not opening
        return amid.start() if amid else start

    def scan(self, number: int, line: str) -> None:
        start, game = 0, self.game
        restarts = self.is_after_gap and not game.depth and re.match(r"\s*1\.\s*[^.\s]", line[:GLANCE])
        if game.has_moves and not game.result and (game.began_in_prose or (restarts and game.has_a_reply)):
            self.begin(number)
        while True:
            game = self.game
            if game.result or not (game.is_headed or game.has_moves):
                start = self.skip_prose(number, line, start)
                game = self.game
            for found in TOKEN.finditer(line, start):
                kind, text = found.lastgroup or "", found[0]
                if kind in ("tag", "broken") or (
                    kind == "aside" and text[1].isalpha() and not game.has_moves
                ):
                    game = self.add_tag(number, text)
                    continue
                if kind in ("comment", "aside"):
                    self.add_comment(number, text if kind == "comment" else f";{text}")
                elif kind == "result":
                    game.result, game.has_moves = game.result if game.depth else text, True
                elif len(game.tokens) < MOST_TOKENS:
                    game.tokens.append((kind, text, number))
                    game.has_moves = True
                    if kind == "bracket":
                        game.depth += 1 if text == "(" else -(game.depth > 0)
                else:
                    game.fail(number, f"A game has at most {MOST_TOKENS:,} moves, comments and signs.")
                if game.result or not (game.is_headed or game.has_moves):
                    start, self.is_after_gap = found.end(), self.is_after_gap and kind == "comment"
                    break
            else:
                self.is_after_gap = self.is_after_gap and bool(game.result)
                return

    def add_tag(self, number: int, text: str) -> WrittenGame:
        tag, game = WHOLE_TAG.fullmatch(text), self.game
        name = tag[1] if tag else ""
        is_repeat = name in game.tags and (self.is_after_gap or name == "Event")
        if game.has_moves or is_repeat or (game.fault and name == "Event") or not game.is_headed:
            self.begin(number)
        game, self.is_after_gap = self.game, False
        game.is_headed = True
        if not tag:
            game.fail(number, f'The tag {text.strip()[:60]} is not written like [Name "value"].')
        elif len(game.tags) >= MOST_TAGS or len(text) > 2 * LONGEST_TAG:
            game.fail(number, f"A game has at most {MOST_TAGS} tags, of {LONGEST_TAG:,} characters each.")
        else:
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", tag[2] or tag[3] or "")
        return game

    def add_comment(self, number: int, text: str) -> None:
        game = self.game
        if text.startswith(";"):
            body: str | None = text[1:]
        else:
            body = text[1:-1] if text.endswith("}") else self.rest_of_comment(text[1:])
        if body is None:
            if game.is_headed or game.has_moves:
                game.fail(number, "A comment that starts here is never closed.")
        elif not (game.result and self.is_after_gap) and len(game.tokens) < MOST_TOKENS:
            game.tokens.append(("comment", body, number))

    def rest_of_comment(self, start: str) -> str | None:
        """None if it is never closed. The games that it would have swallowed are then read after all."""
        taken, size, has_tags = [], 0, False
        while size < LONGEST_COMMENT and (one := self.take()):
            taken.append(one)
            inside, closed, after = one[1].partition("}")
            has_tags = has_tags or bool(ANY_TAG.match(inside))
            if has_tags and "{" in inside:
                break
            if closed:
                self.again.appendleft((one[0], after))
                return start + "".join(line for _, line in taken[:-1]) + inside
            size += len(inside)
        resume = next((index for index, (_, line) in enumerate(taken) if ANY_TAG.match(line)), len(taken))
        self.again.extendleft(reversed(taken[resume:]))
        self.game.has_moves = self.game.is_headed or self.game.has_moves
        return None


def split(lines: Iterable[str]) -> Iterator[WrittenGame]:
    return iter(Splitter(lines))
