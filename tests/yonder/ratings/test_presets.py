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
