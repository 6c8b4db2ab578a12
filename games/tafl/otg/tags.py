"""What a record's tags say, and the tags for a match that has none."""

import re
from collections.abc import Mapping

from games.core.spelling import Winners
from games.core.transcript import Heading, Transcript
from games.tafl.otg import rules
from games.tafl.otg.comments import CLOCK, Clock
from games.tafl.rule_sets import ATTACKERS, VIKINGS
from games.tafl.rules import Tafl

Tags = Mapping[str, str]

PLAYERS = ("attackers", "defenders")
RESULTS: dict[str, Winners | None] = {"1": [ATTACKERS], "-1": [VIKINGS], "0": [], "?": None}
PUZZLE_MODES = ("loose", "strict")
PUZZLE_START = re.compile(r"([0-9]{1,5})([ab]?)\.?")
STUDY, CHAPTER, SIDE = "yonder-study", "yonder-chapter", "yonder-side"
PUZZLES = "Puzzles"


def known(tags: Tags, name: str) -> str:
    return "" if (value := tags.get(name, "")) == "?" else value


def winners_in(tags: Tags) -> Winners | None:
    """Raises ValueError."""
    if (result := tags.get("result") or "?") not in RESULTS:
        raise ValueError(
            f"The result {result[:20]!r} must be 1 (the attackers won), -1 (the defenders won), 0 or ?."
        )
    return RESULTS[result]


def result_for(winners: Winners | None) -> str:
    listed = None if winners is None else list(winners)
    return next(result for result, meant in RESULTS.items() if meant == listed)


def time_control(tags: Tags) -> Clock | None:
    found = CLOCK.match(tags.get("time-control", ""))
    return Clock.of(found) if found else None


def is_puzzle(tags: Tags) -> bool:
    return tags.get("puzzle-mode", "").lower() in PUZZLE_MODES


def moves_before_puzzle(tags: Tags) -> int:
    """The address is that of the last move before it, and "0a" is the start."""
    found = PUZZLE_START.fullmatch(tags.get("puzzle-start") or tags.get("puzzle-prestart", ""))
    return max(0, 2 * int(found[1]) - (found[2] != "b")) if found and is_puzzle(tags) else 0


def heading_in(tags: Tags, first: int) -> Heading | None:
    if STUDY not in tags and not is_puzzle(tags):
        return None
    seat = (first + moves_before_puzzle(tags)) % 2 if is_puzzle(tags) else None
    if SIDE in tags:
        seat = PLAYERS.index(tags[SIDE]) if tags[SIDE] in PLAYERS else None
    study = tags.get(STUDY, known(tags, "event") or PUZZLES)
    return Heading(study, tags.get(CHAPTER, ""), is_puzzle(tags), seat)


def tags_for(game: Tafl, transcript: Transcript) -> dict[str, str]:
    """A file's own tags keep their values and their order."""
    described = _describe(transcript)
    tags = described if transcript.tags is None else dict(transcript.tags)
    if transcript.is_ruled:
        tags |= {name: described[name] for name in ("result", "termination") if name in described}
    if transcript.heading and transcript.heading.is_quiz:
        tags |= _puzzle_tags(transcript, tags)
    if transcript.heading and transcript.heading != heading_in(tags, game.start().turn):
        tags |= _heading_tags(transcript.heading, tags)
    if not rules.describe(tags, game):
        tags = {name: value for name, value in tags.items() if name not in rules.TAGS} | rules.tags_of(game)
    return tags


def _heading_tags(heading: Heading, own: Tags) -> dict[str, str]:
    tags = {STUDY: heading.study, CHAPTER: heading.title}
    tags[SIDE] = "?" if heading.seat is None else PLAYERS[heading.seat]
    if is_puzzle(own) and not heading.is_quiz:
        tags["puzzle-mode"] = "none"
    return tags


def _puzzle_tags(transcript: Transcript, own: Tags) -> dict[str, str]:
    """None if the file's own still say where the quiz starts."""
    before = next((n for n, ply in enumerate(transcript.moves, 1) if ply is transcript.quiz_start), 0)
    if is_puzzle(own) and moves_before_puzzle(own) == before:
        return {}
    turn, half = divmod(before + 1, 2) if before else (0, 0)
    mode = {} if is_puzzle(own) else {"puzzle-mode": PUZZLE_MODES[0]}
    return mode | {"puzzle-start": f"{turn}{'ab'[half]}"}


def _describe(transcript: Transcript) -> dict[str, str]:
    control = ""
    if transcript.initial is not None:
        control = str(Clock(transcript.initial // 1000, increment=transcript.increment // 1000))
    tags = {
        "date": transcript.date,
        "event": transcript.event,
        "site": transcript.site,
        "round": transcript.round,
        **{tag: name or "" for tag, name in zip(PLAYERS, transcript.players, strict=True)},
        "result": result_for(transcript.winners),
        "termination": transcript.reason,
        "compiler": "Yonder",
        "time-control": control,
    }
    return {name: value for name, value in tags.items() if value}
