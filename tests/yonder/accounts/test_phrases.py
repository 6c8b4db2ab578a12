import json
from pathlib import Path

from yonder.accounts.actions.members import create_account
from yonder.accounts.models import Player
from yonder.accounts.phrases import KINDS, Common, as_json, from_json
from yonder.tournaments.phrases import Trail

RELEASED = json.loads(Path(__file__).with_name("released_phrases.json").read_text())


def test_no_stored_kind_of_phrase_is_renamed():
    for group, names in RELEASED.items():
        assert set(names.split()) <= KINDS[group].__members__.keys()


def test_no_two_phrases_of_a_group_have_one_text():
    """An enum would store the second under the name of the first."""
    assert [group for group in KINDS.values() if len(group) < len(group.__members__)] == []


def test_a_stored_phrase_has_the_names_of_today(db, django_assert_max_num_queries):
    member, walk_in = create_account("anna"), Player.objects.create(own_name="{round} & Co")
    stored = as_json(Trail.SWAPPED(round=2, who=[member.player, Common.NAMESAKE(name=walk_in, number=2)]))
    assert "anna" not in json.dumps(stored)
    member.username = "hanna"
    member.save()
    with django_assert_max_num_queries(2):
        texts = set(map(str, from_json([stored] * 50)))
    assert texts == {"Round 2: hanna and {round} & Co (2) are swapped."}
