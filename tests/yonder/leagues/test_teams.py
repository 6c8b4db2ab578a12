"""Who plays for a team, as squads and boards change."""

from itertools import count

import pytest

from records.verify import verify
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import Event
from tests.support.leagues import LIVE, Teams

numbers = count()


@pytest.fixture
def live(club, organisers):
    return Teams(club, organisers[0], LIVE)


@pytest.fixture
def postal(club, organisers):
    return Teams(club, organisers[0], {"days": 3})


def test_a_substitute_who_changes_teams_plays_for_the_new_one_only_and_the_new_order_holds(live):
    live.substitute(2, "c")
    live.league.post("withdraw/", live.by["c"])
    assert live.save("Pawns", "dce").status_code == 200
    live.save("Rooks", "ba")
    live.fixture.open(*live.names("ad"))
    assert live.seated() == ["bd", "ca"]


def test_a_leaver_gives_up_a_board_that_is_made_and_one_with_nobody_is_forfeited(club, postal):
    postal.league.post("withdraw/", postal.by["b"])
    assert postal.seated() == ["ad", "ec"]
    postal.league.post("withdraw/", postal.by["c"])
    assert postal.seated() == ["ad", "e-"]
    match = postal.fixture.get()["matches"][1]
    assert postal.by["e"].state(match)["outcome"]["winners"] == [0]
    verify(postal.by["e"].get(f"matches/{match}/export/").json())
    assert "Nobody" in postal.fixture.page()
    assert club.visitor().http.get(f"/matches/{match}/").status_code == 200
    postal.save("Rooks", "ab")
    assert postal.fixture.post("overturn", reason="They have a player again").status_code == 201
    assert postal.seated() == ["ad", "eb"]


def test_a_leaver_finishes_a_game_that_they_have_begun_and_never_plays_for_both_sides(postal):
    match = postal.fixture.get()["matches"][1]
    for letter in "eb":
        postal.by[letter].move(match, "d")
    postal.league.post("withdraw/", postal.by["b"])
    assert "still has a board with Rooks" in postal.save("Pawns", "bde").text
    postal.by["b"].act(match, "resign")
    assert postal.save("Pawns", "be", captain=postal.by["e"].name).status_code == 200
    assert postal.seated() == ["a-", "eb"]


def test_a_seated_player_keeps_their_seat_and_their_claim_through_substitutions(live):
    match = live.fixture.open(*live.names("ad"))[1]
    live.by["e"].post(f"matches/{match}/join/")
    for letter in "cbc":
        assert live.substitute(2, letter).json()["matches"][1] == match
    for letter in "bcde":
        assert "takes board 2 for Rooks" in live.by[letter].get("notices/").text
    live.fixture.wait_out()
    assert live.fixture.post("no-show", live.by["e"].name).status_code == 201
    assert live.by["e"].state(match)["outcome"]["winners"] == [0]


def test_a_substitute_who_is_playing_elsewhere_cannot_keep_a_seated_player_waiting(organisers, live):
    match = live.fixture.open(*live.names("ad"))[1]
    live.by["e"].post(f"matches/{match}/join/")
    Event(organisers[0], [live.by["c"], live.by["d"]], clock=LIVE).pair(1)
    assert "is in another game" in live.substitute(2, "c").json()["detail"]
    assert live.seated() == ["ad", "eb"]


def test_nor_can_a_reserve_who_is_playing_elsewhere_when_the_absent_player_is_dropped(organisers, live):
    match = live.fixture.open(*live.names("ad"))[1]
    live.by["e"].post(f"matches/{match}/join/")
    Event(organisers[0], [live.by["c"], live.by["d"]], clock=LIVE).pair(1)
    assert live.save("Rooks", "ac").status_code == 200
    assert live.by["e"].state(match)["outcome"]["winners"] == [0]


def test_a_fixture_that_is_won_by_a_no_show_and_lost_in_play_gives_no_title(live):
    lost, unattended = live.fixture.open(*live.names("ad"))
    for letter, match in ("a", lost), ("d", lost), ("b", unattended):
        live.by[letter].post(f"matches/{match}/join/")
    eventually(lambda: live.by["a"].state(lost)["status"] == "playing")
    live.by["a"].act(lost, "resign")
    live.fixture.wait_out()
    assert live.fixture.post("no-show", live.by["b"].name).status_code == 201
    season = eventually(lambda: (last := live.league.get()["seasons"][0])["closed_at"] and last)
    assert season["champion"] == "Pawns"


def test_a_substitute_for_someone_who_has_sat_down_must_sit_down_too(live):
    first = live.fixture.open(*live.names("ad"))[1]
    live.by["b"].post(f"matches/{first}/join/")
    second = live.substitute(2, "c").json()["matches"][1]
    assert live.by["e"].post(f"matches/{second}/join/").json()["status"] == "waiting"


def test_an_old_page_does_not_replace_a_player_whom_it_did_not_show(live):
    live.save("Rooks", "bac")
    assert refusal(live.substitute(2, "c", was_lineup=live.names("ab"))) == (409, "stale")


def test_a_corrected_fixture_shows_the_rulings_score(postal):
    division = postal.fixture.division
    for match, letter in zip(postal.fixture.get()["matches"], "de", strict=True):
        division.lose(match, postal.by[letter].name)
    division.rule(postal.fixture.get(), scores={"Rooks": 1, "Pawns": 1})
    page = postal.fixture.page()
    assert "Drawn, <b>1–1</b>, by a ruling." in page
    assert (page.count("Replaced by the ruling"), "<b>1</b>" in page) == (2, False)


def test_a_team_is_saved_while_one_of_its_players_is_suspended(club, live):
    with club.database() as database:
        database.execute("UPDATE accounts_user SET is_active = false WHERE username = %s", live.names("b"))
    assert live.save("Rooks", "abc", captain=live.by["c"].name).status_code == 200
    assert live.squad() == ("c", "abc")
    assert "Nobody here" in live.save("Pawns", "deb").text


def test_an_old_team_page_changes_only_what_was_changed_on_it(live):
    seen = {"was_players": live.names("abc"), "was_captain": live.by["a"].name, "captain": live.by["a"].name}
    live.league.post("withdraw/", live.by["c"])
    live.league.post("withdraw/", live.by["e"])
    live.save("Rooks", "abe", captain=live.by["b"].name)
    live.save("Rooks", "abc", **seen)
    assert live.squad() == ("b", "abe")
    live.save("Rooks", "bac", **seen)
    assert live.squad() == ("b", "bae")


def test_an_old_button_to_leave_the_team_does_not_withdraw_it(live):
    live.league.post("team/", team="Rooks", captain=live.by["b"].name)
    assert refusal(live.league.post("withdraw/", live.by["b"], as_captain=False)) == (409, "stale")
    assert live.fixture.get()["result"] is None
