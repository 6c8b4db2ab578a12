"""Tables of people: a tournament's entries, and a league's roster."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from records.formats.record import Unreadable
from yonder.spreadsheets import births, details
from yonder.spreadsheets.reading import Meaning, SheetRow, Spreadsheet

LONGEST_NAME = 70
NOTHING = ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unrated")

NAMES = (
    Meaning(
        "name",
        "Name",
        "name player username member playername fullname yourname names players participant spieler",
        r"(?=.*[^\W\d])[^@]+",
    ),
    Meaning("first", "First name", "firstname givenname forename vorname"),
    Meaning("last", "Last name", "lastname surname familyname nachname"),
)
NEEDS = [("name", "last")]
# A player's rating is the first of these that they have.
RATINGS = (
    Meaning("rating", "Rating", "rating elo rtg currentrating", "[0-9]{3,4}|0"),
    Meaning(
        "international",
        "International rating",
        "eloint ratingint rtgint rtgi irtg internationalrating fiderating ratingfide fideelo elofide fidertg "
        "standardrating",
    ),
    Meaning("national", "National rating", "elonat ratingnat rtgnat rtgn nrtg nationalrating dwz"),
)
PARTNER = Meaning("partner", "Partner", "partner")
EMAIL = Meaning(
    "email", "Email", "email emailaddress mail mailaddress youremail emailadresse", r"[^@]+@[^@]+"
)
DIVISION = Meaning("division", "Division", "division div level tier")
TEAM = Meaning("team", "Team", "team teamname squad mannschaft")

# Some of the rows: all, those on these lines, or None if that was not said.
Lines = Literal["all"] | Collection[int] | None


class WhoIsWho(NamedTuple):
    members: Lines = None  # the rows that are the members whose names they have
    namesakes: Lines = None  # the rows that are other people than the entry or the earlier row of that name


class ListedPlayer(NamedTuple):
    line: int
    name: str
    partner: str = ""
    rating: int | None = None
    email: str = ""
    division: int | None = None
    team: str = ""
    is_skipped: bool = False
    problem: str = ""
    details: Mapping[str, str] = {}  # those that it gives
    remarks: Sequence[str] = ()

    def is_among(self, lines: Lines) -> bool:
        return lines == "all" or self.line in (lines or ())


def listed_in(sheet: Spreadsheet) -> list[ListedPlayer]:
    """A bad row has a `problem`, so that a preview can show them all."""
    keys = {column.meaning for column in sheet.columns}
    month_first = births.is_month_first(row.cells.get("born", "") for row in sheet.rows if not row.is_skipped)
    return [] if sheet.problem else [_listed(row, keys, month_first) for row in sheet.rows]


def _listed(row: SheetRow, keys: Collection[str], month_first: bool | None) -> ListedPlayer:
    said = {key: "" if cell.lower() in NOTHING else cell for key, cell in row.cells.items()}
    name = _whole_name(row.cells, keys)
    try:
        given, remarks = details.read(said, month_first)
        return ListedPlayer(
            row.line,
            checked_name(name),
            checked_name(said["partner"]) if said.get("partner") else "",
            next(filter(None, [_rating(said.get(one.key, "")) for one in RATINGS]), None),
            re.sub(r"^mailto:|^[^<]*<|>$", "", said.get("email", "")),
            level_of(said.get("division", "")),
            checked_name(said["team"]) if said.get("team") else "",
            row.is_skipped,
            details=given,
            remarks=remarks,
        )
    except Unreadable as fault:
        return ListedPlayer(row.line, name[:LONGEST_NAME], is_skipped=row.is_skipped, problem=str(fault))


def _whole_name(said: dict[str, str], keys: Collection[str]) -> str:
    """Beside a column for one part of the name, "name" holds the other."""
    name = said.get("name", "")
    if name and "first" in keys and "last" in keys:
        return name
    parts = [said.get(part, "") if part in keys else name for part in ("last", "first")]
    return ", ".join(dict.fromkeys(filter(None, parts)))


def checked_name(cell: str) -> str:
    if "\n" in cell:
        raise Unreadable("The name runs over several lines. Is a quote not closed?")
    name = " ".join(cell.split())
    if not name:
        raise Unreadable("The name is missing.")
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"A name has at most {LONGEST_NAME} characters.")
    if re.search(r"[\x00-\x1f\x7f-\x9f]|^\W*$", name):
        raise Unreadable(f"The name {name!r} has a control character, or no letter or digit.")
    return name


def _rating(cell: str) -> int | None:
    plain = re.sub(r"^([1-9])[,.'’ ]([0-9]{3})\b", r"\1\2", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"[1-9]\.[0-9]{3,}[eE]\+0?[23]", plain):  # with fewer digits it has been rounded
        plain = f"{float(plain):g}"
    number = re.fullmatch(r"([0-9]{1,4})([.,]0+)?", plain or "0")
    if not number:
        raise Unreadable(f"The rating {cell[:20]!r} is not a whole number.")
    return int(number[1]) or None


def level_of(cell: str) -> int | None:
    """Such as 2, "Division 2", "2nd" or "B"."""
    if not cell:
        return None
    plain = re.sub(r"\b(division|div|level|tier)(?![a-z])\.?", "", cell.lower()).strip()
    if re.fullmatch("[a-h]", plain):
        return ord(plain) - ord("a") + 1
    if not (number := re.fullmatch(r"0*([1-9][0-9]{0,3})([.,]0*|st|nd|rd|th)?", plain)):
        raise Unreadable(f"The division {cell[:20]!r} is not a number. The top one is 1.")
    return int(number[1])
