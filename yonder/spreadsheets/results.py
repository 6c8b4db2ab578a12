"""Tables of results: a league's history."""

import re
import unicodedata
from typing import NamedTuple

from records.formats.record import Unreadable
from yonder.spreadsheets.people import LONGEST_NAME, checked_name
from yonder.spreadsheets.reading import Meaning, SheetRow, Spreadsheet

SCORE = r"[0-9½][0-9½.,/]*\s*[-–—:]\s*[0-9½][0-9½.,/]*"
NAME = r"(?=.*[^\W\d])[^@]+"
MEANINGS = (
    Meaning("season", "Season", "season seasonno seasonnumber saison year edition", "[0-9]{1,4}"),
    Meaning("division", "Division", "division div group section tier level stage gruppe", "[0-9]{1,2}"),
    Meaning("round", "Round", "round rnd rd roundno roundnumber week runde", "[0-9]{1,3}"),
    Meaning(
        "first",
        "First",
        "first firstplayer player1 p1 playera white whiteplayer home attacker attackers weiß weiss player",
        NAME,
    ),
    Meaning(
        "second",
        "Second",
        "second secondplayer player2 p2 playerb black blackplayer away defender defenders schwarz opponent",
        NAME,
    ),
    Meaning("result", "Result", "result score res outcome ergebnis winner", SCORE),
    Meaning("date", "Date", "date played dateplayed datum"),
)
TEAMS = (
    Meaning("first_team", "First's team", "firstteam team1 teama whiteteam hometeam team"),
    Meaning("second_team", "Second's team", "secondteam team2 teamb blackteam awayteam opponentteam"),
)
LONGEST_CELL = 40  # of a division or a date

NOBODY = ("", "-", "--", "–", "—", "bye", "(bye)", "spielfrei")
FORFEIT = re.compile(r"\(?(by )?(forfeit(ed)?|default|walkover|w/?o|no-?show|ff?|x)\b\.?\)?")
SAME_AS = {
    "1-0": (
        "1",
        "1.0",
        "w",
        "win",
        "won",
        "first",
        "white",
        "jan-00",
        "2000-01-01",
    ),  # Excel takes 1-0 for a date
    "0-1": ("0", "0.0", "l", "loss", "lost", "second", "black"),
    ".5-.5": (".5", "0.5", "0.50", "=", "=-=", ".5z-.5z", "d", "draw", "drawn", "tie", "remis"),
    "1-0f": ("+", "+-", "+/-", "+:-", "+--"),
    "0-1f": ("-+", "-/+", "-:+", "--+"),
    "0-0": ("--", "-/-", "-:-", "---", "double forfeit"),
}
SPELLINGS = {spelling: usual for usual, spellings in SAME_AS.items() for spelling in spellings}
VOID = ("void", "*", "annulled", "cancelled", "not played", "unplayed")


class ListedResult(NamedTuple):
    line: int
    season: int = 0
    division: str = ""
    round: int | None = None
    names: tuple[str, str] = ("", "")  # the second is empty for a bye
    teams: tuple[str, str] = ("", "")
    kind: str = ""  # played, forfeit, void, or bye for one that is worth what the league says
    scores: tuple[float, float] = (0, 0)
    date: str = ""
    is_skipped: bool = False
    problem: str = ""


def listed_in(sheet: Spreadsheet) -> list[ListedResult]:
    """A bad row has a `problem`, so that a preview can show them all."""
    return [] if sheet.problem else list(map(_listed, sheet.rows))


def _listed(row: SheetRow) -> ListedResult:
    said = row.cells.get
    try:
        names = _name(said("first", "")), _name(said("second", ""))
        teams = _name(said("first_team", "")), _name(said("second_team", ""))
        return ListedResult(
            row.line,
            _season(said("season", "")),
            _short("division", said("division", "")),
            _round(said("round", "")),
            names,
            teams,
            *_result(said("result", ""), teams if any(teams) and not any(names) else names),
            _short("date", said("date", "").removesuffix(" 00:00:00")),
            row.is_skipped,
        )
    except Unreadable as fault:
        names = said("first", "")[:LONGEST_NAME], said("second", "")[:LONGEST_NAME]
        return ListedResult(row.line, names=names, is_skipped=row.is_skipped, problem=str(fault))


def _name(cell: str) -> str:
    return "" if cell.lower() in NOBODY else checked_name(cell)


def _short(what: str, cell: str) -> str:
    text = " ".join(cell.split())
    if len(text) > LONGEST_CELL or not text.isprintable():
        raise Unreadable(f"A {what} is at most {LONGEST_CELL} printable characters.")
    return text


def _season(cell: str) -> int:
    """Such as 13, "Season 13", or 2019 for "2019/20"."""
    plain = unicodedata.normalize("NFKC", cell).lower()
    found = re.fullmatch(r"(?:season|saison|s)?\s*#?0*([1-9][0-9]{0,3})(?:[.,]0*|[-–/]([0-9]{2,4}))?", plain)
    if not found or (found[2] and not (int(found[1]) > 1000 and str(int(found[1]) + 1).endswith(found[2]))):
        raise Unreadable(f"The season {cell[:20]!r} is not a number." if cell else "The season is missing.")
    return int(found[1])


def _round(cell: str) -> int | None:
    """Such as 3, "Round 3", or "3.1" as PGN writes a round's first board."""
    plain = unicodedata.normalize("NFKC", cell).lower()
    found = re.fullmatch(r"(?:round|runde|week|rd|r)?\.?\s*0*([1-9][0-9]{0,5})(?:[.,][0-9]*)?", plain)
    if cell and not found:
        raise Unreadable(
            f"The round {cell[:20]!r} is not a number from 1. Without that column, the rounds are worked out."
        )
    return int(found[1]) if found else None


def _result(cell: str, names: tuple[str, str]) -> tuple[str, tuple[float, float]]:
    plain = " ".join(cell.lower().split())
    if plain == "bye" or (not plain and not all(names)):
        return "bye", (0, 0)
    if plain in VOID:
        return "void", (0, 0)
    winners = {name.lower(): score for name, score in zip(names, ("1-0", "0-1"), strict=True)}
    plain = unicodedata.normalize("NFKC", re.sub(r"\s?(½|(?<![0-9])1/2)", ".5", plain))
    plain = re.sub("[‐‑‒–—−]", "-", plain).replace(",", ".").removesuffix(" 00:00:00")
    plain = SPELLINGS.get(plain) or SPELLINGS.get(plain.replace(" ", "")) or plain
    if not (found := _score_in(re.sub(r"\([a-z ]+\)$", "", FORFEIT.sub("", plain)))):
        found = _score_in(plain := winners.get(cell.lower(), "") if cell else "")
    if not found:
        raise Unreadable(
            f"The result {cell[:20]!r} is not one such as 1-0, ½-½, 0-1 or 1-0 forfeit. If a spreadsheet has "
            "made a date of it, format that column as text."
            if cell
            else "The result is missing. Write void for a game that was not played."
        )
    return "forfeit" if FORFEIT.search(plain) or not any(found) else "played", found


def _score_in(text: str) -> tuple[float, float] | None:
    """Excel shows 1:0 as the time 01:00:00."""
    number = r"([0-9]{1,6}(?:\.[0-9]{1,3})?|\.[0-9]{1,3})"
    found = re.fullmatch(rf"{number}[-:]{number}(?::00)?", re.sub(r"\s*([-:])\s*", r"\1", text.strip()))
    return (float(found[1]), float(found[2])) if found else None


def written(kind: str, scores: tuple[float, ...] | list[float]) -> str:
    """As `listed_in` reads it."""
    if kind in ("void", "bye"):
        return kind
    halves = (f"{int(score) or ''}½" if score % 1 == 0.5 else f"{score:g}" for score in scores)
    return "-".join(halves) + (" forfeit" if kind == "forfeit" else "")
