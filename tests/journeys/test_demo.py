import json

import pytest

from records.verify import verify


@pytest.mark.thorough
def test_the_demo_fills_an_empty_club_with_games_that_were_really_played(new_club):
    made = new_club.run("demo")
    assert (made.returncode, "WARNING" in made.stderr) == (0, False), made.stderr
    visitor = new_club.start().visitor()
    again = new_club.run("demo")
    assert (again.returncode, "empty club" in again.stderr) == (1, True)

    *_, championship, league = visitor.get("leagues/").json()["results"]
    assert visitor.get(f"leagues/{championship['id']}/seasons/13/").json()["champion"] == "demo-3"
    shown = visitor.get(f"leagues/{league['id']}/").json()
    assert [bool(season["champion"]) for season in shown["seasons"]] == [True, True, False]
    assert all(name.startswith("demo-") for name in shown["players"])
    swiss = next(one for one in visitor.get("tournaments/").json()["results"] if one["name"] == "Demo Swiss")
    assert swiss["status"] == "finished"
    records = visitor.get(f"tournaments/{swiss['id']}/export/").text.splitlines()
    assert len([verify(json.loads(line)) for line in records]) == 9
    (study,) = visitor.get("studies/").json()["results"]
    chapters = visitor.get(f"studies/{study['id']}/").json()["chapters"]
    assert any(note["moves"] for one in chapters for note in visitor.notes(one["match"], chapter=one["id"]))
    assert visitor.get(f"matches/{chapters[-1]['match']}/").status_code == 404  # shown by consent
    met = visitor.post("games/chess/search/", moves=["c4", "Nf6", "d4", "e6"], player="demo-1", side=0)
    assert len(met.json()["results"]) >= 2  # imports, under other names
    with new_club.database() as database:
        [(slow,)] = database.execute("SELECT match_id FROM play_notepad")
    organiser = new_club.logged_in("demo-organiser")
    assert len(organiser.get(f"matches/{slow}/plan/").json()["lines"]) == 3
    for page in (
        "/",
        "/archive/",
        "/games/chess/leaderboard/",
        league["url"],
        f"{league['url']}members/",
        swiss["url"],
    ):
        assert "demo-" in visitor.http.get(page, follow_redirects=True).text, page

    (coach,) = new_club.members("demo-organiser")
    (taught,) = coach.get("classes/").json()["results"]
    assert {board["status"] for board in coach.get(f"classes/{taught['id']}/boards/").json()["results"]} == {
        "finished",
        "playing",
    }
    (homework,) = coach.get(f"classes/{taught['id']}/assignments/").json()["results"]
    results = coach.get(f"assignments/{homework['id']}/results/").json()["results"]
    assert sorted(row["solved"] for row in results) == [0, 1, 2, 3, 4, 4]
    assert "demo-pupil" not in visitor.http.get("/archive/").text
