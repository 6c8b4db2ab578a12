"""Finding people, events and days in the archive."""

import re
import unicodedata

import pytest

GAMES = {
    "czech": ("Šimůnka, Jiří", "Großmann", "1-0", "1972.07.??", "Mistrovství ČR"),
    "nordic": (unicodedata.normalize("NFD", "Müller, Åsa"), "Łukasz Bjørn", "1-0", "1972.??.??", "?"),
    "scripts": ("Карпов", "Παπαδόπουλος", "1-0", "1972.07.11", "?"),
    "irish": ("O'Kelly", "Işık", "1-0", "?", "?"),
    "lost": ("Smith, J", "Smithson", "0-1", "?", "?"),
    "won": ("Smith, J", "Jones", "1-0", "?", "?"),
    "namesakes": ("Anna Lee", "Anna Roe", "1-0", "?", "?"),
    "one_anna": ("Anna Lee", "Jones", "1-0", "?", "?"),
}


@pytest.fixture(scope="module")
def collector(club):
    [member] = club.members("Jiri.Collector")
    pgn = "\n".join(
        f'[White "{white}"][Black "{black}"][Date "{day}"][Event "{event}"]\n1. e4 {result}\n'
        for white, black, result, day, event in GAMES.values()
    )
    member.games = dict(
        zip(member.imported(pgn.encode(), visibility="private")["matches"], GAMES, strict=True)
    )
    return member


def found(member, **filters):
    reply = member.get("matches/", **filters)
    assert reply.status_code == 200, reply.text
    return {match["id"] for match in reply.json()["results"]}


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        *(
            ({"player": name}, "czech")
            for name in ("Simunka", "šimůnka", "jiri SIMUNKA", "šimů", "grossmann")
        ),
        ({"player": unicodedata.normalize("NFD", "ŠIMŮNKA")}, "czech"),
        *(
            ({"player": name}, "nordic")
            for name in ("müller", "Muller", "Mueller", "lukasz", "BJORN", "bjoern")
        ),
        *(({"player": name}, "scripts") for name in ("кАРПОВ", "ΠΑΠΑΔΟΠΟΥΛΟΣ")),
        *(({"player": name}, "irish") for name in ("okelly", "O\u2019Kelly", "ISIK")),
        ({"event": "mistrovstvi čr"}, "czech"),
        ({"player": "Smith", "result": "win"}, "won"),
        ({"player": "Smith", "result": "loss"}, "lost"),
        ({"player": "smithson", "opponent": "smith", "result": "win"}, "lost"),
        ({"player": "anna", "opponent": "anna"}, "namesakes"),
        *(({"player": text}, "") for text in (".*", "[", "\\", "-", "(?", "^", "a" * 150, "qä " * 49)),
    ],
)
def test_names_in_files_are_found_as_people_type_them(collector, filters, wanted):
    matches = found(collector, origin="imports", **filters) & collector.games.keys()
    assert {collector.games[match] for match in matches} == set(wanted.split())


def test_a_name_that_is_no_members_is_looked_for_in_files(collector):
    assert [collector.games[match] for match in found(collector, player="simunka")] == ["czech"]


def test_the_archive_says_when_a_members_name_kept_it_from_looking_in_files(club, collector):
    pages = (
        club.visitor().http.get(f"/archive/?game=tafl&player={name}") for name in (collector.name, "zzz")
    )
    assert ["set Origin" in page.text for page in pages] == [True, False]


def test_a_member_is_found_with_accents_and_is_not_their_own_or_their_partners_opponent(club, collector):
    partner, rival = club.members("collectors-partner", "collectors-rival")
    match = collector.create(rival)
    assert found(collector, player="Jiří Collector") == {match}
    assert found(collector, player=collector.name, opponent=collector.name) == set()
    teams = collector.create(rival, {"open": True}, partner, game="bughouse")
    assert found(collector, player=collector.name, opponent=rival.name) == {match, teams}
    assert found(collector, player=collector.name, opponent=partner.name) == set()


def test_days_are_the_readers(club):
    kiwi, other = club.members("kiwi", "kiwis-rival")
    match = kiwi.create(other)
    other.act(match, "resign")
    with club.database() as database:
        moved = "UPDATE records_match SET created_at = %s, played_on = %s WHERE id = %s"
        database.execute(moved, ["2020-03-01 20:00Z", "2020-03-01", match])
    kiwi.patch("preferences/", browser_zone="Pacific/Auckland")
    browser = club.logged_in("kiwi")
    for day, is_in_auckland in ("2020-03-01", False), ("2020-03-02", True):
        days = {"since": day, "until": day}
        assert (match in browser.http.get("/archive/", params=days).text) == is_in_auckland
        assert (match in found(other, zone="Pacific/Auckland", **days)) == is_in_auckland
        assert (match in found(other, **days)) != is_in_auckland
    assert "2 Mar 2020" in browser.http.get(f"/matches/{match}/replay/").text
    assert match in found(
        other, since="0001-01-01", until="9999-12-31", zone="Pacific/Auckland", player="kiwi"
    )


def test_a_date_shows_only_what_is_known_of_it(club, collector):
    page = club.logged_in(collector.name).http.get("/archive/?since=1972-01-01&until=1972-12-31").text
    assert set(re.findall(r">([^<>]*1972)</span>", page)) == {"Jul 1972", "1972", "11 Jul 1972"}
