import io
import json
import random
from dataclasses import replace

import pytest

from records.formats.text import lines_of
from tests.support.shared import SHARED, reported, sample
from yonder import cli
from yonder.pairing import trf
from yonder.pairing.acceleration import baku
from yonder.pairing.crosstable import Cell, Competitor, Scoring, played_cells

SAMPLES = sorted(path.name for path in SHARED.glob("samples/trf/*.trf")) or ["none"]


def read(content):
    return trf.read(lines_of(io.BytesIO(content.encode() if isinstance(content, str) else content)))


def small():
    cells = [*played_cells((1, 2), (1, 2)), Cell("bye", 1)]
    names = ["Zoë Ångström", "Second, Player", "Third"]
    return trf.write(trf.File("Cup", [Competitor(n + 1, names[n], [cells[n]], 1500) for n in range(3)], 3))


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, content, *flags):
        (file := tmp_path / "event.trf").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        status = cli.main([name, str(file), "--json", *map(str, flags)])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return command


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_reads_to_its_expected_figures_and_is_written_back(run, name):
    expected, content = json.loads(sample("trf/expected.json"))[name], sample(f"trf/{name}")
    file = read(content)
    assert (len(file.players), file.paired) == (expected["players"], expected["rounds"])
    assert {str(row["number"]): row["points"] for row in run("standings", content)["standings"]} == expected[
        "points"
    ]
    assert read(trf.write(file)).players == file.players


@pytest.mark.parametrize(
    "name", ["bbp-60p14r-cr.trf", "bbp-11p5r.trf", "bbp-dutch-2026-c5.trf", "held-swiss-16.trf"]
)
def test_every_round_of_a_sample_is_reproduced(run, name):
    file = read(content := sample(f"trf/{name}"))
    for number in range(1, file.paired + 1):
        cells = {player.number: player.cells[-1] for player in file.after(number)}
        made = run("pair", content, "--round", number)
        assert sorted(made["pairs"]) == [[n, *cell.against] for n, cell in cells.items() if cell.seat == 0]
        assert made["bye"] == next((n for n, cell in cells.items() if cell.kind == "bye"), None)


def test_the_next_round_follows_the_2026_rules_and_leaves_out_who_is_absent(run):
    made = run("pair", sample("trf/bbp-dutch-2026-c5.trf"))
    assert made == {"round": 3, "pairs": [[1, 5], [3, 2]], "bye": 6}


def test_forfeits_without_a_colour_do_not_stop_a_pairing(run):
    made = run("pair", small().replace("w 1", "- +").replace("b 0", "- -"))
    assert made == {"round": 2, "pairs": [[1, 3]], "bye": 2}


@pytest.mark.parametrize("flags", [("--edition", 2023), ()])
def test_the_published_tiebreaks(run, flags):
    published = json.loads(sample("trf/tiebreaks.json"))
    expected = published if flags else published["edition_2026"]
    for row in run("standings", sample("trf/held-swiss-16.trf"), *flags)["standings"]:
        assert row["tiebreaks"] == {name: expected[name][str(row["number"])] for name in row["tiebreaks"]}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\r\n", "\r").encode("utf-8-sig"),
        lambda text: text.replace("Ångström   ", "Ångström"),
        lambda text: "".join(reversed(text.splitlines(keepends=True))).replace("\r\n", "  \n\n"),
        lambda text: text.replace("1.0", "1,0").replace(" w ", " W "),
    ],
    ids=["windows-1252", "utf-16", "bom and cr", "columns in bytes", "any order", "commas and capitals"],
)
def test_a_file_reads_however_it_was_saved(save):
    assert read(save(small())) == read(small())


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("2 w 1", "9 w 1", "Line 6: in round 1, 1 meets 9"),
        ("1 b 0", "1 w 0", "line 7 tells it otherwise"),
        ("1 b 0", "1 b 1", "line 7 tells it otherwise"),
        ("1 b 0", "1 b ?", "Line 7: round 1"),
        ("001    3", "001    2", "Line 8: start number 2 is also on line 7"),
        ("001    3", " 001   3", "Line 8"),
        (" 0.0", " 3.0", "Line 7: it gives 3 points"),
        ("XXR 3", "XXR many", "Line 5"),
        ("001", "002", "no players"),
        ("XXR 3", "XXS WW=three", "Line 5: record XXS"),
        ("XXR 3", "XXS W=3 BW=4", "4 for a win with Black"),
        ("XXR 3", "BBW 0.0", "a win must give more than a loss"),
        ("XXR 3", "BBW 3.0", "its results make 3, at 3 for a win"),
        ("XXR 3", "250 soon", "Line 5: record 250"),
        ("XXR 3", "XXA    1  one", "'one' is not a number"),
    ],
)
def test_a_bad_line_is_named(run, old, new, named):
    assert named in run("standings", small().replace(old, new))


def test_a_round_that_cannot_be_paired_is_explained(run):
    assert "only 1 rounds" in run("pair", small(), "--round", 3)
    assert "has 1 rounds" in run("pair", small().replace("XXR 3", "XXR 1"))
    assert "cannot be paired" in run("pair", small() + "XXP 1 3\nXXP 2 3\n")
    assert "is missing" in run(
        "pair", small().replace("w 1", "w  ").replace("b 0", "b  ").replace("1.0", "0.0")
    )


def test_a_files_directives_are_heeded_or_refused(run):
    for absence in "XXZ 1", "240 H 002 0001":
        assert run("pair", f"{small()}{absence}\n")["pairs"] == [[2, 3]]
    endless = small().replace("142 3", "").replace("XXR 3", "")
    assert "needs the number of rounds" in run("pair", endless + "192 FIDE_DUTCH_2026_BAKU\n")


def test_a_damaged_file_gives_only_clean_refusals(run):
    rng, refused = random.Random(1), 0
    for _ in range(80):
        text, at = small(), rng.randrange(len(small()))
        text = text[:at] + rng.choice(["", *"019 wb+-=UZ\n\t²é"]) + text[at + rng.choice([0, 1, 1, 1, 9]) :]
        refused += isinstance(run("standings", text), str) + isinstance(run("pair", text), str)
    assert 0 < refused < 160


def test_rulers_comments_and_an_open_rounds_bye_are_read(run):
    rows = run("standings", b"# 1 2 a comment\n" + reported("swiss-manager-open-round.trf"))["standings"]
    assert (len(rows), rows[0]["number"], rows[0]["points"]) == (9, 4, 3)


def test_whoever_the_file_gives_the_bye_is_not_paired(run):
    made = run("pair", reported("preassigned-bye.trf"))
    assert (sorted(number for pair in made["pairs"] for number in pair), made["bye"]) == ([1, 3, 4, 5], 2)


@pytest.mark.parametrize(
    ("heading", "named"),
    [("192 FIDE_DUBOV", "FIDE_DUBOV"), ("092 Swiss Burstein", "Burstein"), ("013 Town   1    2", "team")],
)
def test_another_pairing_system_is_refused_by_name(run, heading, named):
    assert named in run("pair", f"{heading}\n".encode() + reported("preassigned-bye.trf"))


def test_a_round_robin_goes_on_from_rounds_of_another_table(run):
    made = run("pair", reported("round-robin-begun.trf"))
    assert {frozenset(pair) for pair in made["pairs"]}.isdisjoint([frozenset((1, 2)), frozenset((3, 4))])
    assert sorted(number for pair in made["pairs"] for number in pair) == [1, 2, 3, 4]


def test_teams_are_refused_unless_the_event_is_individual(run):
    assert "FIDE_TEAM_TYPEA_MP_GP" in run("pair", reported("team-event.trf"))
    assert run("pair", b"192 FIDE_DUTCH_2025\n013 Town   1    2\n" + reported("preassigned-bye.trf"))["pairs"]


@pytest.mark.parametrize(
    "records",
    [
        "XXS W=3 D=1 PAB=1",
        "162  W 3.0    D 1.0    P 1.0",
        "BBW  3.0\nBBD  1.0\nBBU  1.0",
        "XXS W=3\nXXS D=1",
        "",
    ],
)
def test_a_files_own_points_are_followed(run, records):
    content = small().replace("1.0", "3.0", 1) + records
    assert [row["points"] for row in run("standings", content)["standings"]] == [3, 1, 0]
    assert read(trf.write(replace(read(content), records=[]))).scoring == Scoring(3, 1, 0, 1)


def eight():
    return trf.write(trf.File("Open", [Competitor(number, "Player") for number in range(1, 9)], 5))


@pytest.mark.parametrize(
    "records",
    [
        "192 FIDE_DUTCH_2026_BAKU",
        "250       1.0   1   2    1    4\n250  1.0  0.5   3        1    4",
        "\n".join(f"XXA {number:4}  1.0  1.0  0.5  0.0" for number in range(1, 5)),
    ],
)
def test_a_files_acceleration_is_followed(run, records):
    assert run("pair", eight() + records)["pairs"] == [[1, 3], [4, 2], [5, 7], [8, 6]]
    virtual = read(eight() + records).acceleration
    assert virtual == {number: [1, 1, 0.5] for number in range(1, 5)}
    assert read(trf.write(replace(read(eight()), virtual=virtual))).virtual == virtual


def test_the_baku_method_gives_the_figures_of_fides_examples():
    virtual = baku(range(1, 170), range(1, 162), 9, 1)
    assert virtual == {number: [1, 1, 1, 0.5, 0.5] for number in range(1, 83)}
