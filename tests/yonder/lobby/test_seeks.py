import pytest

from tests.support.accounts import bot_of, set_member
from tests.support.client import refusal
from yonder.web import limits

LIVE, SLOW = {"initial": 600, "increment": 5}, {"days": 3}
THREE = {"game": "chinese-checkers", "options": {"players": 3}}


def seek(member, **terms):
    reply = member.post("seeks/", **{"game": "drop-four", "clock": LIVE} | terms)
    assert reply.status_code in (200, 201), reply.text
    return reply.json()


def match_of(member, made):
    return member.get(f"seeks/{made['id']}/").json()["match"]


def seated(member, match):
    return [seat["user"] for seat in member.state(match)["seats"]]


def listed(member):
    return [one["player"] for one in member.get("seeks/").json()["results"]]


def left_ago(club, made, seconds):
    with club.database() as database:
        query = "UPDATE lobby_seek SET present_until = now() - make_interval(secs => %s) WHERE id = %s"
        database.execute(query, [seconds, made["id"]])


def give_rating(club, member, rating):
    with club.database() as database:
        database.execute(
            """INSERT INTO ratings_rating (player_id, game, mu, sigma, games)
            SELECT p.id, 'drop-four', %s, 300, 0 FROM accounts_player AS p
            JOIN accounts_user AS u ON u.id = user_id WHERE username = %s""",
            [rating, member.name],
        )


def test_two_who_want_the_same_are_paired_and_their_match_starts(seekers):
    one, other, third = seekers(3)
    defaults = next(game for game in one.get("games/").json()["results"] if game["slug"] == "tafl")["options"]
    first = seek(one, game="tafl", rated=True)
    assert first["match"] is None
    match = seek(other, game="tafl", options={"size": defaults["size"]["default"]}, rated=True)["match"]
    assert match == match_of(one, first)
    assert (one.state(match)["status"], set(seated(one, match))) == ("playing", {one.name, other.name})
    assert seek(third, game="tafl", rated=True)["match"] is None


@pytest.mark.parametrize("terms", [{"game": "chess"}, {"clock": SLOW}, {"clock": None}, {"rated": True}])
def test_other_terms_do_not_pair(seekers, terms):
    one, other = seekers(2)
    seek(one)
    assert seek(other, **terms)["match"] is None


def test_a_range_holds_both_ways_and_the_longest_waiting_comes_first(club, seekers):
    choosy, strong, weak, newcomer = seekers(4)
    give_rating(club, strong, 1800)
    give_rating(club, weak, 1200)
    first = seek(choosy, rating_min=1400, rating_max=1500)
    assert seek(strong, rating_min=1400)["match"] is None
    assert (listed(weak), seek(weak)["match"]) == ([], None)
    assert refusal(weak.post(f"seeks/{first['id']}/take/")) == (403, "forbidden")
    assert set(seated(choosy, seek(newcomer)["match"])) == {choosy.name, newcomer.name}


def test_a_block_keeps_two_apart_whoever_comes_first_until_it_ends(seekers):
    blocker, blocked = seekers(2)
    blocker.post("blocks/", player=blocked.name)
    theirs = seek(blocked, clock=SLOW)
    own = seek(blocker)
    assert (listed(blocker), listed(blocked)) == ([blocker.name], [blocked.name])
    assert refusal(blocked.post(f"seeks/{own['id']}/take/")) == (403, "forbidden")
    assert [seek(blocker, clock=SLOW)["match"], seek(blocked)["match"]] == [None, None]
    blocker.delete(f"blocks/{blocked.name}/")
    assert match_of(blocked, theirs)


def test_a_larger_table_fills_with_no_block_between_any_two(seekers):
    first, blocked, third, fourth = seekers(4)
    first.post("blocks/", player=blocked.name)
    made = [seek(one, **THREE) for one in (first, blocked, third)]
    assert [one["match"] for one in made] == [None] * 3
    match = fourth.post(f"seeks/{made[1]['id']}/take/").json()["match"]
    assert set(seated(first, match)) == {blocked.name, third.name, fourth.name}
    assert match_of(first, made[0]) is None


def test_nobody_is_paired_with_the_suspended(club, seekers):
    owner, suspended = seekers(2)
    seek(suspended, rated=True)
    set_member(club, suspended.name, is_active=False)
    assert seek(owner, rated=True)["match"] is None


def test_programs_are_paired_only_with_programs_and_in_a_rated_game_not_with_their_owners_others(
    club, seekers
):
    owner, person = seekers(2)
    page = club.logged_in(owner.name)
    bot, twin = (bot_of(page, f"{owner.name}{letter}") for letter in "ab")
    theirs = seek(person)
    assert (listed(bot), refusal(bot.post(f"seeks/{theirs['id']}/take/"))) == ([], (403, "forbidden"))
    assert (seek(bot)["match"], listed(person)) == (None, [person.name])
    assert [seek(one, rated=True)["match"] for one in (bot, twin)] == [None, None]
    assert set(seated(bot, seek(twin)["match"])) == {bot.name, twin.name}


def test_a_double_tap_makes_one_seek_even_if_the_first_is_paired(seekers):
    one, other = seekers(2)
    made = seek(one)
    assert seek(one) == made
    paired = seek(other, key="tap")
    assert paired["match"]
    assert seek(other, key="tap") == paired == other.post(f"seeks/{made['id']}/take/").json()
    assert listed(one) == []


def test_two_who_meet_again_change_sides(seekers):
    one, other = seekers(2)
    sides = [seek(one) and seated(one, seek(other)["match"]) for _ in range(4)]
    assert sides == [sides[0], sides[0][::-1]] * 2


def test_a_seek_can_be_cancelled_by_its_owner_until_it_is_paired(seekers):
    one, other = seekers(2)
    route = f"seeks/{seek(one)['id']}/"
    assert [who.delete(route).status_code for who in (other, one, one)] == [404, 204, 404]
    assert refusal(other.post(f"{route}take/")) == (409, "seat_taken")
    made = seek(other)
    match = seek(one)["match"]
    assert refusal(other.delete(f"seeks/{made['id']}/")) == (409, "stale")
    assert match_of(other, made) == match


def test_a_live_game_withdraws_the_other_live_seeks(seekers):
    one, other = seekers(2)
    live, slow, _ = seek(one, game="chess"), seek(one, clock=SLOW), seek(one)
    seek(other)
    assert seek(other, game="chess")["match"] is None
    assert [one.get(f"seeks/{made['id']}/").status_code for made in (live, slow)] == [404, 200]


def test_a_live_seek_outlasts_a_game_with_a_bot_but_not_one_with_a_member(seekers):
    one, other = seekers(2)
    made = seek(one)
    one.create({"bot": 1}, clock=LIVE)
    assert match_of(one, made) is None
    other.create(one, clock=LIVE)
    assert refusal(one.get(f"seeks/{made['id']}/")) == (404, "not_found")


def test_a_live_seek_stops_pairing_as_soon_as_its_owner_plays_a_member(seekers):
    one, other, third = seekers(3)
    made = seek(one)
    assert one.move(one.create(other, clock=LIVE), "a").is_success
    assert (listed(third), seek(third)["match"]) == ([], None)
    assert refusal(one.get(f"seeks/{made['id']}/")) == (404, "not_found")
    assert seek(one)["match"]  # whoever asks during a game means it


def test_whoever_waited_is_told_that_a_live_game_has_started_whichever_side_they_get(seekers):
    waiter, newcomer = seekers(2)
    for _ in range(2):
        seek(waiter)
        seek(newcomer)
    assert [len(one.get("notices/").json()["results"]) for one in (waiter, newcomer)] == [2, 0]


def test_a_race_does_not_wait_for_a_program_that_knows_of_its_match(seekers):
    one, other = seekers(2)
    made = seek(one, game="word-hunt")
    match = seek(other, game="word-hunt")["match"]
    assert match_of(one, made) == match
    assert [event["kind"] for event in one.events(match)].count("ready") == 2


def test_whoever_has_all_the_seeks_that_they_may_can_still_take_one(seekers, monkeypatch):
    monkeypatch.setattr(limits, "SEEKS_A_MEMBER", 1)
    one, other = seekers(2)
    seek(one, game="chess", clock=SLOW)
    assert refusal(one.post("seeks/", game="chomp", clock=SLOW)) == (422, "not_allowed")
    assert one.post(f"seeks/{seek(other, clock=SLOW)['id']}/take/").json()["match"]
    assert listed(one) == [one.name]


def test_a_live_seek_does_not_pair_while_its_owner_is_away_and_ends_if_they_stay_away(club, seekers):
    one, other = seekers(2)
    made = seek(one)
    one.post(f"seeks/{made['id']}/away/")
    assert (listed(other), seek(other)["match"]) == ([], None)
    assert match_of(one, made)

    made = seek(one)
    left_ago(club, made, 31)
    assert seek(other)["match"] is None
    assert refusal(one.get(f"seeks/{made['id']}/")) == (404, "not_found")


def test_a_correspondence_seek_lasts_and_tells_of_its_match(seekers):
    one, other = seekers(2)
    made = seek(one, clock=SLOW)
    one.post(f"seeks/{made['id']}/away/")
    assert seek(other, clock=SLOW)["match"]
    told = f"Your seek is paired: Drop Four with {other.name} has started (3 days a move)."
    assert told in [notice["text"] for notice in one.get("notices/").json()["results"]]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"game": "nothing"}, "nothing"),
        ({"game": "bughouse", "clock": SLOW}, "live clock"),
        ({"game": "word-hunt", "options": {"players": 1}}, "two or more"),
        ({"game": "chess", "rating_min": 1600, "rating_max": 1500}, "rating_min"),
    ],
)
def test_a_bad_seek_is_refused_with_its_cause(north, terms, cause):
    reply = north.post("seeks/", **terms)
    assert (reply.status_code, cause in reply.text) == (400, True), reply.text


def test_the_lobbys_buttons_seek_every_game_as_the_api_does_by_default(club, seekers):
    one, other = seekers(2)
    page = club.logged_in(one.name)
    for game in one.get("games/").json()["results"]:
        assert page.submit("/seeks/?game=chess", game=game["slug"], clock="10+5", quick="").url.path == "/"
        (own,) = one.get("seeks/").json()["results"]
        assert one.post("seeks/", game=game["slug"], clock=LIVE).json()["id"] == own["id"], game["slug"]
        one.delete(f"seeks/{own['id']}/")
    made = seek(other, clock=SLOW)
    assert page.submit("/", f"/seeks/{made['id']}/take/").url.path == f"/matches/{match_of(other, made)}/"
