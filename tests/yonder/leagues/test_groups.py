"""Seasons of seeded groups and a final."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.client import refusal
from tests.support.in_process import sweep
from tests.support.leagues import Division, fields
from yonder.ratings.models import Rating, StartingRating

DAYS = {"days": 30}


@pytest.fixture(autouse=True)
def no_ratings(letters):
    """Groups are seeded by rating, and other tests may have given these members one."""
    own = {"player__user__username__in": [member.name for member in letters]}
    kept = {model: list(model.objects.filter(**own)) for model in (Rating, StartingRating)}
    for model in kept:
        model.objects.filter(**own).delete()
    yield
    for model, rows in kept.items():
        model.objects.bulk_create(rows, ignore_conflicts=True)


def final_of(cup, season=1):
    shown = cup.get(f"seasons/{season}/")
    assert (shown["stage"], shown["divisions"][0]["name"]) == ("final", "Final")
    return Division(cup, shown["divisions"][0])


def notices(member):
    return " ".join(one["text"] for one in member.get("notices/").json()["results"])


def test_a_knockout_follows_the_groups_and_a_draw_lets_the_better_seed_go_on(league, letters):
    cup = league(8, format="groups", final="knockout", promote=2, clock=DAYS, name="Knock")
    groups = cup.start(1)
    assert fields(groups) == ["ADEH", "BCFG"]
    groups[0].end_in_order("ABCDEFGH")
    shown = cup.get("seasons/1/")
    assert [row["zone"] for row in shown["divisions"][0]["table"]] == ["final", "final", None, None]
    assert "group" in cup.post("seasons/", number=2).json()["detail"].lower()
    groups[1].end_in_order("ABCDEFGH")
    final = final_of(cup)
    assert [set(one["players"]) for one in final.round(1)] == [{"A", "C"}, {"B", "D"}]
    assert "Knock: you have reached the final" in notices(letters[3])
    assert "You took place 3 in Group A" in notices(letters[4])
    assert refusal(cup.post("seasons/1/close/", stage="groups")) == (409, "stale")
    final.rule(final.between("A", "C"))
    final.rule(final.between("B", "D"), "D")
    assert cup.get("seasons/1/")["closed_at"] is None
    final.rule(final.between("A", "D"), "D")
    assert cup.get("seasons/1/")["champion"] == "D"
    assert "You took place 2 in the final" in notices(letters[0])
    for page in f"{final.route}bracket/", f"{cup.route}members/{cup.get()['entries'][0]['id']}/":
        assert "Final" in cup.organiser.http.get(f"/{page}").text


def test_each_stage_has_its_deadline_and_the_final_keeps_the_rules_of_its_groups(league):
    cup = league(
        4, format="groups", division_size=2, clock=DAYS, season_days=10, final_days=5, final="knockout"
    )
    one, other = cup.start(1)
    cup.organiser.patch(cup.route, clock={"days": 1}, final="round_robin").raise_for_status()
    one.end_in_order("ABCD")
    [match] = other.round(1)[0]["matches"]
    for name, move in zip(other.round(1)[0]["players"], "ab", strict=True):
        cup.players[name].move(match, move).raise_for_status()
    with time_machine.travel(later := datetime.now(UTC) + timedelta(days=11)):
        sweep()
        shown = final_of(cup).get().json()
        assert (shown["format"], shown["clock"], shown["players"]) == ("knockout", DAYS, ["A", "B"])
        assert abs(datetime.fromisoformat(cup.get("seasons/1/")["deadline"]) - later).days == 5
        cup.post("seasons/1/close/").raise_for_status()
        assert cup.get("seasons/1/")["closed_at"]


def test_a_correction_to_a_group_leaves_the_final_as_it_was_drawn(league):
    cup = league(4, format="groups", division_size=2, clock=DAYS)
    groups = cup.start(1)
    for group in groups:
        group.end_in_order("ABCD")
    groups[0].rule(groups[0].between("A", "D"), "D").raise_for_status()
    final, group, _ = cup.get("seasons/1/")["divisions"]
    assert final["players"] == ["A", "B"]
    assert group["corrections"] == ["D would have reached the final.", "A would not have reached the final."]


def test_groups_in_which_too_few_have_scored_have_no_final(league):
    cup = league(4, format="groups", division_size=2, clock=DAYS)
    cup.start(1)[0].end_in_order("DCBA")
    shown = cup.post("seasons/1/close/", stage="groups").json()
    assert (bool(shown["closed_at"]), shown["champion"], len(shown["divisions"])) == (True, "D", 2)


def test_one_group_is_its_own_final_and_a_ladder_can_follow_groups(league):
    cup = league(4, format="groups", clock=DAYS)
    assert "no final" in cup.get("draft/")["warnings"][0]
    cup.start(1)[0].end_in_order("DCBA")
    cup.organiser.patch(cup.route, division_size=2, seeding="table").raise_for_status()
    groups = cup.start(2)
    assert fields(groups) == ["AD", "BC"]
    for group in groups:
        group.end_in_order("ABCD")
    final_of(cup, 2).end_in_order("BA")
    cup.organiser.patch(cup.route, format="round_robin").raise_for_status()
    assert fields(cup.start(3)) == ["AB", "CD"]


def test_settings_that_leave_no_final_are_refused(league):
    cup = league(4, format="groups")
    for wrong in (
        {"promote": 0},
        {"final": "knockout", "game": "chinese-checkers", "options": {"players": 3}},
        {"starts_at": "2999-01-01T00:00Z", "every_days": 10, "season_days": 6},
    ):
        assert refusal(cup.organiser.patch(cup.route, **wrong)) == (400, "bad_request")
