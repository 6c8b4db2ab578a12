from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from records import followers, seating
from records.match.commands import Command
from records.match_settings import MatchSettings
from records.models import Match
from records.table import Sitter


@pytest.fixture
def follower(db, monkeypatch):
    monkeypatch.setattr(followers, "_followers", [])
    return followers.Follower("counter")


@pytest.fixture
def match(follower):
    """It has ended."""
    match_id, _ = seating.create_match(
        MatchSettings.checked("chomp"), [Sitter(None, None, 1, joined=True)] * 2
    )
    assert follower.take(10) == set()
    seating.submit_now(match_id, Command("resign", 0))
    return match_id


def test_a_new_follower_reads_each_ending_once(follower, match):
    follower.add(Match.objects.filter(id=match))
    assert follower.backlog().count() == 1
    assert (follower.take(10), follower.take(10)) == ({match}, set())


def test_a_follower_that_fails_gets_the_match_again(follower, match):
    with transaction.atomic():
        follower.take(10)
        transaction.set_rollback(True)
    assert follower.take(10) == {match}


def test_coming_back_waits_for_its_time_and_loses_no_news(follower, match):
    follower.come_back({match: timezone.now() + timedelta(hours=1)})
    assert (follower.take(10), follower.take(10)) == ({match}, set())
    follower.come_back({match: timezone.now()})
    assert (follower.take(10), follower.backlog().count()) == ({match}, 0)
