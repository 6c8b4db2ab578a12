"""Titles, promotion and relegation, and their agreement with the draft."""

import pytest

from tests.support.club import eventually
from tests.support.leagues import League, fields


@pytest.fixture
def league(organisers, letters):
    return lambda count, **terms: League(organisers[0], letters[:count], **terms)


def zones(ladder, season=1):
    tables = ladder.get(f"seasons/{season}/")["divisions"]
    return {row["player"]: row["zone"] for one in tables for row in one["table"] if row["zone"]}


def champion(ladder):
    return ladder.get()["seasons"][0]["champion"]


@pytest.mark.parametrize(
    "terms",
    [
        {"clock": {"initial": 600}},
        {"clock": {"days": 3}},
        {"clock": {"days": 3}, "legs": 2},
        {"clock": {"days": 3}, "game": "dots-and-boxes", "options": {"players": 3}},
    ],
)
def test_a_season_in_which_nothing_was_played_gives_no_title_and_no_promotion(league, terms):
    ladder = league(6, division_size=3, **terms)
    ladder.start(1)
    assert ladder.post("seasons/1/close/").json()["closed_at"]
    assert (champion(ladder), zones(ladder)) == (None, {})
    assert "It has no champion" in ladder.organiser.http.get(f"/{ladder.route}").text
    assert fields(ladder.start(2)) == ["ABC", "DEF"]


def test_teams_whose_no_shows_add_up_to_a_draw_have_no_champion(league, letters):
    ladder = league(0, boards=2, clock={"days": 3})
    for name, squad in {"Rooks": "AB", "Pawns": "CD"}.items():
        ladder.post("join/", player=squad[0], team=name, players=[*squad])
    ladder.start(1)
    ladder.post("seasons/1/close/")
    assert champion(ladder) is None


def test_a_free_place_lifts_nobody_who_has_not_scored(league):
    ladder = league(8, clock={"initial": 600})
    ladder.start(1)
    ladder.post("seasons/1/close/")
    ladder.post("withdraw/", player="B")
    ladder.post("join/", player="I")
    assert fields(ladder.start(2)) == ["ACD", "EFGHI"]


@pytest.mark.parametrize("has_games_left", [True, False])
def test_a_leader_who_leaves_passes_the_title_and_the_promotion_on(league, letters, has_games_left):
    ladder = league(8)
    top, bottom = ladder.start(1)
    for division, (leader, *others) in (top, "ABCD"), (bottom, "EFGH"):
        for other in others[: 2 if has_games_left else 3]:
            division.rule(division.between(leader, other), leader)
        ladder.post("withdraw/", ladder.players[leader])
    top.end_in_order("BCD")
    bottom.end_in_order("FGH")
    eventually(lambda: champion(ladder))
    assert champion(ladder) == "B"
    assert zones(ladder) == {"F": "promotion"}
    draft = [{one["player"]: one["why"] for one in d["entries"]} for d in ladder.get("draft/")["divisions"]]
    assert draft[0] == {"B": "stays", "C": "stays", "D": "stays", "F": "promoted"}


def test_a_champion_who_sits_out_keeps_the_title_and_a_promotion_goes_to_whoever_plays_on(league):
    ladder = league(6, division_size=3)
    top, bottom = ladder.start(1)
    top.end_in_order("ABC")
    bottom.end_in_order("DEF")
    eventually(lambda: zones(ladder) == {"C": "relegation", "D": "promotion"} and champion(ladder))
    for name in "AD":
        ladder.post("withdraw/", ladder.players[name], after_season=True)
    eventually(lambda: zones(ladder) == {"E": "promotion"})
    assert champion(ladder) == "A"


def test_a_ninth_member_sends_nobody_down_who_was_safe(league):
    ladder = league(8)
    top, bottom = ladder.start(1)
    top.end_in_order("ABCD")
    bottom.end_in_order("EFGH")
    eventually(lambda: champion(ladder) and zones(ladder) == {"D": "relegation", "E": "promotion"})
    ladder.post("join/", player="I")
    assert fields(ladder.start(2)) == ["ABCE", "DFGHI"]


def test_a_rebuild_takes_back_a_title_that_was_stored_without_play(club, league):
    ladder = league(3, clock={"initial": 600})
    (division,) = ladder.start(1)
    ladder.post("seasons/1/close/")
    with club.database() as database:
        due = "SELECT FROM leagues_league l, tournaments_tournament t WHERE l.id = %s AND t.id = %s"
        busy = f"{due} AND coalesce(l.due_at, t.due_at, t.news_at) IS NOT NULL"
        eventually(lambda: not database.execute(busy, [ladder.id, division.id]).rowcount)
        database.execute(
            "UPDATE leagues_place SET is_champion = true, has_scored = true WHERE rank = 1 "
            "AND entry_id IN (SELECT id FROM tournaments_entry WHERE tournament_id = %s)",
            [division.id],
        )
    assert champion(ladder) == "A"
    rebuilt = club.shell("from yonder.leagues.actions.tables import rebuild; rebuild()")
    assert (rebuilt.returncode, champion(ladder)) == (0, None), rebuilt.stderr
