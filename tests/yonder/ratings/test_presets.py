from tests.support.in_process import sweep
from yonder.ratings.models import Rating


def test_each_rule_set_of_tafl_has_a_rating_of_its_own(north, south):
    match = north.create(south, game="tafl", options={"rules": "brandubh"}, rated=True)
    north.move(match, "d2-e2")
    south.move(match, "d3-c3")
    south.act(match, "resign")
    sweep()
    rated = set(Rating.objects.filter(player__user__username="north").values_list("game", flat=True))
    assert ("tafl-brandubh" in rated, "tafl" in rated) == (True, False)


def test_lists_and_pickers_name_a_rule_set(club, north, south, organisers):
    match = north.create(south, game="tafl", options={"rules": "tablut"})
    south.act(match, "resign")
    director = club.logged_in(organisers[0].name).http
    archive = director.get("/archive/?game=tafl").text
    assert "Tablut" in archive.split(f"/matches/{match}/")[1].split("</li>")[0]
    assert "/games/tafl-fetlar/explorer/" in archive
    for page in "/tournaments/", "/leagues/":
        assert '<option value="tafl-fetlar">' in director.get(page).text
        assert '<option value="fetlar" selected>' in director.get(f"{page}new/?game=tafl-fetlar").text
