"""The routes of classes, for a program that knows only their shapes and the older routes of studies."""

import pytest

from tests.support.classes import log_in, make_class
from tests.support.homework import assign

MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]


def tried(pupil, route, chapter, *moves):
    reply = pupil.post(f"{route}attempts/", chapter=chapter, moves=moves)
    assert reply.status_code == 200, reply.text
    return reply.json()["status"], reply.json()["reply"]


def test_any_names_give_logins_that_work(club, north):
    given = ["Anna Berg", "annika", "Annika", "Zoë", "Zoë", "north", "Guest-1", "李", "pupil1"]
    cards = north.post("classes/", name="4b", pupils=given).raise_for_status().json()["pupils"]
    assert [card["name"] for card in cards if card["name"] in given] == ["annika", "pupil1"]
    assert len({log_in(club, card).name.lower() for card in cards}) == len(given)


@pytest.mark.parametrize(
    ("source", "visibility"), [("import", "public"), ("match", "private"), ("notes", "private")]
)
def test_a_study_from_the_older_routes_is_solved_in_either_notation(club, source, visibility):
    group = make_class(club, 1)
    coach, [pupil] = group.coach, club.members(group.pupils[0].name)  # as `yonder token` does
    study = coach.post("studies/", title="Mates", visibility=visibility).json()["id"]
    quoted = {"game": "chess"}
    if source == "import":
        quoted = {"match": coach.imported(b"1. f3 (1. e4 {Better}) e5 2. g4 Qh4# 0-1")["matches"][0]}
    elif source != "notes":
        seats = [{"user": coach.name}] * 2
        match = coach.post("matches/", game="chess", seats=seats, visibility=visibility).json()["id"]
        for number, move in enumerate(MATE):
            coach.move(match, move, seat=number % 2).raise_for_status()
        quoted = {"match": match}
    chapter = coach.post(f"studies/{study}/chapters/", **quoted, is_quiz=True).json()["id"]
    if source == "notes":
        coach.post(f"studies/{study}/chapters/{chapter}/notes/", seq=1, moves=MATE).raise_for_status()
    route = assign(group, study)
    assert "g2g4" not in pupil.get(route).raise_for_status().text
    assert tried(pupil, route, chapter, "a3") == ("wrong", None)
    assert tried(pupil, route, chapter, "f3") == ("continue", "e7e5")
    assert tried(pupil, route, chapter, "f2f3", "e7e5") == ("continue", "e7e5")
    for moves in MATE, MATE[::2], ["f3", "e5", "g4"], ["f3", "g4"]:
        assert tried(pupil, route, chapter, *moves)[0] == "solved"
    [row] = coach.get(f"{route}results/").json()["results"]
    assert (row["pupil"], row["solved"], row["attempts"]) == (pupil.name, 1, 2)
