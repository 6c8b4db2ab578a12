"""Seasons that were played elsewhere: their import, their games, their people, and their export."""

import re
from itertools import count

import pytest

from tests.support import tables
from tests.support.client import refusal
from tests.support.events import upload
from tests.support.leagues import Division, League, fields
from yonder.accounts.models import Player, User
from yonder.club.actions.erasure import erase
from yonder.ratings.actions import scoring
from yonder.ratings.models import Ruling
from yonder.tournaments.actions import ratings

HEAD = "Season,Division,Round,First,Second,Result\n"
TWO_SEASONS = f"""{HEAD}12,1,1,Ann,Bo,0-1
12,2,1,Cy,Di,1-0
13,1,1,Bo,Cy,½-½
13,1,2,Cy,Bo,1-0
13,2,1,Ann,Di,0-1
13,2,2,Di,Ann,1-0 forfeit
"""
TEAMS = """Season,Division,Round,First team,Second team,First,Second,Result
4,1,1,Rooks,Pawns,{one},Bo,1-0
4,1,1,Pawns,Rooks,Di,Cy,½-½
4,1,2,Kings,Rooks,,,2-0
4,1,3,Pawns,Kings,Bo,,1-0 forfeit
4,1,3,Kings,Pawns,Eve,Di,1-0
"""
_numbers = count()


@pytest.fixture
def fresh(club):
    return lambda: club.members(f"veteran-{next(_numbers)}")[0]


def send(ladder, table, **fields):
    return upload(ladder.organiser, f"{ladder.route}history/", table.encode(), **fields)


def take(ladder, table, **fields):
    reply = send(ladder, table, **fields)
    assert reply.status_code in (200, 202), reply.text
    return reply.json()


def exported(ladder, form="csv"):
    reply = ladder.organiser.get(f"{ladder.route}history/export/", **{"as": form})
    return reply.content.decode("utf-8-sig").replace("\r", "")


def points(ladder, season, *figures):
    return [tables.shown(one, *figures) for one in ladder.get(f"seasons/{season}/")["divisions"]]


def tallies(member):
    """The rows of their profile's two tables, without the percentages."""
    page = member.http.get(f"/players/{member.name}/").text
    rows = re.findall(r'<tr><th class="text">(.*?)</tr>', page)
    return [" ".join(re.sub(r"<td>\d+%|<.*?>", " ", row).split()) for row in rows if "<td>" in row]


def undo(ladder):
    return ladder.organiser.delete(f"{ladder.route}history/{ladder.get('history/')['imports'][-1]['id']}/")


@pytest.mark.parametrize("background", [False, True])
def test_seasons_are_read_like_closed_ones_export_as_they_came_and_the_next_draw_follows(league, background):
    ladder = league(0, division_size=2, clock={"days": 3})
    assert take(ladder, TWO_SEASONS, preview=True)["enter"] is True
    assert ladder.get()["seasons"] == []
    take(ladder, TWO_SEASONS, background=background)
    seasons = ladder.get()["seasons"]
    assert [(one["number"], one["champion"], one["imported"]) for one in seasons] == [
        (12, "Bo", True),
        (13, "Cy", True),
    ]
    assert points(ladder, 13) == [{"Cy": 1.5, "Bo": 0.5}, {"Di": 2, "Ann": 0}]
    zones = [row["zone"] for one in ladder.get("seasons/12/")["divisions"] for row in one["table"]]
    assert zones == [None, "relegation", "promotion", None]
    assert exported(ladder) == TWO_SEASONS
    assert [one["status"] for one in take(ladder, TWO_SEASONS)["seasons"]] == ["unchanged"] * 2
    assert fields(ladder.start(14)) == ["CyDi", "AnnBo"]
    assert refusal(undo(ladder)) == (409, "not_in_play")
    assert (
        "Line 2: Season 12 differs" in send(ladder, TWO_SEASONS.replace("Bo,0-1", "Bo,1-0")).json()["detail"]
    )
    assert "was played here" in send(ladder, f"{HEAD}14,1,1,Ann,Bo,1-0").json()["detail"]
    take(ladder, f"{HEAD}3,1,1,Ann,Zoe,0-1")
    assert (ladder.get("seasons/3/")["champion"], undo(ladder).status_code) == ("Zoe", 200)


def test_an_undo_leaves_nothing_behind_even_after_a_correction(league, fresh):
    member, ladder = fresh(), league(1)
    before = Player.objects.count(), ladder.get()
    take(ladder, TWO_SEASONS.replace("Ann", member.name).replace("Bo", "A"))
    assert ladder.get()["players"] == ["A"]
    assert tallies(member) == ["Drop Four 2 imported 0 0 2", "A 1 imported 0 0 1", "Di 1 imported 0 0 1"]
    division = Division(ladder, ladder.get("seasons/12/")["divisions"][0])
    division.rule(division.round(1)[0], member.name).raise_for_status()
    assert ladder.get("seasons/12/")["champion"] == member.name
    assert tallies(member) == ["Drop Four 1 imported 1 0 1", "A 1 0 0", "Di 1 imported 0 0 1"]
    assert f"12,1,1,{member.name},A,1-0" in exported(ladder)
    assert undo(ladder).json()["imports"] == []
    assert ((Player.objects.count(), ladder.get()), tallies(member)) == (before, [])


def test_a_season_that_differs_replaces_its_import(league):
    take(ladder := league(0), TWO_SEASONS)
    mended = TWO_SEASONS.replace("13,2,1,Ann", "13,2,1,Zoe").replace("Di,Ann,1", "Di,Zoe,1")
    assert [one["status"] for one in take(ladder, mended)["seasons"]] == ["unchanged", "replaced"]
    assert (exported(ladder), sorted(ladder.get()["players"])) == (mended, ["Bo", "Cy", "Di", "Zoe"])


@pytest.mark.parametrize("roster_first", [True, False])
def test_results_join_up_with_whoever_claims_the_place(club, league, fresh, roster_first):
    ladder, member = league(0), fresh()
    steps = [
        lambda: upload(ladder.organiser, f"{ladder.route}roster/", b"Name\ncy\nDi\n").raise_for_status(),
        lambda: take(ladder, TWO_SEASONS, enter=False),
    ]
    for step in steps if roster_first else steps[::-1]:
        step()
    assert sorted(ladder.get()["players"]) == ["Di", "cy"]
    club.logged_in(member.name).submit(ladder.get("roster/")["rows"][0]["invitation"])
    expected = ["Drop Four 3 imported 2 1 0", "Bo 2 imported 1 1 0", "Di 1 imported 1 0 0"]
    assert (ladder.get("seasons/13/")["champion"], tallies(member)) == (member.name, expected)
    assert member.get(f"players/{member.name}/").json()["ratings"] == {}
    erase(User.objects.get(username=member.name))
    assert member.name not in exported(ladder)
    assert list(points(ladder, 13)[0].values()) == [1.5, 0.5]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("13,1,3,Bo,Cy,1-x", "The result '1-x'"),
        ("13,1,3,Bo,bo,1-0", "Bo is on both sides"),
        ("13,1,1,Bo,Cy,½-½", "Bo has played round 1 already, on line 4"),
        ("13,1,2,Zoe,Cy,1-0", "Cy has played round 2 already, on line 5"),
        ("13,1,3,Bo,Di,1-0", "Di is in Division 2 that season"),
        ("13,,3,Yo,Zoe,1-0", "The division is missing"),
        ("13,1,101,Bo,Cy,1-0", "at most 100 rounds"),
        ("13,3,1,Zoe,,bye", "Nobody else is in Division 3"),
        ("13,1,3,Bo,Cy,½-0", "a whole point"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_nothing_is_imported(league, row, cause):
    ladder = league(0)
    detail = send(ladder, TWO_SEASONS + row).json()["detail"]
    assert (detail[:8], cause in detail, ladder.get()["entries"]) == ("Line 8: ", True, []), detail
    assert take(ladder, TWO_SEASONS + row, preview=True)["refused"] == 1
    take(ladder, TWO_SEASONS + row, skip="8")
    assert exported(ladder) == TWO_SEASONS


def test_the_organiser_says_who_is_who_and_which_division_is_the_top(league):
    ladder = league(2)
    table = f"{HEAD}1,Open,1,J. Doe,B,1-0\n1,Open,2,Doe J,Al,1-0\n1,Premier,1,C,Di,0-1\n"
    shown = take(ladder, table, preview=True)
    assert shown["levels"] == {"Open": 1, "Premier": 2}
    assert [one["name"] for one in shown["names"] if one["origin"] != "new"] == ["B", "C"]
    assert "'Nobody'" in send(ladder, table, same_as='{"Al": "Nobody"}').json()["detail"]
    take(ladder, table, same_as='{"Doe J": "J. Doe", "Al": "A", "C": ""}', levels='{"Premier": 1, "Open": 2}')
    assert points(ladder, 1) == [{"Di": 1, "C": 0}, {"J. Doe": 2, "B": 0, "A": 0}]
    later = take(ladder, f"{table}2,Open,1,Doe J,Al,0-1\n2,Premier,1,C,Di,1-0\n")
    assert [one["status"] for one in later["seasons"]] == ["unchanged", "new"]
    assert points(ladder, 2) == [{"C": 1, "Di": 0}, {"A": 1, "J. Doe": 0}]
    assert refusal(send(ladder, table, seen=shown["version"])) == (409, "stale")
    ladder.organiser.patch(ladder.route, points={"win": 3})
    take(ladder, table)
    assert points(ladder, 1)[0] == {"Di": 3, "C": 0}


def test_a_swiss_has_its_byes_and_rounds_are_worked_out_if_there_are_none(league):
    swiss = league(0, format="swiss", division_size=None, points={"win": 3, "draw": 1, "bye": 2})
    table = f"{HEAD}1,1,1,Ann,Bo,1-0\n1,1,1,Cy,,bye\n1,1,2,Cy,Ann,1-0\n1,1,2,Bo,,½-½\n"
    take(swiss, table)
    assert (points(swiss, 1), exported(swiss)) == ([{"Cy": 5, "Ann": 3, "Bo": 1}], table)
    doubles = league(0, legs=2)
    take(doubles, "Season,White,Black,Result\n1,Ann,Bo,1-0\n1,Bo,Ann,=\n1,Cy,Ann,2-0\n1,Bo,Cy,412-388\n")
    assert points(doubles, 1) == [{"Cy": 1, "Ann": 1, "Bo": 1}]
    assert [line.split(",")[2] for line in exported(doubles).split()[1:]] == ["1", "1", "2", "3"]


def test_teams_have_boards_or_whole_scores_and_come_back_with_their_squads(league, fresh):
    member, ladder = fresh(), league(0, boards=2, clock={"days": 3}, points={"win": 2, "draw": 1})
    take(ladder, table := TEAMS.format(one=member.name))
    assert points(ladder, 4, "board_points") == [{"Kings": (3, 3), "Rooks": (2, 1.5), "Pawns": (1, 1.5)}]
    assert exported(ladder) == table
    squads = {one["player"]: one["players"] for one in ladder.get()["entries"]}
    assert squads == {"Rooks": [member.name, "Cy"], "Pawns": ["Bo", "Di"], "Kings": ["Eve"]}
    counted = ["Drop Four 1 imported 1 0 0", "Bo 1 imported 1 0 0"]
    assert tallies(member) == counted
    Ruling.objects.filter(is_imported=True).delete()
    ratings.count_all_rulings()
    scoring.rebuild()
    assert tallies(member) == counted
    upload(
        ladder.organiser, f"{ladder.route}roster/", b"Name,Team\nDi,Kings\nZoe,Kings\nEve,Pawns\nBo,Pawns"
    ).raise_for_status()
    squads = {one["player"]: one["players"] for one in ladder.get()["entries"]}
    assert (squads["Kings"], squads["Pawns"]) == (["Di", "Zoe"], ["Eve", "Bo"])
    assert undo(ladder).status_code == 200
    assert ladder.get()["players"] == ["Pawns", "Kings"]


def test_groups_and_a_knockout_name_the_winner_of_the_final(league):
    cup = league(0, format="groups", final="knockout", division_size=2, seeding="table")
    rows = ["A,1,Ann,Bo,1-0", "B,1,Cy,Di,1-0", "Final,1,Ann,Di,1-0", "Final,2,Ann,Cy,0-1"]
    take(cup, HEAD + "".join(f"2019,{row}\n" for row in rows))
    shown = cup.get("seasons/2019/")
    assert (shown["champion"], [one["name"] for one in shown["divisions"]]) == (
        "Cy",
        ["Final", "Group A", "Group B"],
    )
    assert (
        "Final" in cup.organiser.http.get(f"/tournaments/{shown['divisions'][0]['tournament']}/bracket/").text
    )
    assert fields(cup.start(2020)) == ["BoCy", "AnnDi"]


def test_a_season_played_here_gives_the_same_table_in_another_league(league, organisers):
    terms = {"legs": 2, "scoring": "game", "clock": {"days": 3}, "points": {"win": 3, "draw": 1}}
    [division] = (ladder := league(3, **terms)).start(1)
    first, second = division.between("A", "B")["matches"]
    division.lose(first, "A")
    division.draw(second, "A", "B")
    division.rule(division.between("A", "C"), "C")
    division.rule(division.between("B", "C"), "B", kind="forfeit")
    take(twin := League(organisers[0], [], **terms), exported(ladder))
    assert points(twin, 1) == points(ladder, 1) == [{"B": 10, "C": 6, "A": 1}]
    assert len(exported(ladder, "json").splitlines()) >= 2


def test_games_are_attached_to_the_results_that_they_fit(league):
    take(ladder := league(0, game="chess"), f"{TWO_SEASONS}12,1,2,Bo,Ann,1-0\n11,1,1,Cy,Di,1-0\n")
    games = [
        ("Season 13", "bo", "CY", "1/2-1/2"),
        ("Ladder", "Ann", "Bo", "0-1"),
        ("Ladder", "Cy", "Di", "1-0"),
        ("Ladder", "Ann", "Bo", "1-0"),
        ("Ladder", "Ann", "Zoe", "1-0"),
    ]
    tags = '[Event "{0}"]\n[White "{1}"]\n[Black "{2}"]\n[Result "{3}"]\n\n1. e4 e5 {3}\n\n'
    pgn = "".join(tags.format(*game) for game in games).encode() + b"1. e5 *"

    def attach(**fields):
        upload(ladder.organiser, f"{ladder.route}history/games/", pgn, **fields).raise_for_status()
        return ladder.get("history/")["games"]

    report = attach()
    assert (report["attached"], len(report["faults"])) == (2, 1)
    assert sorted(one["why"][:8] for one in report["left"]) == ["Its resu", "No impor", "They met"]
    assert attach(season=11)["attached"] == 1
    division = Division(ladder, ladder.get("seasons/12/")["divisions"][0])
    [match], none = (pairing["matches"] for pairing in division.fixtures())
    assert (none, match in division.page(f"fixtures/{division.round(1)[0]['id']}/")) == ([], True)
    assert exported(ladder, "pgn").count("[Event ") == 3
    ladder.organiser.patch(f"matches/{match}/import/", visibility="unlisted").raise_for_status()
    assert division.round(1)[0]["matches"] == []


def test_an_undo_enters_those_of_the_season_before_again(league):
    take(ladder := league(0), f"{HEAD}1,1,1,Ann,Bo,1-0\n1,1,1,Cy,Di,1-0")
    take(ladder, f"{HEAD}2,1,1,Ann,Eve,1-0")
    undo(ladder)
    assert ladder.get()["players"] == ["Ann", "Bo", "Cy", "Di"]


def test_a_member_who_is_in_the_history_by_their_handle_claims_their_place_on_the_roster(club, league, fresh):
    ladder, member = league(0), fresh()
    upload(ladder.organiser, f"{ladder.route}roster/", b"First name,Last name\nAnn,Ash\nBo,Birch")
    take(ladder, f"{HEAD}1,1,1,{member.name},Bo Birch,1-0\n2,1,1,Ann Ash,Bo Birch,1-0")
    club.logged_in(member.name).submit(ladder.get("roster/")["rows"][0]["invitation"])
    shown = ladder.get()
    assert [one["player"] for one in shown["entries"]] == [member.name, "Birch, Bo"]
    assert {one["champion_id"] for one in shown["seasons"]} == {shown["entries"][0]["id"]}


def test_a_roster_gives_the_pairs_of_a_history_other_partners(league):
    take(ladder := league(0, game="bughouse"), f"{HEAD}1,1,1,P & Q,R & S,1-0\n1,1,2,P & Q,T & U,1-0")
    upload(
        ladder.organiser, f"{ladder.route}roster/", b"Name,Team\nP,x\nR,x\nQ,y\nS,y\nT,z\nU,z"
    ).raise_for_status()
    assert ladder.get()["players"] == ["T & U", "P & R", "Q & S"]


@pytest.mark.parametrize(
    ("labels", "terms", "names"),
    [
        (["2", "1", "Juniors"], {}, ["Division 1", "Division 2", "Juniors"]),
        (["1600", "1800"], {}, ["Division 1800", "Division 1600"]),
        (["Division 2", "Division 1"], {"format": "groups"}, ["Division 1", "Division 2"]),
        (["Premier", "Playoffs"], {}, ["Final", "Premier"]),
        (["A", "B", "Semi-final", "Final"], {}, ["Final", "Group A", "Group B"]),
    ],
)
def test_divisions_are_put_in_their_order(league, labels, terms, names):
    rows = "".join(f"1,{label},1,P{number},Q{number},1-0\n" for number, label in enumerate(labels))
    [season] = take(league(0, **terms), HEAD + rows, preview=True)["seasons"]
    assert [one["name"] for one in season["divisions"]] == names


def test_tables_that_would_give_wrong_standings_are_refused(league):
    pairs = [("P", "Q"), ("Q", "R"), ("R", "P")]
    twice = "".join(f"1,1,{n},{a},{b},W\n1,1,{n},{b},{a},L\n" for n, (a, b) in enumerate(pairs, start=1))
    assert "from both sides" in send(league(0), HEAD + twice).json()["detail"]
    boards = "".join(f"1,{a},{b},{a}1,{b}1,1-0\n1,{a},{b},{b}2,{a}2,0-1\n" for a, b in pairs)
    assert (
        "several teams"
        in send(league(0, boards=2), f"Season,Team 1,Team 2,White,Black,Result\n{boards}").json()["detail"]
    )
