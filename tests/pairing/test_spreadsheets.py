import csv
import io

import pytest

from records.formats.text import lines_of
from tests.support.shared import reported
from yonder.pairing import spreadsheets
from yonder.pairing.trf import BadFile


def read(content):
    lines = lines_of(io.BytesIO(content.encode() if isinstance(content, str) else content))
    return [(entrant.name, entrant.rating) for entrant in spreadsheets.read_entrants(lines)]


@pytest.mark.parametrize(
    "saved",
    [
        'Name,Rating\r\n"Second, Zoë",1850\r\nnorth,\r\nTotal,1850\r\n'.encode("utf-8-sig"),
        "sep=;\nClub list;;\n\nNo.;NAME ;Elo\n1;Second, Zoë;1.850\n;;\n2; north ;-".encode("cp1252"),
        "rating\tplayer\n1850.0\tSecond, Zoë\n0\tnorth\n".encode("utf-16"),
        "First name,Last name,Rating\rZoë,Second,1850\r,north,",
        '"Second, Zoë",1850\nnorth\n',
    ],
    ids=["excel", "european", "unicode text", "two names", "no headings"],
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
        ("name,rating\na,1500\nb,strong", "Line 3: the rating 'strong'"),
        ("name,rating\n,1500", "Line 2: a name"),
        ('name\n"a\nb\n', "Line 2: a quote"),
        ("who,club\na,b", "Line 1: the first row"),
        ("rating\n1500", "Line 1: the first row"),
        ("name\n", "no players"),
    ],
)
def test_a_bad_line_is_named(content, named):
    with pytest.raises(BadFile, match=named):
        read(content)


def test_a_name_never_becomes_a_formula_and_comes_back():
    names = ["=1+1", "+a", "-b", "@c", 'plain, "quoted"']
    written = spreadsheets.write([["Name", "Points"], *([name, -1.5] for name in names)])
    rows = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))[1:]
    assert [row[0][0] for row in rows] == ["'", "'", "'", "'", "p"]
    assert (rows[0][1], [name for name, _ in read(written)]) == ("-1.5", names)


def test_the_international_rating_is_taken_or_else_the_national_one():
    assert read(reported("swiss-manager-players.csv")) == [("Ash Ann", 2400), ("Birch Bo", 2300)]
    assert read("Name,NRtg,FIDE rating\nnorth,1700,0\nsouth,1700,1800") == [("north", 1700), ("south", 1800)]
