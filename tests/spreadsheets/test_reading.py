import csv
import io

import pytest

from records.formats.record import Unreadable
from tests.support.shared import reported
from tests.support.workbooks import workbook, zipped
from yonder.spreadsheets import people, reading, writing

KIND = reading.SheetKind([*people.NAMES, people.EMAIL, *people.RATINGS, people.DIVISION], people.NEEDS, 20)


def sheet(content, **choices):
    return reading.read(
        content.encode() if isinstance(content, str) else content, KIND, reading.SheetChoices(**choices)
    )


def read(content, **choices):
    listed = people.listed_in(found := sheet(content, **choices))
    for problem in [found.problem, *(f"Line {one.line}: {one.problem}" for one in listed if one.problem)]:
        if problem:
            raise Unreadable(problem)
    return [(one.name, one.rating) for one in listed if not one.is_skipped]


@pytest.mark.parametrize(
    "saved",
    [
        'Name,Rating\r\n"Second, Zoë",1850\r\nnorth,\r\nTotal,1850\r\n'.encode("utf-8-sig"),
        "sep=;\nClub list;;\n\nNo.;NAME ;Elo\n1;Second, Zoë;1.850\n;;\n2; north ;-".encode("cp1252"),
        "rating\tplayer\n1850.0\tSecond, Zoë\n0\tnorth\n".encode("utf-16"),
        "First name,Last name,Rating\rZoë,Second,1850\r,north,",
        "Name;Rating\nSecond, Zoë;1.850E+03\nnorth;０",
        '"Second, Zoë",1850\nnorth\n',
    ],
    ids=["excel", "european", "unicode text", "two names", "odd digits", "no headings"],
)
def test_players_read_however_the_sheet_was_saved(saved):
    assert read(saved) == [("Second, Zoë", 1850), ("north", None)]


@pytest.mark.parametrize(
    "saved", ["Name,Surname\nJo,Smith", "Name;First name\nSmith;Jo", "Name\nSmith, Jo", "Smith, Jo\n"]
)
def test_no_part_of_a_name_is_dropped(saved):
    assert read(saved) == [("Smith, Jo", None)]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("name,rating\na,1500\nb,strong", "Line 3: The rating 'strong'"),
        ("name,rating\n,1500", "Line 2: The name is missing"),
        ('name\n"a\nb\n', "Line 2: a quote"),
        ("who,club\na,b", "Line 1: the first row"),
        ("rating\n1500", "Line 1: no column is headed “name”"),
        ("name\n", "no rows"),
        ("name,division\na,Premier", "Line 2: The division 'Premier'"),
        ("name\n" + "a\n" * 21, "more than 20 rows"),
        (zipped({"games.pgn": b"1. e4"}), "not a workbook"),
        (workbook(Far={"A1": "name", "XFD1048576": "x"}), "too large"),
    ],
    ids=lambda given: given[:20] if isinstance(given, str) else "zip",
)
def test_a_bad_line_is_named(content, named):
    with pytest.raises(Unreadable, match=named):
        read(content)


def test_a_name_never_becomes_a_formula_and_comes_back():
    names = ["=1+1", "+a", "-b", "@c", 'plain, "quoted"']
    written = writing.write([["Name", "Points"], *([name, -1.5] for name in names)])
    rows = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))[1:]
    assert [row[0][0] for row in rows] == ["'", "'", "'", "'", "p"]
    assert (rows[0][1], [name for name, _ in read(written)]) == ("-1.5", names)


def test_the_international_rating_is_taken_or_else_the_national_one():
    assert read(reported("swiss-manager-players.csv")) == [("Ash Ann", 2400), ("Birch Bo", 2300)]
    assert read("Name,NRtg,FIDE rating\nnorth,1700,0\nsouth,1700,1800") == [("north", 1700), ("south", 1800)]


def test_every_column_is_shown_with_its_meaning_or_as_left_out():
    columns = sheet(reported("swiss-manager-players.csv")).columns
    assert (len(columns), columns[2], columns[5].meaning) == (
        26,
        ("Titel", "", ["WGM", "IM"]),
        "international",
    )
    assert sheet("name\nAnn,beyond the headings\n", heading_line=1).columns[0].examples == [
        "Ann,beyond the headings"
    ]
    assert [one.meaning for one in sheet("Ann\tann@example.org\t1850\n").columns] == [
        "name",
        "email",
        "rating",
    ]


def test_each_guess_can_be_overruled():
    table = "Season 14\nWho;Strength;Rating\nИван;1850;3\nSum;1700;4\n".encode("cp1251")
    given = {"heading_line": 2, "columns": ["name", "rating"], "encoding": "cp1251"}
    assert read(table, **given, skip=()) == [("Иван", 1850), ("Sum", 1700)]
    assert (read(table, **given), sheet(table, **given).above) == ([("Иван", 1850)], ["Season 14"])


def test_a_workbook_is_read_by_sheet_with_its_own_row_numbers():
    assert read(reported("players.xlsx")) == [("Ann Ash", 1850)]
    book = workbook(
        Empty={}, Old={"B3": "Name", "B5": "Bo"}, New={"A1": "Name", "A2": "Cy", "B1": "Elo", "B2": 1700}
    )
    assert (sheet(book).name, sheet(book).rows) == ("Old", [(5, {"name": "Bo"}, False)])
    assert read(book, sheet="New") == [("Cy", 1700)]
