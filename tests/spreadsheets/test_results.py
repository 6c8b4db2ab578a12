import pytest

from yonder.spreadsheets import reading, results

KIND = reading.SheetKind(results.MEANINGS, [("season",), ("first",), ("second",), ("result",)], 10)
HEADINGS = "Season;Division;Round;White;Black;Result\n"


def row(text):
    [listed] = results.listed_in(reading.read((HEADINGS + text).encode(), KIND, reading.SheetChoices()))
    return listed


@pytest.mark.parametrize(
    ("usual", "spellings"),
    [
        ("1-0", ["1–0", "1 - 0", "1:0", "01:00:00", "Jan-00", "1", "W", "Ann", "1.0-0.0", "１－０"]),
        ("0-1", ["0:1", "00:01", "0", "bo", "0−1"]),
        ("½-½", ["1/2-1/2", "0.5-0.5", "0,5:0,5", "=", "Draw", "½", "1/2", "½ – ½"]),
        ("3½-2½", ["3.5-2.5", "3 ½ - 2 ½", "3 1/2-2 1/2"]),
        ("1-0 forfeit", ["+/-", "'+-", "+ : -", "1F-0F", "1X-0F", "1-0 (ff)", "1-0 w/o", "1-0 by forfeit"]),
        ("0-1 forfeit", ["-/+", "0-1F"]),
        ("0-0 forfeit", ["0-0", "0F-0F", "-/-"]),
        ("void", ["*", "Not played"]),
        ("412-388", []),
    ],
)
def test_a_result_is_read_however_it_is_spelt_and_is_written_in_one_way(usual, spellings):
    for spelling in usual, *spellings:
        listed = row(f"3;1;2;Ann;Bo;{spelling}")
        assert (listed.problem, results.written(listed.kind, listed.scores)) == ("", usual), spelling


@pytest.mark.parametrize(
    ("season", "stage", "numbers"),
    [
        ("Season 13", "Round 2", (13, 2)),
        ("S13", "R2", (13, 2)),
        ("2019/20", "2.4", (2019, 2)),
        ("13.0", "", (13, None)),
    ],
)
def test_seasons_and_rounds_are_numbers(season, stage, numbers):
    listed = row(f"{season};1;{stage};Ann;Bo;1-0")
    assert (listed.season, listed.round) == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Spring;1;2;Ann;Bo;1-0", "season 'Spring'"),
        ("2019-1;1;2;Ann;Bo;1-0", "season '2019-1'"),
        (";1;2;Ann;Bo;1-0", "season is missing"),
        ("3;1;0;Ann;Bo;1-0", "round '0'"),
        ("3;1;2;Ann;Bo;", "result is missing"),
        ("3;1;2;Ann;Bo;2-Jan", "result '2-Jan'"),
        ("3;1;2;Ann;Bo;1-0-1", "result '1-0-1'"),
    ],
)
def test_a_bad_cell_is_named(text, cause):
    assert cause in row(text).problem
