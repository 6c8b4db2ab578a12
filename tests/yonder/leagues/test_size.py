"""What a larger league costs, and how its pages are split."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from records.models import Event, Match
from tests.support.in_process import sweep
from yonder.accounts.models import User
from yonder.leagues.actions import following, seasons
from yonder.leagues.pages.views import public


def test_a_division_is_started_and_settled_in_a_fixed_number_of_queries(league):
    def queries(size):
        ladder = league(size, division_size=8, clock={"days": 3}, name=f"Ladder of {size}")
        organiser, counts = User.objects.get(username=ladder.organiser.name), []
        own = Match.objects.filter(event__startswith=f"Ladder of {size}")
        for action in seasons.start, seasons.close:
            with CaptureQueriesContext(connection) as made:
                action(organiser, ladder.id, 1)
            counts.append(len(made))
            assert Event.objects.filter(match__in=own, kind="start").count() == size * (size - 1) // 2
            sweep()
        assert set(own.values_list("status", flat=True)) == {"finished"}
        return counts

    for few, many in zip(queries(4), queries(8), strict=True):
        assert many <= few  # though there are 22 more matches


def test_the_boards_of_teams_are_made_in_a_fixed_number_of_queries(club, league):
    def queries(boards):
        ladder = league(0, boards=boards, clock={"days": 3})
        for team in "xyz":
            squad = club.members(*(f"size-{boards}-{team}{n}" for n in range(boards)))
            ladder.post("join/", squad[0], team=team, players=[one.name for one in squad]).raise_for_status()
        organiser = User.objects.get(username=ladder.organiser.name)
        with CaptureQueriesContext(connection) as made:
            seasons.start(organiser, ladder.id, 1)
        own = Match.objects.filter(leg__pairing__round__tournament__division__season__league=ladder.id)
        assert own.filter(status="playing").count() == 3 * boards
        return len(made)

    assert queries(2) >= queries(4)


def test_the_tables_open_at_the_readers_own_division(club, league, monkeypatch):
    monkeypatch.setattr(public, "DIVISIONS_A_PAGE", 1)
    monkeypatch.setattr(public, "SIDES_A_PAGE", 5)
    ladder = league(8, clock={"days": 3})
    reader = club.logged_in(ladder.start(1)[1].names[0])

    def shown(client, query=""):
        page = client.http.get(f"/{ladder.route}{query}").text
        return [level for level in (1, 2) if f'aria-label="Division {level}"' in page]

    assert (shown(reader), shown(club.visitor())) == ([2], [1])
    assert (shown(reader, "?page=1"), shown(reader, "?page=all"), shown(reader, "?page=x")) == (
        [1],
        [1, 2],
        [1],
    )
    rest = club.visitor().http.get(f"/{ladder.route}members/?page=2").text
    assert [name for name in "ABCDEFGH" if f">{name}</a>" in rest] == list("FGH")


def test_a_season_whose_news_comes_in_parts_closes_whole(league, monkeypatch):
    monkeypatch.setattr(following, "AT_ONCE", 1)
    ladder = league(9, division_size=3, clock={"days": 3})
    for division in ladder.start(1):
        first = division.fixtures()[0]
        division.lose(first["matches"][0], first["players"][0])
    ladder.post("seasons/1/close/").raise_for_status()
    season = ladder.get("seasons/1/")
    assert season["closed_at"]
    assert [sum(row["won"] for row in one["table"]) for one in season["divisions"]] == [3, 3, 3]
