"""A closed season exports as one file, with each of its divisions as an event."""

from tests.support.client import refusal
from tests.support.event_files import download, fault, report, verified
from tests.support.events import upload
from tests.support.leagues import Teams

HISTORY = b"Season,Division,Round,First,Second,Result\n1,1,1,Ann,Bo,0-1\n1,1,2,Bo,Ann,1-0 forfeit\n"
TEAMS = b"""Season,Division,Round,First team,Second team,First,Second,Result
1,1,1,Rooks,Pawns,Ann,Bo,1-0
1,1,1,Pawns,Rooks,Di,Cy,0.5-0.5
1,1,2,Kings,Rooks,,,2-0
"""


def test_a_closed_season_has_all_its_divisions(league):
    divisions = (ladder := league(4, division_size=2)).start(1)
    assert refusal(ladder.organiser.get(f"{ladder.route}seasons/1/export/")) == (409, "not_in_play")
    divisions[0].end_in_order("ABCD")
    ladder.post("seasons/1/close/")
    file = download(ladder, "seasons/1/")
    assert [one["standings"] for one in file["divisions"]] == [one.standings() for one in divisions]
    assert "Ladder, season 1: ok. Divisions: 2." in report(file)
    assert "seasons/1/export/?as=event" in ladder.organiser.http.get(f"/{ladder.route}seasons/1/").text
    assert "list of divisions" in fault(file | {"divisions": file["divisions"][:1]})
    file["divisions"][1]["standings"][0]["points"] += 1
    assert fault(file).startswith("Division 2: The standings")


def test_teams_verify_with_their_substitutes_and_rulings_on_boards(club, organisers):
    teams = Teams(club, organisers[0], {"days": 3})
    teams.substitute(1, "c").raise_for_status()
    teams.by["d"].act(teams.fixture.get()["matches"][0], "resign").raise_for_status()
    teams.fixture.post("result", board=2, kind="played", reason="Agreed")
    assert "its board 2 is drawn, from a decision" in verified(teams.fixture.division)
    file = download(teams.league, "seasons/1/")
    file["divisions"][0]["pairings"][0]["lineups"][0].reverse()
    assert "but the pairing seats" in fault(file)


def test_an_imported_season_verifies_with_its_games(league):
    ladder = league(0, game="chess")
    upload(ladder.organiser, f"{ladder.route}history/", HISTORY).raise_for_status()
    game = b'[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'
    upload(ladder.organiser, f"{ladder.route}history/games/", game).raise_for_status()
    said = report(download(ladder, "seasons/1/"))
    assert ["Games replayed: 1." in said, "won by Bo, from an imported history" in said] == [True, True]


def test_an_imported_season_of_teams_verifies(league):
    ladder = league(0, boards=2)
    upload(ladder.organiser, f"{ladder.route}history/", TEAMS).raise_for_status()
    assert "2 of 2" in report(download(ladder, "seasons/1/"))
