"""A league's head moves in from the browser alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.leagues import answering, logged_in, organiser_at_the_pages
from tests.browser.person import PHONE, reloading
from tests.support import tables
from tests.support.leagues import Division, League

NAMES = [f"rung-{letter}" for letter in "abcd"]
ROSTER = (
    "Name\tRating\tPaid\n" + "".join(f"{name}\t1500\tyes\n" for name in NAMES[:3]) + "Dee Dale\t1400\tno\n"
)
HISTORY = """Our ladder
Season;Tier;Round;White;Black;Score
13;Open;1;C. Rung;Dee Dale;0-1
13;Open;1;Dee Dale;rung-c;1/2-1/2
13;Premier;1;rung-a;rung-b;1-0
13;Premier;1;rung-b;rung-a;0-1
13;Premier;2;rung-b;rung-a;postponed
"""
GAME = '[White "Dale, Dee"]\n[Black "rung-c"]\n[Result "1/2-1/2"]\n\n1. e4 e5 1/2-1/2'


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def tab(person, name):
    person.page.get_by_role("navigation", name="This league").get_by_role(
        "link", name=name, exact=True
    ).click()


def shown_tables(person):
    cells = "rows => rows.map((row) => [row.cells[1].innerText, Number(row.cells[2].innerText)])"
    return [
        [tuple(row) for row in one.locator("tbody tr").evaluate_all(cells)]
        for one in person.page.locator(".ladder").all()
    ]


def move_in(head):
    page = head.page
    page.goto("/leagues/")
    page.get_by_label("The game of a new league").select_option("Chess")
    page.get_by_label("The kind of league").select_option("ladder")
    head.press("New league")
    page.get_by_label("Name", exact=True).fill("Old ladder")
    page.get_by_label("Most in a division").fill("2")
    page.get_by_label("How many go up and down").fill("1")
    reloading(head, "Make the league")
    tab(head, "Roster")
    page.get_by_label("Cells from a spreadsheet").fill(ROSTER)
    head.press("Check the table")
    head.sees("Columns, with 1 left out", "#sheet-preview")
    reloading(head, "Import the roster")
    link = page.get_by_label("The link for Dee Dale").input_value()

    tab(head, "History")
    page.wait_for_load_state()
    page.get_by_label("A CSV file or a workbook").set_input_files(as_file("past.csv", HISTORY))
    head.sees("Line 4 is refused", "#sheet-preview")
    page.get_by_label("Who C. Rung is").fill("rung-c")
    page.keyboard.press("Tab")
    head.sees("Line 7 is refused", "#sheet-preview")
    page.get_by_label("Line 7").select_option("Leave it out")
    expect(page.get_by_role("button", name="Import the seasons")).to_be_visible()
    page.get_by_label("Open", exact=True).fill("3")
    page.keyboard.press("Tab")
    head.sees("Premier: 2 places · Open: 2 places", "#sheet-preview")
    head.check_page(["light"])
    reloading(head, "Import the seasons")
    page.get_by_label("A file of games").set_input_files(as_file("games.pgn", GAME))
    reloading(head, "Attach the games")
    head.sees("1 game is attached", "#attached")
    return link


@pytest.mark.thorough
def test_a_ladder_brings_its_roster_and_history_and_plays_two_more_seasons(club, person):
    client, head = organiser_at_the_pages(club, person, "ladder-head")
    members = club.members(*NAMES)
    link = move_in(head)
    newcomer = logged_in(club, person(club, **PHONE), NAMES[3])
    newcomer.page.goto(link)
    reloading(newcomer, "Take the place")
    assert shown_tables(newcomer) == [[("rung-a", 2), ("rung-b", 0)], [("rung-d", 1.5), ("rung-c", 0.5)]]
    newcomer.sees("Season 13 is imported", "#part")
    newcomer.page.goto("/players/rung-d/")
    newcomer.sees("rung-c 2 imported", "main")

    league = League.at(f"leagues/{head.page.url.split('/')[4]}/", client, members)
    a, b, c, d = NAMES
    for season, drawn, winners in (14, [(a, d), (b, c)], (d, c)), (15, [(d, c), (a, b)], (c, a)):
        tab(head, "Desk")
        answering(head, f"Start season {season} now", agrees=True)
        expected = []
        for shown, field, winner in zip(
            league.get(f"seasons/{season}/")["divisions"], drawn, winners, strict=True
        ):
            assert tuple(shown["players"]) == field
            [loser], division = set(field) - {winner}, Division(league, shown)
            lost, shared = division.fixtures()[0]["matches"]
            division.lose(lost, loser)
            division.draw(shared, winner, loser)
            points = tables.points_of([(winner, loser, 1), (loser, winner, 0.5)])
            expected.append([(name, points[name]) for name in tables.ranked(points)])
        head.sees(f"Its champion is {winners[0]}", "#part")
        assert shown_tables(head) == expected
    tab(head, "History")
    head.sees("A season has been built on it", "#part")


@pytest.mark.thorough
def test_single_players_sign_up_and_the_head_makes_teams_of_them(club, person):
    client, head = organiser_at_the_pages(club, person, "teams-head", **PHONE)
    members = club.members(*(f"single-{letter}" for letter in "abcde"))
    league = League(client, members, players=[], boards=2, takes_solo=True, questions=["Your <zone>?"])
    player = logged_in(club, person(club, **PHONE), "single-a")
    player.page.goto(f"/{league.route}")
    player.page.get_by_role("link", name="Sign up without a team").click()
    player.page.get_by_label("Your <zone>?").fill("Oslo")
    player.page.get_by_label("would like to play with").fill("single-d")
    reloading(player, "Sign me up")
    player.sees("has yet to approve", "#part")
    player.check_page(["light"])
    for member in members[1:]:
        league.post("solo/", member).raise_for_status()
    head.page.goto(f"/{league.route}pool/")
    head.sees("Your <zone>? Oslo", "#more")
    for button in "Approve all", "Propose teams":
        reloading(head, button)
    head.page.get_by_label("Player 1 to swap").select_option("single-b (1500), board 1")
    head.page.get_by_label("Player 2 to swap").select_option("single-e (1500)")
    reloading(head, "Swap them")
    head.check_page(["light"])
    answering(head, "Make these teams", agrees=True)
    player.sees("You are with Team 1", "#part")
    assert [one["players"] for one in league.get()["entries"]] == [
        ["single-a", "single-d"],
        ["single-e", "single-c"],
    ]
