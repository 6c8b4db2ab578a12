"""What a rating officer gets: players' details, an event's particulars, and its TRF file."""

from django.db import transaction
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from tests.support.client import refusal
from tests.support.events import Event, tables, upload
from tests.support.shared import reported
from yonder.pairing import trf
from yonder.tournaments.actions import particulars
from yonder.tournaments.models import Entry, Tournament

REPORT = f"""\
012 Spring Open
022 Zürich
032 SUI
042 2026/09/01
052 2026/09/02
092 Individual: Swiss-System
102 IA Olive Oak
112 First Deputy
112 Second Deputy
122 90 min + 30 sec
{"132":91}26/09/01            26/09/02
202 BH/C1,ARO,SB
XXC rank black1
XXR 4
XXS W=3 D=1 PAB=1
001    1 wWGM Quince, Ada                       2400 SUI    77000001 1991/05/17  4.0    1     2 b W     3 w =
001    2 m  g Rowan, Ben                        2300 GER    77000002 1962/00/00  1.0    3     1 w L  0000 - U
001    3 m    Rowan, Ben                             FRA    77000003 2011/11/30  2.0    2  0000 - U     1 b =
240 H   4    2
SUI    1 w    Quince, Ada                       2390 ZH        12345 1991/05/17
ZZZ Something of another program
"""


def by_gacrux(text):
    reader = trf2json()
    reader.parse_file(text, 1)
    assert reader.get_status() == 0
    return reader


def test_a_file_comes_back_whole_and_only_arbiters_get_its_births(organisers, north):
    cup = Event.imported(organisers[0], REPORT.encode())
    assert set(REPORT.splitlines()) <= set(cup.file("trf").splitlines())
    made = cup.get().json()
    assert (made["venue"], made["tiebreaks"]) == ("over_the_board", ["buchholz_cut1", "sonneborn_berger"])
    assert ([*cup.points().values()], "ARO" in str(cup.trail())) == ([4, 2, 1], True)

    public = north.get(f"{cup.route}export/", **{"as": "trf"}).text
    assert ("77000001" in public, "ZZZ" in public) == (True, False)
    for text in public, cup.get().text, cup.page(by=north), cup.page("players/1/", by=north):
        assert not any(born in text for born in ("1991/05", "1991-05", "1962/", "2011/11", "2011-11"))

    cup.change(tiebreaks=["wins"])
    assert [line for line in cup.file("trf").splitlines() if line.startswith("202")] == ["202 WIN"]


def test_another_reader_understands_an_export(organisers):
    reader = by_gacrux(Event.imported(organisers[0], REPORT.encode()).file("trf"))
    event = reader.get_tournament(1)
    ada = next(one for one in reader.chessjson["event"]["profiles"] if one["fideId"] == 77000001)
    assert [ada[key] for key in ("lastName", "sex", "birth", "federation", "fideTitle")] == [
        *("Quince", "w", "1991-05-17", "SUI", "WGM")
    ]
    assert [event["scoreSystem"]["game"][result] for result in "WDLP"] == [3, 1, 0, "D"]
    assert (event["topColor"].upper(), event["numRounds"], event["rounds"][2]["startTime"]) == (
        "B",
        4,
        "2026-09-02",
    )
    assert [game["rated"] for game in event["gameList"] if game["black"]] == [False, True]


def test_a_second_file_finds_its_players_in_the_register_and_keeps_its_own_spelling(organisers):
    first = REPORT.replace("77000", "78000").replace("Quince", "Medlar")
    for report in first, first.replace("Medlar, Ada", "Ada Medlar "):
        cup = Event.imported(organisers[0], report.encode())
    assert ("Medlar, Ada" in cup.points(), "WGM Ada Medlar" in cup.file("trf")) == (True, True)

    with transaction.atomic():
        particulars.forget(Entry.objects.filter(tournament=cup.id, number=1))
    assert "Medlar" not in str(Tournament.objects.get(pk=cup.id).report)


def test_the_reported_files_are_imported(organisers, event):
    cup = Event.imported(organisers[0], reported("swiss-manager-open-round.trf"))
    assert (len(cup.standings()), cup.standings()[0]["number"], cup.standings()[0]["points"]) == (9, 4, 3)
    assert set(reported("swiss-manager-open-round.trf").decode().splitlines()[7:12]) <= set(
        cup.file("trf").splitlines()
    )
    cup = Event.imported(organisers[0], reported("preassigned-bye.trf"))
    assert sorted(name[6] for pairing in cup.pair(1) for name in pairing["players"]) == [*"1345"]
    assert event(0).enter_list(reported("players.xlsx")).json()["entries"][0]["rating"] == 1850
    bad = upload(
        organisers[0], "tournaments/import/", REPORT.replace("11/30", "13/30").encode(), game="chess"
    )
    assert "Player 3: The date of birth" in bad.json()["detail"]
    with_null = upload(organisers[0], "tournaments/import/", REPORT.encode() + b"ZZZ a\0b", game="chess")
    assert with_null.status_code in (201, 400)


def test_arbiters_are_told_what_is_missing_until_nothing_is(club, event):
    cup = event(0, venue="over_the_board", rounds=1, points={"win": 3, "draw": 1})
    route, browser = f"{cup.route}rating-report/", club.logged_in(cup.organiser.name)

    def missing():
        return {gap["kind"]: gap["items"] for gap in cup.get("rating-report/").json()["missing"]}

    cup.enter_list(b"Name,FIDE id,Fed,Born\nUna Sloe,79000001,SUI,1980\nVic Sloe\n")
    [pairing] = cup.pair(1)
    assert {"city", "start", "chief_arbiter", "time_control", "round_dates", "results"} <= missing().keys()
    assert (missing()["players_born"], "The city is missing." in cup.page("rating-report/", by=browser)) == (
        ["Vic Sloe"],
        True,
    )

    cup.first_seats_win([pairing])
    again = cup.enter_list(b"Name,FIDE id,Fed,Born\nUna Sloe\nVic Sloe,79000002,GER,3.4.1985\n").json()
    assert [row["status"] for row in again["rows"]] == ["unchanged", "updated"]
    fields = {"city": "Bern", "federation": "sui", "start": "2026-09-01", "round-1": "2026-09-01"}
    assert browser.submit(f"/{route}", **fields, end="2026-08-01").status_code == 400
    assert browser.submit(f"/{route}", **fields, end="2026-09-01").status_code == 200
    assert refusal(cup.organiser.patch(route, start="soon")) == (400, "bad_request")
    cup.organiser.patch(route, chief_arbiter="Olive\r\n001 Oak", time_control="15+10")
    assert missing() == {}
    assert {"032 SUI", "042 2026/09/01", "102 Olive 001 Oak"} <= set(cup.file("trf").splitlines())
    assert [one["gamePoints"] for one in by_gacrux(cup.file("trf")).get_tournament(1)["competitors"]] == [
        3,
        0,
    ]


def test_a_lists_rows_are_looked_up_in_the_register(event):
    listing = b"Name;Born;Elo;Club\nWil Yew;1970;1800;Bern\nWil Yew;2010;900\nXan Yew;;1500\n"
    first = event(0, venue="over_the_board")
    for status in "entered", "unchanged":
        assert [row["status"] for row in first.enter_list(listing).json()["rows"]] == [status] * 3

    second, listing = (
        event(0, venue="over_the_board"),
        b"Name;Born\nYew, Xan\nWil Yew\nWil Yew;2.3.2010\nZed Yew\n",
    )
    known, unclear, _, new = second.enter_list(listing, preview="true", namesakes="4").json()["rows"]
    assert (known["note"], known["rating"]) == ("This is Xan Yew of the club's register.", 1500)
    assert ("has 2 people" in unclear["note"], "is new" in new["note"]) == (True, True)
    assert "is new" in second.enter_list(b"Name\nZed Yew", preview="true").json()["rows"][0]["note"]
    assert second.enter_list(b"Name\nXan Yew", namesakes="2").json()["rows"][0]["rating"] is None
    assert second.enter_list(b"Name;Born\nWil Yew;2.3.2010").json()["rows"][0]["rating"] == 900
    assert second.enter_list(b"Name\nYew, Wil").json()["rows"][0]["status"] == "unchanged"


def test_an_accelerated_swiss_pairs_as_gacrux_does_from_its_file(event):
    cup = event(8, venue="over_the_board", rounds=4, accelerated=True)
    cup.first_seats_win(first := cup.pair(1))
    assert (tables(first), sum(cup.points().values())) == (["AC", "DB", "EG", "HF"], 4)
    for number in 2, 3:
        theirs = by_gacrux(cup.file("trf")).get_tournament(1)
        brackets = pairing_dutch(theirs, number, {"experimental": [], "verbose": 0}).compute_pairing(False)
        pairs = [pair for bracket in brackets if bracket for pair in bracket.get("pairs", ())]
        cup.first_seats_win(ours := cup.pair(number))
        assert set(tables(ours)) == {chr(64 + pair["w"]) + chr(64 + pair["b"]) for pair in pairs}
    assert trf.read(cup.file("trf").splitlines()).virtual == {number: [1, 0.5] for number in range(1, 5)}
    assert Event.imported(cup.organiser, cup.file("trf").encode()).get().json()["accelerated"]


def test_only_a_swiss_is_accelerated(event):
    cup = event(0, accelerated=True)
    assert "Only a Swiss" in cup.organiser.patch(cup.route, format="round_robin").json()["detail"]


def test_a_keizer_events_file_has_the_points_of_its_games(event):
    cup = event(2, venue="over_the_board", format="keizer", rounds=2, check_in=False)
    for name in "AB":
        cup.post("check-in/", player=name)
    cup.first_seats_win(cup.pair(1))
    assert sorted(player.points for player in trf.read(cup.file("trf").splitlines()).players) == [0, 1]
