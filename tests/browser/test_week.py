"""A week of a league of teams, at the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.leagues import answering, logged_in, organiser_at_the_pages
from tests.browser.person import PHONE, reloading
from tests.support.club import eventually
from tests.support.leagues import LIVE, Fixture, League


@pytest.mark.thorough
def test_an_alternate_finds_a_time_across_zones_and_the_head_only_decides_an_appeal(club, person):
    client, head = organiser_at_the_pages(club, person, "week-head")
    away, rival, spare = members = club.members("week-away", "week-rival", "week-spare")
    terms = {"boards": 1, "clock": LIVE, "contact_hours": 48, "play_hours": 160, "needs_approval": False}
    league = League(client, members, players=[], has_alternates=True, **terms)
    for captain, team in (away, "Rooks"), (rival, "Pawns"):
        league.post("join/", captain, team=team).raise_for_status()
    league.post("solo/", spare).raise_for_status()
    rival.post("free-hours/", zone="UTC", hours=[day * 24 + 10 for day in range(7)]).raise_for_status()
    fixture = Fixture(club, league.start(1)[0], "Rooks", "Pawns")

    player = logged_in(club, person(club, **PHONE), away.name)
    player.page.goto(f"/{league.route}absences/")
    player.page.get_by_role("group", name="Season 1").get_by_label("Round 1").check()
    reloading(player, "Save season 1")

    alternate = logged_in(club, person(club, **PHONE, timezone_id="Asia/Tokyo", locale="en-GB"), spare.name)
    page = alternate.page
    eventually(lambda: spare.get("fixtures/").json()["requests"])
    page.goto("/")
    page.get_by_role("link", name="Can you stand in?").click()
    reloading(alternate, "Take the board")
    page.get_by_role("link", name="Mark your usual free hours").click()
    alternate.press("19:00 on every day")
    alternate.check_page(["light"])
    reloading(alternate, "Save my hours")
    with page.expect_navigation():
        page.get_by_role("button", name="Offer 19:00").nth(1).click()
    [offered] = fixture.get()["boards"][0]["offers"]["Rooks"]
    assert offered.endswith("T10:00:00Z")
    page.get_by_label("Your message").fill("Does that suit?")
    fixture.post("times", rival.name, times=[offered]).raise_for_status()
    fixture.post("messages", rival.name, text="See you then").raise_for_status()
    alternate.sees("See you then", "#thread")
    reloading(alternate, "Send")
    alternate.sees("Does that suit?", "#thread")
    alternate.check_page(["light"])

    head.page.goto(f"/{fixture.division.route}rounds/1/")
    head.sees("week-spare", "table:has(time):not(.pairings)")
    head.page.goto(f"/{league.route}conduct/")
    head.page.get_by_label("To whom").select_option(away.name)
    head.page.get_by_label("What for").fill("Short notice")
    answering(head, "Give it", agrees=True)
    player.page.goto(f"/{league.route}conduct/")
    player.page.get_by_label("Why it is wrong").fill("I was ill")
    reloading(player, "Appeal")
    head.page.get_by_role("link", name="Inbox").click()
    head.page.get_by_label("The reason for the decision").fill("Get well")
    head.check_page(["light"])
    reloading(head, "Take it back")
    expect(head.page.get_by_text("Nothing needs you now.")).to_be_visible()
    player.sees("Get well", "#part")
