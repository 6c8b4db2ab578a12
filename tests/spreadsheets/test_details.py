import pytest

from tests.support.shared import reported
from yonder.spreadsheets import details, people, reading

KIND = reading.SheetKind([*people.NAMES, *people.RATINGS, *details.MEANINGS], people.NEEDS, 20)


def listed(content):
    content = content.encode() if isinstance(content, str) else content
    return people.listed_in(reading.read(content, KIND, reading.SheetChoices()))


def births(*cells, heading="Date of birth"):
    rows = listed(f"Name;{heading}\n" + "".join(f"Ann;{cell}\n" for cell in cells))
    return [(row.problem or row.details.get("born", ""), bool(row.remarks)) for row in rows]


def test_swiss_managers_list_gives_its_details():
    assert [row.details for row in listed(reported("swiss-manager-players.csv"))] == [
        {"title": "WGM", "federation": "SUI", "sex": "w", "born": "1990-01-01"},
        {"title": "IM", "federation": "SUI", "born": "1990-01-01"},
    ]


@pytest.mark.parametrize(
    ("born", "cells"),
    [
        ("1990-05-17", ["1990-05-17", "1990/5/17", "1990.05.17", "17.05.1990", "17. 5. 90", "17/05/1990"]),
        ("1990-05-17", ["17 May 1990", "May 17th, 1990", "17-May-90", "17. Mai 1990", "19900517", "33010"]),
        ("1990-05-17", ["1990-05-17 00:00:00", "1990-05-17T00:00:00Z", "5/17/1990"]),
        ("1990-05", ["1990-05", "May 1990", "05/1990"]),
        ("1990", ["1990", "1990.0", "1990/00/00", "00.00.1990"]),
        ("", ["", "0", "0000/00/00", "n/a"]),
    ],
)
def test_a_date_of_birth_is_read_in_its_ordinary_forms(born, cells):
    assert births(*cells) == [(born, False)] * len(cells)


def test_the_column_says_whether_the_day_is_first_or_else_a_remark_does():
    assert births("05/06/1990") == [("1990-06-05", True)]
    assert births("05/06/1990", "05/17/1990")[0] == ("1990-05-06", False)
    assert births("05/06/1990", heading="Date of birth (MM/DD/YYYY)") == [("1990-05-06", False)]


@pytest.mark.parametrize("cell", ["31.02.1990", "2999", "soon", "17", "1 Ma 1990", "1.2.3.1990", "9" * 40])
def test_what_is_no_date_of_birth_refuses_its_row(cell):
    assert f"The date of birth {cell[:30]!r}" in births(cell)[0][0]


def test_a_forms_answers_are_understood_or_remarked_on():
    ann, bo, cy = listed(
        "Full name;Title;Country;Gender;FIDE ID (if any);Club\n"
        "Ann;wg;Switzerland (SUI);Female;1,300,016;SK  Bern\n"
        "Bo;Dr;Switzerland;Rather not say;0\nCy;;;;1.3E+06"
    )
    assert [*ann.details.values()] == ["WGM", "SUI", "w", "1300016", "SK Bern"]
    assert (bo.details, len(bo.remarks)) == ({}, 3)
    assert "FIDE id '1.3E+06'" in cy.problem
