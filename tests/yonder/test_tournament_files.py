"""Players from spreadsheets, and TRF reports in and out."""

import json

import pytest

from tests.support.events import upload
from tests.support.shared import sample


def test_players_come_from_a_sheet_whole_or_not_at_all_and_no_name_becomes_a_formula(event):
    cup = event(0, cap=3, seeding="rating")
    route = f"{cup.route}entries/import/"
    assert (
        "Line 5: The tournament is full"
        in upload(cup.organiser, route, b"name\nw\nx\ny\nz\n").json()["detail"]
    )
    assert cup.get().json()["players"] == []
    for _ in range(2):
        entered = upload(
            cup.organiser, route, "Name;Elo\r\na;1500\r\n=Zoë();1900\r\n".encode("cp1252"), members="all"
        )
    assert entered.json()["players"] == ["A", "=Zoë()"]
    [pairing] = cup.pair(1)
    assert (pairing["players"], pairing["matches"]) == (["=Zoë()", "A"], [])
    cup.rule(pairing, "=Zoë()")
    assert cup.get("export/", **{"as": "csv"}).text.splitlines()[1].startswith("1,'=Zoë(),1,1900")


@pytest.mark.parametrize("name", ["held-swiss-16.trf", "fide-example1.trf", "lichess-swiss-13.trf"])
def test_a_report_comes_in_with_the_same_standings_and_goes_out_again(club, organisers, tmp_path, name):
    made = upload(organisers[0], "tournaments/import/", content := sample(f"trf/{name}"), game="chess").json()
    route = f"tournaments/{made['id']}/"

    def figures(rows):
        return {row["number"]: (row["points"], row["tiebreaks"]["buchholz_cut1"]) for row in rows}

    inside = figures(organisers[0].get(route + "standings/").json()["results"])
    for text in content, organisers[0].get(route + "export/", **{"as": "trf"}).content:
        (tmp_path / name).write_bytes(text)
        assert (
            figures(json.loads(club.run("standings", tmp_path / name, "--json").stdout)["standings"])
            == inside
        )
    assert made["status"] == "finished"


def test_a_report_is_carried_on_and_a_bad_one_makes_nothing(organisers):
    content, boss = sample("trf/bbp-dutch-2026-c5.trf"), organisers[0]
    before = boss.get("tournaments/").json()
    assert (
        "Line 2"
        in upload(boss, "tournaments/import/", content.replace(b"4 w 1", b"9 w 1"), game="chess").json()[
            "detail"
        ]
    )
    assert boss.get("tournaments/").json()["results"][:1] == before["results"][:1]
    made = upload(boss, "tournaments/import/", content, game="chess").json()
    paired = boss.post(f"tournaments/{made['id']}/rounds/", number=3).json()["pairings"]
    assert ["".join(name[-1] for name in pairing["players"]) for pairing in paired] == ["15", "32", "6"]
