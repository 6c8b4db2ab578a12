"""Well-known kinds of league, made from their presets and carried through two seasons of real games.

The ladder is in tests/browser/test_moving_in.py.
"""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import time_machine

from tests.support import tables
from tests.support.accounts import set_member
from tests.support.events import upload
from tests.support.in_process import sweep
from tests.support.leagues import Division, League, fields, hence


def shown_in(page):
    """The values of its form's fields."""
    values = dict(re.findall(r'<input type="(?:text|number)" name="([\w-]+)" value="([^"]*)"', page))
    values |= dict(re.findall(r'<input type="radio" name="(\w+)" value="(\w+)"[^>]* checked', page))
    for name, value in re.findall(
        r'<input type="checkbox" name="([\w-]+)"(?: value="(\w+)")?[^>]* checked', page
    ):
        values.setdefault(name, []).append(value or "on")
    for name, options in re.findall(r'<select name="([\w-]+)"(.*?)</select>', page, re.DOTALL):
        values[name] = (
            re.search(r'value="([^"]*)" selected', options) or re.search(r'option value="([^"]*)"', options)
        )[1]
    return values


def from_preset(club, preset, game, members, **changes):
    """Sends the form as its page fills it in."""
    [head] = club.members(name := f"head-of-{preset}")
    set_member(club, name, is_organiser=True)
    browser, path = club.logged_in(name), f"/leagues/new/?game={game}&preset={preset}"
    reply = browser.submit(path, **shown_in(browser.http.get(path).text) | changes | {"name": preset})
    return League.at(f"leagues/{reply.url.path.split('/')[2]}/", head, members)


def play(division, match, share_of):
    """Ends a game as the function says, and returns its players and the first's share."""
    first, second = (seat["user"] for seat in division.organiser.state(match)["seats"])
    if (share := share_of(first, second)) == 0.5:
        division.draw(match, first, second)
    else:
        division.lose(match, second if share else first)
    return first, second, share


def play_live(division, pairing, share_of):
    now = {"at": hence(), "reason": "Now", "despite_clash": True}
    matches = division.organiser.post(f"pairings/{pairing['id']}/appointment/", **now).json()["matches"]
    for match in matches:
        for seat in division.organiser.state(match)["seats"]:
            division.players[seat["user"]].post(f"matches/{match}/join/").raise_for_status()
    return [play(division, match, share_of) for match in matches]


def weeks(league, division, count):
    """Each round's pairings, in its own week."""
    for number in range(1, count + 1):
        with time_machine.travel(datetime.now(UTC) + timedelta(weeks=number - 1, hours=1)):
            sweep()
            yield number, division.round(number)


def test_a_weekly_swiss_of_teams_that_are_made_of_single_players(club):
    members, rng = club.members(*(f"weekly-{number}" for number in range(8))), Random(4)
    league = from_preset(club, "teams", "chess", members, boards=2, rounds=2, first_season=14)
    for season in 14, 15:
        for member in members:
            league.post("solo/", member, stated_rating=rng.randrange(1200, 2200)).raise_for_status()
        waiting = [one["id"] for one in league.get("solo/")["applicants"]]
        league.post("solo/decisions/", applicants=waiting, status="approved")
        proposed = league.post("solo/proposal/").json()["teams"]
        team_of = {one["player"]: team["name"] for team in proposed for one in team["boards"]}
        league.post("solo/teams/").raise_for_status()
        [division], boards = league.start(season), []
        for number, pairings in weeks(league, division, 2):
            for pairing in pairings:
                for first, second, share in play_live(
                    division, pairing, lambda *_: rng.choice([0, 0.5, 1, 1])
                ):
                    boards.append((number, team_of[first], team_of[second], share))
        expected, shown = tables.of_teams(boards), league.get(f"seasons/{season}/")
        table = tables.shown(shown["divisions"][0], "board_points")
        assert (table, list(table.values())) == (expected, sorted(expected.values(), reverse=True))
        assert set(Counter(frozenset(board[1:3]) for board in boards).values()) == {2}  # none met twice
        assert expected[shown["champion"]] == max(expected.values())


def test_a_weekly_swiss_of_single_players_ranks_by_buchholz(club):
    members, rng = club.members(*(f"lone-{number}" for number in range(6))), Random(1)
    league = from_preset(club, "swiss", "chess", members, rounds=2)
    for season in 1, 2:
        for member in members:
            league.post("join/", member).raise_for_status()
        [division], games = league.start(season), []
        for _, pairings in weeks(league, division, 2):
            for pairing in pairings:
                games += play_live(division, pairing, lambda *_: rng.choice([0, 0.5, 1]))
        points, met = tables.points_of(games), {member.name: [] for member in members}
        for first, second, _ in games:
            met[first].append(points[second])
            met[second].append(points[first])
        table = tables.shown(league.get(f"seasons/{season}/")["divisions"][0])
        merits = [(points[name], max(met[name]), sum(met[name])) for name in table]
        assert (table, merits) == (points, sorted(merits, reverse=True))


def test_a_tafl_championship_of_groups_and_a_final_with_points_for_each_game(club):
    members = club.members(*(names := [f"viking-{letter}" for letter in "abcdef"]))
    league = from_preset(club, "championship", "tafl-copenhagen", members, division_size=3)
    roster = "Name,Rating\n" + "".join(f"{name},{2000 - 100 * n}\n" for n, name in enumerate(names))
    upload(league.organiser, f"{league.route}roster/", roster.encode()).raise_for_status()
    for season, order in (1, names[::-1]), (2, names):

        def share_of(first, second, order=order):
            """The better player wins as attacker, and as defender draws with their neighbour."""
            lead = order.index(second) - order.index(first)
            return 1 if lead > 0 else 0.5 if lead == -1 else 0

        def play_all(division, share_of=share_of):
            matches = [match for pairing in division.fixtures() for match in pairing["matches"]]
            return tables.points_of([play(division, match, share_of) for match in matches])

        for member in members:
            league.post("join/", member).raise_for_status()
        groups = league.start(season)
        assert season == 2 or [one.replace("viking-", "") for one in fields(groups)] == ["ade", "bcf"]
        expected = list(map(play_all, groups))
        final = Division(league, league.get(f"seasons/{season}/")["divisions"][0])
        assert final.names == [tables.ranked(points)[0] for points in expected]
        assert final.get().json()["clock"] == {"initial": 561_600, "increment": 36_000}
        expected.insert(0, play_all(final))
        shown = league.get(f"seasons/{season}/")
        assert [list(tables.shown(one).items()) for one in shown["divisions"]] == [
            [(name, points[name]) for name in tables.ranked(points)] for points in expected
        ]
        assert shown["champion"] == order[0]
