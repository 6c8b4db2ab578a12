"""Players from spreadsheets, and TRF reports in and out."""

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
