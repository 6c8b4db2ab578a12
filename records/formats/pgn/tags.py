"""What a game's tags say, and the tags for a match that has none."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time
from functools import cache

from games import Game, Outcome, catalog
from games.core.scoresheet import Scoresheet, Tags, plain_name
from games.core.transcript import Heading
from records.formats import origin
from records.formats.pgn import dates
from records.formats.record import Record
from records.match.clocks import DAY, SECOND
from records.match.events import Time, to_datetime, to_time

FIRST_WINS, SECOND_WINS, DRAWN, OPEN = "1-0", "0-1", "1/2-1/2", "*"
RESULTS = {result: result for result in (FIRST_WINS, SECOND_WINS, DRAWN, OPEN)} | {
    **dict.fromkeys(["½-½", "0.5-0.5", "1/2", "=-="], DRAWN),
    **{"+--": FIRST_WINS, "--+": SECOND_WINS},
}
UNKNOWN = re.compile(r"[?.\s-]*")
NO_DATE = 0
TERMINATIONS = {"time": "time forfeit", "no-show": "abandoned", "adjudication": "adjudication"}


@cache
def scoresheets() -> dict[str, type[Scoresheet]]:
    """The built-in games come first, so that no plug-in recognises their files as its own."""
    kits = catalog.built_in() | catalog.kits()
    return {slug: kit.scoresheet for slug, kit in kits.items() if kit.scoresheet}


@cache
def _by_variant() -> dict[str, str]:
    return {plain_name(name): slug for slug, sheet in scoresheets().items() for name in sheet.variants}


def slug_of(tags: Tags) -> str:
    slug = _by_variant().get(plain_name(variant := tags.get("Variant", "")))
    if slug is None:
        raise ValueError(f"Yonder does not play the variant {variant[:60]!r}.")
    if slug == _by_variant()[""]:
        return next((other for other, sheet in scoresheets().items() if sheet.recognises(tags)), slug)
    return slug


def known(tags: Tags, name: str) -> str:
    return "" if UNKNOWN.fullmatch(value := tags.get(name, "")) else value


def read_result(text: str) -> str | None:
    return RESULTS.get(re.sub("[–:]", "-", text.replace(" ", "")))


def winners_of(result: str, game: Game[object]) -> list[int] | None:
    return {FIRST_WINS: list(game.team(0)), SECOND_WINS: list(game.team(1)), DRAWN: []}.get(result)


def result_of(outcome: Outcome | None) -> str:
    return _result_for(outcome.winners if outcome else None)


def _result_for(winners: Sequence[int] | None) -> str:
    if winners is None:
        return OPEN
    return DRAWN if not winners else FIRST_WINS if 0 in winners else SECOND_WINS


def day_of(tags: Tags) -> Time:
    """An unknown month or day counts as the first."""
    found = dates.known_date(tags)
    return to_time(datetime.combine(found[0], time(), UTC)) if found else NO_DATE


def time_control(tags: Tags) -> tuple[int | None, int]:
    """The time at the start, and the increment."""
    found = re.fullmatch(r"([0-9]{1,7})(?:\+([0-9]{1,6}))?", tags.get("TimeControl", ""))
    return (int(found[1]) * SECOND, int(found[2] or 0) * SECOND) if found else (None, 0)


def chapter_of(tags: Tags, sheet: Scoresheet) -> Heading | None:
    study, title = tags.get("StudyName", ""), tags.get("ChapterName", "")
    is_quiz = tags.get("ChapterMode", "").strip().lower() == "gamebook"
    if not study and is_quiz:  # Lichess once named both only in the event, as "Study: Chapter"
        study, _, rest = known(tags, "Event").partition(": ")
        title = title or rest
    if not (study or is_quiz):
        return None
    sides, side = _sides(sheet), tags.get("Orientation", "").strip().lower()
    return Heading(study, title, is_quiz, sides.index(side) if side in sides else None)


def _sides(sheet: Scoresheet) -> list[str]:
    """What the Orientation tag calls each seat."""
    return ["white", "black", *(name.lower() for name in sheet.players[2:])]


def roster(record: Record) -> dict[str, str]:
    """The Seven Tag Roster, as it is written for a file that lacked it."""
    players = dict.fromkeys(scoresheets()[record.game.slug].players, "?")
    occasion = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
    return occasion | players | {"Result": result_of(record.outcome)}


def _completed(own: Tags, needed: Tags) -> dict[str, str]:
    """A file's own tags keep their values and their order. A missing one follows the one before it."""
    pairs, place = list(own.items()), 0
    for name, value in needed.items():
        if name not in own:
            pairs.insert(place, (name, value))
        place = [known_name for known_name, _ in pairs].index(name) + 1
    return dict(pairs)


def tags_for(record: Record, sheet: Scoresheet) -> dict[str, str]:
    tags = _describe(record, sheet) if record.tags is None else _completed(record.tags, roster(record))
    if record.ruling:
        tags["Result"] = _result_for(record.ruling.winners)
        tags |= {"Termination": "adjudication", "ResultOnBoard": result_of(record.outcome)}
    if record.chapter and record.chapter != chapter_of(tags, sheet):
        tags.pop("ChapterMode", None)
        tags.pop("Orientation", None)
        tags |= {"StudyName": record.chapter.study, "ChapterName": record.chapter.title}
        tags |= {"ChapterMode": "gamebook"} if record.chapter.is_quiz else {}
        if record.chapter.seat is not None:
            tags["Orientation"] = _sides(sheet)[record.chapter.seat]
    return tags


def _time_control(clock: Mapping[str, int] | None) -> str:
    if not clock:
        return "-"
    if "days" not in clock:
        return "{initial}+{increment}".format(**clock)
    a_move, bank = (clock.get(name, 0) * DAY // SECOND for name in ("days", "bank"))
    # A bank is a main time with a delay on each move. The standard has no delay; python-chess reads this one.
    return f"{bank}+{a_move}d" if bank else f"1/{a_move}"


def _describe(record: Record, sheet: Scoresheet) -> dict[str, str]:
    create, outcome = record.events[0], record.outcome
    is_rated = create.data["rated"] and not record.imported
    termination = "abandoned" if record.status == "aborted" else "unterminated"
    if outcome:
        termination = TERMINATIONS.get(outcome.reason.partition(",")[0], "normal")
    return {
        "Event": record.event or f"{'Rated' if is_rated else 'Casual'} game",
        "Site": "?" if record.imported or not record.id else origin.site_of(record.id),
        "Date": "????.??.??" if create.at == NO_DATE else f"{to_datetime(create.at):%Y.%m.%d}",
        "Round": record.round or "-",
        **{tag: name or "?" for tag, name in zip(sheet.players, record.players, strict=True)},
        "Result": result_of(outcome),
        **sheet.tags(),
        "TimeControl": _time_control(create.data["clock"]),
        "Termination": termination,
    }
