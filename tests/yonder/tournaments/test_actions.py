"""Actions, called as a view calls them."""

import pytest

from records.match.refusal import Refusal
from yonder.accounts.actions.members import create_account
from yonder.tournaments import queries
from yonder.tournaments.actions import entries, results, rounds, settings
from yonder.tournaments.formats import FORMATS


@pytest.fixture
def organiser(db):
    return create_account("the-organiser", is_organiser=True)


def tournament(organiser, **fields):
    names = [create_account(f"entrant-{number}").username for number in range(4)]
    return settings.create(
        organiser, {"name": "Cup", "game": "chomp", "players": names, "minutes": 5} | fields
    ).id


@pytest.mark.parametrize("slug", FORMATS)
def test_every_format_pairs_everyone_once_and_ranks_the_winners_first(organiser, slug):
    rounds.pair(organiser, cup := tournament(organiser, format=slug), 1)
    pairings = queries.progress_of(cup).of_round(1)
    assert sorted(number for pairing in pairings for number in pairing.table) == [1, 2, 3, 4]
    winners = [pairing.entries[1].name for pairing in pairings]
    for pairing, winner in zip(pairings, winners, strict=True):
        results.enter_result(organiser, pairing.id, {"kind": "played", "winners": [winner], "reason": "Seen"})
    assert {row["player"] for row in queries.standings(queries.progress_of(cup))[:2]} == set(winners)


def test_the_standings_follow_the_scoring(organiser):
    points = {"win": 3, "draw": 1, "loss": 0, "bye": 3}
    rounds.pair(organiser, cup := tournament(organiser, format="swiss", points=points), 1)
    won, drawn = queries.progress_of(cup).of_round(1)
    for pairing, winners in (won, [won.entries[0].name]), (drawn, []):
        results.enter_result(organiser, pairing.id, {"kind": "played", "winners": winners, "reason": "Seen"})
    assert [row["points"] for row in queries.standings(queries.progress_of(cup))] == [3, 1, 1, 0]


def test_a_refusal_names_its_field_and_changes_nothing(organiser):
    cup = tournament(organiser, format="swiss")
    with pytest.raises(Refusal) as refused:
        settings.change(organiser, cup, {"name": "Renamed", "tiebreaks": ["wins", "wins"]})
    assert (refused.value.code, refused.value.field) == ("bad_request", "tiebreaks")
    assert queries.tournament_of(cup).name == "Cup"


def test_the_action_itself_checks_who_is_asking(organiser):
    cup = tournament(organiser, format="swiss")
    with pytest.raises(Refusal, match="Only this tournament's organiser"):
        entries.withdraw(create_account("passer-by"), cup, "entrant-0")
