"""Who is who, between files and the club's register."""

from tests.support.client import refusal
from tests.support.events import Event
from yonder.pairing import trf


def line(number, name, rating="", fed="", fide_id="", born="", title="", rest="", code="001"):
    return f"{code} {number:4} m{title:>3} {name:33} {rating:>4} {fed:3} {fide_id:>11} {born:10} {rest}"


def game(first, second, *headers):
    """A file of one round, which the first has won."""
    lines = line(1, **first, rest=" 1.0    1     2 w 1"), line(2, second, rest=" 0.0    2     1 b 0")
    return "\n".join([*headers, *lines]).encode()


def test_a_rating_officer_gets_the_real_name_of_whoever_has_claimed_their_history(club, organisers):
    boss, [member] = organisers[0], club.members("knight99")
    cup = Event.imported(boss, game({"name": "Claimer, Ada"}, "Claimer, Bo"))
    [person] = boss.get("register/", q="Claimer Ada").json()["results"]
    club.logged_in(member.name).submit(boss.post(f"register/{person['id']}/invitation/").json()["invitation"])
    public = club.visitor().get(f"{cup.route}export/", **{"as": "trf"}).text
    assert [("Claimer, Ada" in text, "knight99" in text) for text in (cup.file("trf"), public)] == [
        (True, False),
        (False, True),
    ]


def test_an_old_file_neither_takes_a_later_title_nor_changes_the_register(organisers):
    boss, who = organisers[0], {"name": "Grown, Up", "fide_id": "5560001"}
    Event.imported(boss, game(who | {"rating": 2510, "fed": "GER", "title": "GM"}, "Grown, Other"))
    old = Event.imported(boss, game(who | {"rating": 1400, "fed": "SUI"}, "Grown, Other"))
    [person] = boss.get("register/", q="5560001").json()["results"]
    assert (person["rating"], person["federation"], "GM" in old.file("trf")) == (2510, "GER", False)


def test_a_relative_with_the_same_id_is_someone_else(event):
    cup = event(0, venue="over_the_board")
    table = 'Name,FIDE ID,Born,Rating\n"Sibb, John",7001,2010-01-01,1500\n'
    cup.enter_list(table.encode()).raise_for_status()
    cup.enter_list(f'{table}"Sibb, Jane",7001,2013-05-05,1100\n'.encode()).raise_for_status()
    assert [cup.entry(name)["rating"] for name in ("Sibb, John", "Sibb, Jane")] == [1500, 1100]


def test_a_start_list_whose_columns_are_counted_in_bytes():
    file = trf.read([line(1, "Mxxller, Hans", 2400, "GER", "12345678", "1990/01/01").replace("xx", "ü")])
    assert (file.players[0].rating, file.people[1].federation, file.people[1].born) == (
        2400,
        "GER",
        "1990/01/01",
    )


def test_an_imported_start_list_keeps_its_numbers_when_someone_is_removed(organisers):
    names = "Listed, Al", "Listed, Bea", "Listed, Cy"
    lines = [
        line(number, name, code=code) for code in ("001", "SUI") for number, name in enumerate(names, start=1)
    ]
    cup = Event.imported(organisers[0], "\n".join(lines).encode())
    cup.organiser.delete(f"{cup.route}entries/{cup.entry(names[0])['id']}/").raise_for_status()
    assert (cup.entry(names[1])["number"], names[0] in cup.file("trf")) == (2, False)


def test_a_file_that_dates_later_rounds_is_still_running(organisers):
    dates = "132".ljust(91) + "26/01/01  26/01/08  26/01/15"
    shown = Event.imported(organisers[0], game({"name": "Dated, Al"}, "Dated, Bo", dates)).get().json()
    assert (shown["status"], shown["rounds"]) == ("running", 3)


def test_a_board_with_a_scoresheet_has_been_played(event):
    cup = event(4, game="chess", venue="over_the_board")
    cup.organiser.post(f"pairings/{cup.pair(1)[0]['id']}/scoresheet/", moves="1. d4 d5").raise_for_status()
    assert refusal(cup.post("rounds/1/swap/", players=["A", "B"])) == (409, "not_in_play")
    assert refusal(cup.organiser.delete(f"{cup.route}rounds/1/")) == (409, "not_in_play")
